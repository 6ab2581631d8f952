//! The promises of `Game` that every search relies on.

use std::collections::HashSet;

use super::FaultKind::*;
use super::place::{Likeness, Looks, Place, Verdict, after, random_move};
use crate::{Game, Outcome};

/// A search takes back several moves in a row, which one remembered move cannot serve.
const NESTED_UNDOS: usize = 4;
/// How long to play on after an undo, for a field that was not restored to show.
const PLIES_AFTER_UNDO: usize = 8;
/// Stated odds may be rounded by this much.
const ODDS_TOLERANCE: f64 = 1e-6;

pub(super) fn moves_and_endings<G: Game>() -> impl FnMut(&Place<G>) -> Verdict<G> {
    // The first line that ended in a win, and the first that ended in a margin.
    let mut endings: [Option<Vec<G::Move>>; 2] = [None, None];
    move |place| {
        listed_moves(place)?;
        dice(place)?;
        let own = match place.game.outcome() {
            Some(Outcome::Win(_)) => 0,
            Some(Outcome::Margin(_)) => 1,
            _ => return Ok(()),
        };
        endings[own].get_or_insert_with(|| place.line.to_vec());
        endings[1 - own].as_ref().map_or(Ok(()), |other| {
            let problem = "one of these games ends in a `Win` and the other in a `Margin`";
            Err(place.flaw(MixedOutcomes, problem).and(other))
        })
    }
}

fn listed_moves<G: Game>(place: &Place<G>) -> Verdict<G> {
    let game = place.game;
    let (moves, outcome, quick) = (game.legal_moves(), game.outcome(), game.quick_outcome());
    let mut seen = HashSet::with_capacity(moves.len());
    for &mv in &moves {
        place.require(seen.insert(mv), DuplicateMove, || {
            format!("{} is listed twice", place.name(mv))
        })?;
    }
    place.require(outcome.is_some() || !moves.is_empty(), NoMoves, || {
        "the game is not over, but there are no moves".into()
    })?;
    if let (Some(outcome), Some(&mv)) = (outcome, moves.first()) {
        place.require(outcome.winner().is_none(), MovesAfterEnd, || {
            format!("the game has ended in {outcome:?}, but {} is still listed", place.name(mv))
        })?;
    }
    place.require(quick == outcome || quick.is_none() && moves.is_empty(), QuickOutcome, || {
        format!("`quick_outcome` is {quick:?}, but `outcome` is {outcome:?}")
    })
}

fn dice<G: Game>(place: &Place<G>) -> Verdict<G> {
    let game = place.game;
    place.require(G::HAS_CHANCE || !game.is_chance(), UndeclaredChance, || {
        "this is a chance node, but `HAS_CHANCE` is not set".into()
    })?;
    for mv in place.moves() {
        if game.is_chance() {
            place.require(game.weight(mv) > 0, Odds, || {
                format!("the roll {} has a weight of 0", place.name(mv))
            })?;
        } else if !G::HAS_CHANCE {
            place.require(game.weight(mv) == 1, UndeclaredChance, || {
                format!("{} has a weight, but this is no chance node", place.name(mv))
            })?;
        }
    }
    Ok(())
}

pub(super) fn stated_odds<G: Game>(
    place: &Place<G>,
    odds: &dyn Fn(&G, G::Move) -> f64,
) -> Verdict<G> {
    let game = place.game;
    let rolls = if game.is_chance() { place.moves() } else { Vec::new() };
    let total: f64 = rolls.iter().map(|&roll| f64::from(game.weight(roll))).sum();
    rolls.into_iter().try_for_each(|roll| {
        let (given, stated) = (f64::from(game.weight(roll)) / total, odds(game, roll));
        place.require((given - stated).abs() <= ODDS_TOLERANCE, Odds, || {
            format!("the roll {} has odds of {given:.6}, and not {stated:.6}", place.name(roll))
        })
    })
}

pub(super) fn apply_and_undo<G: Game>(place: &Place<G>) -> Verdict<G> {
    let (before, rng) = (Looks::of(place.game), &mut place.rng());
    let mut game = place.game.clone();
    for mv in place.some_moves() {
        let expected = Looks::of(&after(place.game, mv));
        let undo = game.apply(mv);
        let found = Looks::of(&game);
        if let Some(what) = found.difference(&expected) {
            let is_repeatable = (0..NESTED_UNDOS * PLIES_AFTER_UNDO)
                .all(|_| Looks::of(&after(place.game, mv)) == expected);
            let (kind, when) =
                if is_repeatable { (Undo, "after an undo") } else { (Unrepeatable, "again") };
            let name = place.name(mv);
            return Err(place.flaw(kind, format!("playing {name} {when} changes {what}")));
        }
        place.require(!G::ALTERNATES || found.turn != before.turn, Alternates, || {
            format!("`ALTERNATES` is set, but {} keeps the turn", place.name(mv))
        })?;
        game.undo(mv, undo);
        if let Some(what) = Looks::of(&game).difference(&before) {
            let problem = format!("undoing {} does not restore {what}", place.name(mv));
            return Err(place.flaw(Undo, problem));
        }
    }

    let mut steps = Vec::new();
    while let Some(mv) = random_move(&game, rng).filter(|_| steps.len() < NESTED_UNDOS) {
        steps.push((mv, game.apply(mv)));
    }
    let count = steps.len();
    steps.into_iter().rev().for_each(|(mv, undo)| game.undo(mv, undo));
    place.divergence(game, Likeness::Same, PLIES_AFTER_UNDO).map_or(Ok(()), |what| {
        Err(place.flaw(Undo, format!("playing {count} moves and undoing them changes {what}")))
    })
}
