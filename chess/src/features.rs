use anyply_game_core::{FeatureSet, Features, Side};
use shakmaty::{Piece, Position, Square};

use crate::rules::side_of;
use crate::{Chess, ChessMove, generate};

/// The phase material of a full board: knights and bishops count 1, rooks 2 and queens 4.
const FULL_PHASE_MATERIAL: usize = 24;

/// The feature of `piece` on `square`: its role, and the square as its own side sees it.
#[inline(always)]
fn feature(piece: Piece, square: Square) -> usize {
    (piece.role as usize - 1) * 64 + piece.color.fold_wb(square, square.flip_vertical()).to_usize()
}

/// A feature is a piece on a square. Chess960 shares them.
impl Features for Chess {
    fn feature_set(&self) -> FeatureSet {
        // Only castling tells the two wings apart, and no feature shows the right to it.
        FeatureSet::new("chess", "pieces", 6 * 64).most_at_once(32).mirror(|feature| feature ^ 7)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        for (square, piece) in self.position().board().iter() {
            add(side_of(piece.color), feature(piece, square));
        }
    }

    #[inline(always)]
    fn feature_changes(&self, mv: ChessMove, mut change: impl FnMut(Side, usize, i32)) -> bool {
        mv.for_each_change(self.mover, |piece, square, sign| {
            change(side_of(piece.color), feature(piece, square), sign);
        });
        true
    }

    #[inline(always)]
    fn phase(&self) -> u8 {
        let board = self.position().board();
        let material = (board.knights() | board.bishops()).count()
            + 2 * board.rooks().count()
            + 4 * board.queens().count();
        (255 * FULL_PHASE_MATERIAL.saturating_sub(material) / FULL_PHASE_MATERIAL) as u8
    }

    fn is_calm(&self, best: ChessMove) -> bool {
        !self.is_check() && !generate::is_noisy(best)
    }
}
