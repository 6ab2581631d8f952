//! The three algorithms, each in negamax form: a node's score is for the side to move there.

use anyply_game_core::{Evaluator, Game, Score};

use crate::toolkit::{Stopped, Walk};

/// Looks at every line, and assumes that each side picks its best.
pub fn minimax<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
) -> Result<Score, Stopped> {
    let full_window = (-Score::INFINITE, Score::INFINITE);
    if let Some(score) = walk.enter(depth, full_window)? {
        return Ok(score);
    }
    let mut best = -Score::INFINITE;
    for index in 0..walk.moves().len() {
        let mv = walk.moves()[index];
        let score = walk.child(mv, |walk, turn| Ok(turn.value(minimax(walk, depth - 1)?)))?;
        if score > best {
            best = score;
            walk.set_best(mv);
        }
    }
    Ok(walk.leave(depth, full_window, best))
}

/// Minimax that skips what cannot matter. The mover is sure of `alpha` elsewhere, and the opponent
/// can avoid anything above `beta`; a score outside that window is only a bound.
pub fn alpha_beta<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    (alpha, beta): (Score, Score),
) -> Result<Score, Stopped> {
    if let Some(score) = walk.enter(depth, (alpha, beta))? {
        return Ok(score);
    }
    let mut best = -Score::INFINITE;
    for index in 0..walk.moves().len() {
        let mv = walk.moves()[index];
        let score = walk.child(mv, |walk, turn| {
            Ok(turn.value(alpha_beta(walk, depth - 1, turn.window(alpha.max(best), beta))?))
        })?;
        if score > best {
            best = score;
            walk.set_best(mv);
        }
        if best >= beta {
            break;
        }
    }
    Ok(walk.leave(depth, (alpha, beta), best))
}

/// Alpha-beta that expects its first move to be best. It tests each later one with a cheap null
/// window, and re-searches it if it is better.
pub fn negascout<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    (alpha, beta): (Score, Score),
) -> Result<Score, Stopped> {
    if let Some(score) = walk.enter(depth, (alpha, beta))? {
        return Ok(score);
    }
    let mut best = -Score::INFINITE;
    for index in 0..walk.moves().len() {
        let mv = walk.moves()[index];
        let floor = alpha.max(best);
        let score = walk.child(mv, |walk, turn| {
            let mut search_up_to =
                |ceiling| Ok(turn.value(negascout(walk, depth - 1, turn.window(floor, ceiling))?));
            if index > 0 {
                let scout = search_up_to(floor.offset(1))?;
                if scout <= floor || scout >= beta {
                    return Ok(scout);
                }
            }
            search_up_to(beta)
        })?;
        if score > best {
            best = score;
            walk.set_best(mv);
        }
        if best >= beta {
            break;
        }
    }
    Ok(walk.leave(depth, (alpha, beta), best))
}
