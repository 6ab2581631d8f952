//! A game's board, as it can be worked out from [`View`](anyply_game_core::View): its cells, what
//! may stand on each, its symmetries, and what a move does to it.

mod extras;
mod gauges;
mod instruments;
mod links;
mod model;
mod paths;
mod reader;
mod survey;
mod swap;
mod symmetry;
mod tracker;
mod walk;

use std::collections::HashSet;

use anyply_game_core::{Cell, Picture, Token};
use serde::{Deserialize, Serialize};

pub(crate) use extras::Extras;
pub use extras::MOST_INPUTS;
pub use gauges::Inputs;
pub(crate) use instruments::Instruments;
use links::Links;
pub use model::BoardModel;
pub use reader::Reader;
pub use swap::SideSwap;
pub(crate) use tracker::for_each_difference;
pub use tracker::{Change, Footprint, Tracker};

/// A random game is cut off after this many changes of turn.
const MAX_TURNS: usize = 400;
const NOBODY: u8 = 2;

/// What tells tokens apart. The order puts like tokens side by side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct TokenKind {
    /// The index of its side, or [`NOBODY`].
    owner: u8,
    /// The size of a heap or a stack, the face of a die, or the number that its text shows.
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
    token.side.map_or(NOBODY, |side| side.index() as u8)
}

fn key(token: &Token) -> TokenKey<'_> {
    let number = token.count.map(i64::from).or_else(|| token.text.parse().ok());
    (owner(token), number, &token.text, token.symbol)
}

/// The description of a board. Cells are numbered row by row.
///
/// A position is read as one *state* for each cell: 0 if it is empty, and otherwise 1 plus the
/// place of its token in the cell's alphabet. Markers and gauges have states too, in the *slots*
/// after the cells.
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
    /// For each symmetry, the identity first, the image of each slot.
    pub symmetries: Vec<Vec<u16>>,
    /// Whether a move has the same cells in every position.
    has_fixed_cells: bool,
    /// Whether a move's effect depends only on the move, the mover and what stands in its cells.
    has_fixed_effects: bool,
    /// The number of moves to choose from, averaged over all those moves.
    pub width: f32,
    /// The average size of a random game's margin; 0 in a game without.
    pub margin: f32,
    /// A file holds these apart, since those of version 2 have none.
    #[serde(skip)]
    pub(crate) extras: Extras,
    #[serde(skip)]
    pub(crate) links: Links,
}

impl Board {
    /// The most cells that a picture may have.
    pub const MAX_CELLS: usize = 4096;

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.classes.len()
    }

    /// How many states `slot` has.
    pub fn states(&self, slot: usize) -> usize {
        match slot.checked_sub(self.first_gauge()) {
            Some(gauge) => usize::from(self.extras.scales[gauge].top) + 1,
            None if slot >= self.cells() => 2,
            None => self.alphabet(slot).len() + 1,
        }
    }

    #[inline]
    fn alphabet(&self, cell: usize) -> &[TokenKind] {
        &self.alphabets[usize::from(self.classes[cell])]
    }

    /// What a move is remembered to do to `slot`: it sets a cell, but adds to a gauge.
    #[inline]
    fn effect(&self, slot: usize, old: u8, new: u8) -> u8 {
        if slot < self.first_gauge() { new } else { new.wrapping_sub(old) }
    }

    /// For each state of `slot` that stands for a number, its owner and that number. A gauge's is in steps.
    pub fn numbers(&self, slot: usize) -> Vec<Option<(u8, i64)>> {
        let number = |state: usize| match slot < self.cells() {
            true => {
                self.alphabet(slot)[state].number.map(|it| (self.alphabet(slot)[state].owner, it))
            }
            false => (slot >= self.first_gauge()).then_some((NOBODY, state as i64)),
        };
        [None].into_iter().chain((0..self.states(slot) - 1).map(number)).collect()
    }

    /// A number that cells with the same alphabet share. Any other slot has its own.
    pub fn class(&self, slot: usize) -> u16 {
        self.classes.get(slot).map_or(slot as u16, |&class| class)
    }

    /// The number of a cell, if it is on the board.
    #[inline]
    pub fn index(&self, (column, row): Cell) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    /// A token that the survey never saw is read as the nearest one that it did.
    pub fn state(&self, cell: usize, token: Option<&Token>) -> u8 {
        token.map_or(0, |token| nearest(self.alphabet(cell), token))
    }

    /// Whether the survey can have seen this picture, as it did that of its own start.
    pub fn knows(&self, picture: &Picture) -> bool {
        let knows_cell = |cell: usize| {
            let alphabet = self.alphabet(cell);
            let may_be_thinned = alphabet.len() > usize::from(u8::MAX / 2);
            let token = picture.token((cell % self.columns, cell / self.columns));
            may_be_thinned || token.is_none_or(|token| alphabet.contains(&TokenKind::of(token)))
        };
        let (columns, rows) = picture.size();
        columns <= self.columns && rows <= self.rows && (0..self.cells()).all(knows_cell)
    }

    /// Whether the parts fit each other, as they may not in a file.
    pub(crate) fn is_consistent(&self) -> bool {
        let (cells, slots) = (self.cells(), self.slots());
        let keeps_states = |images: &Vec<u16>| {
            let fits = |(cell, &image): (usize, &u16)| {
                usize::from(image) < slots && self.states(image.into()) == self.states(cell)
            };
            let is_permutation = images.iter().collect::<HashSet<_>>().len() == slots;
            images.len() == slots && is_permutation && images.iter().enumerate().all(fits)
        };
        self.columns.checked_mul(self.rows) == Some(cells)
            && (1..=Self::MAX_CELLS).contains(&cells)
            && self.alphabets.iter().all(|alphabet| alphabet.len() <= u8::MAX.into())
            && self.classes.iter().all(|&class| usize::from(class) < self.alphabets.len())
            && self.extras.is_consistent(self)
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
