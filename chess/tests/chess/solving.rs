use anyply_chess::Chess;
use anyply_search::{Solver, prelude::*};

fn value(fen: &str) -> Option<Score> {
    let limits = Limits::new().nodes(500_000);
    Solver::new(1).unwrap().solve(&Chess::from_fen(fen).unwrap(), &limits).unwrap().score
}

#[test]
fn a_mate_in_three_is_proven_with_few_nodes() {
    assert_eq!(value("r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1"), Some(Score::win_in(5)));
}

#[test]
fn the_fifty_move_rule_can_come_before_a_mate() {
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 97 90"), Some(Score::win_in(3)));
    assert_eq!(value("k7/8/2K5/8/8/8/8/7R w - - 98 90"), Some(Score::DRAW));
}
