//! Where the cells lie, in the drawing's own units, from the top left corner of the board.

use anyply_game_core::{Cell, Picture, Plan, Surface};

use crate::CELL;

pub type Point = (f32, f32);

/// From one row of hexagons to the next: the height of an equilateral triangle.
const HEXAGON_ROW: f32 = 86.6;
const HEXAGON_RADIUS: f32 = HEXAGON_ROW * 2.0 / 3.0;
/// How far the borders reach past the centres of the outer hexagons, in cells.
pub const BORDER: f32 = 0.92;
/// The width of the cells that hold dots, and the lines between them.
pub const LANE: f32 = 44.0;
/// A square between grooves is drawn this wide. That is more than its cell, so that a groove is
/// easier to pick than it looks.
pub const SQUARE: f32 = 120.0;
/// The margin around the places of a plan.
const PLAN_EDGE: f32 = 10.0;
/// The width and height that a plan's label takes.
pub const LABEL_ROOM: Point = (90.0, 30.0);
/// The width of a card table's cells.
const CARD_CELL: f32 = 74.0;
/// The cloth around them.
const TABLE_EDGE: f32 = 6.0;

pub struct Layout {
    pub surface: Surface,
    pub columns: usize,
    pub rows: usize,
    pub plan: Plan,
    /// Where the board's corner would be in the plain grid.
    corner: Point,
    /// The width and height of the board.
    pub size: Point,
}

impl Layout {
    pub fn of(picture: &Picture) -> Self {
        let ((columns, rows), plan) = (picture.size(), picture.to_plan());
        let (corner, size) = Default::default();
        let mut layout = Layout { surface: picture.surface, columns, rows, plan, corner, size };
        // A grid has as much room after its cells as before them.
        let first = layout.point(0.0, 0.0);
        let last = layout.point(columns as f32 - 1.0, rows as f32 - 1.0);
        layout.size = ((first.0 + last.0).max(0.0), (first.1 + last.1).max(0.0));
        if picture.has_plan() {
            layout.fit(picture.borders.is_some());
        }
        layout
    }

    /// Makes the board just large enough for its places and labels, and the grid's borders.
    fn fit(&mut self, has_borders: bool) {
        let labels = self.plan.labels.iter().map(|&((x, y), _)| {
            let ((x, y), (width, height)) = (self.point(x, y), LABEL_ROOM);
            [x - width / 2.0, y - height / 2.0, width, height]
        });
        let grid = has_borders.then_some([0.0, 0.0, self.size.0, self.size.1]);
        let areas = self.cells().map(|cell| self.area(cell)).chain(labels).chain(grid);
        let corners =
            areas.map(|[left, top, width, height]| [left, top, left + width, top + height]);
        let both = |a: [f32; 4], b: [f32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let [left, top, right, bottom] = corners.reduce(both).unwrap_or_default();
        let edge = if has_borders || self.surface == Surface::Grooves { 0.0 } else { PLAN_EDGE };
        self.corner = ((left - edge).round(), (top - edge).round());
        self.size = ((right - left + 2.0 * edge).round(), (bottom - top + 2.0 * edge).round());
    }

    /// Whether it is a board of points with lines of its own.
    pub fn is_graph(&self) -> bool {
        self.surface == Surface::Points && !self.plan.lines.is_empty()
    }

    /// Tokens on a graph are smaller, to leave its lines in sight.
    pub fn token_scale(&self) -> f32 {
        if self.is_graph() { 0.8 } else { 1.0 }
    }

    /// The cells that are places.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.plan.iter().map(|(cell, _)| cell)
    }

    /// The centre of a cell that may lie between two, or off the board.
    pub fn point(&self, column: f32, row: f32) -> Point {
        let (x, y) = match self.surface {
            Surface::Hexagons => {
                let (across, down) = (column + BORDER, row + BORDER);
                ((across + down / 2.0) * CELL, down * HEXAGON_ROW)
            }
            Surface::Dots | Surface::Grooves => {
                [column, row].map(|at| LANE + at * (LANE + CELL) / 2.0).into()
            }
            Surface::Cards => {
                (TABLE_EDGE + (column + 0.5) * CARD_CELL, TABLE_EDGE + (row + 0.5) * CELL)
            }
            _ => ((column + 0.5) * CELL, (row + 0.5) * CELL),
        };
        (x.round() - self.corner.0, y.round() - self.corner.1)
    }

    /// A cell that is no place is at the board's corner.
    pub fn centre(&self, cell: Cell) -> Point {
        self.plan.get(cell).map_or((0.0, 0.0), |place| self.point(place.centre.0, place.centre.1))
    }

    /// The left, top, width and height of the rectangle around a cell. It is empty if that is no place.
    pub fn area(&self, cell @ (column, row): Cell) -> [f32; 4] {
        let [width, height] = match self.surface {
            Surface::Hexagons => [CELL, (2.0 * HEXAGON_RADIUS).round()],
            Surface::Dots | Surface::Grooves => [column, row].map(|at| [LANE, CELL][at % 2]),
            Surface::Cards => [CARD_CELL, CELL],
            _ => [CELL, CELL],
        };
        let (wide, high) = self.plan.get(cell).map_or((0.0, 0.0), |place| place.size);
        let ((x, y), width, height) =
            (self.centre(cell), (width * wide).round(), (height * high).round());
        [x - width / 2.0, y - height / 2.0, width, height]
    }

    /// The path around a cell.
    pub fn outline(&self, cell: Cell) -> String {
        let [left, top, width, height] = self.area(cell);
        if self.surface == Surface::Grooves && cell.0 % 2 + cell.1 % 2 == 2 {
            let more = SQUARE - CELL;
            let (left, top) = (left - more / 2.0, top - more / 2.0);
            return format!("M{left} {top}h{0}v{1}h-{0}z", width + more, height + more);
        }
        if self.is_graph() {
            let (x, y) = (width / 2.0, height / 2.0);
            return format!("M{left} {}a{x} {y} 0 0 1 {width} 0a{x} {y} 0 0 1-{width} 0z", top + y);
        }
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
