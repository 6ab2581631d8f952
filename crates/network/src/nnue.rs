//! An efficiently updatable neural network (NNUE): features → a hidden layer from each side's point
//! of view → one output. The hidden layer's sums, the accumulators, change by only a few rows a
//! move.

use std::sync::Arc;

use anyply_game_core::{FeatureSet, Features, InputError, Side};

use crate::buckets::{Buckets, Viewpoint};
use crate::kernels::{self, LANES, ONE, Row, Tile};
use crate::layers::Quantised;
use crate::pages::Pages;
use crate::refresh::{InputLayer, Refresher};
use crate::{OUTPUT_SCALE, VectorPath};

struct Weights {
    buckets: Buckets,
    input: Pages<Tile>,
    biases: Vec<Tile>,
    output: Vec<Tile>,
    output_one: u16,
    output_biases: Vec<i16>,
    /// The output bucket for each number of features, up to the most that there can be.
    output_buckets: Vec<u8>,
}

/// A feature that is added or removed.
#[derive(Clone, Copy)]
struct Change {
    input: u16,
    is_added: bool,
}

impl Change {
    #[inline(always)]
    fn new(side: Side, feature: usize, sign: i32) -> Self {
        Change { input: input_of(side, feature), is_added: sign > 0 }
    }
}

#[inline(always)]
fn input_of(side: Side, feature: usize) -> u16 {
    (2 * feature + side.index()) as u16
}

#[derive(Clone, Copy, Default)]
struct Ply {
    /// Where the changes that lead here end.
    changes_end: u32,
    /// Whether the game could tell those changes.
    has_changes: bool,
    /// For each side, the viewpoint of its accumulator, once that has been worked out.
    viewpoints: [Option<Viewpoint>; 2],
    /// The number of features, once either accumulator has been worked out.
    features: u32,
}

#[derive(Clone)]
pub struct Nnue {
    weights: Arc<Weights>,
    pub path: VectorPath,
    /// From the root to the current position.
    plies: Vec<Ply>,
    changes: Vec<Change>,
    /// For each side, the accumulator of each ply.
    accumulators: [Vec<Tile>; 2],
    /// The rows of the update in hand.
    rows: Vec<Row>,
    /// All inputs of the position that is being refreshed.
    inputs: Vec<u16>,
    refresher: Box<Refresher>,
}

impl Nnue {
    pub fn new(set: &FeatureSet, weights: Quantised) -> Result<Self, InputError> {
        weights.check(set)?;
        let Quantised { buckets, input, biases, output, output_one, output_biases } = weights;
        fn tiles(weights: &[i16]) -> impl ExactSizeIterator<Item = Tile> {
            weights.as_chunks().0.iter().copied().map(Tile)
        }
        let input = Pages::from_exact(tiles(&input));
        let [biases, output] = [biases, output].map(|weights| tiles(&weights).collect());
        let most = set.most_at_once.min(usize::from(u16::MAX)) as u32;
        let output_buckets = (0..=most).map(|features| buckets.output(features) as u8).collect();
        Ok(Nnue {
            weights: Arc::new(Weights {
                buckets,
                input,
                biases,
                output,
                output_one,
                output_biases,
                output_buckets,
            }),
            path: VectorPath::best(),
            plies: vec![Ply::default()],
            changes: Vec::new(),
            accumulators: Default::default(),
            rows: Vec::new(),
            inputs: Vec::new(),
            refresher: Box::default(),
        })
    }

    pub fn quantised(&self) -> Quantised {
        let Weights { buckets, input, biases, output, output_one, output_biases, .. } =
            &*self.weights;
        let [input, biases, output] = [&input[..], biases, output]
            .map(|tiles| tiles.iter().flat_map(|tile| tile.0).collect());
        let (buckets, output_biases) = (buckets.clone(), output_biases.clone());
        Quantised { buckets, input, biases, output, output_one: *output_one, output_biases }
    }

    pub fn reset(&mut self, root: &impl Features) {
        self.start_afresh(|add| root.features(add));
    }

    /// Starts afresh from the features that `list` adds.
    pub fn evaluate_listed(
        &mut self,
        turn: Side,
        list: impl FnOnce(&mut dyn FnMut(Side, usize)),
    ) -> i32 {
        self.start_afresh(list);
        self.output(turn)
    }

    /// Updates are lazy, since many positions are never evaluated: this records the changes, and
    /// `evaluate` applies them.
    #[inline(always)]
    pub fn push<G: Features>(&mut self, before: &G, mv: Option<G::Move>) {
        let record = |side, feature, sign| self.changes.push(Change::new(side, feature, sign));
        let has_changes = mv.is_none_or(|mv| before.feature_changes(mv, record));
        let changes_end = self.changes.len() as u32;
        self.plies.push(Ply { changes_end, has_changes, ..Ply::default() });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.plies.pop();
        self.changes.truncate(self.plies.last().map_or(0, |ply| ply.changes_end as usize));
    }

    #[inline(always)]
    pub fn evaluate(&mut self, game: &impl Features) -> i32 {
        if !self.apply_pending_changes() {
            game.features(|side, feature| self.inputs.push(input_of(side, feature)));
            self.refresh();
        }
        self.output(game.turn())
    }

    #[inline]
    fn start_afresh(&mut self, list: impl FnOnce(&mut dyn FnMut(Side, usize))) {
        self.plies.clear();
        self.plies.push(Ply::default());
        self.changes.clear();
        list(&mut |side, feature| self.inputs.push(input_of(side, feature)));
        self.make_room();
        self.refresh();
    }

    /// Returns whether that gave both of the current accumulators.
    fn apply_pending_changes(&mut self) -> bool {
        self.make_room();
        self.catch_up(Side::First) & self.catch_up(Side::Second)
    }

    /// Works out the accumulators of `side` from the last one that is known. It stops, and returns
    /// false, at a move whose changes are unknown or that changes the side's viewpoint.
    #[inline(always)]
    fn catch_up(&mut self, side: Side) -> bool {
        let Weights { buckets, input, biases, .. } = &*self.weights;
        let mut latest_first = self.plies.iter().enumerate().rev();
        let known = latest_first.find_map(|(at, ply)| Some((at, ply.viewpoints[side.index()]?)));
        let (Some((known, viewpoint)), width) = (known, biases.len()) else { return false };
        for at in known + 1..self.plies.len() {
            let (previous, ply) = (self.plies[at - 1], &mut self.plies[at]);
            let (mut features, mut next_viewpoint) = (previous.features, None);
            self.rows.clear();
            for change in &self.changes[previous.changes_end as usize..ply.changes_end as usize] {
                features = features.wrapping_add_signed(if change.is_added { 1 } else { -1 });
                match buckets.anchor(side, change.input) {
                    Some(anchor) if change.is_added => next_viewpoint = Some(anchor),
                    Some(_) => next_viewpoint = next_viewpoint.or(Some(Viewpoint::default())),
                    None => {}
                }
                let start = buckets.row(side, viewpoint, change.input) * width;
                self.rows.push(Row { start, is_added: change.is_added });
            }
            if !ply.has_changes || next_viewpoint.is_some_and(|next| next != viewpoint) {
                return false;
            }
            let both = &mut self.accumulators[side.index()][(at - 1) * width..(at + 1) * width];
            let (before, after) = both.split_at_mut(width);
            kernels::update(self.path, input, before, &self.rows, after);
            (ply.viewpoints[side.index()], ply.features) = (Some(viewpoint), features);
        }
        true
    }

    /// Makes the current accumulators that are missing from `inputs`, and empties that.
    fn refresh(&mut self) {
        let Weights { buckets, input, biases, .. } = &*self.weights;
        let layer = InputLayer { path: self.path, buckets, weights: input, biases };
        let (at, width) = (self.plies.len() - 1, biases.len());
        let ply = &mut self.plies[at];
        ply.features = self.inputs.len() as u32;
        for side in Side::BOTH {
            ply.viewpoints[side.index()].get_or_insert_with(|| {
                let accumulator = &mut self.accumulators[side.index()][at * width..][..width];
                self.refresher.refresh(layer, side, &self.inputs, accumulator)
            });
        }
        self.inputs.clear();
    }

    fn output(&self, mover: Side) -> i32 {
        let Weights { buckets, biases, output, output_one, output_biases, .. } = &*self.weights;
        let (at, width) = (self.plies.len() - 1, biases.len());
        let view = |side: Side| &self.accumulators[side.index()][at * width..][..width];
        let features = self.plies[at].features;
        let listed = self.weights.output_buckets.get(features as usize);
        let bucket = listed.map_or_else(|| buckets.output(features), |&bucket| bucket.into());
        let weights = &output[bucket * 2 * width..][..2 * width];
        let sum = kernels::output(self.path, [view(mover), view(!mover)], weights);
        let one = i64::from(ONE).pow(2) * i64::from(*output_one);
        (sum * i64::from(OUTPUT_SCALE) / one) as i32 + i32::from(output_biases[bucket])
    }

    #[inline(always)]
    fn make_room(&mut self) {
        let tiles = self.plies.len() * self.weights.biases.len();
        if self.accumulators[0].len() < tiles {
            self.accumulators.iter_mut().for_each(|it| it.resize(tiles, Tile([0; LANES])));
        }
    }
}
