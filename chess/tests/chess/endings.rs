//! Syzygy tables.

use std::fs;
use std::sync::Arc;

use anyply_chess::{Chess, ChessTactics, Epd, EpdReader, Material, Syzygy};
use anyply_game_core::{Game, Notation, Outcome, Score, Tablebase};
use anyply_search::{Engine, Limits, Search};
use anyply_testkit::test_data;

use crate::at;

const BISHOP_AND_KNIGHT: &str = "8/8/8/4k3/8/8/8/KBN5 w - -";

fn tables() -> Option<Arc<Syzygy>> {
    let tables = Syzygy::open(test_data("data/chess/syzygy")?.to_str()?).unwrap();
    assert_eq!((tables.files(), tables.max_pieces(), tables.take_warnings()), (70, 4, Vec::new()));
    Some(Arc::new(tables))
}

fn samples() -> impl Iterator<Item = Epd> {
    let path = test_data("data/chess/syzygy/endgame.epd").unwrap();
    EpdReader::new(fs::File::open(path).unwrap()).map(Result::unwrap)
}

fn number(epd: &Epd, opcode: &str) -> i32 {
    epd.operands(opcode)[0].parse().unwrap()
}

fn at_root(tables: &Syzygy, fen: &str) -> Option<(Score, Vec<String>)> {
    let game = at(fen);
    let (score, moves) = tables.best_moves(&game, &game.legal_moves())?;
    Some((score, moves.iter().map(|&mv| game.write_move(mv)).collect()))
}

#[test]
fn probes_agree_with_python_chess() {
    let Some(tables) = tables() else { return };
    assert_eq!(samples().count(), 200);
    for epd in samples() {
        let (game, fen, win) = (&epd.position, epd.position.fen(), Score::known_win(0));
        let expected = [-win, Score::DRAW, win][(number(&epd, "wdl") / 2 + 1) as usize];
        assert_eq!(tables.probe(game), Some(expected), "{fen}");
        assert_eq!(tables.distance_to_zeroing(game), Some(number(&epd, "dtz")), "{fen}");
        assert!(at_root(&tables, &fen).is_none_or(|(score, _)| score == expected));
    }
}

#[test]
fn the_fifty_move_count_decides() {
    let Some(tables) = tables() else { return };
    let plies = tables.distance_to_zeroing(&at(BISHOP_AND_KNIGHT)).unwrap();
    let with_count = |count| format!("{BISHOP_AND_KNIGHT} {count} 90");
    assert!(at_root(&tables, &with_count(99 - plies)).unwrap().0.is_win());
    assert_eq!(at_root(&tables, &with_count(101 - plies)).unwrap().0, Score::DRAW);
    assert_eq!(tables.probe(&at(&with_count(90))), None);
    assert_eq!(at_root(&tables, "4k3/8/4K3/8/8/8/8/R7 w - - 99 90").unwrap().1, ["Ra8#"]);
    assert_eq!(at_root(&tables, "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"), None);
    assert_eq!(tables.probe(&Chess::default()), None);
}

/// The search is too shallow to win any of these by itself, and the loser has the tables too.
#[test]
fn won_endings_are_won_without_repeating() {
    let Some(tables) = tables() else { return };
    let mut engine = Engine::new(Material).tactics(ChessTactics);
    engine.set_tablebase(Some(tables.clone()));
    let late = format!("{BISHOP_AND_KNIGHT} 38 60");
    let hard = [BISHOP_AND_KNIGHT, &late, "8/8/8/3rk3/8/8/8/KQ6 w - -"];
    let decided = samples().filter(|epd| number(epd, "wdl") != 0).map(|epd| epd.position);
    for mut game in decided.chain(hard.map(at)) {
        let (fen, mut seen) = (game.fen(), vec![game.key()]);
        let is_won = tables.distance_to_zeroing(&game).unwrap() > 0;
        let winner = if is_won { game.turn() } else { !game.turn() };
        while game.outcome().is_none() {
            game.apply(engine.search(&game, &Limits::new().depth(1)).unwrap().best);
            assert!(!seen.contains(&game.key()), "{fen} repeats");
            seen.push(game.key());
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{fen} ends in {}", game.fen());
    }
}

#[test]
fn bad_files_are_named_and_the_rest_load() {
    let Some(source) = test_data("data/chess/syzygy") else { return };
    let folder = tempfile::tempdir().unwrap();
    let copy = |name: &str, length: usize| {
        let bytes = fs::read(source.join(name)).unwrap();
        fs::write(folder.path().join(name), &bytes[..length.min(bytes.len())]).unwrap();
    };
    ["KQvK.rtbw", "KQvK.rtbz", "KRvK.rtbw"].into_iter().for_each(|name| copy(name, usize::MAX));
    copy("KPvK.rtbw", 1000);
    // This length passes for that of a whole table.
    copy("KBNvK.rtbw", 80);
    fs::write(folder.path().join("KBBvK.rtbw"), [b'x'; 80]).unwrap();

    let paths = format!("absent;{}", folder.path().display());
    assert!(Syzygy::open(&paths).is_err());
    let tables = Syzygy::open_usable(&paths);
    assert!(at_root(&tables, "8/8/8/4k3/8/8/8/KQ6 w - -").unwrap().0.is_win());
    assert_eq!(at_root(&tables, BISHOP_AND_KNIGHT), None);
    let (score, moves) = at_root(&tables, "8/8/8/8/8/8/4k3/K2R4 w - -").unwrap();
    assert!(score.is_win() && moves.iter().all(|name| name.starts_with('R')), "{moves:?}");
    let warnings = tables.take_warnings().join("\n");
    for part in [
        "cannot read absent",
        "KPvK.rtbw: it is damaged",
        "KBBvK.rtbw: it is not a Syzygy table",
        "KBNvK.rtbw: it is damaged",
        "KRvK.rtbz",
    ] {
        assert!(warnings.contains(part), "{part} is not in: {warnings}");
    }
}

#[test]
fn a_table_with_a_flipped_bit_gives_no_result() {
    let Some(source) = test_data("data/chess/syzygy") else { return };
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) =
        (folder.path().join("KPvK.rtbw"), fs::read(source.join("KPvK.rtbw")).unwrap());
    let open = || Syzygy::open(path.to_str().unwrap());
    let damage = |byte: usize| {
        let mut bytes = whole.clone();
        bytes[byte] ^= 16;
        fs::write(&path, bytes).unwrap();
    };
    for byte in (4..whole.len()).step_by(97).chain([whole.len() - 17, whole.len() - 1]) {
        damage(byte);
        assert!(open().unwrap_err().to_string().contains("checksum"), "byte {byte}");
    }

    // A large table is verified at its first use, and so is one that has changed since it was found.
    for is_timed in [false, true] {
        fs::write(&path, &whole).unwrap();
        let (tables, game) = (open().unwrap(), at("8/8/k7/8/5P2/8/8/K7 w - -"));
        damage(whole.len() - 1);
        tables.set_timed(is_timed);
        // A timed probe does not wait for the verdict.
        let patience = if is_timed { 6000 } else { 1 };
        let is_refused = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            tables.probe(&game).is_none()
        };
        assert!((0..patience).any(is_refused));
        assert!(tables.take_warnings().concat().contains("KPvK.rtbw: it is damaged"));
    }
}

#[test]
fn no_path_means_no_tables() {
    for paths in ["", "<empty>"] {
        assert!(Syzygy::open_usable(paths).take_warnings().is_empty());
        assert!(Syzygy::open(paths).is_err());
    }
}
