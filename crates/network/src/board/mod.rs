//! A game's board, as it can be worked out from [`View`](anyply_game_core::View): its cells, what
//! may stand on each, its symmetries, and what a move does to it.

mod model;
mod survey;
mod symmetry;
mod tracker;

use std::collections::HashSet;

use anyply_game_core::{Cell, Picture, Side, Token};
use serde::{Deserialize, Serialize};

pub use model::BoardModel;
pub use tracker::{Change, Footprint, Tracker};

/// A random game is cut off after this many changes of turn.
const MAX_TURNS: usize = 400;
/// Up to this many tokens are quicker to scan than to bisect.
const SHORT_ALPHABET: usize = 12;

/// What tells tokens apart. The order puts like tokens side by side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct TokenKind {
    /// The index of its side, or 2 for nobody.
    owner: u8,
    /// The size of a heap, or the number that its text shows.
    number: Option<i64>,
    text: String,
    symbol: Option<char>,
}

type TokenKey<'a> = (u8, Option<i64>, &'a str, Option<char>);

impl TokenKind {
    fn of(token: &Token) -> Self {
        let (owner, number, text, symbol) = key(token);
        TokenKind { owner, number, text: text.to_owned(), symbol }
    }

    #[inline]
    fn key(&self) -> TokenKey<'_> {
        (self.owner, self.number, &self.text, self.symbol)
    }
}

#[inline]
fn owner(token: &Token) -> u8 {
    token.side.map_or(2, Side::index) as u8
}

fn key(token: &Token) -> TokenKey<'_> {
    let number = token.count.map(i64::from).or_else(|| token.text.parse().ok());
    (owner(token), number, &token.text, token.symbol)
}

/// The description of a board. Cells are numbered row by row.
///
/// A position is read as one *state* for each cell: 0 if it is empty, and otherwise 1 plus the
/// place of its token in the cell's alphabet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    /// The width in cells.
    pub columns: usize,
    /// The height in cells.
    pub rows: usize,
    pub(crate) is_hexagonal: bool,
    /// The tokens that can stand in a cell, in order. Cells that share any token share them all.
    alphabets: Vec<Vec<TokenKind>>,
    /// For each cell, the index of its alphabet.
    classes: Vec<u16>,
    /// For each symmetry, the identity first, the image of each cell.
    pub symmetries: Vec<Vec<u16>>,
    /// Whether a move has the same cells in every position.
    has_fixed_cells: bool,
    /// Whether a move's effect depends only on the move, the mover and what stands in its cells.
    has_fixed_effects: bool,
    /// The average number of moves to choose from.
    pub width: f32,
    /// The average size of a random game's margin; 0 in a game without.
    pub margin: f32,
}

impl Board {
    /// The most cells that a picture may have.
    pub const MAX_CELLS: usize = 4096;

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.classes.len()
    }

    /// How many states `cell` has.
    pub fn states(&self, cell: usize) -> usize {
        self.alphabets[usize::from(self.classes[cell])].len() + 1
    }

    /// For each state of `cell` that shows a number, its owner and that number.
    pub fn numbers(&self, cell: usize) -> impl Iterator<Item = Option<(u8, i64)>> + '_ {
        let alphabet = self.alphabets[usize::from(self.classes[cell])].iter();
        [None].into_iter().chain(alphabet.map(|kind| Some((kind.owner, kind.number?))))
    }

    /// A number that cells with the same alphabet share.
    pub fn class(&self, cell: usize) -> u16 {
        self.classes[cell]
    }

    /// The number of a cell, if it is on the board.
    #[inline]
    pub fn index(&self, (column, row): Cell) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    /// A token that the survey never saw is read as the nearest one that it did.
    #[inline]
    pub fn state(&self, cell: usize, token: Option<&Token>) -> u8 {
        let Some(token) = token else { return 0 };
        let alphabet = &self.alphabets[usize::from(self.classes[cell])];
        let owner = owner(token);
        // Texts are a byte or two, for which a call to compare them costs more than the comparing.
        let is_same = |kind: &TokenKind| {
            (kind.owner, kind.symbol) == (owner, token.symbol)
                && kind.text.bytes().eq(token.text.bytes())
        };
        let scanned = if token.count.is_none() { SHORT_ALPHABET } else { 0 };
        let found = alphabet.iter().take(scanned).position(is_same);
        found.map_or_else(|| nearest(alphabet, token), |at| at as u8 + 1)
    }

    /// The state of each cell.
    pub fn read<'a>(&'a self, picture: &'a Picture) -> impl Iterator<Item = u8> + 'a {
        let cells = (0..self.rows).flat_map(|row| (0..self.columns).map(move |at| (at, row)));
        cells.enumerate().map(|(index, cell)| self.state(index, picture.token(cell)))
    }

    /// Whether the survey can have seen this picture, as it did that of its own start.
    pub fn knows(&self, picture: &Picture) -> bool {
        let knows_cell = |cell: usize| {
            let alphabet = &self.alphabets[usize::from(self.classes[cell])];
            let may_be_thinned = alphabet.len() > usize::from(u8::MAX / 2);
            let token = picture.token((cell % self.columns, cell / self.columns));
            may_be_thinned || token.is_none_or(|token| alphabet.contains(&TokenKind::of(token)))
        };
        let (columns, rows) = picture.size();
        columns <= self.columns && rows <= self.rows && (0..self.cells()).all(knows_cell)
    }

    /// Whether the parts fit each other, as they may not in a file.
    pub(crate) fn is_consistent(&self) -> bool {
        let cells = self.cells();
        let keeps_states = |images: &Vec<u16>| {
            let fits = |(cell, &image): (usize, &u16)| {
                usize::from(image) < cells && self.states(image.into()) == self.states(cell)
            };
            let is_permutation = images.iter().collect::<HashSet<_>>().len() == cells;
            images.len() == cells && is_permutation && images.iter().enumerate().all(fits)
        };
        self.columns.checked_mul(self.rows) == Some(cells)
            && (1..=Self::MAX_CELLS).contains(&cells)
            && self.alphabets.iter().all(|alphabet| alphabet.len() <= u8::MAX.into())
            && self.classes.iter().all(|&class| usize::from(class) < self.alphabets.len())
            && (1..=symmetry::MOST).contains(&self.symmetries.len())
            && self.symmetries.iter().all(keeps_states)
    }
}

/// The state of the token of `alphabet` that is most like `token`.
fn nearest(alphabet: &[TokenKind], token: &Token) -> u8 {
    let key = key(token);
    let not_above = alphabet.partition_point(|kind| kind.key() <= key);
    let is_next_nearer = alphabet.get(not_above).is_some_and(|next| {
        not_above == 0 || next.owner == key.0 && alphabet[not_above - 1].owner != key.0
    });
    (not_above + usize::from(is_next_nearer)) as u8
}
