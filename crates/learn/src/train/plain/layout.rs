//! The models in floating point, each as one flat list of weights.
//!
//! A linear model has two weights a feature, and two for the tempo. A network is cut into slices of
//! one tile of hidden units. Each slice has its input rows, its biases and its output weights, and
//! the output's bias comes last.

use anyply_game_core::{FeatureSet, InputError, Rng};
use anyply_network::{Buckets, Layers, Model, OUTPUT_SCALE};

use crate::Shape;
use crate::train::shape::{INITIAL_BIAS, around_zero, initial_sizes};

/// Hidden units are summed this many at a time, which keeps them in registers.
pub const TILE: usize = Layers::WIDTH_STEP;
/// After its input rows, a slice has a tile of biases and two of output weights.
pub const TILES_AFTER_ROWS: usize = 3;

impl Shape {
    pub(super) fn initial_weights(self, set: &FeatureSet, rng: &mut Rng) -> Vec<f32> {
        let Shape::Network(width) = self else { return vec![0.0; 2 * set.count + 2] };
        let (input_size, output_size) = initial_sizes(set, width);
        let mut weights = Vec::new();
        for _ in 0..width / TILE {
            weights.extend((0..2 * set.count * TILE).map(|_| around_zero(input_size, rng)));
            weights.extend([INITIAL_BIAS; TILE]);
            weights.extend((0..2 * TILE).map(|_| around_zero(output_size, rng)));
        }
        weights.push(0.0);
        self.clip(set, &mut weights);
        weights
    }

    /// Clips a network's weights so that they can be quantised without overflow.
    pub(super) fn clip(self, set: &FeatureSet, weights: &mut [f32]) {
        let Shape::Network(_) = self else { return };
        for slice in weights.chunks_exact_mut(slice_tiles(set) * TILE) {
            let (hidden, output) = slice.split_at_mut((2 * set.count + 1) * TILE);
            for (weights, most) in
                [(hidden, Layers::max_input_weight(set)), (output, Layers::MAX_OUTPUT_WEIGHT)]
            {
                weights.iter_mut().for_each(|weight| *weight = weight.clamp(-most, most));
            }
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
        let (tiles, output_bias) = weights.as_chunks::<TILE>();
        let across_slices = |row| tiles[row..].iter().step_by(slice_tiles(set)).flatten().copied();
        let rows: Vec<f32> = (0..slice_tiles(set)).flat_map(across_slices).collect();
        let (input, rest) = rows.split_at(2 * set.count * width);
        let (biases, output) = rest.split_at(width);
        let [input, biases, output, output_biases] =
            [input, biases, output, output_bias].map(Vec::from);
        let buckets = Buckets::single(set);
        Model::network(set, &Layers { buckets, input, biases, output, output_biases })
    }
}

fn slice_tiles(set: &FeatureSet) -> usize {
    2 * set.count + TILES_AFTER_ROWS
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Evaluator, Features, Game, Notation};
    use anyply_tictactoe::TicTacToe;

    use super::super::buffer::SampleBuffer;
    use super::super::gradient::accumulate;
    use super::*;
    use crate::data::Example;

    /// A position with the second side to move, as a buffer of one sample with this score.
    fn case(shape: Shape, score: i16) -> (TicTacToe, SampleBuffer, Vec<f32>) {
        let game = TicTacToe::default().read_position("x.o/.x./...", &mut Vec::new()).unwrap();
        let (mut inputs, mut buffer, mut rng) = (Vec::new(), SampleBuffer::default(), Rng::new(5));
        game.features(|side, feature| inputs.push((2 * feature + side.index()) as u16));
        let (mover, phase) = (game.turn(), game.phase());
        buffer
            .add(Example { inputs: &inputs, mover, phase, score: Some(score), result: None }, 0.0);
        let mut weights = shape.initial_weights(&game.feature_set(), &mut rng);
        weights.iter_mut().for_each(|weight| *weight += 0.3 * (rng.fraction() as f32 - 0.5));
        (game, buffer, weights)
    }

    fn loss(shape: Shape, weights: &[f32], buffer: &SampleBuffer) -> f64 {
        accumulate(shape, weights, buffer, &mut vec![0.0; weights.len()])
    }

    #[test]
    fn gradients_match_finite_differences() {
        const STEP: f32 = 0.002;
        for shape in [Shape::Linear, Shape::Network(64)] {
            let (_, buffer, weights) = case(shape, 300);
            let mut gradient = vec![0.0; weights.len()];
            accumulate(shape, &weights, &buffer, &mut gradient);
            assert!(gradient.iter().filter(|slope| slope.abs() > 0.02).count() >= 8);
            for (at, &slope) in gradient.iter().enumerate() {
                let [up, down] = [STEP, -STEP].map(|step| {
                    let mut moved = weights.clone();
                    moved[at] += step;
                    loss(shape, &moved, &buffer)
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
            let (_, buffer, _) = case(shape, model.evaluate(&game).raw() as i16);
            assert!(loss(shape, &weights, &buffer).sqrt() < 0.02);
        }
    }
}
