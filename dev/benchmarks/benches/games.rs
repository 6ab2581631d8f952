//! The rules and every search, on every game: `cargo bench --bench games [FILTER]`.

use anyply_chess::{Chess, ChessTactics, pst};
use anyply_games::*;
use anyply_search::{benchmark, prelude::*};
use anyply_tictactoe::{TicTacToe, open_lines};

fn main() {
    benchmark("tictactoe", &TicTacToe::default(), open_lines, NoTactics);
    benchmark("connect4", &ConnectFour::default(), connect_four::basic, ConnectFourTactics);
    benchmark("othello", &Othello::default(), othello::basic, OthelloTactics);
    benchmark("kalah", &Kalah::default(), kalah::basic, KalahTactics);
    benchmark("pig", &Pig::default(), pig::basic, NoTactics);
    benchmark("chess", &Chess::default(), pst(), ChessTactics);
}
