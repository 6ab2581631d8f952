//! Checks a proof of a game's result from the rules alone. It uses no search, and no hint that
//! speeds one up.
//!
//! A proof is a strategy for the winner, or in a draw one for each side, the mover's first. A
//! strategy lists the steps of a depth-first walk: one move where its side is to move, every move
//! where the other is, and `None` in a position that it has covered already. A finished
//! game has no steps.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::{Game, InputError, Outcome, Score, Side};

/// The most steps that a proof may have.
pub const MAX_STEPS: usize = 30_000_000;

/// Gives the step in a position.
pub type Steps<'a, G> = &'a mut dyn FnMut(&G) -> Result<Option<<G as Game>::Move>, InputError>;

/// The side of each strategy that proves `result` for the `mover`, and whether a draw will do.
pub fn claims(mover: Side, result: Ordering) -> Vec<(Side, bool)> {
    match result {
        Ordering::Greater => vec![(mover, false)],
        Ordering::Less => vec![(!mover, false)],
        Ordering::Equal => vec![(mover, true), (!mover, true)],
    }
}

/// Checks that `steps` prove `result` for the side to move. Returns how many that took.
pub fn check<G: Game>(game: &G, result: Ordering, steps: Steps<G>) -> Result<usize, InputError> {
    let mut count = 0;
    let mut counted = |game: &G| {
        count += 1;
        require(count <= MAX_STEPS, "the proof is too long")?;
        steps(game)
    };
    for (side, takes_draw) in claims(game.turn(), result) {
        check_strategy(game, side, takes_draw, &mut counted)?;
    }
    Ok(count)
}

/// A position of the line, whose moves are not all covered yet.
struct Open<G: Game> {
    arrival: Option<(G::Move, G::Undo)>,
    uncovered: Vec<G::Move>,
    /// The length of its longest line so far.
    plies: u32,
}

fn check_strategy<G: Game>(
    start: &G,
    side: Side,
    takes_draw: bool,
    steps: Steps<G>,
) -> Result<(), InputError> {
    let arrive = |game: &G, arrival: Option<_>| {
        // A game that is drawn by rule is over, though it may still list moves.
        let outcome = game.outcome();
        let uncovered = if outcome.is_some() { Vec::new() } else { game.legal_moves() };
        let winner = outcome.and_then(Outcome::winner);
        let is_enough = winner.map_or(takes_draw, |winner| winner == side);
        require(is_enough || !uncovered.is_empty(), "a line ends without the claimed result")?;
        Ok(Open::<G> { arrival, uncovered, plies: 0 })
    };
    let (mut game, mut line) = (start.clone(), vec![arrive(start, None)?]);
    let (mut covered, mut has_transposed) = (HashMap::new(), false);
    while let Some(mut open) = line.pop() {
        if open.uncovered.is_empty() {
            if open.plies > 0 {
                covered.insert(game.key(), open.plies);
            }
            let (Some((mv, undo)), Some(parent)) = (open.arrival, line.last_mut()) else {
                let free = start.history_free_plies().filter(|_| !takes_draw);
                let may_transpose =
                    !G::HISTORY_MATTERS || free.is_some_and(|free| open.plies <= free);
                return require(
                    may_transpose || !has_transposed,
                    "it joins lines whose histories matter",
                );
            };
            parent.plies = parent.plies.max(open.plies + 1);
            game.undo(mv, undo);
        } else if let Some(mv) = steps(&game)? {
            let place = open.uncovered.iter().position(|&other| other == mv);
            open.uncovered.swap_remove(
                place.ok_or_else(|| InputError::new("a move is illegal, or comes twice"))?,
            );
            if game.turn() == side {
                open.uncovered.clear();
            }
            require(line.len() < Score::MAX_PLIES as usize, "a line is too long")?;
            let undo = game.apply(mv);
            line.extend([open, arrive(&game, Some((mv, undo)))?]);
        } else {
            let unknown = || InputError::new("a position is said to be covered, but is not");
            let plies = *covered.get(&game.key()).ok_or_else(unknown)?;
            has_transposed = true;
            line.push(Open { uncovered: Vec::new(), plies, ..open });
        }
    }
    Ok(())
}

fn require(holds: bool, cause: &str) -> Result<(), InputError> {
    holds.then_some(()).ok_or_else(|| InputError::new(cause))
}
