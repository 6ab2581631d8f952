//! Piece-square tables, written as the rules of thumb that they stand for.

use std::sync::LazyLock;

use anyply_game_core::{Evaluator, Game, Score};
use shakmaty::{Piece, Position, Role, Square};

use crate::zobrist::piece_index;
use crate::{Chess, ChessMove};

/// The phase with all pieces on the board. It falls to 0 as they come off.
const FULL_PHASE: i32 = 24;
/// What it is worth to be the one to move.
const TEMPO: i32 = 12;

/// The evaluator `pst`: each piece is worth something on each square in the middlegame and
/// something else in the ending, and the pieces left decide the blend. It follows the moves.
#[derive(Clone, Debug)]
pub struct Pst {
    table: &'static [[Totals; 64]; 12],
    now: Totals,
    past: Vec<Totals>,
}

/// White's lead in the middlegame and in the ending, and the phase.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Totals {
    middlegame: i32,
    ending: i32,
    phase: i32,
}

static TABLE: LazyLock<[[Totals; 64]; 12]> = LazyLock::new(|| {
    let mut table = [[Totals::default(); 64]; 12];
    for piece in
        Role::ALL.into_iter().flat_map(|role| shakmaty::Color::ALL.map(|color| role.of(color)))
    {
        for square in Square::ALL {
            let rank = piece.color.relative_rank(square.rank());
            let (middlegame, ending) = worth(piece.role, square.file().to_usize(), rank.to_usize());
            let sign = piece.color.fold_wb(1, -1);
            let phase = [0, 1, 1, 2, 4, 0][piece.role as usize - 1];
            table[piece_index(piece)][square.to_usize()] =
                Totals { middlegame: sign * middlegame, ending: sign * ending, phase };
        }
    }
    table
});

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

impl Pst {
    #[inline(always)]
    fn count(&mut self, piece: Piece, square: Square, sign: i32) {
        let entry = &self.table[piece_index(piece)][square.to_usize()];
        self.now.middlegame += sign * entry.middlegame;
        self.now.ending += sign * entry.ending;
        self.now.phase += sign * entry.phase;
    }
}

impl Default for Pst {
    fn default() -> Self {
        Pst { table: &TABLE, now: Totals::default(), past: Vec::new() }
    }
}

impl Evaluator<Chess> for Pst {
    #[inline]
    fn evaluate(&mut self, game: &Chess) -> Score {
        let phase = self.now.phase.min(FULL_PHASE);
        let lead =
            (self.now.middlegame * phase + self.now.ending * (FULL_PHASE - phase)) / FULL_PHASE;
        Score::new(lead * game.turn().sign() + TEMPO)
    }

    fn reset(&mut self, root: &Chess) {
        self.now = Totals::default();
        self.past.clear();
        root.position().board().iter().for_each(|(square, piece)| self.count(piece, square, 1));
    }

    #[inline]
    fn push(&mut self, before: &Chess, mv: Option<ChessMove>) {
        self.past.push(self.now);
        if let Some(mv) = mv {
            mv.for_each_change(before.position().turn(), |piece, square, sign| {
                self.count(piece, square, sign)
            });
        }
    }

    #[inline]
    fn pop(&mut self) {
        self.now = self.past.pop().unwrap_or_default();
    }
}
