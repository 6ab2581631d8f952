//! Endings in which a lead in material seldom wins. A learned evaluator overrates them, having seen
//! few.

use anyply_game_core::Score;
use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use crate::board::Board;
use crate::piece_values::value;
use crate::position::Position;

/// The score is divided by this where a win is rare, and needs a mistake.
const DRAWN: i32 = 16;
/// And by this where many pieces still give some chances.
const DIFFICULT: i32 = 2;

/// `score`, for the side to move, as little as the leader's chances are.
#[inline(always)]
pub fn scale(position: &Position, score: Score) -> Score {
    let (board, leader) = (&position.board, position.turn ^ (score < Score::DRAW));
    let pawns = board.by_piece(leader.pawn());
    if pawns.is_empty() {
        Score::new(score.raw() / divisor_without_pawns(board, leader))
    } else if (pawns & !(Bitboard::from(File::A) | File::H)).is_empty()
        && is_corner_held(board, leader, pawns)
    {
        Score::new(score.raw() / DRAWN)
    } else {
        score
    }
}

/// Without a pawn, it takes more than an extra minor piece to win.
fn divisor_without_pawns(board: &Board, leader: Color) -> i32 {
    let material = |color| board.material(board.by_color(color) & !board.pawns());
    let (own, other, minor) = (material(leader), material(!leader), value(Role::Knight));
    let has_two_knights = own == 2 * minor && board.by_piece(leader.bishop()).is_empty();
    if own - other > minor && !has_two_knights {
        1
    } else if own <= value(Role::Queen) + minor {
        DRAWN
    } else {
        DIFFICULT
    }
}

/// Whether `pawns` are all on one edge, and the other king stands by their corner, from which
/// nothing can drive it: the leader has no piece, or only bishops of the other colour.
fn is_corner_held(board: &Board, leader: Color, pawns: Bitboard) -> bool {
    let file = if pawns.intersects(File::A) { File::A } else { File::H };
    let corner = Square::from_coords(file, leader.fold_wb(Rank::Eighth, Rank::First));
    let other_colour =
        if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
    let useless = board.kings() | pawns & file | board.bishops() & other_colour;
    board.by_color(leader).is_subset(useless)
        && board.king_of(!leader).is_some_and(|king| king.distance(corner) <= 1)
}
