//! Connect Four: stones drop down columns, and four in a line win.

mod board;
mod evaluator;
mod features;
mod hooks;
mod shape;
mod text;

use anyply_game_core::{Game, InputError, Moves, Outcome, Score, Side};

use crate::bits::places;
pub use evaluator::{ConnectFourTactics, basic};
use shape::Shape;

/// A position. A move is a column, counted from 0 on the left, and written from 1.
///
/// Its keys are one-to-one, so no hash collision can affect a proof.
#[derive(Clone, Debug)]
pub struct ConnectFour {
    shape: Shape,
    /// The stones of the side to move.
    own: u64,
    occupied: u64,
    /// The cells, empty or not, that complete a four: for the side to move, then for the other.
    fours: [u64; 2],
    stones: u8,
    /// The columns played, which are the position's text.
    history: [u8; 64],
}

impl ConnectFour {
    /// An empty board. It fits if `columns * (rows + 1)` is at most 64.
    pub fn new(columns: usize, rows: usize) -> Result<Self, InputError> {
        let bits = columns.saturating_mul(rows.saturating_add(1));
        if columns == 0 || rows == 0 || bits > u64::BITS as usize {
            return Err(InputError::new(format!(
                "a board of {columns} by {rows} cannot be held: it needs a column and a row, \
                 and columns * (rows + 1) must be at most 64, as in 8 by 7 or 9 by 6"
            )));
        }
        Ok(Self::empty(Shape::new(columns as u8, rows as u8)))
    }

    fn empty(shape: Shape) -> Self {
        ConnectFour { shape, own: 0, occupied: 0, fours: [0; 2], stones: 0, history: [0; 64] }
    }

    /// The width of the board.
    pub fn columns(&self) -> usize {
        self.shape.columns.into()
    }

    /// The height of the board.
    pub fn rows(&self) -> usize {
        self.shape.rows.into()
    }

    /// The stones of the side that is not to move.
    #[inline(always)]
    fn other(&self) -> u64 {
        self.own ^ self.occupied
    }

    #[inline(always)]
    fn empty_cells(&self) -> u64 {
        self.shape.cells ^ self.occupied
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    fn playable(&self) -> u64 {
        (self.occupied + self.shape.bottom) & self.shape.cells
    }

    #[inline(always)]
    fn landing_cell(&self, column: u8) -> u64 {
        self.playable() & self.shape.column(column)
    }

    #[inline(always)]
    fn is_lost(&self) -> bool {
        self.fours[1] & self.other() != 0
    }

    /// The playable cells after which the other side cannot win at once.
    #[inline(always)]
    fn safe_cells(&self) -> u64 {
        let threats = self.fours[1] & self.empty_cells();
        let forced = self.playable() & threats;
        let answers = match forced.count_ones() {
            0 => self.playable(),
            1 => forced,
            _ => 0,
        };
        answers & !(threats >> 1)
    }

    #[inline(always)]
    fn push_columns(&self, cells: u64, out: &mut Moves<u8>) {
        for place in places(cells) {
            out.push(self.shape.column_of(place));
        }
    }
}

impl Default for ConnectFour {
    /// Seven columns and six rows.
    fn default() -> Self {
        Self::empty(Shape::new(7, 6))
    }
}

/// Positions are equal if the same stones stand on the same board, in whatever order they came.
impl PartialEq for ConnectFour {
    fn eq(&self, other: &Self) -> bool {
        (self.shape.cells, self.own, self.occupied)
            == (other.shape.cells, other.own, other.occupied)
    }
}

impl Eq for ConnectFour {}

/// What taking a move back needs.
#[derive(Debug)]
pub struct ConnectFourUndo {
    cell: u64,
    own_fours: u64,
}

impl Game for ConnectFour {
    type Move = u8;
    type Undo = ConnectFourUndo;

    const ALTERNATES: bool = true;

    #[inline(always)]
    fn turn(&self) -> Side {
        if self.stones.is_multiple_of(2) { Side::First } else { Side::Second }
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<u8>) {
        if !self.is_lost() {
            self.push_columns(self.playable(), out);
        }
    }

    #[inline(always)]
    fn apply(&mut self, column: u8) -> ConnectFourUndo {
        let (cell, [own_fours, other_fours]) = (self.landing_cell(column), self.fours);
        self.fours = [other_fours, self.shape.fours(self.own | cell)];
        self.own ^= self.occupied;
        self.occupied |= cell;
        self.history[usize::from(self.stones % 64)] = column;
        self.stones += 1;
        ConnectFourUndo { cell, own_fours }
    }

    #[inline(always)]
    fn undo(&mut self, _: u8, ConnectFourUndo { cell, own_fours }: ConnectFourUndo) {
        self.stones -= 1;
        self.occupied ^= cell;
        self.own ^= self.occupied;
        self.fours = [own_fours, self.fours[0]];
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_lost() {
            Some(Outcome::Win(!self.turn()))
        } else {
            (self.empty_cells() == 0).then_some(Outcome::Draw)
        }
    }

    /// In each column, the mover's stones and a bit above the top stone.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.own | (self.occupied + self.shape.bottom)
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.shape.cells)
    }

    #[inline(always)]
    fn priority(&self, column: u8) -> i16 {
        self.move_priority(column) as i16
    }

    #[inline(always)]
    fn move_code(&self, column: u8) -> u16 {
        u16::from(column) + 1
    }

    #[inline(always)]
    fn bounds(&self) -> (Score, Score) {
        self.value_bounds()
    }

    /// The wins at once, or else the moves that do not lose at once, or else any.
    #[inline(always)]
    fn candidate_moves(&self, out: &mut Moves<u8>) {
        if !self.is_lost() {
            let choices = [self.playable() & self.fours[0], self.safe_cells(), self.playable()];
            self.push_columns(choices.into_iter().find(|&cells| cells != 0).unwrap_or(0), out);
        }
    }

    #[inline(always)]
    fn symmetric_key(&self) -> u64 {
        self.canonical_key(self.key())
    }
}
