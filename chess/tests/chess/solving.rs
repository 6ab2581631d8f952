use std::cmp::Ordering;
use std::collections::BTreeSet;

use anyply_chess::Chess;
use anyply_game_core::proof;
use anyply_search::{Solver, prelude::*};

use crate::{after, at};

fn value(fen: &str) -> Option<Score> {
    let limits = Limits::new().nodes(500_000);
    Solver::new(1).unwrap().solve(&at(fen), &limits).unwrap().score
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

/// The result, once its proof has been checked.
fn result(game: &Chess) -> Ordering {
    let (mut solver, limits) =
        (Solver::new(16).unwrap().weak(true), Limits::new().nodes(3_000_000));
    let result = solver.solve(game, &limits).unwrap().result().unwrap();
    let mut steps = solver.proof(game, result, &|| None, &limits).unwrap().into_iter();
    proof::check(game, result, &mut |_| Ok(steps.next().unwrap())).unwrap();
    result
}

#[test]
fn proof_numbers_find_mates_and_honour_the_counter() {
    for (fen, expected) in [
        ("r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1", Ordering::Greater),
        ("k7/8/2K5/8/8/8/8/7R b - - 0 90", Ordering::Less),
        ("k7/8/2K5/8/8/8/8/7R w - - 97 90", Ordering::Greater),
        ("k7/8/2K5/8/8/8/8/7R w - - 98 90", Ordering::Equal),
    ] {
        assert_eq!(result(&at(fen)), expected, "{fen}");
    }
}

#[test]
fn a_third_repetition_spoils_a_mate() {
    let keys = |game: &Chess| {
        let mates = Solver::new(1).unwrap().mates(game, 3, &Limits::new()).unwrap();
        mates.lines.iter().map(|line| game.write_move(line[0])).collect::<BTreeSet<_>>()
    };
    let fresh = at("k7/8/2K5/8/8/8/8/7R w - - 0 1");
    assert_eq!(keys(&fresh), ["Kb6", "Kc7"].map(String::from).into());
    let repeated = after("k7/8/1K6/8/8/8/8/7R b - - 0 1", "Kb8 Kc6 Ka8 Kb6 Kb8 Kc6 Ka8");
    assert_eq!(keys(&repeated), ["Kc7".to_owned()].into());
}
