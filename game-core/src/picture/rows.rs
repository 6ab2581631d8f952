use std::ops::{Index, IndexMut};

use crate::{Cell, Token};

/// The cells of a [`Picture`](crate::Picture), as `rows[row][column]`. They lie in one block of
/// memory, since a learned evaluator may draw a million pictures a second.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rows {
    cells: Vec<Option<Token>>,
    size: (usize, usize),
}

impl Rows {
    #[inline]
    pub(crate) fn new(columns: usize, rows: usize, token: impl Fn(Cell) -> Option<Token>) -> Self {
        let mut cells = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            cells.extend((0..columns).map(|column| token((column, row))));
        }
        Rows { cells, size: (if rows == 0 { 0 } else { columns }, rows) }
    }

    /// The numbers of columns and of rows.
    #[inline]
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The rows from the top.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[Option<Token>]> {
        (0..self.size.1).map(|row| &self[row])
    }

    /// The place of `cell`, if it is in the picture.
    pub fn get_mut(&mut self, (column, row): Cell) -> Option<&mut Option<Token>> {
        (row < self.size.1).then(|| self[row].get_mut(column))?
    }

    pub(crate) fn turn_round(&mut self) {
        self.cells.reverse();
    }
}

impl Index<usize> for Rows {
    type Output = [Option<Token>];

    #[inline]
    fn index(&self, row: usize) -> &Self::Output {
        &self.cells[row * self.size.0..][..self.size.0]
    }
}

impl IndexMut<usize> for Rows {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut Self::Output {
        &mut self.cells[row * self.size.0..][..self.size.0]
    }
}
