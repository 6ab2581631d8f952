use anyply_game_core::{Score, Side};

use super::Checkers;
use super::board::{FAR_ROWS, place};
use crate::bits::count;

const MAN: i32 = 100;
const KING: i32 = 135;
/// A man on its own back row, which keeps the other side's men from being crowned.
const GUARD: i32 = 10;
const CENTRAL: i32 = 5;
/// With this many pieces left, a lead in material counts double. So whoever leads will trade.
const FEW_PIECES: i32 = 4;
const CENTRE: u64 = 0b11 << place(10) | 0b11 << place(14) | 0b11 << place(18) | 0b11 << place(22);

/// The evaluator `basic`: men and kings, the back row and the centre.
#[inline]
pub fn basic(game: &Checkers) -> Score {
    let board = &game.board;
    let material = |set: u64| MAN * count(set & !board.kings) + KING * count(set & board.kings);
    let placement = |side: Side| {
        let guards = board.pieces(side) & !board.kings & FAR_ROWS[(!side).index()];
        GUARD * count(guards) + CENTRAL * count(board.pieces(side) & CENTRE)
    };
    let lead = material(board.own) - material(board.other);
    let for_trading = lead * FEW_PIECES / count(board.own | board.other).max(FEW_PIECES);
    // A capture is compulsory, so the side that has one is about to be a man better off.
    let capture = if board.jumpers() != 0 { MAN } else { 0 };
    let threat = if board.passed().jumpers() != 0 { capture / 2 } else { 0 };
    Score::new(
        lead + for_trading + capture - threat + placement(board.turn) - placement(!board.turn),
    )
}
