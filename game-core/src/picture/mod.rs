//! How a position looks.

mod counter;
mod grooves;
mod owner;
mod plan;
mod rows;
mod runs;
mod sheet;
mod text;
mod token;
mod zones;

use compact_str::CompactString;

use crate::{MAX_SEATS, Seat, Side};
pub use counter::Counter;
pub use owner::Owner;
use plan::PlanSource;
pub use plan::{Place, Plan, Spot};
pub use rows::Rows;
pub use token::{Shape, Token};
use token::{numeral, short};
pub use zones::{PlacedZone, Zone, ZoneKind};

/// A place in a [`Picture`]: its column from the left and its row from the top, both from 0.
pub type Cell = (usize, usize);

/// A colour, as `0xRRGGBB`.
pub type Colour = u32;

const WOOD: Colour = 0xc49a6c;
const IVORY: Colour = 0xfbf8f1;
const EBONY: Colour = 0x2b2a2e;
/// For the seats from the third on: blue, red, cyan, violet, orange and lime.
const LATER_COLOURS: [Colour; MAX_SEATS - 2] =
    [0x3b82f6, 0xe5484d, 0x22c3d6, 0x9d6bff, 0xf2802e, 0x9bd13a];

/// What the cells of a board look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Squares with lines between them.
    #[default]
    Ruled,
    /// Light and dark squares by turns, light at the top left.
    Checkered,
    /// An upright rack of holes. Tokens are dropped in, so a click anywhere in a column counts.
    Rack,
    /// Nothing but the tokens.
    Bare,
    /// The points where lines cross, as in Go. A [`Plan`](crate::Plan) may give lines of its own.
    Points,
    /// Hexagons in a rhombus: each row lies half a cell to the right of the one above. So a cell
    /// touches those beside, above and below it, and those to its upper right and lower left.
    Hexagons,
    /// Dots, the lines that join them, and the boxes in between. A cell whose column and row are
    /// both even is a dot, one where both are odd is a box, and any other is a line. A token draws
    /// its line or fills its box.
    Dots,
    /// Squares with grooves between them, where tokens are walls. See [`Picture::grooved`].
    Grooves,
    /// A card table, whose cells have the shape of a card. An empty one shows nothing.
    Cards,
}

/// A grid of tokens with labels. `Display` draws it in plain text.
///
/// ```
/// use anyply_game_core::{Picture, Side, Token};
///
/// let picture = Picture::new(2, 1, |(column, _)| (column == 0).then(|| Token::new(Side::First, 'x')));
/// assert_eq!(picture.lettered().to_string(), "1  x  .\n   a  b\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The rows from the top, each from the left.
    pub rows: Rows,
    /// The names under the columns, if they have any.
    pub column_labels: Vec<CompactString>,
    /// The names beside the rows, from the top, if they have any.
    pub row_labels: Vec<CompactString>,
    /// What the cells look like.
    pub surface: Surface,
    /// The colour of the board.
    pub board_colour: Colour,
    /// The colours of the first side's tokens and of the second's.
    pub side_colours: [Colour; 2],
    pub(crate) later_colours: [Colour; MAX_SEATS - 2],
    /// The cells that are in danger, such as that of a king in check.
    pub alerts: Vec<Cell>,
    /// The cells that the rules single out, such as the board to play in.
    pub markers: Vec<Cell>,
    /// The numbers beside the board.
    pub counters: Vec<Counter>,
    /// A line under the board, such as the points so far.
    pub caption: Option<String>,
    /// The side that the top and bottom borders belong to, if any. The other has left and right.
    pub borders: Option<Side>,
    /// The names of the cells, laid out as `rows` is, if their labels do not name them.
    pub cell_names: Vec<Vec<Option<String>>>,
    /// What the rows of a [card table](Picture::zones) are.
    pub zones: Vec<crate::PlacedZone>,
    pub(crate) plan: PlanSource,
    /// Whether the plan is to be turned round, as the rest has been.
    pub(crate) is_flipped: bool,
}

impl Picture {
    /// A grid that holds `token(cell)` in each cell.
    #[inline]
    pub fn new(columns: usize, rows: usize, token: impl Fn(Cell) -> Option<Token>) -> Self {
        Picture {
            rows: Rows::new(columns, rows, token),
            column_labels: Vec::new(),
            row_labels: Vec::new(),
            surface: Surface::default(),
            board_colour: WOOD,
            side_colours: [IVORY, EBONY],
            later_colours: LATER_COLOURS,
            alerts: Vec::new(),
            markers: Vec::new(),
            counters: Vec::new(),
            caption: None,
            borders: None,
            cell_names: Vec::new(),
            zones: Vec::new(),
            plan: PlanSource::Grid,
            is_flipped: false,
        }
    }

    /// Names the columns, from the left.
    pub fn column_labels(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Picture { column_labels: labels.into_iter().map(short).collect(), ..self }
    }

    /// Names the rows, from the top.
    pub fn row_labels(self, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Picture { row_labels: labels.into_iter().map(short).collect(), ..self }
    }

    /// Letters the columns and numbers the rows, so that `a1` is at the bottom left. Grooves
    /// have no labels.
    #[inline]
    pub fn lettered(self) -> Self {
        if self.surface == Surface::Grooves {
            return self.with_lettered_squares();
        }
        let (columns, rows) = self.size();
        let letters = (0..columns.min(26) as u8).map(|column| char::from(b'a' + column));
        Picture { row_labels: (0..rows).map(|row| numeral(rows - row)).collect(), ..self }
            .column_labels(letters)
    }

    /// Names single cells, such as the numbered squares of checkers. Screen readers say the names,
    /// and a board with no column labels shows them.
    pub fn cell_names<N: ToString>(self, name: impl Fn(Cell) -> Option<N>) -> Self {
        let (columns, rows) = self.size();
        let row = |row| (0..columns).map(|column| Some(name((column, row))?.to_string())).collect();
        Picture { cell_names: (0..rows).map(row).collect(), ..self }
    }

    /// Gives the top and bottom borders the colour of this side, and left and right the other's.
    #[inline]
    pub fn borders(self, top_and_bottom: Side) -> Self {
        Picture { borders: Some(top_and_bottom), ..self }
    }

    /// Gives the cells this look.
    #[inline]
    pub fn surface(self, surface: Surface) -> Self {
        Picture { surface, ..self }
    }

    /// Colours the board, and the tokens of each side or seat in turn. Otherwise the board is
    /// wooden, the first side's tokens are light, the second's dark, and those of the rest bright.
    #[inline]
    pub fn colours<const SEATS: usize>(
        mut self,
        board_colour: Colour,
        seats: [Colour; SEATS],
    ) -> Self {
        let places = self.side_colours.iter_mut().chain(&mut self.later_colours);
        places.zip(seats).for_each(|(place, colour)| *place = colour);
        Picture { board_colour, ..self }
    }

    /// The colour of a seat's tokens.
    pub fn colour_of(&self, seat: impl Into<Seat>) -> Colour {
        let Seat(seat) = seat.into();
        self.side_colours.get(seat).copied().unwrap_or_else(|| self.later_colours[seat - 2])
    }

    /// Shows these cells to be in danger.
    pub fn alerts(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Picture { alerts: cells.into_iter().collect(), ..self }
    }

    /// Singles out these cells, such as those of the board to play in. They are drawn tinted, and
    /// learned from.
    pub fn markers(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Picture { markers: cells.into_iter().collect(), ..self }
    }

    /// Puts a line under the board. The numbers in it are learned from, but not its words.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Picture { caption: Some(caption.into()), ..self }
    }

    /// The numbers of columns and of rows.
    pub fn size(&self) -> (usize, usize) {
        self.rows.size()
    }

    /// What stands in `cell`.
    pub fn token(&self, (column, row): Cell) -> Option<&Token> {
        (row < self.size().1).then(|| self.rows[row].get(column)?.as_ref())?
    }

    /// The name to show for `cell`. Boards with column labels need none.
    pub fn shown_name(&self, (column, row): Cell) -> Option<&str> {
        self.cell_names.get(row).filter(|_| self.column_labels.is_empty())?.get(column)?.as_deref()
    }

    /// Where `cell` is once the picture has been [`flipped`](Picture::flipped).
    pub fn opposite(&self, (column, row): Cell) -> Cell {
        if !self.zones.is_empty() {
            return (column, row);
        }
        let (columns, rows) = self.size();
        (columns.wrapping_sub(column).wrapping_sub(1), rows.wrapping_sub(row).wrapping_sub(1))
    }

    /// The picture as it looks from the other side of the board. A card table stays as it is.
    pub fn flipped(mut self) -> Self {
        if !self.zones.is_empty() {
            return self;
        }
        self.alerts = self.alerts.iter().map(|&cell| self.opposite(cell)).collect();
        self.markers = self.markers.iter().map(|&cell| self.opposite(cell)).collect();
        self.rows.turn_round();
        self.is_flipped = self.has_plan() && !self.is_flipped;
        self.cell_names.reverse();
        self.cell_names.iter_mut().for_each(|row| row.reverse());
        self.column_labels.reverse();
        self.row_labels.reverse();
        self
    }
}
