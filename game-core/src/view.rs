use std::borrow::Cow;

use compact_str::CompactString;

use crate::{Card, Game, MAX_SEATS, Rows, Seat, Side};

/// A place in a [`Picture`]: its column from the left and its row from the top, both from 0.
pub type Cell = (usize, usize);

const WOOD: Colour = 0xc49a6c;
const IVORY: Colour = 0xfbf8f1;
const EBONY: Colour = 0x2b2a2e;
/// For the seats from the third on: blue, red, cyan, violet, orange and lime.
const LATER_COLOURS: [Colour; MAX_SEATS - 2] =
    [0x3b82f6, 0xe5484d, 0x22c3d6, 0x9d6bff, 0xf2802e, 0x9bd13a];

/// How a game looks. It is described once, and each interface draws it in its own way.
///
/// [`Game`] has an example.
pub trait View: Game {
    /// The board as it stands.
    fn picture(&self) -> Picture;

    /// In a finished game, the cells that show why it was won, such as four in a row.
    fn winning_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Other [`cells`](View::cells) that a player may pick to make a legal move, such as the king
    /// and its rook to castle. No other move may have them.
    fn other_cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// The cells that a legal move is about, from where it starts to where it ends.
    fn cells(&self, _mv: Self::Move) -> Vec<Cell> {
        Vec::new()
    }

    /// What a legal move does, in words and as steps to show.
    fn effect(&self, _mv: Self::Move) -> crate::Effect {
        crate::Effect::new()
    }

    /// The score or the captures of `side`, to show beside its name.
    fn standing(&self, _side: Side) -> Option<crate::Standing> {
        None
    }

    /// Calls `change` with each cell whose token the legal move `mv` would change, and the new
    /// token, and returns true. A learned evaluator then need not draw each position.
    ///
    /// It is needed only for speed, and only if a move's effect depends on more than its own
    /// [`cells`](View::cells), as with the flips of Othello.
    #[inline]
    fn token_changes(&self, _mv: Self::Move, _change: impl FnMut(Cell, Option<&Token>)) -> bool {
        false
    }
}

/// A colour, as `0xRRGGBB`.
pub type Colour = u32;

/// Whom a token or a counter belongs to. A [`Side`], a [`Seat`] or `None` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    side: Option<Side>,
    later_seat: LaterSeat,
}

/// The number of a seat from the third on. The first two are sides, and have 0 here, as nobody does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct LaterSeat(u8);

impl LaterSeat {
    #[inline]
    fn or(self, side: Option<Side>) -> Option<Seat> {
        side.map(Seat::from).or((self.0 != 0).then_some(Seat(self.0.into())))
    }
}

impl From<Option<Side>> for Owner {
    #[inline(always)]
    fn from(side: Option<Side>) -> Self {
        Owner { side, later_seat: LaterSeat(0) }
    }
}

impl From<Side> for Owner {
    #[inline(always)]
    fn from(side: Side) -> Self {
        Some(side).into()
    }
}

/// A seat that no game can have is nobody.
impl From<Seat> for Owner {
    #[inline]
    fn from(Seat(seat): Seat) -> Self {
        let later_seat = LaterSeat(if (2..MAX_SEATS).contains(&seat) { seat as u8 } else { 0 });
        Owner { side: Side::BOTH.get(seat).copied(), later_seat }
    }
}

/// What stands in a cell. A drawing shows it as a disc with its text, unless it says more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Token {
    /// Whose it is, in a game of two sides. [`seat`](Self::seat) tells that in any game.
    pub side: Option<Side>,
    later_seat: LaterSeat,
    /// A few ASCII characters, which are all that a plain board shows.
    pub text: CompactString,
    /// A finer character, for boards in colour, such as `●`, `✕`, `○` or `♞`. `◉` is a crowned disc.
    pub symbol: Option<char>,
    /// What a screen reader calls it, after its side's name. Otherwise it reads the text.
    pub name: Option<&'static str>,
    /// How many seeds or counters it stands for, if it is a heap of them.
    pub count: Option<u32>,
}

impl Token {
    /// The symbol of a token that is drawn as a card, with its text on it.
    pub const CARD: char = '▯';
    /// The symbol of a token that is drawn as the back of a card.
    pub const CARD_BACK: char = '🂠';

    /// A token that belongs to a side, to a seat, or with `None` to nobody.
    #[inline(always)]
    pub fn new(owner: impl Into<Owner>, text: impl ToString) -> Self {
        let Owner { side, later_seat } = owner.into();
        Token { side, later_seat, text: short(text), symbol: None, name: None, count: None }
    }

    /// A pit with `count` seeds in it.
    #[inline]
    pub fn heap(owner: impl Into<Owner>, count: u32) -> Self {
        let Owner { side, later_seat } = owner.into();
        Token {
            count: Some(count),
            side,
            later_seat,
            text: numeral(count as usize),
            symbol: None,
            name: None,
        }
    }

    /// A card with this name on it. One of the standard pack, such as `QS`, shows its suit.
    pub fn card(name: impl ToString) -> Self {
        Token::new(None, name).symbol(Token::CARD)
    }

    /// A card that lies face down. It holds nothing of which card it is.
    pub fn face_down() -> Self {
        Token::new(None, "##").symbol(Token::CARD_BACK).name("face-down card")
    }

    /// Whose it is, if anyone's.
    #[inline]
    pub fn seat(&self) -> Option<Seat> {
        self.later_seat.or(self.side)
    }

    /// The card of the standard pack that it shows, if any.
    pub fn standard_card(&self) -> Option<Card> {
        let card = self.text.parse::<Card>().ok().filter(|_| self.symbol == Some(Token::CARD));
        card.filter(|card| self.text.chars().eq(card.letters()))
    }

    /// The same token with another owner.
    #[inline]
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        let Owner { side, later_seat } = owner.into();
        Token { side, later_seat, ..self }
    }

    /// The same token with a finer character.
    #[inline]
    pub fn symbol(self, symbol: char) -> Self {
        Token { symbol: Some(symbol), ..self }
    }

    /// The same token with a name, such as `knight`.
    #[inline]
    pub fn name(self, name: &'static str) -> Self {
        Token { name: Some(name), ..self }
    }
}

/// Where this is inlined for a character, the compiler leaves out the `String`, and a picture is
/// drawn five times as fast.
#[inline(always)]
fn short(text: impl ToString) -> CompactString {
    CompactString::new(text.to_string())
}

#[inline]
fn numeral(number: usize) -> CompactString {
    if number < 10 { short(char::from(b'0' + number as u8)) } else { short(number) }
}

/// A number that belongs to a position but stands in no cell: walls left, points, a die.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counter {
    /// What it counts. Counters of one name are shown together.
    pub name: Cow<'static, str>,
    /// Whose it is, in a game of two sides. [`seat`](Self::seat) tells that in any game.
    pub side: Option<Side>,
    later_seat: LaterSeat,
    /// The number.
    pub value: i32,
}

impl Counter {
    /// Whose it is, if anyone's.
    #[inline]
    pub fn seat(&self) -> Option<Seat> {
        self.later_seat.or(self.side)
    }
}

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
    /// The points where lines cross, as in Go.
    Points,
    /// Hexagons in a rhombus: each row lies half a cell to the right of the one above. So a cell
    /// touches those beside, above and below it, and those to its upper right and lower left.
    Hexagons,
    /// Dots, the lines that join them, and the boxes in between. A cell whose column and row are
    /// both even is a dot, one where both are odd is a box, and any other is a line. A token draws
    /// its line or fills its box.
    Dots,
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
    later_colours: [Colour; MAX_SEATS - 2],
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

    /// Letters the columns and numbers the rows, so that `a1` is at the bottom left.
    #[inline]
    pub fn lettered(self) -> Self {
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

    /// Adds a number that belongs to a side, a seat or nobody, as in `.counter("Walls", side, 7)`. It is
    /// drawn beside the board, and learned from. A value that does not fit an `i32` is shown as
    /// the largest.
    pub fn counter(
        mut self,
        name: impl Into<Cow<'static, str>>,
        owner: impl Into<Owner>,
        value: impl TryInto<i32>,
    ) -> Self {
        let value = value.try_into().unwrap_or(i32::MAX);
        let Owner { side, later_seat } = owner.into();
        self.counters.push(Counter { name: name.into(), side, later_seat, value });
        self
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
        let (columns, rows) = self.size();
        (columns.wrapping_sub(column).wrapping_sub(1), rows.wrapping_sub(row).wrapping_sub(1))
    }

    /// The picture as it looks from the other side of the board.
    pub fn flipped(mut self) -> Self {
        self.alerts = self.alerts.iter().map(|&cell| self.opposite(cell)).collect();
        self.markers = self.markers.iter().map(|&cell| self.opposite(cell)).collect();
        self.rows.turn_round();
        self.cell_names.reverse();
        self.cell_names.iter_mut().for_each(|row| row.reverse());
        self.column_labels.reverse();
        self.row_labels.reverse();
        self
    }
}
