//! Distances across the board. A path's length is no local pattern, so n-tuples cannot learn it.
//!
//! `discovery.rs` finds out from random games which paths matter, and `flood.rs` measures them.

mod connection;
mod discovery;
mod flood;
mod nodes;

use serde::{Deserialize, Serialize};

use super::Board;
pub(super) use flood::Pathfinder;

/// Columns to the right, and rows down.
type Offset = (i8, i8);

/// The most nodes that a path may go through, and the most steps from one.
const MAX_NODES: usize = 512;
const MAX_STEPS: usize = 16;
/// Each cell's neighbours: the first four share a side with it, and the first six in a rhombus of hexagons.
const NEIGHBOURS: [Offset; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)];

/// The graph that paths follow, and what is measured in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Paths {
    /// The nodes are every `stride`th cell each way, from `origin`. With a stride of 2, a token in
    /// the cell between two nodes is a wall.
    stride: u8,
    origin: (u8, u8),
    /// The steps between nodes.
    steps: Vec<Offset>,
    /// For each class of cell and each state, the side whose piece it is. Any other token is an obstacle.
    pieces: Vec<Vec<Option<u8>>>,
    measure: Measure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Measure {
    /// For each side, the fewest steps from a piece to one of its goals, how many more the farthest goal
    /// takes, and the room that it has. The last two tell how long a detour it can be made to take.
    Race([Vec<u16>; 2]),
    /// For each side, the empty nodes that it reaches in a move, and those that it reaches first.
    Territory { slides: bool },
    /// For each side, the fewest empty nodes that would join its two sets of nodes.
    Connection([[Vec<u16>; 2]; 2]),
    /// The same where bridges count as links, the width of those routes, and the two-distance.
    Bridges([[Vec<u16>; 2]; 2]),
}

impl Paths {
    /// How many numbers a [`Pathfinder`] gives.
    pub fn gauges(&self) -> usize {
        match self.measure {
            Measure::Race(_) | Measure::Bridges(_) => 6,
            Measure::Territory { .. } => 4,
            Measure::Connection(_) => 2,
        }
    }

    pub fn has_bridges(&self) -> bool {
        matches!(self.measure, Measure::Bridges(_))
    }

    /// Whether it can be used on `board`, as it may not in a file.
    pub fn fits(&self, board: &Board) -> bool {
        let (columns, rows) = self.size(board);
        let is_near = |&step: &Offset| (1..64).contains(&shift(step, columns).abs());
        let is_grid = [4, 6, 8].iter().any(|&count| self.steps == NEIGHBOURS[..count]);
        let nodes = match &self.measure {
            Measure::Race(goals) => goals.concat(),
            Measure::Territory { .. } => Vec::new(),
            Measure::Connection(ends) | Measure::Bridges(ends) if is_grid => {
                ends.as_flattened().concat()
            }
            Measure::Connection(_) | Measure::Bridges(_) => return false,
        };
        let covers = |(pieces, alphabet): (&Vec<Option<u8>>, &Vec<_>)| {
            pieces.len() == alphabet.len() + 1 && pieces.iter().flatten().all(|&side| side < 2)
        };
        (1..=2).contains(&self.stride)
            && columns * rows <= MAX_NODES
            && self.steps.len() <= MAX_STEPS
            && self.steps.iter().all(is_near)
            && nodes.iter().all(|&node| usize::from(node) < columns * rows)
            && self.pieces.len() == board.alphabets.len()
            && self.pieces.iter().zip(&board.alphabets).all(covers)
    }

    /// The columns and the rows of nodes.
    fn size(&self, board: &Board) -> (usize, usize) {
        let count = |cells: usize, first: u8| {
            cells.saturating_sub(first.into()).div_ceil(self.stride.max(1).into())
        };
        (count(board.columns, self.origin.0), count(board.rows, self.origin.1))
    }

    /// The cell of each node.
    fn cells(&self, board: &Board) -> Vec<usize> {
        let (columns, rows) = self.size(board);
        let place = |index: usize, first: u8| usize::from(first) + index * usize::from(self.stride);
        let cell = |node| {
            place(node / columns, self.origin.1) * board.columns
                + place(node % columns, self.origin.0)
        };
        (0..columns * rows).map(cell).collect()
    }
}

/// How much a step adds to the number of a place, in a grid of so many `columns`.
fn shift((across, down): Offset, columns: usize) -> isize {
    isize::from(down) * columns as isize + isize::from(across)
}
