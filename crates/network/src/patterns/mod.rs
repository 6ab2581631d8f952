//! An n-tuple network, for any game with a picture.
//!
//! Each arrangement of each window has a row of weights. The rows of a position are
//! summed, and a small network turns the sum into a score. The same arrangements give each cell a
//! logit as the start or the end of a move, which is the move policy.

mod accumulator;
mod encoder;
mod evaluator;
mod head;
mod untying;
mod windows;

use std::sync::Arc;

use anyply_game_core::{Game, InputError, Side};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Extras};
pub use crate::pages::Pages;
pub use encoder::{Digit, Encoder, Table};
pub use evaluator::PatternEvaluator;
pub use head::{Activations, HIDDEN, Head, Sum, load};
use windows::Window;
pub use windows::WindowSize;

/// The weights in a row.
pub const WIDTH: usize = 32;
/// The quantised value of a weight of 1 in a row.
pub const ROW_ONE: f32 = 512.0;
/// The quantised value of a logit of 1.
pub const LOGIT_ONE: f32 = 128.0;
/// Each side has a head for when it moves, and one for when it rolls.
pub const HEADS: usize = 4;
/// Moves have a logit of their own, by their code modulo this.
pub const MOVE_CODES: usize = 1 << 10;

/// The head for a position.
#[inline(always)]
pub fn head_of<G: Game>(game: &G) -> usize {
    game.turn().index() + 2 * usize::from(G::HAS_CHANCE && game.is_chance())
}

/// The quantised weights of one arrangement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

/// One side's move policy.
#[derive(Clone, Serialize, Deserialize)]
pub struct Policy {
    /// For each [logit](Table::logits): for a move that ends in the cell, and one that starts there.
    pub cells: Pages<[i16; 2]>,
    /// For each move code, its own logit.
    pub moves: Vec<i16>,
}

/// The weights of an n-tuple network.
pub struct Patterns {
    /// Which rows a position has.
    pub encoder: Arc<Encoder>,
    /// The rows of all tables.
    pub rows: Pages<Row>,
    /// The layers after the sum, for each [kind of turn](head_of).
    pub heads: [Head; HEADS],
    /// A game with few moves has none.
    pub policies: Option<[Policy; 2]>,
}

/// [`Patterns`] in a file. Most arrangements never come up, so rows of zeros are left out.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPatterns {
    board: Board,
    windows: Vec<Window>,
    /// The box keeps a long list of empty rows from filling memory.
    rows: Vec<Option<Box<Row>>>,
    heads: [Head; HEADS],
    policies: Option<[Policy; 2]>,
}

impl Patterns {
    pub(crate) fn stored(&self) -> StoredPatterns {
        StoredPatterns {
            board: Board::clone(&self.encoder.board),
            windows: self.encoder.windows.clone(),
            rows: self
                .rows
                .iter()
                .map(|&row| (row != Row::default()).then(|| Box::new(row)))
                .collect(),
            heads: self.heads,
            policies: self.policies.clone(),
        }
    }

    pub(crate) fn from_stored(stored: StoredPatterns, extras: Extras) -> Result<Self, InputError> {
        let StoredPatterns { mut board, windows, rows, heads, policies } = stored;
        board.extras = extras;
        let encoder = Arc::new(Encoder::with_windows(board, windows)?);
        let fits = |policy: &Policy| {
            (policy.cells.len(), policy.moves.len()) == (encoder.logits, MOVE_CODES)
        };
        if rows.len() != encoder.rows || !policies.iter().flatten().all(fits) {
            return Err(InputError::new("the weights do not fit the patterns"));
        }
        let rows = Pages::from_exact(
            rows.into_iter().map(|row| row.map_or_else(Row::default, |row| *row)),
        );
        Ok(Patterns { encoder, rows, heads, policies })
    }

    /// About how many nanoseconds a search takes, if the rules are quick, to make so many
    /// `evaluations`, expand so many positions with so many moves in all, and draw so many cells.
    pub fn work(&self, evaluations: u64, (positions, moves): (u64, u64), cells_drawn: u64) -> u64 {
        let (board, windows) = (&self.encoder.board, self.encoder.tables.len() as u64);
        let floods = if board.has_bridges() { 3 } else { u64::from(board.has_paths()) };
        let instruments = 200 * floods + 100 * board.inputs().len() as u64;
        let policy = if self.policies.is_some() { 6 * windows } else { 0 };
        evaluations * (200 + instruments)
            + positions * (200 + policy)
            + 20 * moves
            + 15 * cells_drawn
    }

    #[inline(always)]
    fn policy(&self, side: Side) -> Option<&Policy> {
        self.policies.as_ref().map(|policies| &policies[side.index()])
    }
}
