//! The Adam optimiser (Kingma and Ba, 2015), with decoupled weight decay.

use aligned_vec::AVec;
use serde::{Deserialize, Serialize};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;

/// Weights, and running averages of their gradients and of the squares of those.
#[derive(Serialize, Deserialize)]
pub struct Adam {
    /// Aligned to a cache line, so that no SIMD vector straddles two.
    pub weights: AVec<f32>,
    averages: Vec<[f32; 2]>,
    steps: u32,
}

impl Adam {
    pub fn new(weights: Vec<f32>) -> Self {
        Adam {
            averages: vec![[0.0; 2]; weights.len()],
            weights: AVec::from_slice(0, &weights),
            steps: 0,
        }
    }

    /// Begins a step that moves each weight by about `rate`, against the mean of a gradient that is
    /// summed over `samples`. Also returns the weights and their averages, to apply it to.
    pub fn step(
        &mut self,
        samples: usize,
        rate: f32,
        decay: f32,
    ) -> (Step, &mut [f32], &mut [[f32; 2]]) {
        self.steps = self.steps.saturating_add(1);
        // The averages start at zero, and are too small at first.
        let bias_correction = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let size = rate * bias_correction(SQUARE_DECAY).sqrt() / bias_correction(MEAN_DECAY);
        let step = Step { samples: samples as f32, size, kept: 1.0 - rate * decay };
        (step, &mut self.weights, &mut self.averages)
    }
}

/// One step of the optimiser, which threads may apply to separate parts of the weights.
#[derive(Clone, Copy)]
pub struct Step {
    samples: f32,
    size: f32,
    /// What weight decay leaves.
    kept: f32,
}

impl Step {
    /// The same step, with `factor` times the weight decay.
    pub fn decaying(self, factor: f32) -> Step {
        Step { kept: 1.0 - (1.0 - self.kept) * factor, ..self }
    }

    #[inline(always)]
    pub fn apply(self, weights: &mut [f32], averages: &mut [[f32; 2]], gradient: &[f32]) {
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(averages).zip(gradient) {
            // The tiny offset keeps the averages of unused weights out of the slow subnormal range.
            let slope = slope / self.samples + EPSILON * EPSILON;
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
            *weight = *weight * self.kept - self.size * *mean / (square.sqrt() + EPSILON);
        }
    }
}
