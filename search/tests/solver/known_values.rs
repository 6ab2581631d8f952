//! Values that other programs have found. The ignored tests are the long run of docs/solver.md.

use std::cmp::Ordering;

use anyply_game_core::AnyEvaluator;
use anyply_games::{ConnectFour, Dots, Kalah, Othello};
use anyply_search::prelude::*;
use anyply_testkit::{pons_score, test_data};
use anyply_tictactoe::TicTacToe;

use crate::solve;

/// Only the long run touches more than a little of it.
const LARGE_TABLE_MIB: usize = 1024;

fn result<G: Game>(game: Result<G, InputError>) -> Ordering {
    solve(&game.unwrap()).score.unwrap().cmp(&Score::DRAW)
}

fn assert_margin<G: Game>(game: Result<G, InputError>, margin: i32) {
    let solution = Solver::new(LARGE_TABLE_MIB).unwrap().solve(&game.unwrap(), &Limits::new());
    assert_eq!(solution.unwrap().score, Some(Score::margin(margin)));
}

#[test]
fn m_n_k_games() {
    for (m, n, k) in [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4)] {
        assert_eq!(result(TicTacToe::new(m, n, k)), Ordering::Equal, "{m},{n},{k}");
    }
    assert_eq!(result(TicTacToe::new(4, 3, 3)), Ordering::Greater);
    assert_eq!(result(TicTacToe::new(4, 4, 3)), Ordering::Greater);
    assert_eq!(solve(&TicTacToe::new(6, 5, 4).unwrap()).score, Some(Score::win_in(11)));
}

#[test]
fn small_connect_four_boards() {
    for (columns, rows) in [(4, 4), (5, 4), (5, 5)] {
        assert_eq!(result(ConnectFour::new(columns, rows)), Ordering::Equal);
    }
    assert_eq!(result(ConnectFour::new(6, 4)), Ordering::Less);
}

#[test]
fn small_games_of_margins() {
    assert_margin(Othello::new(4), -10);
    assert_margin(Kalah::new(6, 1), 2);
    assert_margin(Kalah::new(6, 2), 10);
    for (columns, rows, margin) in [(2, 2, 2), (2, 3, -2), (3, 2, -2)] {
        assert_margin(Dots::new(columns, rows), margin);
    }
}

/// Solves the first `count` positions of one of Pascal Pons's sets.
fn assert_set(name: &str, count: usize) {
    let Some(path) = test_data(&format!("data/connect4/Test_{name}.txt")) else { return };
    let lines = std::fs::read_to_string(path).unwrap();
    assert!(lines.lines().count() >= count);
    let mut solver = Solver::new(Solver::DEFAULT_TABLE_MIB).unwrap();
    for line in lines.lines().take(count) {
        let (columns, expected) = line.split_once(' ').unwrap();
        let game = ConnectFour::default().read_position(columns, &mut Vec::new()).unwrap();
        let score = solver.solve(&game, &Limits::new()).unwrap().score.unwrap();
        assert_eq!(pons_score(score, columns.len()).to_string(), expected, "{columns}");
    }
}

#[test]
fn late_and_easy_connect_four_sets() {
    ["L3_R1", "L2_R1", "L2_R2", "L1_R1"].into_iter().for_each(|name| assert_set(name, 500));
}

#[test]
#[ignore = "long run"]
fn early_connect_four_set() {
    assert_set("L1_R2", 500);
}

#[test]
#[ignore = "long run"]
fn sample_of_the_hardest_connect_four_set() {
    assert_set("L1_R3", 20);
}

#[test]
#[ignore = "long run"]
fn connect_four_is_won_on_ply_41_by_the_middle_column_alone() {
    let mut solver = Solver::new(LARGE_TABLE_MIB).unwrap();
    let mut game = ConnectFour::default();
    let report = solver.search(&game, &Limits::new()).unwrap();
    assert_eq!((report.proven, report.score, report.best), (true, Score::win_in(41), 3));
    // The other three columns are mirror images of these.
    for column in 0..3 {
        let undo = game.apply(column);
        let stop = anyply_search::Signal::new();
        let mut stop_if_not_lost = |solution: &anyply_search::Solution<u8>| {
            if solution.lower >= Score::DRAW {
                stop.raise();
            }
        };
        let reply = solver.solve_with(&game, &Limits::new().stop_on(&stop), &mut stop_if_not_lost);
        assert!(reply.unwrap().lower >= Score::DRAW);
        game.undo(column, undo);
    }
}

#[test]
#[ignore = "long run"]
fn kalah_with_three_seeds() {
    assert_margin(Kalah::new(6, 3), 2);
}

#[test]
#[ignore = "long run"]
fn kalah_with_four_seeds() {
    assert_margin(Kalah::new(6, 4), 10);
}

#[test]
#[ignore = "long run"]
fn dots_and_boxes_on_three_by_three() {
    assert_margin(Dots::new(3, 3), -3);
}

/// The FForum endings have each move's margin after the position, the best first.
fn assert_endings(name: &str, count: usize) {
    let Some(path) = test_data(&format!("data/othello/{name}.obf")) else { return };
    for line in std::fs::read_to_string(path).unwrap().lines().take(count) {
        let margin = line.split([':', ';']).nth(2).unwrap().parse().unwrap();
        let game = Othello::default().read_position(line, &mut Vec::new()).unwrap();
        let guides = || Some(AnyEvaluator::new(anyply_games::othello::basic));
        let solution =
            Solver::new(128).unwrap().solve_guided(&game, &guides, &Limits::new(), &mut |_| {});
        assert_eq!(solution.unwrap().score, Some(Score::margin(margin)), "{line}");
    }
}

#[test]
fn short_othello_endings() {
    assert_endings("fforum-1-19", 19);
}

#[test]
#[ignore = "long run"]
fn long_othello_endings() {
    assert_endings("fforum-40-59", 10);
}
