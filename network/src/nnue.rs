//! An efficiently updatable neural network (NNUE): features → a hidden layer from each side's point
//! of view → one output. The hidden layer's sums, the accumulators, change by only a few rows a
//! move.

use std::sync::Arc;

use anyply_game_core::{FeatureSet, Features, InputError, Side};
use serde::{Deserialize, Serialize};

use crate::kernels::{self, Change, LANES, ONE, Tile};
use crate::{OUTPUT_SCALE, VectorPath};

/// The quantised value of an output weight of 1.
const OUTPUT_ONE: i32 = 64;
/// An output weight times an activation must fit 16 bits.
const MAX_OUTPUT_WEIGHT: i16 = 127;

/// A network's weights in floating point, as a trainer has them.
///
/// Each side has `width` hidden units: the biases plus a row for every feature on the board,
/// clamped between 0 and 1 and squared. The output is a weighted sum of the mover's units and then
/// the opponent's.
#[derive(Clone, Copy, Debug)]
pub struct Layers<'a> {
    /// For each feature, a row for when it is one's own, and then one for when it is the opponent's.
    pub input: &'a [f32],
    /// The hidden units' biases. Their number, the width, is a multiple of [`WIDTH_STEP`](Self::WIDTH_STEP).
    pub biases: &'a [f32],
    /// Twice the width.
    pub output: &'a [f32],
    /// Added to the output.
    pub output_bias: f32,
}

impl Layers<'_> {
    /// Every width is a multiple of this.
    pub const WIDTH_STEP: usize = LANES;
    /// The largest width.
    pub const MAX_WIDTH: usize = 2048;
    /// No output weight may be larger than this.
    pub const MAX_OUTPUT_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / OUTPUT_ONE as f32;

    /// The size up to which input weights and biases can never overflow an accumulator.
    pub fn max_input_weight(set: &FeatureSet) -> f32 {
        (i16::MAX as usize / set.most_at_once.saturating_add(1)) as f32 / f32::from(ONE)
    }

    pub(crate) fn quantise(&self) -> Quantised {
        let round = |weights: &[f32], one: f32| {
            weights.iter().map(|weight| (weight * one).round() as i16).collect()
        };
        Quantised {
            input: round(self.input, ONE.into()),
            biases: round(self.biases, ONE.into()),
            output: round(self.output, OUTPUT_ONE as f32),
            output_bias: (self.output_bias * OUTPUT_SCALE as f32).round() as i16,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Quantised {
    input: Vec<i16>,
    biases: Vec<i16>,
    output: Vec<i16>,
    /// In points.
    output_bias: i16,
}

struct Weights {
    input: Vec<Tile>,
    /// For both sides, so that they can start a pair of accumulators.
    biases: Vec<Tile>,
    output: Vec<Tile>,
    output_bias: i16,
}

/// How to get a ply's accumulators.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Ready,
    /// From the ply before, by this ply's changes.
    Changes,
    /// From a list of all features.
    Refresh,
}

#[derive(Clone)]
pub struct Nnue {
    weights: Arc<Weights>,
    pub path: VectorPath,
    /// For each ply from the root: its source, and where its changes end.
    plies: Vec<(Source, usize)>,
    changes: Vec<Change>,
    /// For each ply, the first side's accumulator and then the second's.
    accumulators: Vec<Tile>,
}

impl Nnue {
    pub fn new(set: &FeatureSet, weights: Quantised) -> Result<Self, InputError> {
        let Quantised { input, biases, output, output_bias } = weights;
        let width = biases.len();
        let is_shaped = (1..=Layers::MAX_WIDTH).contains(&width) && width.is_multiple_of(LANES);
        if !is_shaped || input.len() != 2 * set.count * width || output.len() != 2 * width {
            return Err(InputError::new(
                "the network's layers do not fit each other or the features",
            ));
        }
        let largest = |weights: &[i16]| {
            weights.iter().map(|weight| usize::from(weight.unsigned_abs())).max().unwrap_or(0)
        };
        let largest_sum =
            largest(&input).saturating_mul(set.most_at_once).saturating_add(largest(&biases));
        if largest_sum > i16::MAX as usize || largest(&output) > MAX_OUTPUT_WEIGHT as usize {
            return Err(InputError::new(
                "the network's weights are so large that they could overflow",
            ));
        }
        let tiles = |weights: &[i16]| weights.as_chunks().0.iter().copied().map(Tile).collect();
        let weights = Weights {
            input: tiles(&input),
            biases: tiles(&biases.repeat(2)),
            output: tiles(&output),
            output_bias,
        };
        Ok(Nnue {
            weights: Arc::new(weights),
            path: VectorPath::best(),
            plies: vec![(Source::Refresh, 0)],
            changes: Vec::new(),
            accumulators: Vec::new(),
        })
    }

    pub fn quantised(&self) -> Quantised {
        let Weights { input, biases, output, output_bias } = &*self.weights;
        let flat = |tiles: &[Tile]| tiles.iter().flat_map(|tile| tile.0).collect();
        Quantised {
            input: flat(input),
            biases: flat(&biases[..biases.len() / 2]),
            output: flat(output),
            output_bias: *output_bias,
        }
    }

    pub fn reset(&mut self, root: &impl Features) {
        self.plies.clear();
        self.changes.clear();
        self.plies.push((Source::Refresh, 0));
        self.refresh(root);
    }

    /// Starts afresh from the features that `list` adds.
    pub fn evaluate_listed(
        &mut self,
        turn: Side,
        list: impl FnOnce(&mut dyn FnMut(Side, usize)),
    ) -> i32 {
        self.plies.truncate(1);
        self.changes.clear();
        list(&mut |side, feature| self.changes.push(Change::new(side, feature, 1)));
        self.sum_features_after(0);
        self.output(turn)
    }

    /// Updates are lazy, since many positions are never evaluated: this records the changes, and
    /// `evaluate` applies them.
    #[inline(always)]
    pub fn push<G: Features>(&mut self, before: &G, mv: Option<G::Move>) {
        let record = |side, feature, sign| self.changes.push(Change::new(side, feature, sign));
        let is_known = mv.is_none_or(|mv| before.feature_changes(mv, record));
        self.plies
            .push((if is_known { Source::Changes } else { Source::Refresh }, self.changes.len()));
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.plies.pop();
        self.changes.truncate(self.plies.last().map_or(0, |&(_, end)| end));
    }

    #[inline(always)]
    pub fn evaluate(&mut self, game: &impl Features) -> i32 {
        match self.plies.iter().rposition(|&(source, _)| source != Source::Changes) {
            Some(ready) if self.plies[ready].0 == Source::Ready => {
                self.apply_pending_changes(ready)
            }
            _ => self.refresh(game),
        }
        self.output(game.turn())
    }

    fn apply_pending_changes(&mut self, ready: usize) {
        let pair = self.make_room();
        for ply in ready + 1..self.plies.len() {
            let (before, after) =
                self.accumulators[(ply - 1) * pair..(ply + 1) * pair].split_at_mut(pair);
            let changes = &self.changes[self.plies[ply - 1].1..self.plies[ply].1];
            kernels::update(self.path, &self.weights.input, before, changes, after);
            self.plies[ply].0 = Source::Ready;
        }
    }

    #[inline]
    fn refresh(&mut self, game: &impl Features) {
        let recorded = self.changes.len();
        game.features(|side, feature| self.changes.push(Change::new(side, feature, 1)));
        self.sum_features_after(recorded);
    }

    /// Makes the latest accumulator from the changes after the first `recorded`, and drops those.
    #[inline]
    fn sum_features_after(&mut self, recorded: usize) {
        let (pair, ply) = (self.make_room(), self.plies.len() - 1);
        let after = &mut self.accumulators[ply * pair..][..pair];
        kernels::update(
            self.path,
            &self.weights.input,
            &self.weights.biases,
            &self.changes[recorded..],
            after,
        );
        self.changes.truncate(recorded);
        self.plies[ply].0 = Source::Ready;
    }

    fn output(&self, mover: Side) -> i32 {
        let Weights { output, output_bias, .. } = &*self.weights;
        let pair = &self.accumulators[(self.plies.len() - 1) * output.len()..][..output.len()];
        let (first, second) = pair.split_at(output.len() / 2);
        let views = if mover == Side::First { [first, second] } else { [second, first] };
        let sum = kernels::output(self.path, views, output);
        (sum * i64::from(OUTPUT_SCALE) / (i64::from(ONE).pow(2) * i64::from(OUTPUT_ONE))) as i32
            + i32::from(*output_bias)
    }

    /// Returns the number of tiles in one ply's pair of accumulators.
    #[inline]
    fn make_room(&mut self) -> usize {
        let pair = self.weights.biases.len();
        if self.accumulators.len() < self.plies.len() * pair {
            self.accumulators.resize(self.plies.len() * pair, Tile([0; LANES]));
        }
        pair
    }
}
