//! Othello: a disc turns over the lines that it outflanks, and the most discs win.

mod board;
mod ending;
mod evaluator;
mod features;
mod text;
mod vector;

use anyply_game_core::{Game, InputError, Moves, Outcome, Score, ScoreKind, Side, key_of, mix};

use crate::bits::{count, places};
use board::{FIRST_COLUMN, WIDTH};
pub use evaluator::{OthelloTactics, basic};

const MIN_SIZE: usize = 4;

/// A disc put on a square, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OthelloMove(u8);

impl OthelloMove {
    /// The only move of a side that can outflank nothing.
    pub const PASS: OthelloMove = OthelloMove(64);

    /// The square as a set, which is empty for a pass.
    #[inline(always)]
    fn square(self) -> u64 {
        1u64.unbounded_shl(self.0.into())
    }
}

/// A position. The first side is Black, and empty squares count for the winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Othello {
    /// The discs of the side to move.
    own: u64,
    other: u64,
    /// Where the side to move can play. Moves, the outcome and the evaluator all ask.
    legal: u64,
    squares: u64,
    corners: u64,
    size: u8,
    turn: Side,
}

impl Othello {
    /// A new game on a board of 4 to 8 squares a side. With an odd size, the four first discs lie
    /// towards a1.
    pub fn new(size: usize) -> Result<Self, InputError> {
        if !(MIN_SIZE..=WIDTH.into()).contains(&size) {
            let cause = format!("a board has {MIN_SIZE} to {WIDTH} squares a side, not {size}");
            return Err(InputError::new(cause));
        }
        Ok(Self::start(size as u8))
    }

    fn start(size: u8) -> Self {
        let square = |column: u8, row: u8| 1u64 << (row * WIDTH + column);
        let (near, far, last) = (size / 2 - 1, size / 2, size - 1);
        let board = Othello {
            own: 0,
            other: 0,
            legal: 0,
            squares: (FIRST_COLUMN >> (WIDTH * (WIDTH - size))) * ((1 << size) - 1),
            corners: square(0, 0) | square(last, 0) | square(0, last) | square(last, last),
            size,
            turn: Side::First,
        };
        let black = square(far, near) | square(near, far);
        board.with_discs(black, square(near, near) | square(far, far), Side::First)
    }

    /// The same board with other discs: `own` are those of `turn`.
    #[inline(always)]
    fn with_discs(&self, own: u64, other: u64, turn: Side) -> Self {
        let legal = board::outflanking(own, other) & self.squares & !(own | other);
        Othello { own, other, legal, turn, ..*self }
    }

    /// The number of squares along a side.
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// How many discs `side` has.
    pub fn discs(&self, side: Side) -> u32 {
        self.discs_of(side).count_ones()
    }

    #[inline(always)]
    fn discs_of(&self, side: Side) -> u64 {
        if side == self.turn { self.own } else { self.other }
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        self.squares & !(self.own | self.other)
    }

    /// Where the other side could play, were it to move.
    #[inline(always)]
    fn replies(&self) -> u64 {
        board::outflanking(self.other, self.own) & self.empty()
    }

    #[inline(always)]
    fn after(&self, mv: OthelloMove) -> Self {
        let flips = board::flips(self.own, self.other, mv.0);
        self.with_discs(self.other ^ flips, self.own | flips | mv.square(), !self.turn)
    }

    /// The stable edge discs: those of `discs` that are joined to a corner along an edge, and so
    /// never flip.
    #[inline(always)]
    fn stable(&self, discs: u64) -> u64 {
        let mut stable = discs & self.corners;
        if stable == 0 {
            return 0;
        }
        let last = self.size - 1;
        let edges = FIRST_COLUMN | FIRST_COLUMN << last | 0xff | 0xff << (WIDTH * last);
        loop {
            let grown = board::beside(stable) & discs & edges;
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

impl Default for Othello {
    /// Eight by eight.
    fn default() -> Self {
        Self::start(WIDTH)
    }
}

/// What taking a move back needs.
#[derive(Debug)]
pub struct OthelloUndo([u64; 3]);

impl Game for Othello {
    type Move = OthelloMove;
    type Undo = OthelloUndo;

    const ALTERNATES: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<OthelloMove>) {
        for place in places(self.legal) {
            out.push(OthelloMove(place));
        }
        if self.legal == 0 && self.replies() != 0 {
            out.push(OthelloMove::PASS);
        }
    }

    #[inline(always)]
    fn apply(&mut self, mv: OthelloMove) -> OthelloUndo {
        let before = [self.own, self.other, self.legal];
        *self = self.after(mv);
        OthelloUndo(before)
    }

    #[inline(always)]
    fn undo(&mut self, _: OthelloMove, OthelloUndo(before): OthelloUndo) {
        [self.own, self.other, self.legal] = before;
        self.turn = !self.turn;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.legal == 0 && self.replies() == 0).then(|| {
            let lead = (count(self.own) - count(self.other)) * self.turn.sign();
            Outcome::Margin(lead + lead.signum() * count(self.empty()))
        })
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        key_of(&(self.own, self.other, self.turn))
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.squares)
    }

    /// Corners, and moves that leave few replies, which also leave the least to search.
    #[inline(always)]
    fn priority(&self, mv: OthelloMove) -> i16 {
        const CORNER: i32 = 4;
        const NEXT_TO_OPEN_CORNER: i32 = -2;
        const REPLY: i32 = -2;
        let replies = self.after(mv).legal;
        let place = if mv.square() & self.corners != 0 {
            CORNER
        } else {
            NEXT_TO_OPEN_CORNER * count(mv.square() & board::around(self.corners & self.empty()))
        };
        (place + REPLY * (count(replies) + count(replies & self.corners))) as i16
    }

    /// Fitted to the node counts of endings. It is too slow for other searches.
    #[inline(always)]
    fn solver_priority(&self, mv: OthelloMove) -> i16 {
        let after = self.after(mv);
        let (replies, empty) = (after.legal, after.empty());
        let risky = board::around(self.corners & empty);
        let losses = count(replies) + count(replies & self.corners) + count(mv.square() & risky);
        let gains = count(after.replies()) + count(after.stable(after.other));
        let frontier = count(board::around(after.other) & empty);
        (10 * gains - 16 * losses - 8 * frontier - 3 * count(self.other ^ after.own)) as i16
    }

    /// The value depends on whose discs are the mover's, and not on their colour.
    #[inline(always)]
    fn symmetric_key(&self) -> u64 {
        mix(!self.own) ^ self.other
    }

    #[inline(always)]
    fn move_code(&self, mv: OthelloMove) -> u16 {
        u16::from(mv.0) + 1
    }

    /// Each side keeps at least the discs that cannot turn over.
    #[inline(always)]
    fn bounds(&self) -> (Score, Score) {
        let most_against = |discs| count(self.squares) - 2 * count(self.stable(discs));
        (-Score::margin(most_against(self.own)), Score::margin(most_against(self.other)))
    }

    #[inline(always)]
    fn solve_ending(&self, target: Score, nodes: &mut u64) -> Option<Score> {
        let need = match target.kind() {
            ScoreKind::Margin(lead) => lead,
            ScoreKind::Value(value) => i32::from(value > 0),
            _ => target.raw(),
        };
        ending::solve(self, need, nodes).map(Score::margin)
    }
}
