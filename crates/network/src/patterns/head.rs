//! The layers after the sum of the rows.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

use super::WIDTH;

/// The units of the hidden layer: one vector.
pub const HIDDEN: usize = 16;

/// A row's worth of floats.
pub type Sum<S> = [f32x16<S>; 2];

/// `row` as vectors.
#[inline(always)]
pub fn load<S: Simd>(simd: S, row: &[f32; WIDTH]) -> Sum<S> {
    [f32x16::from_slice(simd, &row[..HIDDEN]), f32x16::from_slice(simd, &row[HIDDEN..])]
}

/// Its output is the first side's score, in units of [`OUTPUT_SCALE`](crate::OUTPUT_SCALE).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C, align(64))]
pub struct Head {
    /// Added to the sum. What is then positive goes on to the hidden layer.
    pub input_biases: [f32; WIDTH],
    /// The weights from the sum straight to the output.
    pub direct: [f32; WIDTH],
    /// For each input, its weights to the hidden units.
    pub hidden: [[f32; HIDDEN]; WIDTH],
    /// One for each hidden unit.
    pub hidden_biases: [f32; HIDDEN],
    /// The weights from the hidden units to the output.
    pub output: [f32; HIDDEN],
    /// Added to the output.
    pub output_bias: f32,
}

/// The layers' values for one position.
pub struct Activations<S: Simd> {
    /// The rectified sum.
    pub inputs: Sum<S>,
    /// The rectified hidden units.
    pub hidden: f32x16<S>,
    /// The first side's score.
    pub output: f32,
}

impl Head {
    /// Makes it give the same outputs for sums that are lower by `amount`.
    pub fn make_up_for(&mut self, amount: &[f32; WIDTH]) {
        for ((bias, direct), amount) in self.input_biases.iter_mut().zip(self.direct).zip(amount) {
            *bias += amount;
            self.output_bias += direct * amount;
        }
    }

    /// Nothing is fused or reordered, so every processor gives the same result.
    #[inline(always)]
    pub fn forward<S: Simd>(&self, simd: S, sum: Sum<S>) -> Activations<S> {
        /// Several running sums let the additions overlap.
        const CHAINS: usize = 4;
        let (biases, direct) = (load(simd, &self.input_biases), load(simd, &self.direct));
        let inputs = [(sum[0] + biases[0]).max(0.0), (sum[1] + biases[1]).max(0.0)];
        // Without the hint, each input is shuffled out of its register, which is slower than a load.
        let spilled = [inputs[0].to_array(), inputs[1].to_array()];
        let spilled = std::hint::black_box(&spilled).as_flattened();
        let mut chains = [f32x16::splat(simd, 0.0); CHAINS];
        for first in (0..WIDTH).step_by(CHAINS) {
            for (chain, lane) in chains.iter_mut().zip(first..) {
                *chain += f32x16::load_array_ref(simd, &self.hidden[lane]) * spilled[lane];
            }
        }
        let hidden = (chains[0] + chains[1]) + (chains[2] + chains[3]);
        let hidden = (hidden + f32x16::load_array_ref(simd, &self.hidden_biases)).max(0.0);
        let terms = hidden * f32x16::load_array_ref(simd, &self.output);
        let (low, high) = (terms + (sum[0] * direct[0] + sum[1] * direct[1])).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        Activations { inputs, hidden, output: (a + b) + (c + d) + self.output_bias }
    }
}
