//! The solver against `connect-four-ai`, which solves nothing but Connect Four.

use std::time::Duration;

use anyply_games::ConnectFour;
use anyply_search::{Solver, prelude::*};
use anyply_testkit::{pons_score, test_data};

use crate::{print_times, timed};

/// The size of the peer's table, which is fixed.
const TABLE_MIB: usize = 64;

/// Solves the first `count` positions of one of Pascal Pons's sets, with no book and each from an
/// empty table. Our time includes emptying the table and finding a best move.
pub fn compare(set: &str, count: usize) {
    let Some(path) = test_data(&format!("data/connect4/Test_{set}.txt")) else { return };
    let lines = std::fs::read_to_string(path).expect("the set is text");
    let mut solver = Solver::new(TABLE_MIB).expect("the table fits");
    let mut peer = connect_four_ai::Solver::empty();
    let (mut our_time, mut peer_time, mut positions) = (Duration::ZERO, Duration::ZERO, 0);
    for line in lines.lines().take(count) {
        let (columns, expected) = line.split_once(' ').expect("a line is columns and a score");
        let game =
            ConnectFour::default().read_position(columns, &mut Vec::new()).expect("legal moves");
        let solution = timed(&mut our_time, || solver.solve(&game, &Limits::new()));
        let score = solution.ok().and_then(|solution| solution.score).expect("a proof");
        assert_eq!(pons_score(score, columns.len()).to_string(), expected, "{columns}");

        let position = connect_four_ai::Position::from_moves(columns).expect("legal moves");
        peer.reset();
        assert_eq!(timed(&mut peer_time, || peer.solve(&position)).to_string(), expected);
        positions += 1;
    }
    print_times(our_time, &[("connect-four-ai", peer_time)], positions);
}
