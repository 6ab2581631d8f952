//! The rules and every search, on every game: `cargo bench --bench games [FILTER]`.

use std::time::Duration;

use anyply_chess::{Chess, ChessTactics, pst};
use anyply_games::*;
use anyply_search::{benchmark, prelude::*};
use anyply_tictactoe::{TicTacToe, open_lines};
use criterion::Criterion;

fn main() {
    let brief = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let criterion = &mut brief.configure_from_args();
    benchmark(criterion, "tictactoe", &TicTacToe::default(), open_lines, NoTactics);
    benchmark(
        criterion,
        "connect4",
        &ConnectFour::default(),
        connect_four::basic,
        ConnectFourTactics,
    );
    benchmark(criterion, "othello", &Othello::default(), othello::basic, OthelloTactics);
    benchmark(criterion, "kalah", &Kalah::default(), kalah::basic, KalahTactics);
    benchmark(criterion, "pig", &Pig::default(), pig::basic, NoTactics);
    benchmark(criterion, "chess", &Chess::default(), pst(), ChessTactics);
    criterion.final_summary();
}
