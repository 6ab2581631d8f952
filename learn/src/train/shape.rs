//! The models in real numbers: their losses and gradients, over one flat list of weights.

use anyply_game_core::{FeatureSet, InputError, Rng};
use anyply_network::{Layers, Model, OUTPUT_SCALE};

use super::pool::{Pool, Sample};

/// Hidden units are summed this many at a time, which keeps them in registers.
const TILE: usize = Layers::WIDTH_STEP;
type Tile = [f32; TILE];

/// Hidden units start here, inside the range in which they have a gradient.
const FIRST_BIAS: f32 = 0.3;
/// Their first sums spread about this far around that.
const FIRST_SPREAD: f32 = 0.25;

/// The kind and size of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A weight for each feature at the start of the game, and one at the end.
    Linear,
    /// A network with this many hidden units a side: a multiple of 32, up to 2048.
    Network(usize),
}

impl Shape {
    pub(super) fn check(self) -> Result<(), InputError> {
        match self {
            Shape::Network(width)
                if !(1..=Layers::MAX_WIDTH).contains(&width) || !width.is_multiple_of(TILE) =>
            {
                Err(InputError::new(format!(
                    "a width is a multiple of {TILE} up to {}, not {width}",
                    Layers::MAX_WIDTH
                )))
            }
            _ => Ok(()),
        }
    }

    /// Linear: two weights a feature, and two for the tempo. Network: the input rows, the biases,
    /// the output weights, and the output bias.
    pub(super) fn first_weights(self, set: &FeatureSet, rng: &mut Rng) -> Vec<f32> {
        let Shape::Network(width) = self else { return vec![0.0; 2 * set.count + 2] };
        let mut around_zero = |count, size: f32| {
            Vec::from_iter((0..count).map(|_| size * (2.0 * rng.fraction() as f32 - 1.0)))
        };
        let input = around_zero(
            2 * set.count * width,
            2.0 * FIRST_SPREAD / (set.most_at_once.max(1) as f32).sqrt(),
        );
        let output = around_zero(2 * width, 1.0 / (width as f32).sqrt());
        let mut weights = [input, vec![FIRST_BIAS; width], output, vec![0.0]].concat();
        self.clip(set, &mut weights);
        weights
    }

    /// Keeps a network's weights where whole numbers can hold them without overflow.
    pub(super) fn clip(self, set: &FeatureSet, weights: &mut [f32]) {
        let Shape::Network(width) = self else { return };
        let (hidden, output) = weights.split_at_mut((2 * set.count + 1) * width);
        for (weights, most) in [
            (hidden, Layers::max_input_weight(set)),
            (&mut output[..2 * width], Layers::MAX_OUTPUT_WEIGHT),
        ] {
            weights.iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
        }
    }

    /// Adds `points` to the output in every position.
    pub(super) fn shift(self, weights: &mut [f32], points: i16) {
        let biases = if self == Shape::Linear { 2 } else { 1 };
        weights
            .iter_mut()
            .rev()
            .take(biases)
            .for_each(|bias| *bias += f32::from(points) / OUTPUT_SCALE as f32);
    }

    pub(super) fn model(self, set: &FeatureSet, weights: &[f32]) -> Result<Model, InputError> {
        let Shape::Network(width) = self else {
            let points =
                |pair: &[f32; 2]| pair.map(|weight| (weight * OUTPUT_SCALE as f32).round() as i16);
            let pairs = weights.as_chunks().0;
            return Model::linear(
                set,
                pairs[..set.count].iter().map(points).collect(),
                points(&pairs[set.count]),
            );
        };
        let (input, rest) = weights.split_at(2 * set.count * width);
        let (biases, output) = (&rest[..width], &rest[width..3 * width]);
        Model::network(set, &Layers { input, biases, output, output_bias: rest[3 * width] })
    }
}

/// Returns the summed loss of `samples`, and adds its gradient to `gradient`.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn accumulate(
    shape: Shape,
    weights: &[f32],
    pool: &Pool,
    samples: &[Sample],
    gradient: &mut [f32],
) -> f64 {
    let mut hidden = Vec::new();
    let mut total = 0.0;
    for sample in samples {
        total += f64::from(match shape {
            Shape::Linear => linear(weights, pool.inputs(sample), sample, gradient),
            Shape::Network(width) => {
                hidden.resize(2 * width / TILE, [0.0; TILE]);
                network(weights, pool.inputs(sample), sample, &mut hidden, gradient)
            }
        });
    }
    total
}

/// The squared error of the expected result, and its derivative by the model's `output`.
#[inline(always)]
fn loss_and_slope(output: f32, target: f32) -> (f32, f32) {
    let expected = output.tanh();
    let error = expected - target;
    (error * error, 2.0 * error * (1.0 - expected * expected))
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
    let (loss, slope) = loss_and_slope(output, sample.target);
    for (at, sign) in terms {
        gradient[at][0] += slope * sign * early;
        gradient[at][1] += slope * sign * late;
    }
    loss
}

/// `hidden` is room for the mover's units and then the opponent's.
#[inline(always)]
fn network(
    weights: &[f32],
    inputs: &[u16],
    sample: &Sample,
    hidden: &mut [Tile],
    gradient: &mut [f32],
) -> f32 {
    let ((weights, output_bias), (gradient, output_bias_gradient)) =
        (weights.as_chunks::<TILE>(), gradient.as_chunks_mut::<TILE>());
    let width = hidden.len() / 2;
    let (biases, outputs) = (weights.len() - 3 * width, weights.len() - 2 * width);
    let rows = |view: usize, tile: usize| {
        inputs.iter().map(move |&input| (usize::from(input) ^ view) * width + tile)
    };

    let mut output = [0.0; TILE];
    for (at, units) in hidden.iter_mut().enumerate() {
        let (view, tile) = if at < width { (0, at) } else { (1, at - width) };
        let mut sums = weights[biases + tile];
        for row in rows(view, tile) {
            add(&mut sums, &weights[row]);
        }
        *units = sums;
        add(
            &mut output,
            &each(&sums, &weights[outputs + at], |sum, weight| activation(sum) * weight),
        );
    }
    let (loss, slope) = loss_and_slope(output.iter().sum::<f32>() + output_bias[0], sample.target);

    output_bias_gradient[0] += slope;
    for (at, units) in hidden.iter().enumerate() {
        let (view, tile) = if at < width { (0, at) } else { (1, at - width) };
        add(&mut gradient[outputs + at], &each(units, units, |sum, _| slope * activation(sum)));
        let by_sum = each(units, &weights[outputs + at], |sum, weight| {
            slope * weight * activation_slope(sum)
        });
        add(&mut gradient[biases + tile], &by_sum);
        for row in rows(view, tile) {
            add(&mut gradient[row], &by_sum);
        }
    }
    loss
}

#[inline(always)]
fn activation(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0).powi(2)
}

#[inline(always)]
fn activation_slope(sum: f32) -> f32 {
    if sum > 0.0 && sum < 1.0 { 2.0 * sum } else { 0.0 }
}

#[inline(always)]
fn add(sums: &mut Tile, terms: &Tile) {
    *sums = each(sums, terms, |sum, term| sum + term);
}

#[inline(always)]
fn each(a: &Tile, b: &Tile, combine: impl Fn(f32, f32) -> f32) -> Tile {
    let mut combined = [0.0; TILE];
    for lane in 0..TILE {
        combined[lane] = combine(a[lane], b[lane]);
    }
    combined
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Evaluator, Features, Game, Notation};
    use anyply_tictactoe::TicTacToe;

    use super::*;
    use crate::data::Example;

    /// A position with the second side to move, as a pool of one sample with this score.
    fn case(shape: Shape, score: i16) -> (TicTacToe, Pool, Vec<f32>) {
        let game = TicTacToe::default().read_position("x.o/.x./...", &mut Vec::new()).unwrap();
        let (mut inputs, mut pool, mut rng) = (Vec::new(), Pool::default(), Rng::new(5));
        game.features(|side, feature| inputs.push((2 * feature + side.index()) as u16));
        let (mover, phase) = (game.turn(), game.phase());
        pool.add(Example { inputs: &inputs, mover, phase, score: Some(score), result: None }, 0.0);
        let mut weights = shape.first_weights(&game.feature_set(), &mut rng);
        weights.iter_mut().for_each(|weight| *weight += 0.3 * (rng.fraction() as f32 - 0.5));
        (game, pool, weights)
    }

    fn loss(shape: Shape, weights: &[f32], pool: &Pool) -> f64 {
        accumulate(shape, weights, pool, &pool.samples, &mut vec![0.0; weights.len()])
    }

    #[test]
    fn gradients_match_finite_differences() {
        const STEP: f32 = 0.002;
        for shape in [Shape::Linear, Shape::Network(64)] {
            let (_, pool, weights) = case(shape, 300);
            let mut gradient = vec![0.0; weights.len()];
            accumulate(shape, &weights, &pool, &pool.samples, &mut gradient);
            assert!(gradient.iter().filter(|slope| slope.abs() > 0.02).count() >= 8);
            for (at, &slope) in gradient.iter().enumerate() {
                let [up, down] = [STEP, -STEP].map(|step| {
                    let mut moved = weights.clone();
                    moved[at] += step;
                    loss(shape, &moved, &pool)
                });
                let measured = (up - down) as f32 / (2.0 * STEP);
                assert!((measured - slope).abs() < 0.002, "{shape:?} {at}: {measured} {slope}");
            }
        }
    }

    #[test]
    fn the_rounded_model_is_the_trained_one() {
        for shape in [Shape::Linear, Shape::Network(64)] {
            let (game, _, weights) = case(shape, 0);
            let mut model = shape.model(&game.feature_set(), &weights).unwrap();
            model.reset(&game);
            let (_, pool, _) = case(shape, model.evaluate(&game).raw() as i16);
            assert!(loss(shape, &weights, &pool).sqrt() < 0.02);
        }
    }
}
