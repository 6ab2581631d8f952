//! Checks an evaluator. It may be inaccurate, but its incremental state must match the position,
//! and its scores must be for the side to move.

use std::collections::HashSet;
use std::time::Instant;

use super::FaultKind::*;
use super::position::{CheckResult, Position, RawFault, after, random_move};
use super::sample::{Sample, halfway_to};
use crate::{Evaluator, Game, Rng, Score, Side};

/// Evaluating can be slow, so only about this many positions of the sample are used.
const POSITIONS: usize = 4_000;
/// How deep moves are pushed from each position.
const PLIES_PUSHED: usize = 3;
const MAX_PLAYOUT_PLIES: usize = 400;
/// A correlation counts only if it is this many standard errors from none.
const STANDARD_ERRORS: f64 = 4.0;
/// Scores whose correlation with the results of random play is below this are for the wrong side.
const WRONG_SIGN_CORRELATION: f64 = -0.1;
/// Scores whose correlation across a change of turn is above this are for one fixed side.
const FIXED_SIDE_CORRELATION: f64 = 0.4;

pub(super) fn examine<G: Game, E: Evaluator<G> + Clone>(
    evaluator: E,
    sample: &Sample<G>,
    end: Instant,
) -> Option<RawFault<G::Move>> {
    if let Some(fault) = out_of_step(&evaluator, sample, halfway_to(end)) {
        return Some(fault);
    }
    let (stride, fresh) = (sample.positions().div_ceil(POSITIONS), &mut from_scratch(&evaluator));
    let (mut observations, mut seen) = (Vec::new(), HashSet::new());
    let collect = &mut |position: &Position<G>| {
        if seen.insert(position.game.key()) {
            observations.extend(Observation::of(position, fresh));
        }
        Ok(())
    };
    sample.search(collect, stride, end).or_else(|| {
        observations.sort_by_key(|observation| observation.line.len());
        ignores_turn(&observations).or_else(|| has_wrong_sign(&observations))
    })
}

/// A position in which the evaluator's incremental state differs from a fresh one.
pub(super) fn out_of_step<G: Game, E: Evaluator<G> + Clone>(
    evaluator: &E,
    sample: &Sample<G>,
    end: Instant,
) -> Option<RawFault<G::Move>> {
    let (mut used, fresh) = (evaluator.clone(), &mut from_scratch(evaluator));
    let stays_in_sync = &mut |position: &Position<G>| stays_in_sync(position, &mut used, fresh);
    sample.search(stays_in_sync, sample.positions().div_ceil(POSITIONS), end)
}

fn from_scratch<G: Game, E: Evaluator<G> + Clone>(evaluator: &E) -> impl FnMut(&G) -> Score {
    |game| {
        let mut evaluator = evaluator.clone();
        evaluator.reset(game);
        evaluator.evaluate(game)
    }
}

/// Pushes a few moves and pops them, and compares `used` at each step with a fresh evaluator.
fn stays_in_sync<G: Game>(
    position: &Position<G>,
    used: &mut impl Evaluator<G>,
    fresh: &mut dyn FnMut(&G) -> Score,
) -> CheckResult<G> {
    let (mut games, mut line, rng) =
        (vec![position.game.clone()], position.line.to_vec(), &mut position.rng());
    let mut compare = |used: &mut dyn Evaluator<G>, game: &G, line: &[G::Move], when: &str| {
        if game.outcome().is_some() {
            return Ok(());
        }
        let (found, expected) = (used.evaluate(game), fresh(game));
        let problem = || format!("{when}, it says {found}, but a fresh copy says {expected}");
        if found == expected {
            Ok(())
        } else {
            Err(RawFault::new(EvaluatorOutOfStep, problem(), line))
        }
    };
    used.reset(position.game);
    compare(used, position.game, &line, "after a `reset` here")?;
    // A search does not evaluate every node, and a lazy evaluator must cope with that.
    let skips = rng.below(2) == 0;
    while let Some(game) = games.last().filter(|_| games.len() <= PLIES_PUSHED)
        && let Some(mv) = random_move(game, rng)
    {
        used.push(game, Some(mv));
        let next = after(game, mv);
        line.push(mv);
        if !skips || games.len() == PLIES_PUSHED {
            compare(used, &next, &line, "after `push` for the last moves")?;
        }
        games.push(next);
    }
    for game in games.iter().rev().skip(1) {
        used.pop();
        line.pop();
        compare(used, game, &line, "after a `push` and a `pop` here")?;
    }
    Ok(())
}

/// The evaluator's score for a position, with the score after one move and a playout's result.
struct Observation<M> {
    line: Vec<M>,
    mover: Side,
    score: Score,
    /// A move that hands the turn over, and the score after it.
    reply: Option<(M, Score)>,
    /// The mover's result in one random game.
    result: f64,
}

impl<M: Copy> Observation<M> {
    fn of<G: Game<Move = M>>(
        position: &Position<G>,
        fresh: &mut dyn FnMut(&G) -> Score,
    ) -> Option<Self> {
        let (mover, rng) = (position.game.turn(), &mut position.rng());
        let mv = random_move(position.game, rng)?;
        let next = after(position.game, mv);
        let reply = (next.turn() != mover && next.outcome().is_none()).then(|| (mv, fresh(&next)));
        let (score, result) = (fresh(position.game), play_out(next, mover, rng));
        Some(Observation { line: position.line.to_vec(), mover, score, reply, result })
    }
}

fn play_out<G: Game>(mut game: G, side: Side, rng: &mut Rng) -> f64 {
    for _ in 0..MAX_PLAYOUT_PLIES {
        let Some(mv) = random_move(&game, rng) else { break };
        game.apply(mv);
    }
    game.outcome().map_or(0.0, |outcome| Score::of(outcome, side, 0).utility())
}

/// One move seldom changes who is ahead, so a score should change its sign with the turn.
fn ignores_turn<M: Copy>(observations: &[Observation<M>]) -> Option<RawFault<M>> {
    let stays = |side| {
        correlation(observations, side, |o| Some(o.reply?.1.utility())) > FIXED_SIDE_CORRELATION
    };
    let predicts = |side| correlation(observations, side, |o| Some(o.result)) > 0.0;
    // A score that is never negative, such as the mover's own mobility, is for no fixed side.
    let has_sign =
        |sign| observations.iter().any(|observation| observation.score.raw().signum() == sign);
    let sides = Side::BOTH.into_iter();
    if !(sides.clone().all(stays) && has_sign(1) && has_sign(-1)) || sides.clone().all(predicts) {
        return None;
    }
    observations.iter().find_map(|observation| {
        let (before, (mv, after)) = (observation.score, observation.reply?);
        let problem = format!(
            "its scores keep their sign when the turn changes: {before} before the last move here, \
             and {after} after it"
        );
        (before.raw() * after.raw() > 0).then(|| {
            RawFault::new(EvaluatorSide, problem, &[&observation.line[..], &[mv]].concat())
        })
    })
}

fn has_wrong_sign<M: Copy>(observations: &[Observation<M>]) -> Option<RawFault<M>> {
    let is_opposed =
        |side| correlation(observations, side, |o| Some(o.result)) < WRONG_SIGN_CORRELATION;
    let is_example = |o: &&Observation<M>| o.score.utility() * o.result < 0.0;
    let side = Side::BOTH.into_iter().find(|&side| is_opposed(side))?;
    let example =
        observations.iter().filter(|observation| observation.mover == side).find(is_example)?;
    let problem = format!(
        "with {side:?} to move, the higher its score, the less often {side:?} wins in random \
         play; here it says {}",
        example.score
    );
    Some(RawFault::new(EvaluatorSide, problem, &example.line))
}

/// The correlation of the scores with `other`, with `side` to move; 0 if it is not significant.
fn correlation<M>(
    observations: &[Observation<M>],
    side: Side,
    other: impl Fn(&Observation<M>) -> Option<f64>,
) -> f64 {
    let own = observations.iter().filter(|observation| observation.mover == side);
    let pairs: Vec<[f64; 2]> = own.filter_map(|o| Some([o.score.utility(), other(o)?])).collect();
    let count = pairs.len() as f64;
    // Measuring from the first pair makes a constant's variance exactly 0.
    let value = |pair: &[f64; 2], axis: usize| pair[axis] - pairs[0][axis];
    let mean = [0, 1].map(|axis| pairs.iter().map(|pair| value(pair, axis)).sum::<f64>() / count);
    let covariance = |a: usize, b: usize| -> f64 {
        pairs.iter().map(|pair| (value(pair, a) - mean[a]) * (value(pair, b) - mean[b])).sum()
    };
    let correlation = covariance(0, 1) / (covariance(0, 0) * covariance(1, 1)).sqrt();
    if correlation.abs() * count.sqrt() >= STANDARD_ERRORS { correlation } else { 0.0 }
}
