//! One side's marks, with a number for each line of the board and a bit for each of its squares.

use crate::{MAX_SIZE, Square};

/// Where each kind of line starts, after the rows.
const COLUMNS: usize = MAX_SIZE;
const RISING_DIAGONALS: usize = 2 * MAX_SIZE;
const FALLING_DIAGONALS: usize = 4 * MAX_SIZE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([u32; 6 * MAX_SIZE]);

impl Default for Lines {
    fn default() -> Self {
        Lines([0; _])
    }
}

impl Lines {
    #[inline]
    pub fn row(&self, row: u8) -> u32 {
        self.0[usize::from(row)]
    }

    #[inline]
    pub fn line(&self, line: usize) -> u32 {
        self.0[line]
    }

    #[inline]
    pub fn toggle(&mut self, square: Square) {
        for (line, place) in through(square) {
            self.0[line] ^= 1 << place;
        }
    }

    /// The most marks in a row that a mark on `square` would be part of.
    #[inline(always)]
    pub fn longest_through(&self, square: Square) -> usize {
        let mut longest = 0;
        for (line, place) in through(square) {
            let marks = self.0[line] | 1 << place;
            let run = (marks >> place).trailing_ones() + (marks << (31 - place)).leading_ones() - 1;
            longest = longest.max(run);
        }
        longest as usize
    }
}

/// The four lines through a square, each with the square's place on it.
#[inline]
fn through((row, column): Square) -> [(usize, usize); 4] {
    let (row, column) = (usize::from(row), usize::from(column));
    [
        (row, column),
        (COLUMNS + column, row),
        (RISING_DIAGONALS + row + column, row),
        (FALLING_DIAGONALS + MAX_SIZE + row - column, row),
    ]
}

/// Every line of a board, each with a bit for each of its squares.
#[inline]
pub fn all_lines(columns: usize, rows: usize) -> impl Iterator<Item = (usize, u32)> {
    let (whole_row, whole_column) = ((1u32 << columns) - 1, (1u32 << rows) - 1);
    // Diagonal n meets the rows from n + 1 - columns to n.
    let diagonal =
        move |n: usize| (u64::from(whole_row) << (n + 1) >> columns) as u32 & whole_column;
    let diagonals = (0..rows + columns - 1).flat_map(move |n| {
        let falling = FALLING_DIAGONALS + MAX_SIZE + n + 1 - columns;
        [(RISING_DIAGONALS + n, diagonal(n)), (falling, diagonal(n))]
    });
    let across = (0..rows).map(move |row| (row, whole_row));
    across.chain((0..columns).map(move |column| (COLUMNS + column, whole_column))).chain(diagonals)
}

/// The columns whose bits are set in `row`, from the left.
#[inline]
pub fn columns(mut row: u32) -> impl Iterator<Item = u8> {
    (0..row.count_ones()).map(move |_| {
        let column = row.trailing_zeros() as u8;
        row &= row - 1;
        column
    })
}
