//! One seat, partners, and simultaneous moves.

use anyply_game_core::{History, Seat};
use anyply_general::Strategy;
use anyply_search::Limits;

use crate::Next::{Chance, Choice, End};
use crate::{solve, toy};

#[test]
fn monty_hall_switches() {
    let rules = |past: &[u8]| match *past {
        [] => Chance(vec![0, 1, 2]),
        [_] => Choice(0, vec![0, 1, 2]),
        [_, _] => Chance((0..3).filter(|door| !past.contains(door)).collect()),
        [_, _, opened] => Choice(0, (0..3).filter(|&door| door != opened).collect()),
        _ => End(vec![f64::from(past[0] == past[3])]),
    };
    let game = toy(1, rules, |_, ply| ply > 0);
    let found = solve(&game, 1e-9);
    assert!((found.quality.values[0] - 2.0 / 3.0).abs() < 1e-12);
    for first in 0..3 {
        let view = History::with_moves(game.clone(), [first, first, (first + 1) % 3]).view(Seat(0));
        for it in found.strategy.mix(&view).unwrap() {
            let (probability, payoff) = if it.mv == first { (0.0, 1.0) } else { (1.0, 2.0) };
            assert_eq!(it.probability, probability);
            assert!((it.payoff.unwrap() - payoff / 3.0).abs() < 1e-12);
        }
    }
}

#[test]
fn partners_agree_on_a_signal() {
    let rules = |past: &[u8]| match past.len() {
        0 => Chance(vec![0, 1]),
        1 | 2 => Choice(past.len() - 1, vec![0, 1]),
        _ => End(vec![f64::from(past[0] == past[2]); 2]),
    };
    let found = solve(&toy(2, rules, |seat, ply| seat == 0 || ply > 0), 1e-4);
    assert!(found.quality.values[0] > 0.99, "{:?}", found.quality);
}

#[test]
fn moves_may_come_in_an_order_that_depends_on_a_secret() {
    // Matching pennies, where two heads pay double: both play heads 2 times in 5.
    let rules = |past: &[u8]| match *past {
        [] => Choice(0, vec![0, 1]),
        [first] => Choice(1, vec![first, 1 - first]),
        [1, 1] => End(vec![2.0, -2.0]),
        [0, 0] => End(vec![1.0, -1.0]),
        _ => End(vec![-1.0, 1.0]),
    };
    let game = toy(2, rules, |_, _| false);
    let strategy = Strategy::for_engine(&game, 100, &Limits::new()).unwrap();
    for first in [0, 1] {
        let history = History::with_moves(game.clone(), [first]);
        assert!(strategy.mix(&history.view(Seat(0))).is_none());
        let mix = strategy.mix(&history.view(Seat(1))).unwrap();
        let heads = mix.iter().find(|it| it.mv == 1).unwrap();
        assert!((heads.probability - 0.4).abs() < 1e-3, "{mix:?}");
        assert!((heads.payoff.unwrap() + 0.2).abs() < 1e-3, "{mix:?}");
    }
}
