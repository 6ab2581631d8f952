//! Zobrist keys: each fact about a position has a random number, and a key is their xor, so a move
//! changes it by the few facts that differ.

use anyply_game_core::Rng;
use shakmaty::{Bitboard, Piece, Square};

const PIECES: usize = 12;
const CASTLING_ROOK: usize = PIECES;
const EN_PASSANT: usize = PIECES + 1;

static NUMBERS: [[u64; 64]; PIECES + 2] = {
    let mut rng = Rng::new(0);
    let mut numbers = [[0; 64]; PIECES + 2];
    let mut index = 0;
    while index < numbers.len() * 64 {
        numbers[index / 64][index % 64] = rng.bits();
        index += 1;
    }
    numbers
};

pub const BLACK_TO_MOVE: u64 = Rng::new(1).bits();

/// A number below 12 for each kind of piece.
#[inline]
fn piece_index(piece: Piece) -> usize {
    (piece.role as usize - 1) * 2 + usize::from(piece.color.is_black())
}

#[inline]
pub fn piece(piece: Piece, square: Square) -> u64 {
    NUMBERS[piece_index(piece)][square.to_usize()]
}

#[inline]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ NUMBERS[CASTLING_ROOK][rook.to_usize()])
}

#[inline]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| NUMBERS[EN_PASSANT][square.to_usize()])
}
