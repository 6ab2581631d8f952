use std::fs;
use std::sync::LazyLock;

use anyply::prelude::*;
use anyply_arena::{Entrant, Match, PlayerSpec};
use anyply_chess::{Chess, PolyglotBook};
use anyply_games::{Hex, Kuhn, Pig};
use anyply_general::cfr::{GameTree, StrategyFile};
use anyply_learn::{Shape, Trainer};
use anyply_network::patterns::PatternEvaluator;
use anyply_network::{Model, Weights};
use anyply_tictactoe::{TicTacToe, open_lines};
use tempfile::tempdir;

/// `bytes` with a right checksum in place of their last four, so that the contents get read.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let sealed = &bytes[..bytes.len().saturating_sub(4)];
    [sealed, &crc32fast::hash(sealed).to_le_bytes()].concat()
}

pub fn book(bytes: &[u8]) {
    let (Ok(book), game) = (PolyglotBook::read(bytes), Chess::default()) else { return };
    assert!(book.entries(&game).iter().all(|(mv, _)| game.legal_moves().contains(mv)));
}

pub fn weights(bytes: &[u8]) {
    let (bytes, set) = (resealed(bytes), TicTacToe::default().feature_set());
    Model::from_bytes(&bytes, &set).into_iter().for_each(play_through);
    let patterns = Weights::from_bytes(&bytes, &set.game).map(|weights| weights.patterns);
    let inputs = vec![("basic".to_owned(), anyply::AnyEvaluator::new(open_lines))];
    patterns.into_iter().flat_map(|it| PatternEvaluator::new(it, &inputs)).for_each(play_through);
}

fn play_through(mut model: impl Evaluator<TicTacToe>) {
    let mut game = TicTacToe::default();
    model.reset(&game);
    while let Some(&mv) = game.legal_moves().first() {
        model.policy(&game, &game.legal_moves(), &mut Vec::new());
        model.push(&game, Some(mv));
        game.apply(mv);
        model.evaluate(&game);
    }
}

pub fn data(bytes: &[u8]) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("one.shard"), resealed(bytes)).unwrap();
    for trainer in [Trainer::for_game(&TicTacToe::default()), Trainer::for_game(&Chess::default())]
    {
        let trainer = Trainer { shape: Shape::Linear, epochs: 1, jobs: 1, ..trainer };
        let _ = trainer.run(&[folder.path().into()], &mut |_| {});
    }
}

pub fn match_record(bytes: &[u8]) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("match.jsonl"), bytes).unwrap();
    let random = || Entrant::from_spec(&Roster::default(), &PlayerSpec::new("random"));
    let contest = Match::new("game", TicTacToe::default()).entrant(random()).entrant(random());
    let _ = contest.games(2).jobs(1).folder(folder.path()).run(|_, _| {});
}

pub fn saved_game(bytes: &[u8]) {
    static GAMES: LazyLock<Registry> =
        LazyLock::new(|| Registry::new().game(Entry::new("pig", Pig::default())));
    let game = GAMES.session("pig").unwrap();
    let Ok(loaded) = game.load(&mut &bytes[..]) else { return };
    let written = loaded.state.save(&loaded.details);
    let again = game.load(&mut written.as_bytes()).expect(&written);
    assert_eq!(again.state.position(), loaded.state.position());
}

/// A game's name and options.
pub fn game_name(bytes: &[u8]) {
    static GAMES: LazyLock<Registry> = LazyLock::new(|| {
        let hex = Entry::new("hex", Hex::default()).default_options([11, 1]).optional_options(1);
        let new = |[size, swap]: [usize; 2]| Ok(Hex::new(size)?.swap_rule(swap == 1));
        Registry::new().game(hex.options(["SIZE", "SWAP"], new).option_switch("SWAP", "Swap rule"))
    });
    let Ok(game) = GAMES.session(&String::from_utf8_lossy(bytes)) else { return };
    assert_eq!(GAMES.session(game.name()).unwrap().name(), game.name());
}

pub fn params(bytes: &[u8]) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), bytes).unwrap();
    let Ok(params) = anyply_arena::read_params(folder.path().join("file")) else { return };
    let mut engine =
        Engine::new(anyply_chess::pst()).tactics(anyply_chess::ChessTactics).table(0).unwrap();
    engine.set_params(params);
    engine.search(&Chess::default(), &Limits::new().nodes(3_000)).unwrap();
}

pub fn tree(bytes: &[u8]) {
    run_on_file(&["tree"], bytes);
}

pub fn proof(bytes: &[u8]) {
    run_on_file(&["verify", "tictactoe"], bytes);
}

pub fn strategy(bytes: &[u8]) {
    let game = Kuhn::default();
    let tree = GameTree::build(&game, 100, &Limits::new()).unwrap();
    let read = |bytes: &[u8]| StrategyFile::new(text::Lines::new(bytes))?.read(&tree, &game);
    let (Ok(strategy), mut written) = (read(bytes), Vec::new()) else { return };
    StrategyFile::write(&mut written, "kuhn", &tree, &game, &strategy).unwrap();
    let [before, after] = [strategy, read(&written).unwrap()].map(|it| tree.measure(&it));
    assert!((before.nash_conv() - after.nash_conv()).abs() < 1e-4);
}

pub fn baseline(bytes: &[u8]) {
    run_on_file(&["bench", "--depth", "1", "--baseline"], bytes);
}

pub fn playtest_journal(bytes: &[u8]) {
    static GAMES: LazyLock<Registry> = LazyLock::new(|| {
        Registry::new().game(Entry::new("tictactoe", TicTacToe::default()).already_trained())
    });
    let folder = tempdir().unwrap();
    let (out, work) = (folder.path().join("w"), folder.path().join("w.unfinished"));
    fs::create_dir(&work).unwrap();
    // The header holds the strongest player's nodes, and many would take long.
    let text = String::from_utf8_lossy(bytes).replacen("\"nodes\"", "\"nodes\":64,\"was\"", 1);
    fs::write(work.join("1.jsonl"), text).unwrap();
    GAMES.run_with([
        "fuzz",
        "playtest",
        "--minutes=0",
        "--jobs=1",
        "--out",
        &out.to_string_lossy(),
    ]);
}

fn run_on_file(command: &[&str], bytes: &[u8]) {
    static GAMES: LazyLock<Registry> =
        LazyLock::new(|| Registry::new().game(Entry::new("tictactoe", TicTacToe::default())));
    let folder = tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, bytes).unwrap();
    GAMES.run_with([&["fuzz"], command, &[&path.to_string_lossy()]].concat());
}
