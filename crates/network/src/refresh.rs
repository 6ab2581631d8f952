//! Makes an accumulator from a list of all features. The last one made from each viewpoint is kept,
//! since the next usually differs from it by a few rows (an accumulator cache, or Finny table).

use anyply_game_core::Side;

use crate::VectorPath;
use crate::buckets::{Buckets, Viewpoint};
use crate::difference::InputComparer;
use crate::kernels::{self, Row, Tile};

#[derive(Clone, Default)]
struct Cached {
    inputs: Vec<u16>,
    /// Empty until it is first made.
    accumulator: Vec<Tile>,
}

#[derive(Clone, Default)]
pub struct Refresher {
    /// By viewpoint, and then by side.
    cached: Vec<[Cached; 2]>,
    comparer: InputComparer,
    changes: Vec<u16>,
    rows: Vec<Row>,
}

/// The layer that accumulators come from.
#[derive(Clone, Copy)]
pub struct InputLayer<'a> {
    pub path: VectorPath,
    pub buckets: &'a Buckets,
    pub weights: &'a [Tile],
    pub biases: &'a [Tile],
}

impl Refresher {
    /// Sets `accumulator` to that of `side` in a position with these `inputs`, and returns the
    /// side's viewpoint.
    pub fn refresh(
        &mut self,
        InputLayer { path, buckets, weights, biases }: InputLayer<'_>,
        side: Side,
        inputs: &[u16],
        accumulator: &mut [Tile],
    ) -> Viewpoint {
        let viewpoint = buckets.viewpoint(side, inputs.iter().copied());
        if self.cached.len() <= viewpoint.index() {
            self.cached.resize_with(viewpoint.index() + 1, Default::default);
        }
        let cached = &mut self.cached[viewpoint.index()][side.index()];
        self.changes.clear();
        let added =
            self.comparer.compare(buckets.rows(), &cached.inputs, inputs, &mut self.changes);
        let (before, changes, added) = match self.changes.len() < inputs.len() {
            true => (&cached.accumulator[..], &self.changes[..], added),
            false => (biases, inputs, inputs.len()),
        };
        self.rows.clear();
        self.rows.extend(changes.iter().enumerate().map(|(index, &input)| Row {
            start: buckets.row(side, viewpoint, input) * biases.len(),
            is_added: index < added,
        }));
        kernels::update(path, weights, before, &self.rows, accumulator);
        inputs.clone_into(&mut cached.inputs);
        accumulator.clone_into(&mut cached.accumulator);
        viewpoint
    }
}
