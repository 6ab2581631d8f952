use std::collections::HashSet;

use anyply_arena::{Player, Record, Request, Roster};
use anyply_game_core::{Book, Evaluator, Game, NoTactics, Notation, Score, Side, Tactics};
use anyply_games::Pig;
use anyply_io::files::write_atomically;
use anyply_search::{Limits, Report};
use anyply_tictactoe::{TicTacToe, open_lines};

use crate::with_open_lines;

type Move = <TicTacToe as Game>::Move;

fn position(text: &str) -> TicTacToe {
    TicTacToe::default().read_position(text, &mut Vec::new()).unwrap()
}

fn ask(player: &mut dyn Player<TicTacToe>, text: &str, request: &Request) -> Report<Move> {
    player.choose(&Record::new(position(text)), request, &mut |_| {}).unwrap()
}

fn report(roster: &Roster<TicTacToe>, spec: &str, text: &str) -> Report<Move> {
    ask(&mut *roster.player(&spec.parse().unwrap()).unwrap(), text, &Request::new())
}

/// The moves that a player chooses over many seeds.
fn choices(mut player: Box<dyn Player<TicTacToe>>, text: &str) -> Vec<String> {
    let choose = |seed| {
        player.new_game(seed);
        position(text).write_move(ask(&mut *player, text, &Request::new()).best)
    };
    (0..300).map(choose).collect()
}

fn player(spec: &str) -> Box<dyn Player<TicTacToe>> {
    with_open_lines().player(&spec.parse().unwrap()).unwrap()
}

#[test]
fn every_kind_that_searches_takes_a_win() {
    let roster = Roster::default();
    let others =
        ["mcts:eval=blind", "engine:level=1", "engine:search=alphabeta,tactics=off,Null-Move=off"];
    for spec in roster.kinds().into_iter().filter(|&kind| kind != "random").chain(others) {
        let best = report(&roster, spec, "xx./oo./...").best;
        assert_eq!(position("xx./oo./...").write_move(best), "c3", "{spec}");
    }
}

#[test]
fn kinds_that_cannot_take_dice_say_so_at_once() {
    let roster = Roster::<Pig>::default();
    let takes_dice = |kind: &&str| roster.player(&kind.parse().unwrap()).is_ok();
    let kinds: Vec<_> = roster.kinds().into_iter().filter(takes_dice).collect();
    assert_eq!(kinds, ["engine", "random", "expectiminimax", "expectimax", "mcts"]);
}

#[test]
fn the_tighter_limit_holds() {
    let depth = |spec, request| ask(&mut *player(spec), ".../.../...", &request).depth;
    let asking = |plies| Request::new().limits(Limits::new().depth(plies));
    assert_eq!(depth("alphabeta:depth=3", asking(5)), 3);
    assert_eq!(depth("alphabeta:depth=3", asking(2)), 2);
    assert_eq!(depth("alphabeta", asking(6)), 6);
    assert_eq!(depth("alphabeta", Request::new()), 4);
    let mut endless = Request::new();
    endless.endless = true;
    assert_eq!(depth("alphabeta", endless), 9);
    let report = ask(&mut *player("engine:depth=2"), ".../.../...", &Request::new().lines(3));
    assert_eq!(report.alternatives.len(), 2);
}

#[test]
fn equal_moves_are_chosen_between_by_the_seed() {
    for spec in ["alphabeta:depth=2,eval=blind", "engine:depth=2,eval=blind,hash=0"] {
        let chosen = choices(player(spec), ".../.../...");
        assert_eq!(chosen, choices(player(spec), ".../.../..."));
        assert_eq!(chosen.iter().collect::<HashSet<_>>().len(), 9, "{spec}");
    }
}

#[test]
fn epsilon_is_the_chance_of_a_random_move() {
    let chosen = choices(player("minimax:depth=1,epsilon=50%"), "xx./oo./...");
    // Half are random, and four in five of those miss the win: 120 on average.
    assert!((95..145).contains(&chosen.iter().filter(|&name| name != "c3").count()));
}

#[test]
fn a_low_level_varies_but_takes_a_win() {
    let level = |number| player(&format!("engine:level={number},depth=1,hash=0"));
    assert!(choices(level(10), ".../.../...").iter().all(|name| name == "b2"));
    assert!(choices(level(1), ".../.../...").iter().any(|name| name != "b2"));
    assert!(choices(level(1), "xx./oo./...").iter().all(|name| name == "c3"));
}

/// A side is in check when the other has a move that wins.
#[derive(Clone)]
struct Threats;

impl Tactics<TicTacToe> for Threats {
    fn in_check(&self, game: &TicTacToe) -> bool {
        let other = if game.turn() == Side::First { 'o' } else { 'x' };
        let cells: Vec<char> = game.write_position().unwrap().replace('/', "").chars().collect();
        let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
        lines.iter().any(|&(first, step)| {
            let count = |mark| (0..3).filter(|index| cells[first + index * step] == mark).count();
            (count(other), count('.')) == (2, 1)
        })
    }
}

#[test]
fn styles_price_checks_and_mates() {
    let roster = Roster::builder(Threats).build();
    let score = |keys, text| report(&roster, &format!("minimax:eval=blind,{keys}"), text).score;
    assert_eq!(score("depth=1,style=offensive,check=70", "x../.o./..."), Score::new(70));
    assert_eq!(score("depth=1,style=defensive,check=70", "x../.o./..."), Score::DRAW);
    // O cannot stop X from making a threat, which lies before the end of the line.
    assert_eq!(score("depth=3,style=defensive,check=70", ".../.x./..."), Score::new(-70));
    assert_eq!(score("depth=1,style=offensive", "xx./oo./..."), Score::win_in(1));
    assert_eq!(score("depth=1,style=offensive,check=0,mate=500", "xx./oo./..."), Score::new(499));
    assert_eq!(score("depth=1,style=defensive,mate=500", "xx./oo./..."), Score::win_in(1));
    assert_eq!(score("depth=2,style=defensive,check=0,mate=500", "xx./xo./..o"), Score::new(-498));
    assert!(!report(&roster, "minimax:style=offensive,mate=5", "xx./oo./xo.").proven);
}

struct Corner;

impl Book<TicTacToe> for Corner {
    fn entries(&self, game: &TicTacToe) -> Vec<(Move, u32)> {
        game.read_move("a1").map(|mv| (mv, 1)).into_iter().collect()
    }
}

#[test]
fn the_default_book_is_for_people_unless_asked_for() {
    let roster =
        Roster::builder(NoTactics).evaluator("basic", open_lines).default_book(Corner).build();
    let spec = |keys| format!("engine:depth=1,hash=0,{keys}").parse().unwrap();
    let first_move = |player: Result<_, _>| choices(player.unwrap(), ".../.../...").remove(0);
    assert_eq!(first_move(roster.player(&spec(""))), "b2");
    assert_eq!(first_move(roster.player(&spec("book=on"))), "a1");
    assert_eq!(first_move(roster.opponent(&spec(""))), "a1");
    assert_eq!(first_move(roster.opponent(&spec("book=off"))), "b2");
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    write_atomically(&path, |file| write!(file, "old")).unwrap();
    let failing =
        write_atomically(&path, |file| write!(file, "new").and(Err(std::io::Error::other("full"))));
    assert!(failing.unwrap_err().to_string().ends_with("file: full"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn what_was_flushed_before_a_failure_is_kept_beside_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let failure = write_atomically(folder.path().join("games"), |file| {
        file.write_all(b"whole")?;
        file.flush()?;
        file.write_all(b" half")?;
        Err(std::io::Error::other("full"))
    });
    assert!(failure.unwrap_err().to_string().contains("games.partial"));
    assert_eq!(std::fs::read(folder.path().join("games.partial")).unwrap(), b"whole");
}

#[test]
fn the_inputs_of_learning_are_the_evaluator_and_each_sides_number() {
    let roster = Roster::default().input("lead", |_: &TicTacToe, _| 9);
    let roster = roster.input("lead", |_, side| 1 + side.index() as i32);
    let roster = roster.with_basic(|_: &TicTacToe| Score::new(7), NoTactics);
    for (rows, expected) in [(".../.../...", [7, 1, 2]), (".../.x./...", [7, -1, -2])] {
        let game = position(rows);
        let scores = roster.inputs().into_iter().map(|(_, mut it)| it.evaluate(&game).raw());
        assert_eq!(Vec::from_iter(scores), expected);
    }
}
