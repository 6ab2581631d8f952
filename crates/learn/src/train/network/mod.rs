//! Networks, with buckets or without. Each thread takes some slices of the network, so the number of
//! threads does not change the result.

mod layers;
mod slice;
mod tile;

use aligned_vec::{AVec, avec};
use anyply_game_core::{FeatureSet, InputError, Rng};
use anyply_network::{Buckets, Layers, Model};
use rayon::prelude::*;

use super::adam::Adam;
use super::chains::Batch;
use super::method::Method;
use super::{Shape, Trainer};
use slice::Layout;

const WEIGHT_DECAY: f32 = 0.015;

/// A network in slices of `TILE` hidden units.
pub struct Network<'a, const TILE: usize> {
    set: &'a FeatureSet,
    start: Layers,
    layout: Layout,
    /// For each slice, its share of each position's output.
    shares: Vec<Vec<f32>>,
    /// For each slice, its rows and biases as integers.
    rounded: Vec<AVec<i16>>,
    /// For each thread, the gradient of the slice in hand.
    gradients: Vec<AVec<f32>>,
}

impl<'a, const TILE: usize> Network<'a, TILE> {
    pub fn new(trainer: &'a Trainer, width: usize) -> Self {
        let (set, is_bucketed) = (&trainer.set, matches!(trainer.shape, Shape::Bucketed(_)));
        let buckets = if is_bucketed { Buckets::of(set) } else { Buckets::single(set) };
        let mut start = layers::random(set, buckets, width, &mut Rng::new(trainer.seed));
        if let Some(mut earlier) = trainer.start.as_ref().and_then(Model::layers) {
            layers::scale(&mut earlier, trainer.steepness);
            start = layers::widen(earlier, &start);
        }
        let (layout, slices) = (Layout::new(set, &start.buckets, is_bucketed), width / TILE);
        Network {
            set,
            start,
            layout,
            shares: vec![Vec::new(); slices],
            rounded: vec![avec![0; (layout.biases + 1) * TILE]; slices],
            gradients: vec![avec![0.0; layout.end * TILE]; trainer.jobs.clamp(1, slices)],
        }
    }
}

impl<const TILE: usize> Method for Network<'_, TILE> {
    fn buckets(&self) -> &Buckets {
        &self.start.buckets
    }

    fn initial_weights(&self) -> Vec<f32> {
        layers::to_slices::<TILE>(self.layout, &self.start)
    }

    fn forward(&mut self, weights: &[f32], batch: &Batch, outputs: &mut Vec<f32>) {
        let Network { layout, shares, rounded, .. } = self;
        let (slices, biases) = weights.split_at(rounded.len() * layout.end * TILE);
        let slices = slices.par_chunks(layout.end * TILE);
        slices.zip(&mut *shares).zip(rounded).for_each(|((slice, shares), rounded)| {
            let (slice, rounded) = (slice.as_chunks::<TILE>().0, rounded.as_chunks_mut().0);
            slice::forward(*layout, slice, rounded, batch, shares);
        });
        outputs.extend(batch.links.iter().map(|link| biases[usize::from(link.output_bucket)]));
        for shares in shares {
            outputs.iter_mut().zip(&*shares).for_each(|(output, share)| *output += share);
        }
    }

    fn descend(&mut self, adam: &mut Adam, batch: &Batch, slopes: &[f32], rate: f32) {
        let Network { layout, gradients, rounded, .. } = self;
        let (step, weights, averages) = adam.step(slopes.len(), rate, WEIGHT_DECAY);
        let size = layout.end * TILE;
        let (weights, output_biases) = weights.split_at_mut(rounded.len() * size);
        let (averages, bias_averages) = averages.split_at_mut(weights.len());

        let mut slices =
            Vec::from_iter(weights.chunks_mut(size).zip(averages.chunks_mut(size)).zip(&*rounded));
        let per_thread = slices.len().div_ceil(gradients.len());
        slices.par_chunks_mut(per_thread).zip(gradients).for_each(|(slices, gradient)| {
            for ((slice, averages), rounded) in slices {
                let (slice, gradient) =
                    (slice.as_chunks_mut::<TILE>().0, gradient.as_chunks_mut().0);
                slice::backward(*layout, slice, rounded.as_chunks().0, batch, slopes, gradient);
                slice::descend(*layout, step, slice, averages, gradient);
            }
        });
        let mut gradient = vec![0.0; output_biases.len()];
        for (link, slope) in batch.links.iter().zip(slopes) {
            gradient[usize::from(link.output_bucket)] += slope;
        }
        step.apply(output_biases, bias_averages, &gradient);
    }

    fn model(&self, weights: &[f32], scale: f32, offset: f32) -> Result<Model, InputError> {
        let mut layers = layers::from_slices::<TILE>(self.layout, &self.start.buckets, weights);
        layers::scale(&mut layers, scale);
        layers.output_biases.iter_mut().for_each(|bias| *bias += offset);
        Model::network(self.set, &layers)
    }
}
