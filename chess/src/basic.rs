//! Piece-square tables, written as the rules of thumb that they stand for.

use anyply_game_core::Features;
use anyply_network::Model;
use shakmaty::Role;

use crate::Chess;

/// What it is worth to be the one to move.
const TEMPO: i16 = 12;

/// The evaluator `basic`: hand-written piece-square tables, tapered from middlegame to ending.
pub fn basic() -> Model {
    let squares = |role| (0..64).map(move |square| worth(role, square % 8, square / 8));
    let table =
        Role::ALL.into_iter().flat_map(squares).map(|(early, late)| [early as i16, late as i16]);
    Model::linear(&Chess::default().feature_set(), table.collect(), [TEMPO; 2])
        .expect("there is an entry for each piece and square")
}

/// A piece's worth in the middlegame and the ending, with ranks counted from its own side.
fn worth(role: Role, file: usize, rank: usize) -> (i32, i32) {
    let inward = |line: usize| line.min(7 - line);
    let (file_in, rank_in) = (inward(file), inward(rank));
    // 0 in a corner and 12 in the centre; the first step off the edge counts most.
    let central = [0, 3, 5, 6][file_in] + [0, 3, 5, 6][rank_in];
    match role {
        // Centre pawns should advance, those before a castled king should not, and in the ending
        // every step nearer to promotion counts for more.
        Role::Pawn => {
            let in_centre = [0, -8, 2, 16, 20, 16, 0, 0][rank] * [0, 0, 1, 2][file_in] / 2;
            let shelter =
                if file >= 5 && rank == 1 { 14 } else { 0 } - if file_in == 0 { 14 } else { 0 };
            (
                78 + [0, 0, 0, 0, 8, 24, 70, 0][rank] + in_centre + shelter,
                105 + [0, 0, -2, 4, 18, 66, 140, 0][rank],
            )
        }
        Role::Knight => {
            (290 + 5 * central + [-4, 0, 0, 4, 16, 24, 10, -30][rank], 270 + 5 * central)
        }
        Role::Bishop => {
            let long_diagonal = if file_in == rank_in { 10 } else { 0 };
            (
                338 + central + long_diagonal + [-14, 4, 8, 6, 6, 12, -6, -20][rank],
                312 + 2 * central,
            )
        }
        Role::Rook => (
            450 + [0, 2, 10, 16][file_in] + [0, -16, -14, -10, 4, 18, 32, 26][rank],
            550 + [0, 0, 2, 8, 12, 12, 18, 14][rank],
        ),
        Role::Queen => (
            980 + [2, 6, 2, 0, 0, 6, -4, 0][rank] + file_in as i32,
            970 + 4 * central + 4 * rank as i32,
        ),
        // The king hides while there are pieces about, and then comes out.
        Role::King => (
            [14, 38, 16, -26, -4, -22, 40, 20][file] + [0, -16, -48, -70, -80, -80, -80, -80][rank],
            6 * central + [-6, 0, 0, 4, 12, 18, 14, 0][rank],
        ),
    }
}
