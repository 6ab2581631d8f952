//! A slice of a network: one tile of its hidden units, with all weights to and from them. A whole
//! batch goes through one slice at a time, while that is in the cache.
//!
//! A slice has the rows of each input bucket, its biases, two tiles for each output bucket, and, if it
//! is bucketed, the shared rows. A bucket's row is a shared row plus a part of its own, so what is learned in one
//! bucket serves all (a factoriser). It is stored as that sum.

use anyply_game_core::{FeatureSet, Side};
use anyply_network::{Buckets, Layers};

use super::tile::{activation, activation_derivative, add, each, total};
use crate::train::adam::Step;
use crate::train::chains::{Batch, Link, MAX_LINKS, Row};

type Tile<const TILE: usize> = [f32; TILE];
/// Rows are summed as the finished network sums them, which also halves the memory to read.
type Rounded<const TILE: usize> = [i16; TILE];

/// A bucket's own parts see less data than the shared rows, so they decay this many times as fast.
const OWN_DECAY: f32 = 4.0;
/// A low limit leaves more precision for the rest of the output weights, once they are rounded.
const MAX_BUCKETED_OUTPUT: f32 = 1.0;

/// Where the parts of a slice start, in tiles, and how large its weights may be.
#[derive(Clone, Copy)]
pub struct Layout {
    pub biases: usize,
    pub shared: usize,
    pub end: usize,
    max_input: f32,
    max_output: f32,
}

impl Layout {
    pub fn new(set: &FeatureSet, buckets: &Buckets, is_bucketed: bool) -> Self {
        let biases = buckets.inputs() * buckets.rows();
        let shared = biases + 1 + 2 * buckets.outputs();
        let (end, max_output) = match is_bucketed {
            true => (shared + buckets.rows(), MAX_BUCKETED_OUTPUT),
            false => (shared, Layers::MAX_OUTPUT_WEIGHT),
        };
        Layout { biases, shared, end, max_input: Layers::max_input_weight(set), max_output }
    }

    /// The tile of the output weights for `side`.
    #[inline(always)]
    fn output(self, link: &Link, side: Side) -> usize {
        self.biases + 1 + 2 * usize::from(link.output_bucket) + usize::from(side != link.mover)
    }
}

/// Sets the `rounded` rows and biases, and `shares` to the slice's share of each position's output.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn forward<const TILE: usize>(
    layout: Layout,
    slice: &[Tile<TILE>],
    rounded: &mut [Rounded<TILE>],
    batch: &Batch,
    shares: &mut Vec<f32>,
) {
    // Adding this leaves a float's nearest integer in its low bits. A cast would not vectorise.
    const ROUNDER: f32 = (3 << 22) as f32;
    for (rounded, weight) in rounded.as_flattened_mut().iter_mut().zip(slice.as_flattened()) {
        *rounded = (weight * Layers::INPUT_ONE + ROUNDER).to_bits() as i16;
    }
    let (mut links, mut rows) = (batch.links.iter(), &batch.rows[..]);
    shares.clear();
    for &length in &batch.lengths {
        let (mut first, mut second) = (rounded[layout.biases], rounded[layout.biases]);
        for link in links.by_ref().take(length.into()) {
            let changed;
            (changed, rows) = rows.split_at(link.changes as usize);
            sum_rows(rounded, changed, &mut first, &mut second);
            let weighted = |sum, weight| activation(sum) * weight;
            let mut terms = each(&real(&first), &slice[layout.output(link, Side::First)], weighted);
            add(
                &mut terms,
                &each(&real(&second), &slice[layout.output(link, Side::Second)], weighted),
            );
            shares.push(total(&terms));
        }
    }
}

/// Sets `gradient`, given the `slopes` of the loss by each position's output. Summing the rows again
/// is quicker than fetching a whole batch's sums from memory.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn backward<const TILE: usize>(
    layout: Layout,
    slice: &[Tile<TILE>],
    rounded: &[Rounded<TILE>],
    batch: &Batch,
    slopes: &[f32],
    gradient: &mut [Tile<TILE>],
) {
    gradient.fill([0.0; TILE]);
    let (mut start, mut row) = (0, 0);
    let mut by_sums = [[[0.0; TILE]; 2]; MAX_LINKS];
    for &length in &batch.lengths {
        let links = &batch.links[start..][..length.into()];
        let (mut first, mut second) = (rounded[layout.biases], rounded[layout.biases]);
        for ((link, &slope), by_sums) in links.iter().zip(&slopes[start..]).zip(&mut by_sums) {
            sum_rows(rounded, &batch.rows[row..][..link.changes as usize], &mut first, &mut second);
            row += link.changes as usize;
            let outputs = [layout.output(link, Side::First), layout.output(link, Side::Second)];
            by_sums[0] =
                through_output(&real(&first), slope, &slice[outputs[0]], &mut gradient[outputs[0]]);
            by_sums[1] = through_output(
                &real(&second),
                slope,
                &slice[outputs[1]],
                &mut gradient[outputs[1]],
            );
        }
        // A row counts for its own position and for all later ones of the chain.
        let (mut first, mut second, mut end) = ([0.0; TILE], [0.0; TILE], row);
        for (link, by_sums) in links.iter().zip(&by_sums).rev() {
            add(&mut first, &by_sums[0]);
            add(&mut second, &by_sums[1]);
            end -= link.changes as usize;
            for &Row { numbers, sign } in &batch.rows[end..][..link.changes as usize] {
                add_times(&mut gradient[numbers[0] as usize], &first, sign.into());
                add_times(&mut gradient[numbers[1] as usize], &second, sign.into());
            }
        }
        add(&mut gradient[layout.biases], &each(&first, &second, |first, second| first + second));
        start += links.len();
    }
}

/// Applies `step` to the shared rows and to each bucket's own part of its rows.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn descend<const TILE: usize>(
    layout: Layout,
    step: Step,
    slice: &mut [Tile<TILE>],
    averages: &mut [[f32; 2]],
    gradient: &mut [Tile<TILE>],
) {
    let (own, shared) = gradient.split_at_mut(layout.shared);
    for bucket in own[..layout.biases].chunks(shared.len().max(1)) {
        shared.iter_mut().zip(bucket).for_each(|(sum, row)| add(sum, row));
    }
    add_shared_rows(layout, slice, -1.0);
    for (tiles, step) in
        [(0..layout.biases, step.decaying(OWN_DECAY)), (layout.biases..layout.end, step)]
    {
        let averages = &mut averages[tiles.start * TILE..];
        step.apply(
            slice[tiles.clone()].as_flattened_mut(),
            averages,
            gradient[tiles].as_flattened(),
        );
    }
    add_shared_rows(layout, slice, 1.0);
    clip(layout, slice);
}

/// Keeps the weights small enough to be quantised without overflow.
#[inline(always)]
pub fn clip<const TILE: usize>(layout: Layout, slice: &mut [Tile<TILE>]) {
    let (hidden, output) = slice[..layout.shared].split_at_mut(layout.biases + 1);
    for (tiles, most) in [(hidden, layout.max_input), (output, layout.max_output)] {
        tiles.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
    }
}

#[inline(always)]
fn add_shared_rows<const TILE: usize>(layout: Layout, slice: &mut [Tile<TILE>], sign: f32) {
    let (own, shared) = slice.split_at_mut(layout.shared);
    for bucket in own[..layout.biases].chunks_mut(shared.len().max(1)) {
        bucket.iter_mut().zip(&*shared).for_each(|(row, shared)| add_times(row, shared, sign));
    }
}

#[inline(always)]
fn sum_rows<const TILE: usize>(
    rounded: &[Rounded<TILE>],
    rows: &[Row],
    first: &mut Rounded<TILE>,
    second: &mut Rounded<TILE>,
) {
    for &Row { numbers, sign } in rows {
        let signed = |sum: i16, weight: i16| sum.wrapping_add(weight.wrapping_mul(sign));
        *first = each(first, &rounded[numbers[0] as usize], signed);
        *second = each(second, &rounded[numbers[1] as usize], signed);
    }
}

#[inline(always)]
fn real<const TILE: usize>(sums: &Rounded<TILE>) -> Tile<TILE> {
    each(sums, sums, |sum, _| f32::from(sum) * Layers::INPUT_ONE.recip())
}

/// Adds to the gradient of the output `weights`, and returns the slope by each of the `sums`.
#[inline(always)]
fn through_output<const TILE: usize>(
    sums: &Tile<TILE>,
    slope: f32,
    weights: &Tile<TILE>,
    gradient: &mut Tile<TILE>,
) -> Tile<TILE> {
    *gradient = each(gradient, sums, |so_far, sum| so_far + slope * activation(sum));
    each(sums, weights, |sum, weight| slope * weight * activation_derivative(sum))
}

#[inline(always)]
fn add_times<const TILE: usize>(sums: &mut Tile<TILE>, terms: &Tile<TILE>, factor: f32) {
    *sums = each(sums, terms, |sum, term| sum + factor * term);
}
