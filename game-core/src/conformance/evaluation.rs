//! An evaluator may be as wrong as it likes, but it must keep in step and speak for the mover.

use std::collections::HashSet;
use std::time::Instant;

use super::FaultKind::*;
use super::place::{Flaw, Place, Verdict, after, random_move};
use super::sample::{Sample, halfway_to};
use crate::{Evaluator, Game, Rng, Score, Side};

/// Evaluating can be slow, so only about so many positions of the sample are used.
const POSITIONS: usize = 4_000;
/// How deep moves are pushed from each position.
const PLIES_PUSHED: usize = 3;
const LONGEST_PLAYOUT: usize = 400;
/// A correlation counts only if it is this many standard errors from none.
const STANDARD_ERRORS: f64 = 4.0;
/// Scores this opposed to the results of random play belong to the other side.
const OPPOSED: f64 = -0.1;
/// Scores that stay this alike when the turn changes belong to one fixed side.
const ALIKE: f64 = 0.4;

pub(super) fn examine<G: Game, E: Evaluator<G> + Clone>(
    evaluator: E,
    sample: &Sample<G>,
    end: Instant,
) -> Option<Flaw<G::Move>> {
    let stride = sample.positions().div_ceil(POSITIONS);
    let (mut used, fresh) = (evaluator.clone(), &mut |game: &G| {
        let mut evaluator = evaluator.clone();
        evaluator.reset(game);
        evaluator.evaluate(game)
    });
    let keeps_step = &mut |place: &Place<G>| keeps_step(place, &mut used, fresh);
    if let Some(flaw) = sample.search(keeps_step, stride, halfway_to(end)) {
        return Some(flaw);
    }
    let (mut opinions, mut seen) = (Vec::new(), HashSet::new());
    let collect = &mut |place: &Place<G>| {
        if seen.insert(place.game.key()) {
            opinions.extend(Opinion::of(place, fresh));
        }
        Ok(())
    };
    sample.search(collect, stride, end).or_else(|| {
        opinions.sort_by_key(|opinion| opinion.line.len());
        speaks_for_one_side(&opinions).or_else(|| speaks_for_the_loser(&opinions))
    })
}

/// Pushes a few moves and pops them, and compares `used` all the way with a fresh evaluator.
fn keeps_step<G: Game>(
    place: &Place<G>,
    used: &mut impl Evaluator<G>,
    fresh: &mut dyn FnMut(&G) -> Score,
) -> Verdict<G> {
    let (mut games, mut line, rng) =
        (vec![place.game.clone()], place.line.to_vec(), &mut place.rng());
    let mut compare = |used: &mut dyn Evaluator<G>, game: &G, line: &[G::Move], when: &str| {
        if game.outcome().is_some() {
            return Ok(());
        }
        let (found, expected) = (used.evaluate(game), fresh(game));
        let problem = || format!("{when}, it says {found}, but a fresh copy says {expected}");
        if found == expected { Ok(()) } else { Err(Flaw::new(EvaluatorOutOfStep, problem(), line)) }
    };
    used.reset(place.game);
    compare(used, place.game, &line, "after a `reset` here")?;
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

/// What the evaluator says of a position, beside what came next.
struct Opinion<M> {
    line: Vec<M>,
    mover: Side,
    score: Score,
    /// A move that hands the turn over, and the score after it.
    reply: Option<(M, Score)>,
    /// The mover's result in one random game.
    result: f64,
}

impl<M: Copy> Opinion<M> {
    fn of<G: Game<Move = M>>(place: &Place<G>, fresh: &mut dyn FnMut(&G) -> Score) -> Option<Self> {
        let (mover, rng) = (place.game.turn(), &mut place.rng());
        let mv = random_move(place.game, rng)?;
        let next = after(place.game, mv);
        let reply = (next.turn() != mover && next.outcome().is_none()).then(|| (mv, fresh(&next)));
        let (score, result) = (fresh(place.game), play_out(next, mover, rng));
        Some(Opinion { line: place.line.to_vec(), mover, score, reply, result })
    }
}

fn play_out<G: Game>(mut game: G, side: Side, rng: &mut Rng) -> f64 {
    for _ in 0..LONGEST_PLAYOUT {
        let Some(mv) = random_move(&game, rng) else { break };
        game.apply(mv);
    }
    game.outcome().map_or(0.0, |outcome| Score::of(outcome, side, 0).utility())
}

/// One move seldom turns the game round, so a score should change its sign with the turn.
fn speaks_for_one_side<M: Copy>(opinions: &[Opinion<M>]) -> Option<Flaw<M>> {
    let stays = |side| correlation(opinions, side, |o| Some(o.reply?.1.utility())) > ALIKE;
    let foretells = |side| correlation(opinions, side, |o| Some(o.result)) > 0.0;
    // A score that is never negative, such as the mover's own mobility, is for no fixed side.
    let has_sign = |sign| opinions.iter().any(|opinion| opinion.score.raw().signum() == sign);
    let sides = Side::BOTH.into_iter();
    if !(sides.clone().all(stays) && has_sign(1) && has_sign(-1)) || sides.clone().all(foretells) {
        return None;
    }
    opinions.iter().find_map(|opinion| {
        let (before, (mv, after)) = (opinion.score, opinion.reply?);
        let problem = format!(
            "its scores keep their sign when the turn changes: {before} before the last move here, \
             and {after} after it"
        );
        (before.raw() * after.raw() > 0)
            .then(|| Flaw::new(EvaluatorSide, problem, &[&opinion.line[..], &[mv]].concat()))
    })
}

fn speaks_for_the_loser<M: Copy>(opinions: &[Opinion<M>]) -> Option<Flaw<M>> {
    let is_opposed = |side| correlation(opinions, side, |o| Some(o.result)) < OPPOSED;
    let is_example = |o: &&Opinion<M>| o.score.utility() * o.result < 0.0;
    let side = Side::BOTH.into_iter().find(|&side| is_opposed(side))?;
    let example = opinions.iter().filter(|opinion| opinion.mover == side).find(is_example)?;
    let problem = format!(
        "with {side:?} to move, the higher its score, the less often {side:?} wins in random \
         play; here it says {}",
        example.score
    );
    Some(Flaw::new(EvaluatorSide, problem, &example.line))
}

/// How the scores with `side` to move go with `other`, from -1 to 1; 0 if that may be luck.
fn correlation<M>(
    opinions: &[Opinion<M>],
    side: Side,
    other: impl Fn(&Opinion<M>) -> Option<f64>,
) -> f64 {
    let own = opinions.iter().filter(|opinion| opinion.mover == side);
    let pairs: Vec<[f64; 2]> = own.filter_map(|o| Some([o.score.utility(), other(o)?])).collect();
    let count = pairs.len() as f64;
    // Measuring from the first pair makes a constant's spread exactly 0.
    let value = |pair: &[f64; 2], axis: usize| pair[axis] - pairs[0][axis];
    let mean = [0, 1].map(|axis| pairs.iter().map(|pair| value(pair, axis)).sum::<f64>() / count);
    let spread = |a: usize, b: usize| -> f64 {
        pairs.iter().map(|pair| (value(pair, a) - mean[a]) * (value(pair, b) - mean[b])).sum()
    };
    let correlation = spread(0, 1) / (spread(0, 0) * spread(1, 1)).sqrt();
    if correlation.abs() * count.sqrt() >= STANDARD_ERRORS { correlation } else { 0.0 }
}
