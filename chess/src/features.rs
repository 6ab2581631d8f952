use anyply_game_core::{FeatureSet, Features, Side};
use shakmaty::{Color, File, Piece, Rank, Role, Square};

use crate::rules::side_of;
use crate::{Chess, ChessMove, generate};

/// The phase material of a full board: knights and bishops count 1, rooks 2 and queens 4.
const FULL_PHASE_MATERIAL: usize = 24;

/// The feature of `piece` on `square`: its role, and the square as its own side sees it.
#[inline(always)]
fn feature(piece: Piece, square: Square) -> usize {
    (piece.role as usize - 1) * 64 + piece.color.fold_wb(square, square.flip_vertical()).to_usize()
}

/// The input bucket of a king's feature. A side sees the board with its king on the left half.
fn king_bucket(feature: usize) -> Option<(usize, bool)> {
    let square = Square::new(feature as u32 % 64);
    let is_mirrored = square.file() >= File::E;
    let is_on_wing = !(File::C..=File::F).contains(&square.file());
    let bucket = match square.rank() {
        Rank::First | Rank::Second if is_on_wing => 0,
        Rank::First => 1,
        Rank::Second | Rank::Third => 2,
        _ => 3,
    };
    (feature / 64 + 1 == Role::King as usize).then_some((bucket, is_mirrored))
}

/// A feature is a piece on a square. Chess960 shares them.
impl Features for Chess {
    fn feature_set(&self) -> FeatureSet {
        // Only castling tells the two wings apart, and no feature shows the right to it.
        FeatureSet::new("chess", "pieces", 6 * 64)
            .most_at_once(32)
            .mirror(|feature| feature ^ 7)
            .input_buckets(king_bucket)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        let board = self.board();
        for role in Role::ALL {
            for square in board.by_role(role) {
                let color = Color::from_white(board.white().contains(square));
                add(side_of(color), feature(role.of(color), square));
            }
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
        let board = self.board();
        let material = (board.knights() | board.bishops()).count()
            + 2 * board.rooks().count()
            + 4 * board.queens().count();
        (255 * FULL_PHASE_MATERIAL.saturating_sub(material) / FULL_PHASE_MATERIAL) as u8
    }

    fn is_calm(&self, best: ChessMove) -> bool {
        !self.is_check() && !generate::is_noisy(best)
    }
}
