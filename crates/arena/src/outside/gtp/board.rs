//! How a game's board, sides and moves are written in GTP.

use anyply_game_core::{Notation, Picture, Side, Surface, View};

use super::stones::{Stones, tokens};

const SWAP_PIECES: &str = "swap-pieces";
/// A to Z, without I.
const MAX_COLUMNS: usize = 25;

/// The part of GTP that depends on the game.
#[derive(Clone, Debug)]
pub struct GtpBoard {
    /// Columns and rows.
    pub size: (usize, usize),
    /// The side that GTP calls black.
    pub black: Side,
    /// Whether the game's column I is called J, and so on.
    pub skips_i: bool,
    /// `None` unless every cell is a vertex that takes a stone.
    pub stones: Option<Stones>,
}

impl GtpBoard {
    /// GTP's word for sitting out a turn.
    pub const PASS: &str = "pass";

    /// Black is the first side, unless the game calls that one White. GTP has no column I, but the
    /// programs for boards of hexagons keep it.
    pub fn new<G: Notation + View>(start: &G, first_side: &str) -> Self {
        let black =
            if first_side.eq_ignore_ascii_case("white") { Side::Second } else { Side::First };
        let (picture, moves) = (start.picture(), start.legal_moves());
        let columns: Vec<_> = moves.iter().map(|&mv| column(&start.write_move(mv))).collect();
        let has_i = columns.contains(&Some(b'i'))
            || picture.column_labels.iter().any(|label| label.eq_ignore_ascii_case("i"));
        let size = picture.size();
        let skips_i = has_i && picture.surface != Surface::Hexagons && size.0 <= MAX_COLUMNS;
        let has_vertices = columns.iter().any(Option::is_some);
        GtpBoard { size, black, skips_i, stones: has_vertices.then(|| Stones::of(start)).flatten() }
    }

    /// `black` or `white`.
    pub fn colour(&self, side: Side) -> &'static str {
        if side == self.black { "black" } else { "white" }
    }

    /// The side that a colour or its first letter stands for.
    pub fn side(&self, colour: &str) -> Option<Side> {
        match &colour.to_ascii_lowercase()[..] {
            "b" | "black" => Some(self.black),
            "w" | "white" => Some(!self.black),
            _ => None,
        }
    }

    /// The arguments of `boardsize`.
    pub(super) fn write_size(&self) -> String {
        match self.size {
            (columns, rows) if columns == rows => columns.to_string(),
            (columns, rows) => format!("{columns} {rows}"),
        }
    }

    /// A legal move, as GTP names it.
    pub fn write_move<G: Notation + View>(&self, game: &G, mv: G::Move) -> String {
        if Self::forced_pass(game) == Some(mv) {
            Self::PASS.to_owned()
        } else if self.is_swap(game, mv) {
            SWAP_PIECES.to_owned()
        } else {
            self.write_vertex(&game.write_move(mv))
        }
    }

    /// The game's own name for a move that GTP names. `None` for the column that GTP lacks.
    pub fn read_move<G: Notation + View>(&self, game: &G, name: &str) -> Option<String> {
        let own = match column(name) {
            Some(b'i') if self.skips_i => return None,
            Some(column @ b'j'..) if self.skips_i => return Some(in_column(column - 1, name)),
            _ if name.eq_ignore_ascii_case(Self::PASS) => Self::forced_pass(game),
            _ if name.eq_ignore_ascii_case(SWAP_PIECES) => {
                game.legal_moves().into_iter().find(|&mv| self.is_swap(game, mv))
            }
            _ => None,
        };
        Some(own.map_or_else(|| name.to_owned(), |mv| game.write_move(mv)))
    }

    /// `picture` with GTP's letters under its columns.
    pub fn relabel(&self, mut picture: Picture) -> Picture {
        for label in picture.column_labels.iter_mut().filter(|label| label.len() == 1) {
            *label = (self.write_vertex(&format!("{label}1"))[..1].to_owned()).into();
        }
        picture
    }

    /// The only legal move, if it leaves the board as it is.
    pub fn forced_pass<G: View>(game: &G) -> Option<G::Move> {
        let [only] = game.legal_moves()[..] else { return None };
        let shows_moves = tokens(&game.picture()).next().is_some();
        (shows_moves && game.cells(only).is_empty() && !changes_board(game, only)).then_some(only)
    }

    /// Whether `mv` changes the stones without placing one.
    pub(super) fn is_swap<G: View>(&self, game: &G, mv: G::Move) -> bool {
        self.stones.is_some() && game.cells(mv).is_empty() && changes_board(game, mv)
    }

    pub(super) fn write_vertex(&self, name: &str) -> String {
        match column(name) {
            Some(column @ b'i'..b'z') if self.skips_i => in_column(column + 1, name),
            _ => name.to_owned(),
        }
    }
}

fn changes_board<G: View>(game: &G, mv: G::Move) -> bool {
    let mut after = game.clone();
    after.apply(mv);
    after.picture().rows != game.picture().rows
}

/// The lower-case column of a vertex such as `K10`.
fn column(name: &str) -> Option<u8> {
    let row = name.strip_prefix(|column: char| column.is_ascii_alphabetic())?;
    row.parse::<u8>().is_ok().then(|| name.as_bytes()[0].to_ascii_lowercase())
}

fn in_column(column: u8, vertex: &str) -> String {
    format!("{}{}", char::from(column), &vertex[1..])
}
