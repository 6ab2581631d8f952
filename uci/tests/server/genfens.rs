//! `genfens`, called as OpenBench calls it.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use anyply_chess::Chess;
use anyply_game_core::{Game, Side};

use crate::{Gui, PROGRAM};

/// The positions, or the error message.
fn run(arguments: &[&str]) -> Result<Vec<String>, String> {
    let output = Command::new(PROGRAM).args(arguments).output().unwrap();
    if !output.status.success() {
        assert_eq!(output.status.code(), Some(2));
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let fen = |line: &str| line.strip_prefix("info string genfens ").unwrap().to_owned();
    Ok(String::from_utf8(output.stdout).unwrap().lines().map(fen).collect())
}

#[test]
fn openings_depend_on_all_64_bits_of_the_seed() {
    let with_seed = |seed: u64| run(&[&format!("genfens 12 seed {seed} book None "), "quit"]);
    let fens = with_seed(1).unwrap();
    assert_eq!(run(&["genfens", "12", "seed", "1"]).unwrap(), fens);
    Gui::new().expect("genfens 12 seed 1 book None\ngo depth 1", &[&fens[11]]);
    let all = [fens, with_seed(2).unwrap(), with_seed(1 + (1 << 63)).unwrap()].concat();
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 36);
    let games: Vec<_> = all.iter().map(|fen| Chess::from_fen(fen).unwrap()).collect();
    assert!(games.iter().all(|game| game.outcome().is_none()));
    for side in [Side::First, Side::Second] {
        assert!(games.iter().any(|game| game.turn() == side));
    }
}

#[test]
fn openings_start_from_the_book_and_lopsided_ones_are_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let from = |name: &str, contents: &str, extra: &str| {
        let book = folder.path().join(name);
        fs::write(&book, contents).unwrap();
        let command = format!("genfens 6 seed 3 book {} {extra}", book.display());
        run(&["setoption name Evaluator value material", &command, "quit"])
    };
    let (even, lopsided) = ("k7/p7/8/8/8/8/P7/K7 w - -", "k7/pp6/8/8/8/8/1Q6/KQ6 b - -");
    let fens = from("my book.epd", &format!("# two\r\n{even}\r\n{lopsided}\r\n"), "").unwrap();
    assert!(fens.len() == 6 && fens.iter().all(|fen| !fen.contains('Q')), "{fens:?}");
    let fens = from("book.pgn", "1. a4 h5 *\n", "plies 0").unwrap();
    assert!(fens.iter().all(|fen| fen.starts_with("rnbqkbnr/ppppppp1/8/")), "{fens:?}");
    for (contents, cause) in [
        ("", "no positions"),
        (&format!("{even}\n8/8/8/8/8/8/8/8 w - -"), "line 2"),
        ("k7/8/8/8/8/8/8/K7 w - -", "in a row"),
    ] {
        let error = from("bad.epd", contents, "").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn bad_arguments_are_reported() {
    for (command, cause) in [
        ("genfens", "expected"),
        ("genfens many", "the count must be"),
        ("genfens 1 seed -1", "seed must be"),
        ("genfens 1 seed 1 depth 3", "not '1 depth 3'"),
        ("genfens 1 plies 4294967295", "at most 200"),
        ("genfens 1 book missing.epd", "missing.epd"),
        ("setoption name Hash value 0", "Hash must be"),
        ("genfen 1", "unknown arguments"),
    ] {
        let error = run(&[command, "quit"]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
