//! Trains linear models, and networks without buckets. Each thread takes a share of a batch.

mod buffer;
mod gradient;
mod layout;

use aligned_vec::{AVec, avec};
use anyply_game_core::{InputError, Rng};
use anyply_network::Model;
use rayon::prelude::*;

use super::adam::Adam;
use super::method::{Method, Unread};
use super::{Shape, Trainer};
use buffer::{Sample, SampleBuffer};
use gradient::accumulate;

/// Shards are read in random order until they fill this much, and then shuffled together: about a
/// million positions of chess, from a hundred shards.
const BUFFER_BYTES: usize = 64 << 20;
const HELD_OUT_BYTES: usize = 8 << 20;
const MAX_BATCH: usize = 8192;
/// A thread gets at least this many positions of a batch.
const MIN_SAMPLES_PER_THREAD: usize = 512;
/// The hidden units of this many positions fit the cache beside a slice of the network.
const SAMPLES_IN_CACHE: usize = 256;
/// Pulls a network's weights towards zero, against overfitting.
const WEIGHT_DECAY: f32 = 0.05;

pub struct Plain<'a> {
    trainer: &'a Trainer,
    /// One for each thread.
    gradients: Vec<AVec<f32>>,
}

impl<'a> Plain<'a> {
    pub fn new(trainer: &'a Trainer) -> Self {
        Plain { trainer, gradients: Vec::new() }
    }

    /// Returns the summed loss of `samples`, and leaves its gradient in the first of `gradients`.
    fn loss_and_gradient(
        &mut self,
        weights: &[f32],
        buffer: &SampleBuffer,
        samples: &[Sample],
    ) -> f64 {
        let Trainer { shape, jobs, .. } = *self.trainer;
        self.gradients.resize_with(jobs, || avec![0.0; weights.len()]);
        let work = |share: &[Sample], gradient: &mut [f32]| {
            gradient.fill(0.0);
            let mut cached = SampleBuffer::default();
            let losses = share.chunks(SAMPLES_IN_CACHE).map(|samples| {
                cached.gather(buffer, samples);
                accumulate(shape, weights, &cached, gradient)
            });
            losses.sum::<f64>()
        };
        let size = samples.len().div_ceil(jobs).max(MIN_SAMPLES_PER_THREAD);
        let shares = samples.par_chunks(size).zip(&mut self.gradients);
        let losses: Vec<f64> = shares.map(|(share, gradient)| work(share, gradient)).collect();
        if let [total, others @ ..] = &mut self.gradients[..losses.len()] {
            for other in others {
                total.iter_mut().zip(other.iter()).for_each(|(sum, slope)| *sum += *slope);
            }
        }
        losses.iter().sum()
    }
}

impl Method for Plain<'_> {
    type Buffer = SampleBuffer;

    fn initial_weights(&self) -> Vec<f32> {
        let Trainer { set, shape, seed, .. } = self.trainer;
        shape.initial_weights(set, &mut Rng::new(*seed))
    }

    fn fill(
        &self,
        buffer: &mut SampleBuffer,
        held_out: bool,
        shards: &mut Unread<'_>,
    ) -> Result<usize, InputError> {
        buffer.clear();
        while buffer.bytes() < if held_out { HELD_OUT_BYTES } else { BUFFER_BYTES }
            && let Some(path) = shards.next()
        {
            self.trainer
                .replay(path, held_out, |one| buffer.add(one, self.trainer.result_weight))?;
        }
        Ok(buffer.samples.len())
    }

    fn cut(&self, buffer: &mut SampleBuffer, size: usize, rng: &mut Rng) -> usize {
        buffer.mirror(&self.trainer.set, rng);
        buffer.shuffle(rng);
        buffer.batch_size = size.min(MAX_BATCH);
        buffer.samples.len().div_ceil(buffer.batch_size)
    }

    fn train(&mut self, adam: &mut Adam, buffer: &SampleBuffer, batch: usize, rate: f32) -> f64 {
        let Trainer { set, shape, .. } = self.trainer;
        let samples = buffer.samples.chunks(buffer.batch_size).nth(batch).unwrap_or_default();
        let loss = self.loss_and_gradient(&adam.weights, buffer, samples);
        let decay = if *shape == Shape::Linear { 0.0 } else { WEIGHT_DECAY };
        let (step, weights, averages) = adam.step(samples.len(), rate, decay);
        step.apply(weights, averages, &self.gradients[0]);
        shape.clip(set, weights);
        loss
    }

    fn loss(&mut self, weights: &[f32], buffer: &SampleBuffer) -> f64 {
        self.loss_and_gradient(weights, buffer, &buffer.samples)
    }

    fn model(&self, weights: &mut [f32]) -> Result<Model, InputError> {
        let Trainer { set, shape, offset, .. } = self.trainer;
        shape.shift(weights, *offset);
        shape.model(set, weights)
    }
}
