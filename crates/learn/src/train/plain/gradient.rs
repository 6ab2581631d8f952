//! Losses and their gradients, over the flat lists of weights of `layout.rs`.

use super::buffer::{Sample, SampleBuffer};
use super::layout::{TILE, TILES_AFTER_ROWS};
use crate::Shape;
use crate::train::loss::loss_and_derivative;
use crate::train::tile::{activation, activation_derivative, add, each, total};

type Tile = [f32; TILE];

/// Returns the summed loss of the samples of `buffer`, and adds its gradient to `gradient`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn accumulate(
    shape: Shape,
    weights: &[f32],
    buffer: &SampleBuffer,
    gradient: &mut [f32],
) -> f64 {
    match shape {
        Shape::Linear => {
            let mut total = 0.0;
            for sample in &buffer.samples {
                total += f64::from(linear(weights, buffer.inputs(sample), sample, gradient));
            }
            total
        }
        Shape::Network(width) | Shape::Bucketed(width) => {
            network(width / TILE, weights, buffer, gradient)
        }
    }
}

#[inline(always)]
fn linear(weights: &[f32], inputs: &[u16], sample: &Sample, gradient: &mut [f32]) -> f32 {
    let (weights, gradient) = (weights.as_chunks::<2>().0, gradient.as_chunks_mut::<2>().0);
    let tempo = (weights.len() - 1, 1.0);
    let terms = inputs
        .iter()
        .map(|&input| (usize::from(input / 2), 1.0 - 2.0 * f32::from(input % 2)))
        .chain([tempo]);
    let (early, late) = (1.0 - sample.phase, sample.phase);
    let output = terms
        .clone()
        .map(|(at, sign)| sign * (early * weights[at][0] + late * weights[at][1]))
        .sum();
    let (loss, slope) = loss_and_derivative(output, sample.target);
    for (at, sign) in terms {
        gradient[at][0] += slope * sign * early;
        gradient[at][1] += slope * sign * late;
    }
    loss
}

/// Takes all samples through one slice of the network at a time, while its weights are in the cache.
#[inline(always)]
fn network(slices: usize, weights: &[f32], buffer: &SampleBuffer, gradient: &mut [f32]) -> f64 {
    let ((weights, output_bias), (gradient, output_bias_gradient)) =
        (weights.as_chunks::<TILE>(), gradient.as_chunks_mut::<TILE>());
    let (samples, slice_tiles) = (&buffer.samples, weights.len() / slices);

    let mut hidden = Vec::with_capacity(slices * samples.len());
    let mut outputs = vec![output_bias[0]; samples.len()];
    for slice in weights.chunks(slice_tiles) {
        for (sample, output) in samples.iter().zip(&mut outputs) {
            let (sums, share) = forward(slice, buffer.inputs(sample));
            hidden.push(sums);
            *output += share;
        }
    }

    let (mut total, mut slopes) = (0.0, outputs);
    for (sample, output) in samples.iter().zip(&mut slopes) {
        let (loss, slope) = loss_and_derivative(*output, sample.target);
        total += f64::from(loss);
        output_bias_gradient[0] += slope;
        *output = slope;
    }

    let mut hidden = hidden.iter();
    for (slice, gradient) in weights.chunks(slice_tiles).zip(gradient.chunks_mut(slice_tiles)) {
        for ((sample, &slope), sums) in samples.iter().zip(&slopes).zip(&mut hidden) {
            backward(slice, buffer.inputs(sample), sums, slope, gradient);
        }
    }
    total
}

/// A slice's sums from the mover's view and the opponent's, and its share of the output.
#[inline(always)]
fn forward(slice: &[Tile], inputs: &[u16]) -> ([Tile; 2], f32) {
    let (rows, [biases, own_output, other_output]) = split(slice);
    let (mut own, mut other) = (*biases, *biases);
    for &input in inputs {
        let (pair, view) = (&rows[usize::from(input / 2)], usize::from(input % 2));
        add(&mut own, &pair[view]);
        add(&mut other, &pair[1 - view]);
    }
    let mut terms = each(&own, own_output, |sum, weight| activation(sum) * weight);
    add(&mut terms, &each(&other, other_output, |sum, weight| activation(sum) * weight));
    ([own, other], total(&terms))
}

#[inline(always)]
fn backward(slice: &[Tile], inputs: &[u16], sums: &[Tile; 2], slope: f32, gradient: &mut [Tile]) {
    let (_, [_, own_output, other_output]) = split(slice);
    let (rows, rest) = gradient.split_at_mut(slice.len() - TILES_AFTER_ROWS);
    let by_sum = |sum, weight| slope * weight * activation_derivative(sum);
    let (own, other) = (each(&sums[0], own_output, by_sum), each(&sums[1], other_output, by_sum));
    add(&mut rest[0], &each(&own, &other, |own, other| own + other));
    for (output, sums) in rest[1..].iter_mut().zip(sums) {
        *output = each(output, sums, |so_far, sum| so_far + slope * activation(sum));
    }
    let rows = rows.as_chunks_mut::<2>().0;
    for &input in inputs {
        let (pair, view) = (&mut rows[usize::from(input / 2)], usize::from(input % 2));
        add(&mut pair[view], &own);
        add(&mut pair[1 - view], &other);
    }
}

#[inline(always)]
fn split(slice: &[Tile]) -> (&[[Tile; 2]], &[Tile; TILES_AFTER_ROWS]) {
    let (rows, rest) = slice.split_last_chunk().expect("a slice has its biases and outputs");
    (rows.as_chunks().0, rest)
}
