//! Turns the states of a board's cells into rows of weights.

use std::ops::Range;
use std::sync::Arc;

use anyply_game_core::InputError;

use super::windows::{self, Window, WindowSize, arrangements};
use crate::board::Board;

/// No file may have more rows or windows than this.
const MAX_ROWS: usize = 1 << 21;
const MAX_WINDOWS: usize = 1 << 16;
/// At first, windows are told apart only by the edges that they touch, if that takes few rows.
const FIRST_REACH: i32 = 1;
const MOST_FIRST_ROWS: usize = 1 << 17;

/// A cell's digit in one window.
#[derive(Clone, Copy, Debug)]
pub struct Digit {
    /// The window's number.
    pub window: u16,
    /// The cell's place among the window's.
    pub slot: u16,
    /// What the digit is multiplied by.
    pub weight: u32,
}

/// Where a window's weights are.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// The row of the arrangement in which every cell is empty. Its weights are always zero.
    pub first_row: u32,
    /// The policy has a logit for each arrangement and each of its cells. This is the first.
    first_logit: u32,
    first_cell: u32,
    cells: u32,
}

impl Table {
    /// The logits of the arrangement in this `row`, one for each cell.
    #[inline(always)]
    pub fn logits(&self, row: u32) -> Range<usize> {
        let first = (self.first_logit + (row - self.first_row) * self.cells) as usize;
        first..first + self.cells as usize
    }
}

/// The n-tuples of a board, indexed for speed.
#[derive(Debug)]
pub struct Encoder {
    /// The board that the windows lie on.
    pub board: Arc<Board>,
    pub(super) windows: Vec<Window>,
    /// One for each window.
    pub tables: Vec<Table>,
    /// How many rows all tables have.
    pub rows: usize,
    /// How many logits they have.
    pub logits: usize,
    /// The cells of all windows.
    cells: Vec<u16>,
    /// The digits of all cells, and where each cell's start.
    digits: Vec<Digit>,
    first_digits: Vec<u32>,
}

impl Encoder {
    /// The encoder that suits `board`.
    pub fn new(board: Board, size: WindowSize) -> Result<Self, InputError> {
        let groups = windows::choose(&board, size);
        let windows = windows::tie(&board, &groups, FIRST_REACH, MOST_FIRST_ROWS);
        Self::with_windows(board, windows)
    }

    pub(super) fn with_windows(board: Board, windows: Vec<Window>) -> Result<Self, InputError> {
        let misfit = || InputError::new("the patterns do not fit each other or the board");
        let is_on_board = |&cell: &u16| usize::from(cell) < board.slots();
        if !board.is_consistent()
            || windows.len() > MAX_WINDOWS
            || !windows.iter().flat_map(|window| &window.cells).all(is_on_board)
        {
            return Err(misfit());
        }
        let (mut rows, mut logits, mut cells) = (0_usize, 0_usize, Vec::new());
        let (mut shared, mut tables) = (Vec::new(), Vec::new());
        let mut by_cell = vec![Vec::new(); board.slots()];
        for (index, window) in windows.iter().enumerate() {
            let shape = (arrangements(&board, &window.cells), window.cells.len());
            if window.table as usize == shared.len() {
                shared.push((rows as u32, logits as u32, shape));
                rows = rows.saturating_add(shape.0);
                logits = logits.saturating_add(shape.0.saturating_mul(shape.1));
            }
            let fits = rows <= MAX_ROWS && logits <= u32::BITS as usize * MAX_ROWS;
            let table = shared.get(window.table as usize).filter(|table| fits && table.2 == shape);
            let &(first_row, first_logit, _) = table.ok_or_else(misfit)?;
            let first_cell = cells.len() as u32;
            tables.push(Table { first_row, first_logit, first_cell, cells: shape.1 as u32 });
            cells.extend(&window.cells);
            let mut weight = 1;
            for (slot, &cell) in (0..).zip(&window.cells) {
                by_cell[usize::from(cell)].push(Digit { window: index as u16, slot, weight });
                weight *= board.states(cell.into()) as u32;
            }
        }
        let mut first_digits = vec![0];
        for digits in &by_cell {
            first_digits.push(first_digits[first_digits.len() - 1] + digits.len() as u32);
        }
        let (board, digits) = (Arc::new(board), by_cell.concat());
        Ok(Encoder { board, windows, tables, rows, logits, cells, digits, first_digits })
    }

    /// The windows that `cell` is in.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> &[Digit] {
        &self.digits[self.first_digits[cell] as usize..self.first_digits[cell + 1] as usize]
    }

    /// The cells of a table's window.
    #[inline(always)]
    pub fn cells(&self, table: &Table) -> &[u16] {
        &self.cells[table.first_cell as usize..][..table.cells as usize]
    }

    /// Sets `rows` to each window's row, for a board that has these cells and states and is
    /// otherwise empty.
    #[inline(always)]
    pub fn encode(&self, states: impl Iterator<Item = (usize, u8)>, rows: &mut Vec<u32>) {
        rows.clear();
        rows.extend(self.tables.iter().map(|table| table.first_row));
        for (cell, state) in states.filter(|&(_, state)| state != 0) {
            for digit in self.digits(cell) {
                rows[usize::from(digit.window)] += u32::from(state) * digit.weight;
            }
        }
    }
}
