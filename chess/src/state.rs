//! One position of a game, with its keys and repetition counts.

use shakmaty::{Bitboard, Board, Color, Position, Square, attacks};

use crate::sliders;

/// A position with cached values that would be slow to recompute at every node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub position: shakmaty::Chess,
    pub key: u64,
    pub pawn_key: u64,
    /// The pieces that give check.
    pub checkers: Bitboard,
    /// Set only if the capture is legal, since otherwise the position is the same without it.
    pub en_passant: Option<Square>,
    /// How many of the last plies could be part of a repetition.
    pub reversible_plies: u8,
    /// How many plies ago this position last stood, or 0 if it is new.
    pub repeats_after: u8,
    pub is_threefold: bool,
}

impl State {
    #[inline(always)]
    pub fn find_repetition(&mut self, past: &[State]) {
        (self.repeats_after, self.is_threefold) = (0, false);
        // The same side must be to move, and it takes four plies to go out and back.
        let mut plies = 4;
        while plies <= usize::from(self.reversible_plies) {
            let earlier = &past[past.len() - plies];
            if earlier.key == self.key {
                self.repeats_after = plies as u8;
                self.is_threefold = earlier.repeats_after != 0;
                return;
            }
            plies += 2;
        }
    }
}

#[inline(always)]
pub(crate) fn checkers(position: &shakmaty::Chess) -> Bitboard {
    let (board, mover) = (position.board(), position.turn());
    let Some(king) = board.king_of(mover) else { return Bitboard::EMPTY };
    let near = attacks::knight_attacks(king) & board.knights()
        | attacks::pawn_attacks(mover, king) & board.pawns();
    let mut checkers = near & board.by_color(!mover);
    for slider in sliders::in_line(board, king, !mover) {
        checkers.set(slider, (attacks::between(king, slider) & board.occupied()).is_empty());
    }
    checkers
}

/// The pieces of both sides that attack `square`, past `occupied`.
#[inline(always)]
pub(crate) fn attackers(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
    let pawns = |color: Color| attacks::pawn_attacks(!color, square) & board.by_piece(color.pawn());
    sliders_on(board, square, occupied)
        | attacks::knight_attacks(square) & board.knights()
        | attacks::king_attacks(square) & board.kings()
        | pawns(Color::White)
        | pawns(Color::Black)
}

/// The bishops, rooks and queens of both sides that reach `square` past `occupied`.
#[inline(always)]
pub(crate) fn sliders_on(board: &Board, square: Square, occupied: Bitboard) -> Bitboard {
    sliders::bishop(square, occupied) & board.bishops_and_queens()
        | sliders::rook(square, occupied) & board.rooks_and_queens()
}
