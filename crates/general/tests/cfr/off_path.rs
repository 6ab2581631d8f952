//! Play after a move that no equilibrium makes.

use anyply_game_core::{History, Seat};
use anyply_general::Strategy;

use crate::Next::{Chance, Choice, End};
use crate::{Next, Toy, solve, toy};

const FOLD: u8 = 0;
const CALL: u8 = 1;
const RAISE: u8 = 2;
const CARDS: u8 = 6;

/// A card each and an ante of 1. The first seat bets 1, 2 or an absurd 40, and may be raised by 1.
fn poker(past: &[u8]) -> Next {
    let showdown = |stake: u8| f64::from(stake) * if past[0] > past[1] { 1.0 } else { -1.0 };
    let won = match *past {
        [] | [_] => return Chance((0..CARDS).filter(|card| !past.contains(card)).collect()),
        [_, _] => return Choice(0, vec![1, 2, 40]),
        [_, _, _] => return Choice(1, vec![FOLD, CALL, RAISE]),
        [_, _, _, RAISE] => return Choice(0, vec![FOLD, CALL]),
        [_, _, _, FOLD] => 1.0,
        [_, _, bet, CALL] => showdown(1 + bet),
        [_, _, bet, RAISE, FOLD] => -f64::from(1 + bet),
        _ => showdown(2 + past[2]),
    };
    End(vec![won, -won])
}

fn probability(strategy: &Strategy, game: &Toy, moves: &[u8], seat: usize, mv: u8) -> f64 {
    let view = History::with_moves(game.clone(), moves.iter().copied()).view(Seat(seat));
    strategy.mix(&view).unwrap().iter().find(|it| it.mv == mv).unwrap().probability
}

#[test]
fn the_best_hand_never_folds_and_the_worst_never_calls() {
    let (game, best) = (toy(2, poker, |seat, ply| ply == seat || ply > 1), CARDS - 1);
    for target in [1e-2, 1e-3, 1e-6] {
        let found = solve(&game, target);
        assert!(found.quality.exploitability() <= target);
        let probability =
            |moves: &[u8], seat, mv| probability(&found.strategy, &game, moves, seat, mv);
        assert!(probability(&[2, 3], 0, 40) < 0.01);
        for bet in [1, 2, 40] {
            assert_eq!(probability(&[2, best, bet], 1, FOLD), 0.0);
            assert_eq!(probability(&[2, 0, bet], 1, CALL), 0.0);
            assert_eq!(probability(&[best, 2, bet, RAISE], 0, FOLD), 0.0);
            assert_eq!(probability(&[0, 2, bet, RAISE], 0, CALL), 0.0);
        }
    }
}

#[test]
fn a_blunder_is_punished_in_full() {
    // The first seat may stop, or let the second guess a number that it has seen. Near misses pay too.
    let rules = |past: &[u8]| match *past {
        [] => Chance((0..5).collect()),
        [_] => Choice(0, vec![0, 1]),
        [_, 0] => End(vec![0.0, 0.0]),
        [_, _] => Choice(1, (0..5).collect()),
        _ => {
            let won = f64::from(10 - past[0].abs_diff(past[2]));
            End(vec![-won, won])
        }
    };
    let game = toy(2, rules, |seat, _| seat == 1);
    let found = solve(&game, 1e-4);
    for number in 0..5 {
        assert!(probability(&found.strategy, &game, &[number, 1], 1, number) > 1.0 - 1e-12);
    }
}

#[test]
fn a_bluff_that_is_never_made_is_still_deterred() {
    // Against trembles the second seat would always guess 1, and then hiding 0 would pay.
    let rules = |past: &[u8]| match *past {
        [] => Choice(0, vec![0, 1]),
        [0] => End(vec![0.0, 0.0]),
        [_] => Choice(0, vec![0, 1]),
        [_, _] => Choice(1, vec![0, 1]),
        [_, 0, 0] => End(vec![-5.0, 5.0]),
        [_, 1, 1] => End(vec![-9.0, 9.0]),
        _ => End(vec![1.0, -1.0]),
    };
    let found = solve(&toy(2, rules, |_, ply| ply != 1), 1e-5);
    assert!(found.quality.exploitability() <= 1e-5);
}
