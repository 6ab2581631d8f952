//! The hooks that speed up exact solving must not change its answer.

use super::FaultKind::*;
use super::oracle::{self, Range};
use super::place::{Place, Verdict};
use crate::{Game, Moves, Score};

pub(super) fn bounds<G: Game>(place: &Place<G>) -> Verdict<G> {
    if place.game.outcome().is_some() {
        return Ok(());
    }
    let (least, most) = place.game.bounds();
    place.require(least <= most, Bounds, || {
        format!("the lower bound, {least}, is above the upper, {most}")
    })?;
    if least <= Score::loss_in(1) && most >= Score::win_in(1) {
        return Ok(());
    }
    let value = oracle::value(place.game);
    place.require(least <= value.most && value.least <= most, Bounds, || {
        format!("`bounds` says that this is {}, but it is {value}", Range { least, most })
    })
}

pub(super) fn candidates<G: Game>(place: &Place<G>) -> Verdict<G> {
    let (game, mut others) = (place.game, place.moves());
    if others.is_empty() || game.is_chance() {
        return Ok(());
    }
    let mut candidates = Moves::new();
    game.candidate_moves(&mut candidates);
    place.require(!candidates.is_empty(), CandidateMoves, || "there are no candidates".into())?;
    for &mv in candidates.iter() {
        let Some(index) = others.iter().position(|&other| other == mv) else {
            let problem = format!("the candidate {mv:?} is illegal, or listed twice");
            return Err(place.flaw(CandidateMoves, problem));
        };
        others.swap_remove(index);
        // Any priority is right, but asking for it may panic.
        game.priority(mv);
    }
    if others.is_empty() {
        return Ok(());
    }
    let kept = oracle::value_among(game, &candidates);
    if kept.most == Score::win_in(1) {
        return Ok(());
    }
    let dropped = oracle::value_among(game, &others);
    place.require(dropped.least <= kept.most, CandidateMoves, || {
        let worth = |&&mv: &&G::Move| oracle::value_among(game, &[mv]).least;
        let best = others.iter().max_by_key(worth).map_or(String::new(), |&mv| place.name(mv));
        format!("the best candidate is {kept}, but {best}, which is left out, is {dropped}")
    })
}
