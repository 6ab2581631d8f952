//! Games that cannot be solved.

use anyply_general::Strategy;
use anyply_general::cfr::{GameTree, Goal, TreeError};
use anyply_search::{Limits, Signal};

use crate::Next::{Chance, Choice, End};
use crate::{Next, Toy, toy, tree};

fn refusal(rules: fn(&[u8]) -> Next, limit: u64) -> TreeError {
    let game = toy(1, rules, |_, _| false);
    assert!(Strategy::for_engine(&game, limit, &Limits::new()).is_none());
    GameTree::build(&game, limit, &Limits::new()).unwrap_err()
}

#[test]
fn a_large_game_is_refused_with_its_size() {
    let rules =
        |past: &[u8]| if past.len() < 12 { Chance((0..10).collect()) } else { End(vec![0.0]) };
    let message = refusal(rules, 1_000_000).to_string();
    assert!(message.contains("about 1.1e12 histories"), "{message}");
}

#[test]
fn the_limit_holds_when_the_probes_miss_the_bulk() {
    // Only thirty zeros in a row lead on.
    let rules = |past: &[u8]| match past {
        [.., 1] if past.len() <= 30 => End(vec![0.0]),
        _ if past.len() < 90 => Chance(vec![0, 1]),
        _ => End(vec![0.0]),
    };
    assert_eq!(refusal(rules, 9_000), TreeError::TooLarge { estimate: None, limit: 9_000 });
}

#[test]
fn a_game_without_end_is_refused() {
    assert_eq!(refusal(|_| Choice(0, vec![0]), u64::MAX), TreeError::TooLong);
    let until_heads =
        |past: &[u8]| if past.last() == Some(&1) { End(vec![0.0]) } else { Chance(vec![0, 1]) };
    assert_eq!(refusal(until_heads, u64::MAX), TreeError::TooLong);
}

#[test]
fn moves_that_depend_on_a_secret_are_an_error() {
    let rules = |past: &[u8]| match *past {
        [] => Chance(vec![1, 2]),
        [secret] => Choice(0, vec![0, secret]),
        _ => End(vec![0.0]),
    };
    let message = refusal(rules, 100).to_string();
    assert!(message.starts_with("after the moves '2'") && message.contains("`check`"), "{message}");
}

#[test]
fn a_signal_stops_the_walk_and_the_solver() {
    let rules = |past: &[u8]| match *past {
        [first, second] => End(vec![f64::from(first * second), -f64::from(first * second)]),
        _ => Choice(past.len(), vec![0, 1, 2]),
    };
    let (game, stop): (Toy, _) = (toy(2, rules, |_, _| false), Signal::new());
    let limits = Limits::new().stop_on(&stop);
    stop.raise();
    assert_eq!(GameTree::build(&game, 100, &limits).unwrap_err(), TreeError::Stopped);
    assert_eq!(tree(&game).solve(Goal::exploitability(0.0), &limits, &mut |_| {}).iterations, 1);
}
