//! The part of a board that no move changes.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{Cell, Colour, Picture};

/// A position on a board, in cells to the right and down. Unless it is moved, the cell
/// `(2, 1)` has its centre at `(2.0, 1.0)`.
pub type Spot = (f32, f32);

/// No position or size is larger.
const FARTHEST: f32 = 4096.0;
/// Places that agree to this part of a cell are on one spot.
const FINEST: f32 = 0.05;

/// Where a cell lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Its centre.
    pub centre: Spot,
    /// Its width and height, in cells.
    pub size: (f32, f32),
}

/// Which cells are places, where they lie, and the lines, regions and labels printed around them.
/// [`Picture::plan`] has an example.
///
/// What makes no sense, such as a position that is NaN, is left out, and [`Picture::flaw`] names it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The cells along each line, in order. Two that follow each other are neighbours.
    pub lines: Vec<Vec<Cell>>,
    /// The colour and the cells of each region.
    pub regions: Vec<(Colour, Vec<Cell>)>,
    /// The texts on the board.
    pub labels: Vec<(Spot, String)>,
    size: (usize, usize),
    /// One for each cell, by rows.
    places: Vec<Option<Place>>,
    flaw: Option<String>,
}

impl Plan {
    /// The plain grid, in which each cell is a place.
    pub fn new(columns: usize, rows: usize) -> Self {
        let place =
            |at| Some(Place { centre: spot((at % columns, at / columns)), size: (1.0, 1.0) });
        let (lines, regions, labels, flaw) = Default::default();
        let places = (0..columns * rows).map(place).collect();
        Plan { lines, regions, labels, size: (columns, rows), places, flaw }
    }

    /// The picture's numbers of columns and of rows.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Keeps only these cells as places.
    pub fn only(mut self, is_place: impl Fn(Cell) -> bool) -> Self {
        for (at, place) in self.places.iter_mut().enumerate() {
            *place = place.filter(|_| is_place((at % self.size.0, at / self.size.0)));
        }
        self
    }

    /// Keeps only the places on the lines so far.
    pub fn only_on_lines(self) -> Self {
        let cells = self.lines.concat();
        self.only(|cell| cells.contains(&cell))
    }

    /// Puts the centre of `cell` at this position.
    pub fn place(self, cell: Cell, centre: Spot) -> Self {
        self.change(cell, |place| Place { centre, ..place })
    }

    /// Puts the centre of each place where `centre` says.
    pub fn places(self, centre: impl Fn(Cell) -> Spot) -> Self {
        let cells = Vec::from_iter(self.iter().map(|(cell, _)| cell));
        cells.into_iter().fold(self, |plan, cell| plan.place(cell, centre(cell)))
    }

    /// Gives `cell` this width and height, around the same centre.
    pub fn resize(self, cell: Cell, size: (f32, f32)) -> Self {
        self.change(cell, |place| Place { size, ..place })
    }

    /// Stretches `cell` over the rectangle from it to `corner`, whose other cells are then no places.
    pub fn span(self, cell: Cell, corner: Cell) -> Self {
        let (Some(Place { centre: a, .. }), Some(Place { centre: b, .. })) =
            (self.get(cell), self.get(corner))
        else {
            return self.flawed(format!("the span from {cell:?} to {corner:?} ends on no place"));
        };
        let is_between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
        let is_under = |(x, y)| is_between(x, cell.0, corner.0) && is_between(y, cell.1, corner.1);
        self.only(|other| other == cell || !is_under(other))
            .place(cell, (a.0.midpoint(b.0), a.1.midpoint(b.1)))
            .resize(cell, ((a.0 - b.0).abs() + 1.0, (a.1 - b.1).abs() + 1.0))
    }

    /// Draws a line through these cells, which makes each the neighbour of the next.
    pub fn line(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.lines.push(cells.into_iter().collect());
        self
    }

    /// Draws several such lines.
    pub fn lines(self, lines: impl IntoIterator<Item: IntoIterator<Item = Cell>>) -> Self {
        lines.into_iter().fold(self, Plan::line)
    }

    /// Gives these cells another colour.
    pub fn region(mut self, colour: Colour, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.regions.push((colour, cells.into_iter().collect()));
        self
    }

    /// Prints a short text at this position: beside the places, or on one, where a token hides it.
    pub fn label(mut self, at: Spot, text: impl ToString) -> Self {
        let text = text.to_string().replace(char::is_control, " ");
        if !is_near(at) {
            return self.flawed(format!("the label '{text}' is at {at:?}, {}", limits()));
        }
        self.labels.push((at, text));
        self
    }

    /// Where `cell` lies, if it is a place.
    pub fn get(&self, cell: Cell) -> Option<Place> {
        self.places[self.index(cell)?]
    }

    /// The places, by rows.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Place)> {
        let cell = |at| (at % self.size.0, at / self.size.0);
        self.places.iter().enumerate().filter_map(move |(at, place)| Some((cell(at), (*place)?)))
    }

    /// The pairs of places that a line joins.
    pub fn links(&self) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.lines.iter().flat_map(|line| line.array_windows().copied());
        pairs.filter(|pair: &[Cell; 2]| pair.iter().all(|&cell| self.get(cell).is_some()))
    }

    /// The colour of the last region that has `cell`.
    pub fn colour_at(&self, cell: Cell) -> Option<Colour> {
        self.regions.iter().rfind(|(_, cells)| cells.contains(&cell)).map(|region| region.0)
    }

    /// The label on the place `cell`.
    pub fn label_at(&self, cell: Cell) -> Option<&str> {
        let centre = self.get(cell)?.centre;
        self.labels.iter().find(|(at, _)| *at == centre).map(|(_, text)| &text[..])
    }

    /// How far to the right the label of `column` belongs, if that has any place.
    pub fn column_position(&self, column: usize) -> Option<f32> {
        let places = (0..self.size.1).filter_map(|row| self.get((column, row)));
        smallest(places.map(|place| (place.size.0, place.centre.0)))
    }

    /// How far down the label of `row` belongs, if that has any place.
    pub fn row_position(&self, row: usize) -> Option<f32> {
        let places = (0..self.size.0).filter_map(|column| self.get((column, row)));
        smallest(places.map(|place| (place.size.1, place.centre.1)))
    }

    fn index(&self, (column, row): Cell) -> Option<usize> {
        (column < self.size.0 && row < self.size.1).then(|| row * self.size.0 + column)
    }

    fn change(mut self, cell: Cell, change: impl FnOnce(Place) -> Place) -> Self {
        let Some((index, place)) = self.index(cell).zip(self.get(cell).map(change)) else {
            return self.flawed(format!("{cell:?} is given a position or size, but is no place"));
        };
        let Place { centre, size } = place;
        if !is_near(centre) {
            return self.flawed(format!("the place {cell:?} is at {centre:?}, {}", limits()));
        } else if !is_near(size) || size.0.min(size.1) < FINEST {
            return self.flawed(format!(
                "the place {cell:?} has the size {size:?}, which is not from {FINEST} to {FARTHEST}"
            ));
        }
        self.places[index] = Some(place);
        self
    }

    fn flawed(self, flaw: String) -> Self {
        Plan { flaw: self.flaw.or(Some(flaw)), ..self }
    }

    fn turned_round(mut self) -> Self {
        let (last_column, last_row) = (self.size.0.wrapping_sub(1), self.size.1.wrapping_sub(1));
        let regions = self.regions.iter_mut().map(|region| &mut region.1);
        for (column, row) in self.lines.iter_mut().chain(regions).flatten() {
            (*column, *row) = (last_column.wrapping_sub(*column), last_row.wrapping_sub(*row));
        }
        self.places.reverse();
        let centres = self.places.iter_mut().flatten().map(|place| &mut place.centre);
        for (x, y) in centres.chain(self.labels.iter_mut().map(|label| &mut label.0)) {
            (*x, *y) = (self.size.0 as f32 - 1.0 - *x, self.size.1 as f32 - 1.0 - *y);
        }
        self
    }

    fn first_flaw(&self) -> Option<String> {
        let stray = |cells: &Vec<Cell>| cells.iter().copied().find(|&it| self.get(it).is_none());
        let mut spots = HashMap::new();
        let twin = |(cell, Place { centre, .. })| {
            let spot = [centre.0, centre.1].map(|at| (at / FINEST).round() as i32);
            let other = spots.insert(spot, cell)?;
            Some(format!("the places {other:?} and {cell:?} are both at {centre:?}"))
        };
        if self.flaw.is_some() {
            self.flaw.clone()
        } else if let Some(cell) = self.lines.iter().find_map(stray) {
            Some(format!("a line goes to {cell:?}, which is no place"))
        } else if let Some([cell, _]) = self.links().find(|[from, to]| from == to) {
            Some(format!("a line joins {cell:?} to itself"))
        } else if let Some(cell) = self.regions.iter().find_map(|region| stray(&region.1)) {
            Some(format!("a region has {cell:?}, which is no place"))
        } else {
            self.iter().find_map(twin)
        }
    }
}

fn spot((column, row): Cell) -> Spot {
    (column as f32, row as f32)
}

/// False for NaN.
fn is_near((x, y): Spot) -> bool {
    x.abs() <= FARTHEST && y.abs() <= FARTHEST
}

fn limits() -> String {
    format!("which is not from -{FARTHEST} to {FARTHEST}")
}

/// The position of the first of the smallest places, since a larger one spans several rows or columns.
fn smallest(sizes_and_positions: impl Iterator<Item = (f32, f32)>) -> Option<f32> {
    sizes_and_positions.min_by(|a, b| a.0.total_cmp(&b.0)).map(|place| place.1)
}

/// How a picture comes by its plan. Learning draws millions of pictures and never asks.
#[derive(Clone, Debug, Default)]
pub(crate) enum PlanSource {
    #[default]
    Grid,
    Lazy(fn(Plan) -> Plan, (usize, usize)),
    Shared(Arc<Plan>),
}

impl PlanSource {
    fn make(&self) -> Option<Plan> {
        match *self {
            PlanSource::Grid => None,
            PlanSource::Lazy(describe, (columns, rows)) => Some(describe(Plan::new(columns, rows))),
            PlanSource::Shared(ref plan) => Some(Plan::clone(plan)),
        }
    }
}

impl PartialEq for PlanSource {
    fn eq(&self, other: &Self) -> bool {
        let is_same_source = match (self, other) {
            (&PlanSource::Lazy(a, size), &PlanSource::Lazy(b, other_size)) => {
                std::ptr::fn_addr_eq(a, b) && size == other_size
            }
            (PlanSource::Shared(a), PlanSource::Shared(b)) => Arc::ptr_eq(a, b),
            _ => false,
        };
        is_same_source || self.make() == other.make()
    }
}

impl Eq for PlanSource {}

impl Picture {
    /// Says how the board differs from a plain grid. `describe` is given that grid, and is called
    /// only when the board is shown, so a plan adds nothing to the cost of a picture.
    ///
    /// ```
    /// use anyply_game_core::Picture;
    ///
    /// let triangle = Picture::new(3, 2, |_| None)
    ///     .plan(|grid| grid.line([(0, 1), (1, 0), (2, 1), (0, 1)]).only_on_lines());
    /// assert_eq!(triangle.to_string(), "     .\n   /   \\\n . ----- .\n");
    /// ```
    #[inline]
    pub fn plan(self, describe: fn(Plan) -> Plan) -> Self {
        Picture { plan: PlanSource::Lazy(describe, self.size()), ..self }
    }

    /// As [`plan`](Picture::plan), for one that depends on more than the size of the grid. Make it
    /// once, and keep it in the game.
    #[inline]
    pub fn shared_plan(self, plan: Arc<Plan>) -> Self {
        Picture { plan: PlanSource::Shared(plan), ..self }
    }

    /// Whether it was given a plan.
    pub fn has_plan(&self) -> bool {
        !matches!(self.plan, PlanSource::Grid)
    }

    /// Works out its plan, which is the plain grid if it was given none.
    pub fn to_plan(&self) -> Plan {
        let size @ (columns, rows) = self.size();
        let plan = self.plan.make().unwrap_or_else(|| Plan::new(columns, rows));
        if plan.size != size {
            let flaw = format!("the plan has the size {:?}, but the picture {size:?}", plan.size);
            return Plan::new(columns, rows).flawed(flaw);
        }
        if self.is_flipped { plan.turned_round() } else { plan }
    }

    /// What is wrong with the description, if anything, such as a line to a cell that is no place.
    /// Cells are written as `(column, row)`.
    pub fn flaw(&self) -> Option<String> {
        let plan = self.has_plan().then(|| self.to_plan())?;
        let cells = (0..plan.size.1).flat_map(|row| (0..plan.size.0).map(move |at| (at, row)));
        let tokens = cells.filter(|&cell| self.token(cell).is_some()).map(|cell| ("token", cell));
        let mut shown = tokens.chain(self.markers.iter().map(|&cell| ("marker", cell)));
        plan.first_flaw().or_else(|| {
            let (what, cell) = shown.find(|&(_, cell)| plan.get(cell).is_none())?;
            Some(format!("there is a {what} on {cell:?}, which is no place"))
        })
    }
}
