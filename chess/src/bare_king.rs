//! The mop-up evaluation for mating a bare king. All such positions are won, so a learned evaluator
//! cannot tell them apart.

use anyply_game_core::Score;
use shakmaty::{Bitboard, Color, Square};

use crate::board::Board;
use crate::position::Position;

/// Above what evaluators say while the loser has anything left, so that taking it is a gain.
const WON: i32 = 1_500;
/// For each step that the bare king is driven towards its corner.
const DRIVE: i32 = 30;
/// For each step that the other king comes closer.
const APPROACH: i32 = 12;
/// The steps along ranks and files from one corner to the opposite one.
const MAX_DISTANCE: i32 = 14;

/// The score for the side to move, if one king is bare and the other side can force mate.
#[inline(always)]
pub fn evaluate(position: &Position) -> Option<Score> {
    let board = &position.board;
    if board.white().more_than_one() && board.black().more_than_one() {
        return None;
    }
    let winner = Color::from_white(board.white().more_than_one());
    let lead = winners_lead(board, winner)?;
    Some(Score::new(if position.turn == winner { lead } else { -lead }))
}

fn winners_lead(board: &Board, winner: Color) -> Option<i32> {
    let (king, bare) = (board.king_of(winner)?, board.king_of(!winner)?);
    let [dark, light] = [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES]
        .map(|squares| board.bishops().intersects(squares));
    let (file, rank) = (bare.file() as i32, bare.rank() as i32);
    let drive = if board.rooks_and_queens().any() || (dark && light) {
        ((2 * file - 7).abs() + (2 * rank - 7).abs()) / 2
    } else if board.knights().any() && (dark || light) {
        // Bishop and knight mate only in a corner of the bishop's colour, and need a stronger pull.
        2 * if dark { file + rank - 7 } else { file - rank }.abs()
    } else {
        return None;
    };
    let approach = MAX_DISTANCE - steps(king, bare);
    Some(WON + board.material(Bitboard::FULL) + DRIVE * drive + APPROACH * approach)
}

fn steps(from: Square, to: Square) -> i32 {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32
}
