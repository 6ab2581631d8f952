//! What the tests of several games share.

use std::collections::HashMap;

use anyply_game_core::{Game, Notation, Outcome};

/// The value for the first side by plain minimax, with no hook: a margin, or 1 for a win.
pub fn value<G: Game>(game: &mut G, known: &mut HashMap<u64, i32>) -> i32 {
    match game.outcome() {
        Some(Outcome::Margin(lead)) => return lead,
        Some(outcome) => return outcome.winner().map_or(0, |side| side.sign()),
        None => {}
    }
    if let Some(&value) = known.get(&game.key()) {
        return value;
    }
    let (sign, mut best) = (game.turn().sign(), i32::MIN);
    for mv in game.legal_moves() {
        let undo = game.apply(mv);
        best = best.max(sign * value(game, known));
        game.undo(mv, undo);
    }
    known.insert(game.key(), sign * best);
    sign * best
}

/// The position that `text` describes, which must need no repair.
pub fn read<G: Notation>(start: &G, text: &str) -> G {
    let mut warnings = Vec::new();
    let game = start.read_position(text, &mut warnings).unwrap_or_else(|e| panic!("{text}: {e}"));
    assert_eq!(warnings, [""; 0]);
    game
}

/// Checks that each text is refused with a message that has these words.
pub fn assert_refused<G: Notation>(start: &G, cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let error = start.read_position(text, &mut Vec::new()).err().map(|e| e.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(words)), "{text}: {error:?}");
    }
}

/// The names of the legal moves, in order of name.
pub fn names<G: Notation>(game: &G) -> Vec<String> {
    let mut names: Vec<_> = game.legal_moves().into_iter().map(|mv| game.write_move(mv)).collect();
    names.sort();
    names
}

/// The codes of the legal moves, in order.
pub fn codes<G: Game>(game: &G) -> Vec<u16> {
    let mut codes: Vec<_> = game.legal_moves().into_iter().map(|mv| game.move_code(mv)).collect();
    codes.sort();
    codes
}
