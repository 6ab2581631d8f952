//! Turns a network's layers into slices, and back. The output's biases follow the last slice.

use anyply_game_core::{FeatureSet, Rng};
use anyply_network::{Buckets, Layers};

use super::slice::{Layout, clip};

/// The initial bias, inside the range in which hidden units have a gradient.
const INITIAL_BIAS: f32 = 0.3;
/// The initial sums spread about this far around the bias.
const INITIAL_SPREAD: f32 = 0.25;

/// A network to start from, which is the same in all buckets.
pub fn random(set: &FeatureSet, buckets: Buckets, width: usize, rng: &mut Rng) -> Layers {
    let input_size = 2.0 * INITIAL_SPREAD / (set.most_at_once.max(1) as f32).sqrt();
    let output_size = 1.0 / (width as f32).sqrt();
    let mut draw = |count, size: f32| {
        Vec::from_iter((0..count).map(|_| size * (2.0 * rng.fraction() as f32 - 1.0)))
    };
    Layers {
        input: draw(buckets.rows() * width, input_size).repeat(buckets.inputs()),
        biases: vec![INITIAL_BIAS; width],
        output: draw(2 * width, output_size).repeat(buckets.outputs()),
        output_biases: vec![0.0; buckets.outputs()],
        buckets,
    }
}

/// Adds hidden units to `narrow`, up to the width of `fresh`. They take the input weights that they
/// have there, and count for nothing yet, so every score stays the same.
pub fn widen(narrow: Layers, fresh: &Layers) -> Layers {
    let (had, width) = (narrow.biases.len(), fresh.biases.len());
    let join = |old: &[f32], new: &[f32]| {
        let rows = old.chunks(had).zip(new.chunks(width).cycle());
        rows.flat_map(|(old, new)| old.iter().chain(&new[had..])).copied().collect()
    };
    Layers {
        input: join(&narrow.input, &fresh.input),
        biases: join(&narrow.biases, &fresh.biases),
        output: join(&narrow.output, &vec![0.0; width]),
        ..narrow
    }
}

/// Multiplies every score by `factor`.
pub fn scale(layers: &mut Layers, factor: f32) {
    layers.output.iter_mut().chain(&mut layers.output_biases).for_each(|weight| *weight *= factor);
}

pub fn to_slices<const TILE: usize>(layout: Layout, layers: &Layers) -> Vec<f32> {
    let Layers { buckets, input, biases, output, output_biases } = layers;
    let mut shared = vec![0.0; (layout.end - layout.shared) * biases.len()];
    for bucket in input.chunks(shared.len().max(1)) {
        let parts = bucket.iter().map(|weight| weight / buckets.inputs() as f32);
        shared.iter_mut().zip(parts).for_each(|(mean, part)| *mean += part);
    }
    let rows = [&input[..], biases, output, &shared].concat();
    let (tiles, slices) = (rows.as_chunks::<TILE>().0, biases.len() / TILE);
    let mut weights = Vec::new();
    for slice in 0..slices {
        let mut slice = Vec::from_iter(tiles[slice..].iter().step_by(slices).copied());
        clip(layout, &mut slice);
        weights.extend(slice.as_flattened());
    }
    weights.extend(output_biases);
    weights
}

pub fn from_slices<const TILE: usize>(
    layout: Layout,
    buckets: &Buckets,
    weights: &[f32],
) -> Layers {
    let (tiles, output_biases) = weights.split_at(weights.len() - buckets.outputs());
    let tiles = tiles.as_chunks::<TILE>().0;
    let across_slices = |row| tiles[row..].iter().step_by(layout.end).flatten().copied();
    let [input, biases, output] =
        [0..layout.biases, layout.biases..layout.biases + 1, layout.biases + 1..layout.shared]
            .map(|rows| rows.flat_map(across_slices).collect());
    Layers { buckets: buckets.clone(), input, biases, output, output_biases: output_biases.into() }
}
