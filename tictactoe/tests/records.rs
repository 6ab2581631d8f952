//! Gomoku, as other programs save it.

use anyply_game_core::{Notation, text};
use anyply_tictactoe::TicTacToe;

const PSQ: &str =
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,140\r\n1,15,95\r\nONE.zip\r\nTWO.zip\r\n-1\r\n";

/// The moves and then the warnings, or the error.
fn read(start: &TicTacToe, pasted: &str) -> String {
    let mut warnings = Vec::new();
    match text::read_pasted(start, pasted, &mut warnings) {
        Ok((first, moves)) => [first.write_moves(&moves), warnings].concat().join(" "),
        Err(error) => error.to_string(),
    }
}

#[test]
fn rows_count_from_the_top_in_psq_and_sgf() {
    let start = TicTacToe::new(15, 15, 5).unwrap();
    for record in [
        PSQ,
        &format!("{PSQ}1,Freestyle15\n"),
        "(;GM[4]SZ[15];B[hh];W[ig];B[ao])",
        "(;FF[4]SZ[15];B[H8];W[I9];B[A1])",
    ] {
        assert_eq!(read(&start, record), "h8 i9 a1", "{record}");
    }
    let twice = PSQ.repeat(2);
    assert_eq!(text::game_texts(text::Lines::new(twice.as_bytes())).count(), 2);
    let small = TicTacToe::new(5, 5, 5).unwrap();
    let setup = "(;GM[4]SZ[5]AB[aa][ba]AW[ee];W[cc])";
    let (first, moves) = text::read_pasted(&small, setup, &mut Vec::new()).unwrap();
    assert_eq!(first.write_position().unwrap(), "xx.../...../...../...../....o");
    assert_eq!(first.write_moves(&moves), ["c3"]);
}

#[test]
fn another_game_or_a_damaged_line_is_named() {
    let start = TicTacToe::new(15, 15, 5).unwrap();
    for (record, cause) in [
        (&PSQ.replace("15x15", "20x20")[..], "20x20, and this game's is 15x15"),
        (&PSQ.replace("9,7", "9,x"), "'9,x,140' is not a move"),
        (&PSQ.replace("9,7,140", "oops"), "'1,15,95' is not a move"),
        (&format!("{PSQ}2,Renju"), "its rules are 'Renju'"),
        ("(;GM[1]SZ[15];B[hh])", "not Gomoku"),
        ("(;GM[4]SZ[15];W[hh])", "O cannot be the first to move"),
    ] {
        assert!(read(&start, record).contains(cause), "{record}: {}", read(&start, record));
    }
    assert!(read(&TicTacToe::default(), PSQ).contains("GM is 'Piskvorky'"));
}
