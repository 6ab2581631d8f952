//! The backward pass through the layers after the sum of the rows.

use anyply_network::patterns::{Activations, HIDDEN, Head, Sum, WIDTH, load};
use bytemuck::{Pod, Zeroable};
use fearless_simd::f32x16;
use fearless_simd::prelude::*;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct FloatRow(pub [f32; WIDTH]);

/// Moves the head's weights by `step` times the output's gradient. Returns its gradient by the sum.
#[inline(always)]
pub(super) fn step_head<S: Simd>(
    head: &mut Head,
    transposed: &mut [FloatRow; HIDDEN],
    sum: Sum<S>,
    &Activations { inputs, hidden, .. }: &Activations<S>,
    step: f32,
) -> Sum<S> {
    let simd = hidden.token();
    let by_hidden = if_active(hidden, f32x16::load_array_ref(simd, &head.output));
    let mut by_input = load(simd, &[0.0; WIDTH]);
    for (weights, slope) in transposed.iter_mut().zip(by_hidden.to_array()) {
        let [low, high] = load(simd, &weights.0);
        by_input = [low.mul_add(slope, by_input[0]), high.mul_add(slope, by_input[1])];
        add_scaled(&mut weights.0, &inputs, step * slope);
    }
    let by_input = [if_active(inputs[0], by_input[0]), if_active(inputs[1], by_input[1])];
    let each_input = [inputs[0].to_array(), inputs[1].to_array()];
    for (weights, input) in head.hidden.iter_mut().zip(each_input.as_flattened()) {
        add_scaled(weights, &[by_hidden], step * input);
    }
    let direct = load(simd, &head.direct);
    add_scaled(&mut head.input_biases, &by_input, step);
    add_scaled(&mut head.direct, &sum, step);
    add_scaled(&mut head.hidden_biases, &[by_hidden], step);
    add_scaled(&mut head.output, &[hidden], step);
    head.output_bias += step;
    [direct[0] + by_input[0], direct[1] + by_input[1]]
}

/// `slopes` where the rectified `units` are positive, and elsewhere 0.
#[inline(always)]
fn if_active<S: Simd>(units: f32x16<S>, slopes: f32x16<S>) -> f32x16<S> {
    units.simd_gt(0.0).select(slopes, f32x16::splat(units.token(), 0.0))
}

#[inline(always)]
pub(super) fn add_scaled<S: Simd>(sums: &mut [f32], terms: &[f32x16<S>], scale: f32) {
    for (sums, terms) in sums.as_chunks_mut().0.iter_mut().zip(terms) {
        terms.mul_add(scale, f32x16::load_array_ref(terms.token(), sums)).store_array(sums);
    }
}
