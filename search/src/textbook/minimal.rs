//! The minimal tree: what alpha-beta would search if its first move were always good enough.

use anyply_game_core::{Evaluator, Game, Score};

use super::algorithms::alpha_beta;
use crate::toolkit::{Stopped, Walk};

/// Returns the score, and adds the moves of the tree to `nodes`. At each node, a whole search finds
/// the move to try first: the first that cuts off, or else the best.
pub fn minimal_tree<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<G, E>,
    depth: u32,
    (mut alpha, beta): (Score, Score),
    nodes: &mut u64,
) -> Result<Score, Stopped> {
    let score = alpha_beta(walk, depth, (alpha, beta))?;
    let Some(first) = walk.best() else { return Ok(score) };
    let others =
        Vec::from_iter(walk.moves().iter().copied().filter(|&mv| mv != first && score < beta));
    for mv in std::iter::once(first).chain(others) {
        *nodes += 1;
        walk.child(mv, |walk, turn| {
            minimal_tree(walk, depth - 1, turn.window(alpha, beta), nodes)
        })?;
        alpha = alpha.max(score);
    }
    Ok(score)
}
