//! Tic-tac-toe, and every other game of getting k in a row on an m by n board.
//!
//! This file is the rules, and all that a search needs; `lines.rs` counts marks in a row for it.
//! `text.rs` adds notation and a picture, and `evaluator.rs` and `features.rs` give opinions of
//! boards that are too large to search to the end. `hooks.rs` speeds up the solver. Gomoku is `TicTacToe::new(15, 15, 5)`.
//!
//! ```
//! use anyply_game_core::{Game, Notation};
//! use anyply_tictactoe::TicTacToe;
//!
//! let mut game = TicTacToe::default();
//! game.apply(game.read_move("b2")?);
//! assert_eq!(game.legal_moves().len(), 8);
//! # Ok::<(), anyply_game_core::InputError>(())
//! ```

mod evaluator;
mod features;
mod hooks;
mod lines;
mod text;

use anyply_game_core::{Game, InputError, Moves, Outcome, Score, Side, key_of};
use ndarray::Array2;

pub use evaluator::open_lines;
use hooks::Hooks;
use lines::Lines;

/// A cell's row from the top and its column from the left.
pub type Square = (u8, u8);

/// The columns are named by letters.
const MAX_SIZE: usize = 26;

/// A position. The first side plays `x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    grid: Array2<Option<Side>>,
    /// The same marks again, in the form that is quickest to search.
    lines: [Lines; 2],
    hooks: Option<Hooks>,
    k: usize,
    marks: usize,
    winner: Option<Side>,
    key: u64,
}

impl TicTacToe {
    /// An empty board on which `k` in a row wins.
    pub fn new(columns: usize, rows: usize, k: usize) -> Result<Self, InputError> {
        if !(1..=MAX_SIZE).contains(&columns) || !(1..=MAX_SIZE).contains(&rows) {
            let cause =
                format!("a board has 1 to {MAX_SIZE} columns and rows, not {columns} by {rows}");
            return Err(InputError::new(cause));
        }
        if !(1..=columns.max(rows)).contains(&k) {
            return Err(InputError::new(format!("{k} in a row does not fit {columns} by {rows}")));
        }
        Ok(Self::empty(columns, rows, k))
    }

    fn empty(columns: usize, rows: usize, k: usize) -> Self {
        let (grid, lines) = (Array2::default((rows, columns)), Default::default());
        let hooks = Hooks::new(columns, rows, k);
        TicTacToe { grid, lines, hooks, k, marks: 0, winner: None, key: 0 }
    }

    /// Puts a mark of `side` on an empty square, or takes it off again.
    #[inline(always)]
    fn toggle(&mut self, square @ (row, column): Square, side: Side) {
        let cell = &mut self.grid[(row.into(), column.into())];
        *cell = cell.xor(Some(side));
        self.lines[side.index()].toggle(square);
        self.hooks.iter_mut().for_each(|hooks| hooks.toggle(square, side));
        self.key ^= key_of(&u32::from_le_bytes([row, column, side as u8, 0]));
    }

    /// Whether a mark of `side` on `square` would be part of k in a row.
    #[inline(always)]
    fn completes_line(&self, square: Square, side: Side) -> bool {
        self.lines[side.index()].longest_through(square) >= self.k
    }
}

impl Default for TicTacToe {
    /// Three in a row on three by three.
    fn default() -> Self {
        Self::empty(3, 3, 3)
    }
}

impl Game for TicTacToe {
    type Move = Square;
    type Undo = ();

    const ALTERNATES: bool = true;

    #[inline]
    fn turn(&self) -> Side {
        Side::BOTH[self.marks % 2]
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<Square>) {
        if self.winner.is_none() {
            let whole_row = (1 << self.grid.ncols()) - 1;
            for row in 0..self.grid.nrows() as u8 {
                let taken = self.lines[0].row(row) | self.lines[1].row(row);
                out.extend(lines::columns(whole_row & !taken).map(|column| (row, column)));
            }
        }
    }

    #[inline(always)]
    fn apply(&mut self, square: Square) {
        let side = self.turn();
        self.winner = self.completes_line(square, side).then_some(side);
        self.toggle(square, side);
        self.marks += 1;
    }

    #[inline(always)]
    fn undo(&mut self, square: Square, (): ()) {
        self.marks -= 1;
        self.toggle(square, self.turn());
        self.winner = None;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(side) => Some(Outcome::Win(side)),
            None => (self.marks == self.grid.len()).then_some(Outcome::Draw),
        }
    }

    /// The marks tell whose turn it is, so the key needs nothing else.
    #[inline]
    fn key(&self) -> u64 {
        self.key
    }

    fn rules_key(&self) -> Option<u64> {
        Some(key_of(&(self.grid.dim(), self.k)))
    }

    /// Squares near the centre lie on the most lines.
    #[inline(always)]
    fn priority(&self, square @ (row, column): Square) -> i16 {
        if let Some(hooks) = &self.hooks {
            return hooks.priority(square);
        }
        let off_centre = |at: u8, size: usize| (2 * i16::from(at) + 1 - size as i16).abs();
        -off_centre(row, self.grid.nrows()) - off_centre(column, self.grid.ncols())
    }

    #[inline]
    fn move_code(&self, (row, column): Square) -> u16 {
        1 + u16::from(row) * self.grid.ncols() as u16 + u16::from(column)
    }

    #[inline(always)]
    fn bounds(&self) -> (Score, Score) {
        match &self.hooks {
            Some(hooks) => hooks.bounds(self.turn()),
            None => (Score::loss_in(1), Score::win_in(1)),
        }
    }

    #[inline(always)]
    fn candidate_moves(&self, out: &mut Moves<Square>) {
        self.moves(out);
        if let Some(hooks) = &self.hooks {
            let candidates = hooks.candidates(self.turn());
            out.retain(|&square| hooks::bit(square) & candidates != 0);
        }
    }

    #[inline(always)]
    fn symmetric_key(&self) -> u64 {
        self.hooks.as_ref().and_then(Hooks::symmetric_key).unwrap_or(self.key)
    }
}
