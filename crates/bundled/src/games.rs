//! The entries of every game of two sides but chess.

use anyply_games::{Checkers, ConnectFour, ConnectFourTactics, Dots, Hex, Kalah, KalahTactics};
use anyply_games::{Othello, OthelloTactics, Pig, QuoridorDuel};
use anyply_session::prelude::*;
use anyply_tictactoe::{TicTacToe, open_lines};

use crate::rules;

static GOMOKU_WEIGHTS: &[u8] = include_bytes!("../weights/gomoku.weights");

pub fn tictactoe() -> Entry<TicTacToe> {
    Entry::new("tictactoe", TicTacToe::default())
        .about("Three in a row")
        .title("Tic-tac-toe")
        .rules(rules::TIC_TAC_TOE)
        .learns()
        .alias("ttt")
        .alias("noughts-and-crosses")
        .bench_depth(9)
        .evaluator(open_lines)
}

pub fn mnk() -> Entry<TicTacToe> {
    Entry::new("mnk", TicTacToe::new(6, 5, 4).expect("four in a row fits six by five"))
        .about("K in a row, on any board (6,5,4)")
        .title("K in a row")
        .rules(rules::MNK)
        .option_label("K", "In a row")
        .weights(GOMOKU_WEIGHTS)
        .learns()
        .options(["COLUMNS", "ROWS", "K"], |[columns, rows, k]| TicTacToe::new(columns, rows, k))
        .default_options([6, 5, 4])
        .bench_depth(6)
        .evaluator(open_lines)
}

pub fn connect_four() -> Entry<ConnectFour> {
    let basic = anyply_games::connect_four::basic;
    Entry::new("connect4", ConnectFour::default())
        .about("Connect Four (7,6)")
        .title("Connect Four")
        .rules(rules::CONNECT_FOUR)
        .weights(include_bytes!("../weights/connect4.weights"))
        .learns()
        .alias("connect-four")
        .alias("four-in-a-row")
        .alias("c4")
        .options(["COLUMNS", "ROWS"], |[columns, rows]| ConnectFour::new(columns, rows))
        .default_options([7, 6])
        .bench_depth(13)
        .evaluator_with_tactics(basic, ConnectFourTactics)
}

pub fn othello() -> Entry<Othello> {
    let basic = anyply_games::othello::basic;
    Entry::new("othello", Othello::default())
        .about("Othello (8)")
        .rules(rules::OTHELLO)
        .weights(include_bytes!("../weights/othello.weights"))
        .learns()
        .alias("reversi")
        .options(["SIZE"], |[size]| Othello::new(size))
        .default_options([8])
        .bench_depth(13)
        .evaluator_with_tactics(basic, OthelloTactics)
}

pub fn kalah() -> Entry<Kalah> {
    let basic = anyply_games::kalah::basic;
    Entry::new("kalah", Kalah::default())
        .about("Kalah, a mancala game (6,4,1)")
        .rules(rules::KALAH)
        .option_switch("EMPTY", "Capture opposite an empty pit")
        .weights(include_bytes!("../weights/kalah.weights"))
        .learns()
        .alias("mancala")
        .options(["PITS", "SEEDS", "EMPTY"], |[pits, seeds, empty]| {
            Ok(Kalah::new(pits, seeds)?.empty_capture(empty == 1))
        })
        .default_options([6, 4, 1])
        .optional_options(1)
        .bench_depth(16)
        .evaluator_with_tactics(basic, KalahTactics)
}

pub fn pig() -> Entry<Pig> {
    Entry::new("pig", Pig::default())
        .or_general(crate::general::pig())
        .about("Pig, a dice game (100,2)")
        .rules(rules::PIG)
        .weights(include_bytes!("../weights/pig.weights"))
        .learns()
        .options(["TARGET"], |[target]| Pig::new(target))
        .default_options([100])
        .bench_depth(10)
        .evaluator(anyply_games::pig::basic)
}

pub fn hex() -> Entry<Hex> {
    Entry::new("hex", Hex::default())
        .about("Hex (11,1)")
        .rules(rules::HEX)
        .option_switch("SWAP", "Swap rule")
        .weights(include_bytes!("../weights/hex.weights"))
        .options(["SIZE", "SWAP"], |[size, swap]| Ok(Hex::new(size)?.swap_rule(swap == 1)))
        .default_options([11, 1])
        .optional_options(1)
        .bench_depth(1)
}

pub fn gomoku() -> Entry<TicTacToe> {
    Entry::new("gomoku", TicTacToe::new(15, 15, 5).expect("five in a row fits the board"))
        .about("Five or more in a row, as mnk:15,15,5")
        .rules(rules::GOMOKU)
        .weights(GOMOKU_WEIGHTS)
        .learns()
        .alias("five-in-a-row")
        .bench_depth(2)
        .evaluator(open_lines)
}

pub fn checkers() -> Entry<Checkers> {
    Entry::new("checkers", Checkers::default())
        .about("Checkers, or English draughts")
        .rules(rules::CHECKERS)
        .weights(include_bytes!("../weights/checkers.weights"))
        .alias("draughts")
        .alias("english-draughts")
        .turns_round()
        .bench_depth(12)
        .evaluator(anyply_games::checkers::basic)
}

pub fn dots() -> Entry<Dots> {
    Entry::new("dots", Dots::default())
        .about("Dots and Boxes (4,4 boxes)")
        .title("Dots and Boxes")
        .rules(rules::DOTS)
        .weights(include_bytes!("../weights/dots.weights"))
        .alias("dots-and-boxes")
        .options(["COLUMNS", "ROWS"], |[columns, rows]| Dots::new(columns, rows))
        .default_options([4, 4])
        .bench_depth(6)
        .evaluator(anyply_games::dots::basic)
}

pub fn quoridor() -> Entry<QuoridorDuel> {
    Entry::new("quoridor", QuoridorDuel::default())
        .or_general(crate::general::quoridor())
        .about("Quoridor (2)")
        .rules(rules::QUORIDOR)
        .evaluator(anyply_games::quoridor::basic)
}
