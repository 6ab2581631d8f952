//! Boards with walls between their squares.

use compact_str::CompactString;

use super::token::{numeral, short};
use crate::{Cell, Owner, Picture, Surface, Token};

impl Picture {
    /// So many squares, with a groove for walls on every side of each. The grooves and their
    /// crossings are cells too, so a square's own cell is [`Picture::square`].
    ///
    /// ```
    /// use anyply_game_core::{Picture, Side, Token};
    ///
    /// let pawn = |square| (square == (0, 0)).then(|| Token::pawn(Side::First, 'x'));
    /// let board = Picture::grooved(2, 2, pawn).wall(None, (1, 2), (3, 2));
    /// assert_eq!(board.to_string(), "    x     .\n   ---------\n    .     .\n");
    /// ```
    #[inline]
    pub fn grooved(columns: usize, rows: usize, token: impl Fn(Cell) -> Option<Token>) -> Self {
        let token = |(x, y): Cell| if x % 2 + y % 2 == 2 { token((x / 2, y / 2)) } else { None };
        Picture::new(2 * columns + 1, 2 * rows + 1, token).surface(Surface::Grooves)
    }

    /// The cell of a square of a [`grooved`](Picture::grooved) board. The four cells beside it are
    /// its grooves.
    #[inline]
    pub const fn square((column, row): Cell) -> Cell {
        (2 * column + 1, 2 * row + 1)
    }

    /// Puts a wall into a groove, from one cell to another in its row or its column, or in just one.
    #[inline]
    pub fn wall(mut self, owner: impl Into<Owner>, from: Cell, to: Cell) -> Self {
        let is_level = from.1 == to.1 && from.1.is_multiple_of(2);
        let wall = Token::new(owner, if is_level { '-' } else { '|' }).name("wall");
        let (columns, rows) = self.size();
        let between =
            |a: usize, b: usize, end: usize| a.min(b)..a.max(b).saturating_add(1).min(end);
        for row in between(from.1, to.1, rows) {
            for column in between(from.0, to.0, columns) {
                self.rows[row][column] = Some(wall.clone());
            }
        }
        self
    }

    pub(crate) fn with_lettered_squares(self) -> Self {
        let (columns, rows) = self.size();
        let labels = |cells: usize, name: &dyn Fn(usize) -> CompactString| {
            (0..cells).map(|at| if at % 2 == 1 { name(at / 2) } else { "".into() }).collect()
        };
        Picture {
            column_labels: labels(columns.min(2 * 26 + 1), &|at| {
                short(char::from(b'a' + at as u8))
            }),
            row_labels: labels(rows, &|at| numeral(rows / 2 - at)),
            ..self
        }
    }
}
