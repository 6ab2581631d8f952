use std::cmp::Ordering;
use std::time::Duration;

use anyply_game_core::proof;
use anyply_games::{Checkers, ConnectFour, Othello, Pig};
use anyply_search::prelude::*;

use crate::solve;

fn connect_four(columns: &str) -> ConnectFour {
    ConnectFour::default().read_position(columns, &mut Vec::new()).unwrap()
}

#[test]
fn dice_are_refused() {
    let refusal = Solver::new(1).unwrap().solve(&Pig::default(), &Limits::new());
    assert_eq!(refusal, Err(SearchError::Dice("the solver")));
}

#[test]
fn a_finished_game_has_a_score_and_no_move() {
    let game = connect_four("1212121");
    let solution = solve(&game);
    assert_eq!((solution.score, solution.best), (Some(Score::loss_in(0)), None));
    assert_eq!(Solver::new(1).unwrap().search(&game, &Limits::new()), Err(SearchError::GameOver));
}

#[test]
fn a_draw_by_rule_is_final_except_to_a_player() {
    let game = Checkers::default().read_position("B:WK18:BK15:H80", &mut Vec::new()).unwrap();
    let (limits, capture) = (Limits::new(), game.legal_moves()[0]);
    for is_weak in [false, true] {
        let mut solver = Solver::new(1).unwrap().weak(is_weak).line(true);
        let solution = solver.solve(&game, &limits).unwrap();
        assert_eq!((solution.score, solution.best), (Some(Score::DRAW), None));
        assert_eq!(solver.mates(&game, 1, &limits), Err(SearchError::GameOver));
        assert_eq!(solver.proof(&game, Ordering::Equal, &|| None, &limits), Some(Vec::new()));
        assert_eq!(solver.proof(&game, Ordering::Greater, &|| None, &limits), None);
        assert_eq!(solver.search(&game, &limits).unwrap().best, capture);
    }
    assert_eq!(proof::check(&game, Ordering::Equal, &mut |_| Ok(Some(capture))), Ok(0));
    assert!(proof::check(&game, Ordering::Greater, &mut |_| Ok(Some(capture))).is_err());
}

#[test]
fn every_limit_ends_a_solve_with_a_move_and_no_claim() {
    let stop = Signal::new();
    stop.raise();
    let none = Limits::new;
    let all = [
        none().nodes(5_000),
        none().depth(4),
        none().time(Duration::from_millis(5)),
        none().stop_on(&stop),
    ];
    for (limits, threads) in all.iter().flat_map(|limits| [(limits, 1), (limits, 3)]) {
        let game = Othello::default();
        let report = Solver::new(1).unwrap().threads(threads).search(&game, limits).unwrap();
        assert!(!report.proven && game.legal_moves().contains(&report.best));
        assert!(limits.nodes.is_none_or(|nodes| report.nodes < 2 * nodes));
    }
}

#[test]
fn a_small_node_limit_still_stops_a_double_threat() {
    let report = Solver::new(1).unwrap().search(&connect_four("334"), &Limits::new().nodes(10_000));
    assert!([1, 4].contains(&report.unwrap().best));
}

#[test]
fn progress_narrows_the_bounds_and_can_stop_the_solve() {
    let (game, stop) = (Othello::new(4).unwrap(), Signal::new());
    let mut solver = Solver::new(1).unwrap();
    let mut seen = Vec::new();
    solver.solve_with(&game, &Limits::new(), &mut |now| seen.push((now.lower, now.upper))).unwrap();
    assert!(seen.len() > 1 && seen.is_sorted_by(|a, b| a.0 <= b.0 && a.1 >= b.1));
    let limits = Limits::new().stop_on(&stop);
    let stopped = solver.solve_with(&ConnectFour::default(), &limits, &mut |_| stop.raise());
    assert_eq!(stopped.unwrap().score, None);
}

#[test]
fn solve_clears_the_table_and_search_keeps_it() {
    let (game, mut solver) = (ConnectFour::new(5, 5).unwrap(), Solver::new(8).unwrap());
    let first = solver.solve(&game, &Limits::new()).unwrap().nodes;
    assert_eq!(solver.solve(&game, &Limits::new()).unwrap().nodes, first);
    assert!(solver.search(&game, &Limits::new()).unwrap().nodes < first / 10);
}
