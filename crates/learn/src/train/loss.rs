//! What a model is fitted to: the expected result, from -1 to 1.

use anyply_game_core::Score;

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
pub fn expectation(output: f32) -> (f32, f32) {
    let scale = 1.0 / (1.0 + output * output).sqrt();
    (output * scale, scale.powi(3))
}

/// The squared error of the expected result, and its derivative by the model's `output`.
#[inline(always)]
pub fn loss_and_derivative(output: f32, target: f32) -> (f32, f32) {
    let (expected, derivative) = expectation(output);
    let error = expected - target;
    (error * error, 2.0 * error * derivative)
}
