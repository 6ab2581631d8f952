use anyply::prelude::*;

use crate::Breakthrough;

const PAWN: i32 = 100;
/// What a pawn adds by staying on its home row, where it guards against a breakthrough.
const GUARD: i32 = 50;

/// The lead of the side to move.
pub fn evaluate(game: &Breakthrough) -> Score {
    let worth = |side: Side| {
        let home_row = if side == Side::First { 0 } else { game.rows - 1 };
        let pawns = game.pawns[side.index()];
        let guards = pawns & 0xff << (8 * home_row);
        PAWN * pawns.count_ones() as i32 + GUARD * guards.count_ones() as i32
    };
    Score::new(worth(game.turn) - worth(!game.turn))
}
