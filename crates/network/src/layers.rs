//! A network's weights: in floating point for a trainer, and as integers in a file.

use anyply_game_core::{FeatureSet, InputError};
use serde::{Deserialize, Serialize};

use crate::kernels::{LANES, ONE};
use crate::{Buckets, OUTPUT_SCALE};

/// In a file of version 1, the quantised value of an output weight of 1.
const PLAIN_OUTPUT_ONE: u16 = 64;
/// An output weight times an activation must fit 16 bits.
const MAX_OUTPUT_WEIGHT: i16 = 127;

/// A network's weights in floating point.
///
/// Each side has `width` hidden units: the biases plus a row for every feature on the board,
/// clamped between 0 and 1 and squared. The output is a weighted sum of the mover's units and then
/// the opponent's.
#[derive(Clone, Debug)]
pub struct Layers {
    /// Which of the weights a position uses.
    pub buckets: Buckets,
    /// The rows, in the order of [`Buckets::row`].
    pub input: Vec<f32>,
    /// The hidden units' biases. Their number, the width, is a multiple of [`WIDTH_STEP`](Self::WIDTH_STEP).
    pub biases: Vec<f32>,
    /// Twice the width for each output bucket.
    pub output: Vec<f32>,
    /// One for each output bucket.
    pub output_biases: Vec<f32>,
}

impl Layers {
    /// Every width is a multiple of this.
    pub const WIDTH_STEP: usize = LANES;
    /// The largest width.
    pub const MAX_WIDTH: usize = 2048;
    /// The quantised value of an input weight of 1.
    pub const INPUT_ONE: f32 = ONE as f32;
    /// No output weight may be larger than this.
    pub const MAX_OUTPUT_WEIGHT: f32 = MAX_OUTPUT_WEIGHT as f32 / PLAIN_OUTPUT_ONE as f32;

    /// The size up to which input weights and biases can never overflow an accumulator.
    pub fn max_input_weight(set: &FeatureSet) -> f32 {
        (i16::MAX as usize / set.most_at_once.saturating_add(1)) as f32 / f32::from(ONE)
    }

    pub(crate) fn quantise(&self, set: &FeatureSet) -> Quantised {
        let round = |weights: &[f32], one: f32| {
            weights.iter().map(|weight| (weight * one).round() as i16).collect()
        };
        let largest = self.output.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let output_one = match self.buckets == Buckets::single(set) {
            true => PLAIN_OUTPUT_ONE,
            false => (f32::from(MAX_OUTPUT_WEIGHT) / largest) as u16,
        };
        Quantised {
            buckets: self.buckets.clone(),
            input: round(&self.input, ONE.into()),
            biases: round(&self.biases, ONE.into()),
            output: round(&self.output, output_one.into()),
            output_one,
            output_biases: round(&self.output_biases, OUTPUT_SCALE as f32),
        }
    }
}

/// What a file of version 3 holds.
#[derive(Serialize, Deserialize)]
pub struct Quantised {
    pub buckets: Buckets,
    pub input: Vec<i16>,
    pub biases: Vec<i16>,
    pub output: Vec<i16>,
    /// The value of an output weight of 1.
    pub output_one: u16,
    /// In points.
    pub output_biases: Vec<i16>,
}

/// A network without buckets, as a file of version 1 holds it.
#[derive(Serialize, Deserialize)]
pub struct Plain {
    input: Vec<i16>,
    biases: Vec<i16>,
    output: Vec<i16>,
    output_bias: i16,
}

impl Quantised {
    pub fn from_plain(set: &FeatureSet, plain: Plain) -> Self {
        let Plain { input, biases, output, output_bias } = plain;
        let (buckets, output_biases) = (Buckets::single(set), vec![output_bias]);
        Quantised { buckets, input, biases, output, output_one: PLAIN_OUTPUT_ONE, output_biases }
    }

    pub fn is_plain(&self, set: &FeatureSet) -> bool {
        self.output_one == PLAIN_OUTPUT_ONE && self.buckets == Buckets::single(set)
    }

    pub fn into_plain(self) -> Plain {
        let Quantised { input, biases, output, output_biases, .. } = self;
        Plain { input, biases, output, output_bias: output_biases[0] }
    }

    pub fn into_layers(self) -> Layers {
        let real =
            |weights: &[i16], one: f32| weights.iter().map(|&it| f32::from(it) / one).collect();
        Layers {
            input: real(&self.input, ONE.into()),
            biases: real(&self.biases, ONE.into()),
            output: real(&self.output, self.output_one.into()),
            output_biases: real(&self.output_biases, OUTPUT_SCALE as f32),
            buckets: self.buckets,
        }
    }

    pub fn check(&self, set: &FeatureSet) -> Result<(), InputError> {
        let Quantised { buckets, input, biases, output, output_one, output_biases } = self;
        let width = biases.len();
        let is_shaped = (1..=Layers::MAX_WIDTH).contains(&width)
            && width.is_multiple_of(LANES)
            && buckets.fit(set)
            && Some(input.len()) == (buckets.inputs() * buckets.rows()).checked_mul(width)
            && output.len() == buckets.outputs() * 2 * width
            && output_biases.len() == buckets.outputs();
        if !is_shaped {
            return Err(InputError::new(
                "the network's layers do not fit each other or the features",
            ));
        }
        let largest = |weights: &[i16]| {
            weights.iter().map(|weight| usize::from(weight.unsigned_abs())).max().unwrap_or(0)
        };
        let largest_sum =
            largest(input).saturating_mul(set.most_at_once).saturating_add(largest(biases));
        if largest_sum > i16::MAX as usize
            || largest(output) > MAX_OUTPUT_WEIGHT as usize
            || *output_one == 0
        {
            return Err(InputError::new(
                "the network's weights are so large that they could overflow",
            ));
        }
        Ok(())
    }
}
