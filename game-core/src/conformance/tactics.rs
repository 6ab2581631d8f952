//! Tactics are opinions, but they must agree with each other and with the rules.

use super::FaultKind::*;
use super::place::{Likeness, Looks, Place, Verdict, digest};
use crate::{Game, Moves, Tactics};

/// A run of noisy moves that lasts this long is taken to be endless.
const LONGEST_NOISE: usize = 1_000;
/// A table may offer any code, so those of other positions and random ones are tried too.
const CODES_REMEMBERED: usize = 64;
const RANDOM_CODES: usize = 16;
const PLIES_AFTER_NULL: usize = 2;

pub(super) fn tactics<G: Game>(tactics: impl Tactics<G>) -> impl FnMut(&Place<G>) -> Verdict<G> {
    let mut codes = Vec::new();
    move |place| {
        let moves = place.moves();
        if moves.is_empty() || place.game.is_chance() {
            return Ok(());
        }
        noise(place, &tactics, &moves)?;
        codes.drain(..codes.len().saturating_sub(CODES_REMEMBERED));
        codes.extend(moves.iter().map(|&mv| place.game.move_code(mv)));
        decoding(place, &tactics, &moves, &codes)?;
        moves.iter().try_for_each(|&mv| numbers(place, &tactics, mv))?;
        null_move(place, &tactics)
    }
}

fn noise<G: Game>(place: &Place<G>, tactics: &impl Tactics<G>, moves: &[G::Move]) -> Verdict<G> {
    let (mut game, rng) = (place.game.clone(), &mut place.rng());
    let (mut noisy, mut quiet) = (Moves::new(), Moves::new());
    tactics.noisy_moves(&game, &mut noisy);
    tactics.quiet_moves(&game, &mut quiet);
    for (listed, are_noisy, method) in
        [(&noisy, true, "noisy_moves"), (&quiet, false, "quiet_moves")]
    {
        let mut expected = moves.to_vec();
        expected.retain(|&mv| tactics.is_noisy(&game, mv) == are_noisy);
        place.require(digest(listed.iter()) == digest(&expected), NoisyMoves, || match expected
            .iter()
            .find(|mv| !listed.contains(mv))
        {
            Some(&mv) => format!("`{method}` leaves out {}", place.name(mv)),
            None => format!("`{method}` lists {:?}, and not {expected:?}", &listed[..]),
        })?;
    }
    for _ in 0..LONGEST_NOISE {
        let Some(mv) = rng.pick_move(&game, &noisy) else { return Ok(()) };
        game.apply(mv);
        noisy.clear();
        if game.quick_outcome().is_none() {
            tactics.noisy_moves(&game, &mut noisy);
        }
    }
    Err(place.flaw(NoisyMoves, format!("a run of noisy moves goes on past {LONGEST_NOISE}")))
}

fn decoding<G: Game>(
    place: &Place<G>,
    tactics: &impl Tactics<G>,
    moves: &[G::Move],
    codes: &[u16],
) -> Verdict<G> {
    let (game, mut rng) = (place.game, place.rng());
    for code in codes.iter().copied().chain((0..RANDOM_CODES).map(|_| rng.bits() as u16)) {
        let Some(mv) = tactics.decode(game, code) else { continue };
        place.require(moves.contains(&mv), Decode, || {
            format!("the code {code} is decoded as {mv:?}, which is illegal here")
        })?;
        place.require(game.move_code(mv) == code, Decode, || {
            format!("the code {code} is decoded as {}, which has another code", place.name(mv))
        })?;
    }
    Ok(())
}

fn numbers<G: Game, T: Tactics<G>>(place: &Place<G>, tactics: &T, mv: G::Move) -> Verdict<G> {
    let game = place.game;
    let victim = if tactics.is_noisy(game, mv) { tactics.victim(game, mv) } else { 0 };
    for (what, index, count) in
        [("slot", tactics.slot(game, mv), T::SLOTS), ("victim", victim, T::VICTIMS)]
    {
        place.require(index < count, Slot, || {
            format!("the {what} of {} is {index}, which is not below {count}", place.name(mv))
        })?;
    }
    let gain = tactics.exchange(game, mv);
    [gain, gain.saturating_add(1), 0].into_iter().try_for_each(|threshold| {
        let reaches = tactics.exchange_reaches(game, mv, threshold);
        place.require(reaches == (gain >= threshold), Exchange, || {
            let name = place.name(mv);
            format!("{name} gains {gain}, but `exchange_reaches` says {reaches} for {threshold}")
        })
    })
}

fn null_move<G: Game>(place: &Place<G>, tactics: &impl Tactics<G>) -> Verdict<G> {
    if tactics.in_check(place.game) || !tactics.allows_null(place.game) {
        return Ok(());
    }
    let (mut game, before) = (place.game.clone(), Looks::of(place.game));
    if let Some(undo) = tactics.apply_null(&mut game) {
        place.require(game.turn() != before.turn, NullMove, || {
            "a null move keeps the turn".into()
        })?;
        place.require(game.key() != before.key, NullMove, || "a null move keeps the key".into())?;
        tactics.undo_null(&mut game, undo);
    }
    place.divergence(game, Likeness::Same, PLIES_AFTER_NULL).map_or(Ok(()), |what| {
        Err(place.flaw(NullMove, format!("a null move, once taken back, has changed {what}")))
    })
}
