//! Where the cells lie, in the drawing's own units, from the top left corner of the board.

use anyply_game_core::{Cell, Picture, Surface};

use crate::CELL;

pub type Point = (f32, f32);

/// From one row of hexagons to the next: the height of an equilateral triangle.
const HEXAGON_ROW: f32 = 86.6;
const HEXAGON_RADIUS: f32 = HEXAGON_ROW * 2.0 / 3.0;
/// How far the borders reach past the centres of the outer hexagons, in cells.
pub const BORDER: f32 = 0.92;
/// The width of the cells that hold dots, and the lines between them.
pub const LANE: f32 = 44.0;
/// The width of a card table's cells.
const CARD_CELL: f32 = 74.0;
/// The cloth around them.
const TABLE_EDGE: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub surface: Surface,
    pub columns: usize,
    pub rows: usize,
}

impl Layout {
    pub fn of(picture: &Picture) -> Self {
        let (columns, rows) = picture.size();
        Layout { surface: picture.surface, columns, rows }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }

    /// The centre of a cell that may lie between two, or off the board.
    pub fn point(self, column: f32, row: f32) -> Point {
        match self.surface {
            Surface::Hexagons => {
                let (across, down) = (column + BORDER, row + BORDER);
                (((across + down / 2.0) * CELL).round(), (down * HEXAGON_ROW).round())
            }
            Surface::Dots => [column, row].map(|at| LANE + at * (LANE + CELL) / 2.0).into(),
            Surface::Cards => {
                (TABLE_EDGE + (column + 0.5) * CARD_CELL, TABLE_EDGE + (row + 0.5) * CELL)
            }
            _ => ((column + 0.5) * CELL, (row + 0.5) * CELL),
        }
    }

    pub fn centre(self, (column, row): Cell) -> Point {
        self.point(column as f32, row as f32)
    }

    /// The width and height of the board, which has as much room after its cells as before them.
    pub fn size(self) -> Point {
        let first = self.point(0.0, 0.0);
        let last = self.point(self.columns as f32 - 1.0, self.rows as f32 - 1.0);
        ((first.0 + last.0).max(0.0), (first.1 + last.1).max(0.0))
    }

    /// The left, top, width and height of the rectangle around a cell.
    pub fn area(self, cell @ (column, row): Cell) -> [f32; 4] {
        let [width, height] = match self.surface {
            Surface::Hexagons => [CELL, (2.0 * HEXAGON_RADIUS).round()],
            Surface::Dots => [column, row].map(|at| [LANE, CELL][at % 2]),
            Surface::Cards => [CARD_CELL, CELL],
            _ => [CELL, CELL],
        };
        let (x, y) = self.centre(cell);
        [x - width / 2.0, y - height / 2.0, width, height]
    }

    /// The path around a cell.
    pub fn outline(self, cell: Cell) -> String {
        let [left, top, width, height] = self.area(cell);
        if self.surface != Surface::Hexagons {
            return format!("M{left} {top}h{width}v{height}h-{width}z");
        }
        let (half, slope, side) = (width / 2.0, height / 4.0, height / 2.0);
        format!(
            "M{left} {}l{half}-{slope} {half} {slope}v{side}l-{half} {slope}-{half}-{slope}z",
            top + slope
        )
    }
}
