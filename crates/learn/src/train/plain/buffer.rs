//! A shuffle buffer: a bounded number of positions in memory, ready to train on.

use anyply_game_core::{FeatureSet, Rng};

use crate::data::Example;
use crate::train::loss::target;

#[derive(Default)]
pub struct SampleBuffer {
    pub samples: Vec<Sample>,
    inputs: Vec<u16>,
    pub batch_size: usize,
}

#[derive(Clone, Copy)]
pub struct Sample {
    start: u32,
    end: u32,
    /// From 0 to 1.
    pub phase: f32,
    /// The expected result for the mover, from -1 to 1.
    pub target: f32,
}

impl SampleBuffer {
    pub fn add(&mut self, example: Example<'_>, result_weight: f32) {
        let Some(target) = target(&example, result_weight, 1.0) else { return };
        let start = self.inputs.len() as u32;
        self.inputs.extend(example.inputs.iter().map(|input| input ^ example.mover.index() as u16));
        let phase = f32::from(example.phase) / f32::from(u8::MAX);
        self.samples.push(Sample { start, end: self.inputs.len() as u32, phase, target });
    }

    /// Twice each feature's number, plus 1 if it is the opponent's and not the mover's.
    #[inline(always)]
    pub fn inputs(&self, sample: &Sample) -> &[u16] {
        &self.inputs[sample.start as usize..sample.end as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.inputs[..]) + size_of_val(&self.samples[..])
    }

    /// Applies each of the set's mirrors to about half of the samples.
    pub fn mirror(&mut self, set: &FeatureSet, rng: &mut Rng) {
        for mirror in &set.mirrors {
            for sample in self.samples.iter().filter(|_| rng.bits().is_multiple_of(2)) {
                for input in &mut self.inputs[sample.start as usize..sample.end as usize] {
                    *input = 2 * mirror[usize::from(*input / 2)] as u16 + *input % 2;
                }
            }
        }
    }

    /// Replaces the contents with `samples` of `other`. Fetching them in one tight loop overlaps
    /// the waits for memory.
    pub fn gather(&mut self, other: &SampleBuffer, samples: &[Sample]) {
        self.clear();
        for sample in samples {
            let start = self.inputs.len() as u32;
            self.inputs.extend_from_slice(other.inputs(sample));
            self.samples.push(Sample { start, end: self.inputs.len() as u32, ..*sample });
        }
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.samples);
    }

    pub fn clear(&mut self) {
        self.samples.clear();
        self.inputs.clear();
    }
}
