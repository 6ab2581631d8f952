//! What an author writes in an afternoon instead of using anyply: plain alpha-beta on the obvious
//! count. It shares no search code with anyply.

use std::time::{Duration, Instant};

use anyply::prelude::*;

pub(crate) const WIN: i32 = 1_000_000;

/// Deepens for `time` in an unfinished game without dice, and scores a position by the difference
/// in `worth`. With no time it looks one ply ahead.
pub fn deepen<G: Game>(
    game: &G,
    worth: fn(&G, Side) -> i32,
    time: Duration,
    rng: &mut Rng,
) -> G::Move {
    let (deadline, me) = (Instant::now() + time, game.turn());
    best_by_deepening(game.legal_moves(), rng, |mv, depth, alpha| {
        let mut after = game.clone();
        after.apply(mv);
        value(&after, me, worth, depth, alpha, 2 * WIN, deadline)
    })
}

/// Iterative deepening, until `value` has no answer for a move, a depth and alpha.
pub(crate) fn best_by_deepening<M: Copy>(
    mut moves: Vec<M>,
    rng: &mut Rng,
    value: impl Fn(M, i32, i32) -> Option<i32>,
) -> M {
    rng.shuffle(&mut moves);
    for depth in 0..64 {
        let (mut alpha, mut best) = (-2 * WIN, 0);
        for (index, &mv) in moves.iter().enumerate() {
            match value(mv, depth, alpha) {
                None => return moves[0],
                Some(found) if found > alpha => (alpha, best) = (found, index),
                _ => {}
            }
        }
        if alpha <= -WIN && depth > 0 {
            break;
        }
        moves[..=best].rotate_right(1);
        if alpha >= WIN {
            break;
        }
    }
    moves[0]
}

fn value<G: Game>(
    game: &G,
    me: Side,
    worth: fn(&G, Side) -> i32,
    depth: i32,
    mut alpha: i32,
    mut beta: i32,
    deadline: Instant,
) -> Option<i32> {
    if let Some(outcome) = game.outcome() {
        return Some(
            outcome.winner().map_or(0, |side| if side == me { WIN + depth } else { -WIN - depth }),
        );
    }
    if depth == 0 {
        return Some(worth(game, me) - worth(game, !me));
    }
    if Instant::now() > deadline {
        return None;
    }
    for mv in game.legal_moves() {
        let mut after = game.clone();
        after.apply(mv);
        let found = value(&after, me, worth, depth - 1, alpha, beta, deadline)?;
        if game.turn() == me {
            alpha = alpha.max(found)
        } else {
            beta = beta.min(found)
        }
        if alpha >= beta {
            break;
        }
    }
    Some(if game.turn() == me { alpha } else { beta })
}
