//! The hooks that speed up exact solving must not change its answer.

use super::FaultKind::*;
use super::oracle::{self, Range};
use super::position::{CheckResult, Position};
use crate::{Game, Moves, Score};

pub(super) fn bounds<G: Game>(position: &Position<G>) -> CheckResult<G> {
    if position.game.outcome().is_some() {
        return Ok(());
    }
    let (lower, upper) = position.game.bounds();
    position.require(lower <= upper, Bounds, || {
        format!("the lower bound, {lower}, is above the upper, {upper}")
    })?;
    if lower <= Score::loss_in(1) && upper >= Score::win_in(1) {
        return Ok(());
    }
    let value = oracle::value(position.game);
    position.require(lower <= value.upper && value.lower <= upper, Bounds, || {
        format!("`bounds` says that this is {}, but it is {value}", Range { lower, upper })
    })
}

pub(super) fn endings<G: Game>(position: &Position<G>) -> CheckResult<G> {
    let (game, mut nodes) = (position.game, 0);
    if game.outcome().is_some() || game.solve_ending(Score::DRAW, &mut nodes).is_none() {
        return Ok(());
    }
    let value = oracle::value(game);
    for target in [Score::DRAW, Score::DRAW.offset(1), value.lower, value.upper.offset(1)] {
        let Some(bound) = game.solve_ending(target, &mut nodes) else { continue };
        let holds = if bound >= target { bound <= value.upper } else { bound >= value.lower };
        position.require(holds, Bounds, || {
            format!("for the target {target}, `solve_ending` gives {bound}, but this is {value}")
        })?;
    }
    Ok(())
}

pub(super) fn candidates<G: Game>(position: &Position<G>) -> CheckResult<G> {
    let (game, mut others) = (position.game, position.moves());
    if others.is_empty() || game.is_chance() {
        return Ok(());
    }
    let mut candidates = Moves::new();
    game.candidate_moves(&mut candidates);
    position
        .require(!candidates.is_empty(), CandidateMoves, || "there are no candidates".into())?;
    for &mv in candidates.iter() {
        let Some(index) = others.iter().position(|&other| other == mv) else {
            let problem = format!("the candidate {mv:?} is illegal, or listed twice");
            return Err(position.fault(CandidateMoves, problem));
        };
        others.swap_remove(index);
        // Any priority is right, but asking for it may panic.
        game.priority(mv);
        game.solver_priority(mv);
    }
    if others.is_empty() {
        return Ok(());
    }
    let kept = oracle::value_among(game, &candidates);
    if kept.upper == Score::win_in(1) {
        return Ok(());
    }
    let dropped = oracle::value_among(game, &others);
    position.require(dropped.lower <= kept.upper, CandidateMoves, || {
        let worth = |&&mv: &&G::Move| oracle::value_among(game, &[mv]).lower;
        let best = others.iter().max_by_key(worth).map_or(String::new(), |&mv| position.name(mv));
        format!("the best candidate is {kept}, but {best}, which is left out, is {dropped}")
    })
}
