use crate::{Cell, mix};

/// The reflections and rotations of a board, which give a [`symmetric_key`](crate::Game::symmetric_key).
///
/// ```
/// use anyply_game_core::Symmetries;
///
/// let board = Symmetries::of_grid(3, 2);
/// assert_eq!(board.key([((0, 0), 1)]), board.key([((2, 1), 1)]));
/// assert_ne!(board.key([((0, 0), 1)]), board.key([((1, 0), 1)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries {
    columns: usize,
    rows: usize,
    /// A bit for each that applies. In a symmetry's number, 1 reverses the columns, 2 reverses the
    /// rows, and 4 then exchanges the two.
    set: u8,
}

impl Symmetries {
    /// All those of a rectangle: four, or eight if it is a square.
    pub fn of_grid(columns: usize, rows: usize) -> Self {
        Symmetries { columns, rows, set: if columns == rows { 0xff } else { 0x0f } }
    }

    /// Only the half turn, as in Hex.
    pub fn of_half_turn(columns: usize, rows: usize) -> Self {
        Symmetries { columns, rows, set: 1 | 1 << 3 }
    }

    /// The number of each symmetry, the identity first.
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |number| self.set >> number & 1 != 0)
    }

    /// Where the symmetry with this `number` takes a cell.
    #[inline(always)]
    pub fn image(self, number: usize, (column, row): Cell) -> Cell {
        let column = if number & 1 == 0 { column } else { self.columns - 1 - column };
        let row = if number & 2 == 0 { row } else { self.rows - 1 - row };
        if number & 4 == 0 { (column, row) } else { (row, column) }
    }

    /// A hash of what stands in some cells, which is the same for all their images.
    #[inline]
    pub fn key(self, contents: impl IntoIterator<Item = (Cell, u8)>) -> u64 {
        let mut keys = [0; 8];
        for (cell, content) in contents {
            for number in self.numbers() {
                let (column, row) = self.image(number, cell);
                keys[number] ^=
                    mix((column as u64) << 36 | (row as u64) << 9 | 256 | u64::from(content));
            }
        }
        self.numbers().map(|number| keys[number]).fold(u64::MAX, u64::min)
    }
}
