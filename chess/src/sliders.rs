//! The squares that bishops, rooks and queens attack. They are worked out from small tables, since
//! the network leaves no room in the processor's cache for large ones (hyperbola quintessence).

use shakmaty::{Bitboard, Square, attacks};

/// The lines through a square, without the square.
#[derive(Clone, Copy)]
struct Lines {
    file: u64,
    diagonal: u64,
    antidiagonal: u64,
    square: u64,
}

static LINES: [Lines; 64] = {
    let mut all = [Lines { file: 0, diagonal: 0, antidiagonal: 0, square: 0 }; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        let (files, ranks) = (to % 8 - from % 8, to / 8 - from / 8);
        let (lines, square) = (&mut all[from as usize], 1 << to);
        match (files, ranks) {
            (0, 0) => lines.square = square,
            (0, _) => lines.file |= square,
            _ if files == ranks => lines.diagonal |= square,
            _ if files == -ranks => lines.antidiagonal |= square,
            _ => {}
        }
        pair += 1i32;
    }
    all
};

/// Attacks along the first rank, by what stands on its six inner squares and by the rook's file.
static ALONG_RANK: [[u8; 8]; 64] = {
    let (mut all, mut index) = ([[0; 8]; 64], 0);
    while index < 64 * 8 {
        let (inner, file) = (index / 8, index % 8);
        all[inner][file] =
            attacks::rook_attacks(Square::new(file as u32), Bitboard(2 * inner as u64)).0 as u8;
        index += 1;
    }
    all
};

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let Lines { diagonal, antidiagonal, square, .. } = LINES[from.to_usize()];
    Bitboard(along(diagonal, square, occupied.0) | along(antidiagonal, square, occupied.0))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let (Lines { file, square, .. }, shift) = (LINES[from.to_usize()], from.to_u32() & 56);
    let rank = ALONG_RANK[(occupied.0 >> shift >> 1 & 63) as usize][from.file().to_usize()];
    Bitboard(along(file, square, occupied.0) | u64::from(rank) << shift)
}

#[inline(always)]
pub fn queen(from: Square, occupied: Bitboard) -> Bitboard {
    bishop(from, occupied) | rook(from, occupied)
}

/// Those of `rooks` and `bishops` that would attack `square` if nothing stood between.
#[inline(always)]
pub fn in_line(square: Square, rooks: Bitboard, bishops: Bitboard) -> Bitboard {
    let Lines { file, diagonal, antidiagonal, .. } = LINES[square.to_usize()];
    let straight = Bitboard(file) | Bitboard::from_rank(square.rank());
    straight & rooks | Bitboard(diagonal | antidiagonal) & bishops
}

/// A subtraction borrows up to the first piece in its way. On the flipped board, it goes down.
#[inline(always)]
fn along(line: u64, square: u64, occupied: u64) -> u64 {
    let pieces = occupied & line;
    let down = pieces.swap_bytes().wrapping_sub(square.swap_bytes()).swap_bytes();
    (pieces.wrapping_sub(square) ^ down) & line
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Rng;

    use super::*;

    #[test]
    fn attacks_are_those_of_the_large_tables() {
        let mut rng = Rng::new(1);
        for from in Square::ALL.into_iter().cycle().take(64 * 200) {
            let occupied = Bitboard(rng.bits() & rng.bits());
            assert_eq!(bishop(from, occupied), attacks::bishop_attacks(from, occupied));
            assert_eq!(rook(from, occupied), attacks::rook_attacks(from, occupied));
        }
    }
}
