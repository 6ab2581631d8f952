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

    /// Moves each weight by about `rate` against the mean of a `gradient` summed over `samples`.
    pub fn step(&mut self, gradient: &[f32], samples: usize, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        // The averages start at zero, and are too small at first.
        let bias_correction = |decay: f32| 1.0 - decay.powf(self.steps as f32);
        let (step_size, kept) = (
            rate * bias_correction(SQUARE_DECAY).sqrt() / bias_correction(MEAN_DECAY),
            1.0 - rate * decay,
        );
        for ((weight, [mean, square]), slope) in
            self.weights.iter_mut().zip(&mut self.averages).zip(gradient)
        {
            // The tiny offset keeps the averages of unused weights out of the slow subnormal range.
            let slope = slope / samples as f32 + EPSILON * EPSILON;
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
            *weight = *weight * kept - step_size * *mean / (square.sqrt() + EPSILON);
        }
    }
}
