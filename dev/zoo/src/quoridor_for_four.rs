//! What an author writes in an afternoon for the bundled Quoridor for four: paranoid alpha-beta on
//! the steps to go and the walls left. It shares no search code with anyply.

use std::time::{Duration, Instant};

use anyply::prelude::*;
use anyply_games::{Quoridor, QuoridorMove};

use crate::handmade::{WIN, best_by_deepening};

/// Deepens for `time` in an unfinished game. With no time it looks one ply ahead.
pub fn deepen(game: &Quoridor, time: Duration, rng: &mut Rng) -> QuoridorMove {
    let (deadline, me) = (Instant::now() + time, game.turn().seat());
    best_by_deepening(game.legal_moves(), rng, |mv, depth, alpha| {
        value(&after(game, mv), me, depth, alpha, 2 * WIN, deadline)
    })
}

fn after(game: &Quoridor, mv: QuoridorMove) -> Quoridor {
    let mut after = *game;
    after.apply(mv);
    after
}

/// The lead over the best placed of the others, where a step is worth two walls.
fn lead(game: &Quoridor, me: Seat) -> i32 {
    let count = |seat| i32::from(game.walls_left(seat)) - 2 * i32::from(game.distance(seat));
    let others = (0..game.seats()).map(Seat).filter(|&seat| seat != me);
    count(me) - others.map(count).max().unwrap_or(0)
}

/// The value to `me`, if all the others play against it.
fn value(
    game: &Quoridor,
    me: Seat,
    depth: i32,
    mut alpha: i32,
    mut beta: i32,
    deadline: Instant,
) -> Option<i32> {
    if let Some(payoffs) = game.payoffs() {
        return Some(match payoffs[me] {
            1.0 => WIN + depth,
            0.0 => -WIN - depth,
            _ => 0,
        });
    }
    if depth == 0 {
        return Some(lead(game, me));
    }
    if Instant::now() > deadline {
        return None;
    }
    let is_mine = game.turn().seat() == me;
    for mv in game.legal_moves() {
        let found = value(&after(game, mv), me, depth - 1, alpha, beta, deadline)?;
        if is_mine {
            alpha = alpha.max(found)
        } else {
            beta = beta.min(found)
        }
        if alpha >= beta {
            break;
        }
    }
    Some(if is_mine { alpha } else { beta })
}
