//! Finds the winning line in games of getting several in a row.

use crate::{Cell, Picture};

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

impl Picture {
    /// The cells that lie in a straight run of at least `length` equal tokens, across, down or
    /// diagonally. It suits [`View::winning_cells`](crate::View::winning_cells).
    pub fn runs(&self, length: usize) -> Vec<Cell> {
        let (columns, rows) = self.size();
        let reach = |from: Cell, (across, down): (isize, isize)| {
            let next = |&(column, row): &Cell| {
                Some((column.checked_add_signed(across)?, row.checked_add_signed(down)?))
            };
            let is_equal = |&cell: &Cell| self.token(cell) == self.token(from);
            std::iter::successors(Some(from), next).take_while(is_equal).count()
        };
        let is_in_run = |&cell: &Cell| {
            let is_long = |(x, y)| reach(cell, (x, y)) + reach(cell, (-x, -y)) > length;
            self.token(cell).is_some() && DIRECTIONS.into_iter().any(is_long)
        };
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        cells.filter(is_in_run).collect()
    }
}
