//! What a model is fitted to: the expected result, from -1 to 1.

use anyply_game_core::Score;

use super::chains::Link;
use crate::data::Example;

/// Where an example has both a result and a score, `result_weight` blends them. The score is first
/// multiplied by `steepness`.
#[inline]
pub fn target(example: &Example<'_>, result_weight: f32, steepness: f32) -> Option<f32> {
    let steeper = |score| Score::new((f32::from(score) * steepness).round() as i32);
    match (
        example.score.map(|score| steeper(score).utility() as f32),
        example.result.map(f32::from),
    ) {
        (Some(score), Some(result)) => Some(score + result_weight * (result - score)),
        (score, result) => score.or(result),
    }
}

/// The expected result that a model's `output` stands for, and its derivative. This is
/// `Score::utility`, of a score in the model's unit.
#[inline(always)]
fn expectation(output: f32) -> (f32, f32) {
    let scale = 1.0 / (1.0 + output * output).sqrt();
    (output * scale, scale.powi(3))
}

/// Returns the summed squared error of a chain, and replaces its `outputs` by the slopes.
///
/// Neighbouring positions share some of their error, which a plain fit counts once for each, and a
/// large network learns by heart. With a `correlation`, the slopes discount the chain's mean error
/// (generalised least squares).
pub fn chain_loss(links: &[Link], outputs: &mut [f32], correlation: f32) -> f32 {
    let errors =
        links.iter().zip(&*outputs).map(|(link, &output)| expectation(output).0 - link.target);
    let shared = errors.sum::<f32>() * correlation / (1.0 + (links.len() - 1) as f32 * correlation);
    let mut loss = 0.0;
    for (link, output) in links.iter().zip(outputs) {
        let (expected, derivative) = expectation(*output);
        loss += (expected - link.target).powi(2);
        *output = 2.0 * (expected - link.target - shared) * derivative;
    }
    loss
}
