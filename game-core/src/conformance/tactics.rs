//! Checks that the methods of `Tactics` agree with each other and with the rules.

use super::FaultKind::*;
use super::position::{CheckResult, Equivalence, Position, Snapshot, digest};
use crate::{Game, Moves, Tactics};

/// A run of noisy moves that lasts this long is taken to be endless.
const MAX_NOISY_PLIES: usize = 1_000;
/// A table may offer any code, so those of other positions and random ones are tried too.
const CODES_REMEMBERED: usize = 64;
const RANDOM_CODES: usize = 16;
const PLIES_AFTER_NULL: usize = 2;

pub(super) fn tactics<G: Game>(
    tactics: impl Tactics<G>,
) -> impl FnMut(&Position<G>) -> CheckResult<G> {
    let mut codes = Vec::new();
    move |position| {
        let moves = position.moves();
        if moves.is_empty() || position.game.is_chance() {
            return Ok(());
        }
        noisy_moves(position, &tactics, &moves)?;
        codes.drain(..codes.len().saturating_sub(CODES_REMEMBERED));
        codes.extend(moves.iter().map(|&mv| position.game.move_code(mv)));
        decoding(position, &tactics, &moves, &codes)?;
        moves.iter().try_for_each(|&mv| numbers(position, &tactics, mv))?;
        null_move(position, &tactics)
    }
}

fn noisy_moves<G: Game>(
    position: &Position<G>,
    tactics: &impl Tactics<G>,
    moves: &[G::Move],
) -> CheckResult<G> {
    let (mut game, rng) = (position.game.clone(), &mut position.rng());
    let (mut noisy, mut quiet) = (Moves::new(), Moves::new());
    tactics.noisy_moves(&game, &mut noisy);
    tactics.quiet_moves(&game, &mut quiet);
    for (listed, are_noisy, method) in
        [(&noisy, true, "noisy_moves"), (&quiet, false, "quiet_moves")]
    {
        let mut expected = moves.to_vec();
        expected.retain(|&mv| tactics.is_noisy(&game, mv) == are_noisy);
        position.require(
            digest(listed.iter()) == digest(&expected),
            NoisyMoves,
            || match expected.iter().find(|mv| !listed.contains(mv)) {
                Some(&mv) => format!("`{method}` leaves out {}", position.name(mv)),
                None => format!("`{method}` lists {:?}, and not {expected:?}", &listed[..]),
            },
        )?;
    }
    for _ in 0..MAX_NOISY_PLIES {
        let Some(mv) = rng.pick_move(&game, &noisy) else { return Ok(()) };
        game.apply(mv);
        noisy.clear();
        if game.quick_outcome().is_none() {
            tactics.noisy_moves(&game, &mut noisy);
        }
    }
    Err(position.fault(NoisyMoves, format!("a run of noisy moves goes on past {MAX_NOISY_PLIES}")))
}

fn decoding<G: Game>(
    position: &Position<G>,
    tactics: &impl Tactics<G>,
    moves: &[G::Move],
    codes: &[u16],
) -> CheckResult<G> {
    let (game, mut rng) = (position.game, position.rng());
    for code in codes.iter().copied().chain((0..RANDOM_CODES).map(|_| rng.bits() as u16)) {
        let Some(mv) = tactics.decode(game, code) else { continue };
        position.require(moves.contains(&mv), Decode, || {
            format!("the code {code} is decoded as {mv:?}, which is illegal here")
        })?;
        position.require(game.move_code(mv) == code, Decode, || {
            format!("the code {code} is decoded as {}, which has another code", position.name(mv))
        })?;
    }
    Ok(())
}

fn numbers<G: Game, T: Tactics<G>>(
    position: &Position<G>,
    tactics: &T,
    mv: G::Move,
) -> CheckResult<G> {
    let game = position.game;
    let victim = if tactics.is_noisy(game, mv) { tactics.victim(game, mv) } else { 0 };
    let class = tactics.threat_class(tactics.threats(game), mv);
    for (what, index, count) in [
        ("slot", tactics.slot(game, mv), T::SLOTS),
        ("victim", victim, T::VICTIMS),
        ("threat class", class, T::THREAT_CLASSES),
    ] {
        position.require(index < count, Slot, || {
            format!("the {what} of {} is {index}, which is not below {count}", position.name(mv))
        })?;
    }
    let gain = tactics.exchange(game, mv);
    [gain, gain.saturating_add(1), 0].into_iter().try_for_each(|threshold| {
        let reaches = tactics.exchange_reaches(game, mv, threshold);
        position.require(reaches == (gain >= threshold), Exchange, || {
            let name = position.name(mv);
            format!("{name} gains {gain}, but `exchange_reaches` says {reaches} for {threshold}")
        })
    })
}

fn null_move<G: Game>(position: &Position<G>, tactics: &impl Tactics<G>) -> CheckResult<G> {
    if tactics.in_check(position.game) || !tactics.allows_null(position.game) {
        return Ok(());
    }
    let (mut game, before) = (position.game.clone(), Snapshot::of(position.game));
    if let Some(undo) = tactics.apply_null(&mut game) {
        position.require(game.turn() != before.turn, NullMove, || {
            "a null move keeps the turn".into()
        })?;
        position
            .require(game.key() != before.key, NullMove, || "a null move keeps the key".into())?;
        tactics.undo_null(&mut game, undo);
    }
    position.divergence(game, Equivalence::Same, PLIES_AFTER_NULL).map_or(Ok(()), |what| {
        Err(position.fault(NullMove, format!("a null move, once taken back, has changed {what}")))
    })
}
