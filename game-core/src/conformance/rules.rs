//! Checks the rules of `Game` that every search relies on.

use std::collections::HashSet;

use super::FaultKind::*;
use super::position::{CheckResult, Equivalence, Position, Snapshot, after, random_move};
use crate::{Game, Outcome};

/// A search undoes several moves in a row, which breaks an undo that remembers only one.
const NESTED_UNDOS: usize = 4;
/// How long to play on after an undo, for a field that was not restored to show.
const PLIES_AFTER_UNDO: usize = 8;
/// Stated odds may be rounded by this much.
const ODDS_TOLERANCE: f64 = 1e-6;

pub(super) fn moves_and_endings<G: Game>() -> impl FnMut(&Position<G>) -> CheckResult<G> {
    // The first line that ended in a win, and the first that ended in a margin.
    let mut endings: [Option<Vec<G::Move>>; 2] = [None, None];
    move |position| {
        listed_moves(position)?;
        dice(position)?;
        let own = match position.game.outcome() {
            Some(Outcome::Win(_)) => 0,
            Some(Outcome::Margin(_)) => 1,
            _ => return Ok(()),
        };
        endings[own].get_or_insert_with(|| position.line.to_vec());
        endings[1 - own].as_ref().map_or(Ok(()), |other| {
            let problem = "one of these games ends in a win and the other in a margin";
            Err(position.fault(MixedOutcomes, problem).and(other))
        })
    }
}

fn listed_moves<G: Game>(position: &Position<G>) -> CheckResult<G> {
    let game = position.game;
    let (moves, outcome, quick) = (game.legal_moves(), game.outcome(), game.quick_outcome());
    let mut seen = HashSet::with_capacity(moves.len());
    for &mv in &moves {
        position.require(seen.insert(mv), DuplicateMove, || {
            format!("{} is listed twice", position.name(mv))
        })?;
    }
    position.require(outcome.is_some() || !moves.is_empty(), NoMoves, || {
        "the game is not over, but there are no moves".into()
    })?;
    if let (Some(outcome), Some(&mv)) = (outcome, moves.first()) {
        position.require(outcome.winner().is_none(), MovesAfterEnd, || {
            format!("the game has ended in {outcome:?}, but {} is still listed", position.name(mv))
        })?;
    }
    position.require(quick == outcome || quick.is_none() && moves.is_empty(), QuickOutcome, || {
        format!("`quick_outcome` is {quick:?}, but `outcome` is {outcome:?}")
    })
}

fn dice<G: Game>(position: &Position<G>) -> CheckResult<G> {
    let game = position.game;
    position.require(G::HAS_CHANCE || !game.is_chance(), UndeclaredChance, || {
        "this is a chance node, but `HAS_CHANCE` is not set".into()
    })?;
    for mv in position.moves() {
        if game.is_chance() {
            position.require(game.weight(mv) > 0, Odds, || {
                format!("the roll {} has a weight of 0", position.name(mv))
            })?;
        } else if !G::HAS_CHANCE {
            position.require(game.weight(mv) == 1, UndeclaredChance, || {
                format!("{} has a weight, but this is no chance node", position.name(mv))
            })?;
        }
    }
    Ok(())
}

pub(super) fn stated_odds<G: Game>(
    position: &Position<G>,
    odds: &dyn Fn(&G, G::Move) -> f64,
) -> CheckResult<G> {
    let game = position.game;
    let rolls = if game.is_chance() { position.moves() } else { Vec::new() };
    let total: f64 = rolls.iter().map(|&roll| f64::from(game.weight(roll))).sum();
    rolls.into_iter().try_for_each(|roll| {
        let (given, stated) = (f64::from(game.weight(roll)) / total, odds(game, roll));
        position.require((given - stated).abs() <= ODDS_TOLERANCE, Odds, || {
            format!("the roll {} has odds of {given:.6}, and not {stated:.6}", position.name(roll))
        })
    })
}

pub(super) fn apply_and_undo<G: Game>(position: &Position<G>) -> CheckResult<G> {
    let (before, rng) = (Snapshot::of(position.game), &mut position.rng());
    let mut game = position.game.clone();
    for mv in position.some_moves() {
        let expected = Snapshot::of(&after(position.game, mv));
        let undo = game.apply(mv);
        let found = Snapshot::of(&game);
        if let Some(what) = found.difference(&expected) {
            let is_repeatable = (0..NESTED_UNDOS * PLIES_AFTER_UNDO)
                .all(|_| Snapshot::of(&after(position.game, mv)) == expected);
            let (kind, when) =
                if is_repeatable { (Undo, "after an undo") } else { (Unrepeatable, "again") };
            let name = position.name(mv);
            return Err(position.fault(kind, format!("playing {name} {when} changes {what}")));
        }
        // A roll may leave all as it was. If play differs later on, it is the key that is at fault.
        let is_idle = found == before
            && !game.is_chance()
            && position.divergence(game.clone(), Equivalence::Same, PLIES_AFTER_UNDO).is_none();
        position.require(!is_idle, NoEffect, || {
            let name = position.name(mv);
            format!("playing {name} changes neither the side to move, the moves nor the key")
        })?;
        position.require(!G::ALTERNATES || found.turn != before.turn, Alternates, || {
            format!("`ALTERNATES` is set, but {} keeps the turn", position.name(mv))
        })?;
        game.undo(mv, undo);
        if let Some(what) = Snapshot::of(&game).difference(&before) {
            let problem = format!("undoing {} does not restore {what}", position.name(mv));
            return Err(position.fault(Undo, problem));
        }
    }

    let mut steps = Vec::new();
    while let Some(mv) = random_move(&game, rng).filter(|_| steps.len() < NESTED_UNDOS) {
        steps.push((mv, game.apply(mv)));
    }
    let count = steps.len();
    steps.into_iter().rev().for_each(|(mv, undo)| game.undo(mv, undo));
    position.divergence(game, Equivalence::Same, PLIES_AFTER_UNDO).map_or(Ok(()), |what| {
        Err(position.fault(Undo, format!("playing {count} moves and undoing them changes {what}")))
    })
}
