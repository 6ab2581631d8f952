//! Strategies as text.

use anyply_game_core::GeneralGame;
use anyply_game_core::text::Lines;
use anyply_games::{Goofspiel, Kuhn, Leduc};
use anyply_general::cfr::{Goal, StrategyFile};
use anyply_search::Limits;

use crate::Next::{Chance, Choice, End};
use crate::{toy, tree};

/// Kuhn's own equilibrium, in which the first seat never opens.
const TYPED: &str = "anyply strategy 1
game kuhn
Second: ? J check => check 2/3, bet 1/3
Second: ? J bet => fold 1
Second: ? Q check => check 100%
Second: ? Q bet => call 1/3 fold 2/3   # to keep bluffs in check
Second: ? K check => bet 100 %; check 0 %
Second: ? K bet=>call 1,0

\tFirst:  J ? => check 1
First: Q ? => check 1
First: K ? => check 1
First: J ? check bet => fold 1
First: Q ? check bet => fold 2/3, call 1/3
First: K ? check bet => call 1
";

fn exploitability(game: &impl GeneralGame, text: &[u8]) -> Result<f64, String> {
    let tree = tree(game);
    let strategy = StrategyFile::new(Lines::new(text)).and_then(|file| file.read(&tree, game));
    strategy.map(|it| tree.measure(&it).exploitability()).map_err(|error| error.to_string())
}

fn round_trip(game: impl GeneralGame, target: f64) {
    let (tree, mut text) = (tree(&game), Vec::new());
    let found = tree.solve(Goal::exploitability(target), &Limits::new(), &mut |_| {});
    StrategyFile::write(&mut text, "any", &tree, &game, &found.strategy).unwrap();
    let read = exploitability(&game, &text).unwrap();
    assert!((read - found.quality.exploitability()).abs() < target / 20.0, "{read}");
}

#[test]
fn a_strategy_is_as_good_after_writing_and_reading() {
    round_trip(Leduc::new(), 1e-3);
    round_trip(Kuhn::default(), 1e-9);
    round_trip(Goofspiel::new(4).unwrap(), 1e-4);
}

#[test]
fn states_that_read_alike_are_kept_apart() {
    // The second seat sees no move, but does see whether the first seat or chance made the second.
    let rules = |past: &[u8]| match *past {
        [] | [0] => Chance(vec![0, 1]),
        [_] => Choice(0, vec![0]),
        [_, _] => Choice(1, vec![0, 1]),
        _ => End(vec![-f64::from(past[0] == past[2]), f64::from(past[0] == past[2])]),
    };
    round_trip(toy(2, rules, |_, _| false), 1e-4);
}

#[test]
fn a_typed_strategy_is_read() {
    let windows = format!("\u{feff}{}", TYPED.replace('\n', " \r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for text in [TYPED.as_bytes(), windows.as_bytes(), &utf_16] {
        assert!(exploitability(&Kuhn::default(), text).unwrap() < 1e-12);
    }
}

#[test]
fn a_faulty_strategy_is_refused_with_the_cause() {
    for (old, new, cause) in [
        ("strategy 1", "strategy 2", "needs a newer anyply"),
        ("game kuhn\n", "", "line 2: a strategy has a line here that starts with 'game'"),
        ("J bet => fold 1", "J bet => flod 1", "line 4: 'flod' is no legal move here"),
        ("J bet => fold 1", "J bet => fold", "line 4: 'fold' needs a probability"),
        ("J bet => fold 1", "J bet => fold NaN", "line 4: 'fold' needs a probability"),
        ("J bet => fold 1", "J bet => fold 2, call -1", "line 4: 'fold' needs a probability"),
        ("J bet => fold 1", "J bet => fold 0.5", "line 4: the probabilities add up to 0.500"),
        ("J bet => fold 1", "J bet => fold 0.5, fold 0.5", "line 4: 'fold' comes twice"),
        ("J bet => fold 1", "J bet fold 1", "line 4: expected what a seat saw"),
        ("? J bet", "? A bet", "line 4: no seat of this game has a choice after 'Second: ? A bet'"),
        ("? J bet", "? J check", "line 4: line 3 has 'Second: ? J check' already"),
        ("First: K ? check bet => call 1\n", "", "no line for 'First: K ? check bet'"),
    ] {
        let text = TYPED.replace(old, new);
        let message = exploitability(&Kuhn::default(), text.as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
