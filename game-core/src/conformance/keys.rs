//! Checks that positions with the same key play the same.

use std::collections::HashMap;

use super::FaultKind::*;
use super::oracle;
use super::position::{CheckResult, Equivalence, Position};
use crate::{Game, Score};

/// How far two positions are played side by side. A difference in points shows only at the end.
pub(super) const PLIES_COMPARED: usize = 300;
/// Most repeats of a key are the same position, so only this many are played out.
const COMPARISONS_PER_KEY: u32 = 3;

/// The shortest line seen to each key.
pub(super) struct ShortestLines<M>(pub HashMap<u64, (Vec<M>, u32)>);

impl<M: Copy + Eq> ShortestLines<M> {
    /// Records `line`. Returns another line to the same key, and how many there have been.
    pub fn record(&mut self, key: u64, line: &[M]) -> Option<(Vec<M>, u32)> {
        let (shortest, count) = self.0.entry(key).or_insert_with(|| (line.to_vec(), 0));
        if shortest == line {
            return None;
        }
        *count += 1;
        let other = shortest.clone();
        if line.len() < shortest.len() {
            *shortest = line.to_vec();
        }
        Some((other, *count))
    }
}

pub(super) fn keys<G: Game>() -> impl FnMut(&Position<G>) -> CheckResult<G> {
    let mut seen = ShortestLines(HashMap::new());
    move |position| {
        let Some((line, count)) = seen.record(position.game.key(), position.line) else {
            return Ok(());
        };
        let plies = if count <= COMPARISONS_PER_KEY { PLIES_COMPARED } else { 0 };
        compare(position, position.context.replay(&line), &line, plies)
    }
}

/// Plays on for `plies` from `position` and from `other`, to which `line` gives the same key.
pub(super) fn compare<G: Game>(
    position: &Position<G>,
    other: G,
    line: &[G::Move],
    plies: usize,
) -> CheckResult<G> {
    let games = [position.game, &other];
    if games[0].turn() != games[1].turn() && games.iter().all(|game| game.outcome().is_none()) {
        let problem = "two positions with different sides to move have the same key";
        return Err(position.fault(KeyIgnoresSide, problem).and(line));
    }
    let fault = |what: &str| {
        let problem = format!("two positions have the same key, but differ in {what}");
        position.fault(KeyCollision, problem).and(line)
    };
    let difference = position.divergence(other, Equivalence::ExceptHistory, plies);
    if position.context.saw_history.take() {
        let mut first = position.context.undeclared_history.borrow_mut();
        first.get_or_insert_with(|| fault("when the game is drawn"));
    }
    difference.map_or(Ok(()), |what| Err(fault(&what)))
}

pub(super) fn symmetric_keys<G: Game>() -> impl FnMut(&Position<G>) -> CheckResult<G> {
    let mut seen = ShortestLines(HashMap::new());
    move |position| {
        let game = position.game;
        if game.outcome().is_some() {
            return Ok(());
        }
        let Some((line, _)) = seen.record(game.symmetric_key(), position.line) else {
            return Ok(());
        };
        let other = position.context.replay(&line);
        if other.key() == game.key() {
            return Ok(());
        }
        let [a, b] = [game, &other].map(oracle::value);
        let gap = game.settled_lead() - other.settled_lead();
        let overlap = a.lower <= b.upper.plus_points(gap) && b.lower.plus_points(gap) <= a.upper;
        // A move count outside the key may draw one of two mirror images.
        if overlap || a.contains(Score::DRAW) || b.contains(Score::DRAW) {
            return Ok(());
        }
        let problem = format!("two positions share a symmetric key, but one is {a} and one {b}");
        Err(position.fault(SymmetricKey, problem).and(&line))
    }
}
