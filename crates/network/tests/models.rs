//! Tests incremental updates, quantisation and damaged files.

use anyply_game_core::{Evaluator, FeatureSet, Features, Game, InputError, Rng, Score};
use anyply_network::{Buckets, Envelope, Layers, Model, OUTPUT_SCALE, VectorPath};
use anyply_testkit::{random_position, seeded};
use anyply_tictactoe::TicTacToe;
use proptest::prelude::*;

fn board() -> TicTacToe {
    TicTacToe::new(6, 6, 6).unwrap()
}

fn layers(width: usize, mut input: impl FnMut() -> f32, output: impl FnMut() -> f32) -> Layers {
    let buckets = Buckets::single(&board().feature_set());
    Layers {
        input: (0..buckets.rows() * width).map(|_| input()).collect(),
        biases: (0..width).map(|_| input()).collect(),
        output: std::iter::repeat_with(output).take(2 * width).collect(),
        output_biases: vec![0.25],
        buckets,
    }
}

fn random_layers(width: usize, seed: u64) -> Layers {
    let (mut a, mut b) = (Rng::new(seed), Rng::new(!seed));
    layers(width, || (a.fraction() as f32 - 0.45) * 0.4, || b.fraction() as f32 - 0.5)
}

fn quantised(real: &Layers) -> Result<Model, InputError> {
    Model::network(&board().feature_set(), real)
}

fn float_score(real: &Layers, game: &TicTacToe) -> f32 {
    let (width, mut total) = (real.biases.len(), real.output_biases[0]);
    for (view, output) in [game.turn(), !game.turn()].into_iter().zip(real.output.chunks(width)) {
        for (unit, weight) in output.iter().enumerate() {
            let mut sum = real.biases[unit];
            game.features(|side, feature| {
                sum += real.input[(2 * feature + usize::from(side != view)) * width + unit]
            });
            total += sum.clamp(0.0, 1.0).powi(2) * weight;
        }
    }
    total * OUTPUT_SCALE as f32
}

fn random_linear(seed: u64) -> Model {
    let (set, mut rng) = (board().feature_set(), Rng::new(seed));
    let table = (0..set.count).map(|_| [0; 2].map(|_| rng.below(201) as i16 - 100)).collect();
    Model::linear(&set, table, [7, -3]).unwrap()
}

fn refreshed(model: &Model, game: &TicTacToe) -> Score {
    let mut model = model.clone().on_path(VectorPath::PORTABLE);
    model.reset(game);
    model.evaluate(game)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_path_follows_moves_undos_and_null_moves(seed: u64, tiles in 1..10usize) {
        let network = quantised(&random_layers(32 * tiles, seed)).unwrap();
        let networks = VectorPath::available().into_iter().map(|path| network.clone().on_path(path));
        for mut model in networks.chain([random_linear(seed)]) {
            let (mut game, mut played, mut rng) = (board(), Vec::new(), Rng::new(seed));
            model.reset(&game);
            for _ in 0..100 {
                if rng.below(3) == 0 && let Some(last) = played.pop() {
                    Evaluator::<TicTacToe>::pop(&mut model);
                    Option::into_iter(last).for_each(|mv| game.undo(mv, ()));
                } else {
                    let mv = rng.pick_move(&game, &game.legal_moves()).filter(|_| rng.below(8) > 0);
                    model.push(&game, mv);
                    mv.into_iter().for_each(|mv| game.apply(mv));
                    played.push(mv);
                }
                if rng.below(3) == 0 {
                    prop_assert_eq!(model.evaluate(&game), refreshed(&model, &game));
                }
            }
        }
    }

    #[test]
    fn quantised_inference_matches_floating_point(seed: u64, plies in 0..30usize) {
        let (mut real, game) = (random_layers(64, seed), random_position(board(), seed, plies));
        let model = quantised(&real).unwrap();
        // With the weights rounded as the model's are, only the last division can differ.
        for (weights, one) in [(&mut real.input, 255.0), (&mut real.biases, 255.0), (&mut real.output, 64.0)] {
            weights.iter_mut().for_each(|weight| *weight = (*weight * one).round() / one);
        }
        let error = refreshed(&model, &game).raw() as f32 - float_score(&real, &game);
        prop_assert!(error.abs() < 1.01, "off by {error}");
    }
}

#[test]
fn the_largest_weights_do_not_overflow_and_larger_are_refused() {
    let (largest, game) =
        (Layers::max_input_weight(&board().feature_set()), random_position(board(), 3, 35));
    for (input, output) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)] {
        let real = layers(512, || input * largest, || output * Layers::MAX_OUTPUT_WEIGHT);
        for path in VectorPath::available() {
            let mut model = quantised(&real).unwrap().on_path(path);
            model.reset(&game);
            assert_eq!(model.evaluate(&game), Score::new(float_score(&real, &game) as i32));
        }
    }
    for real in [layers(32, || largest * 1.01, || 0.0), layers(32, || 0.0, || 2.0)] {
        assert!(quantised(&real).err().unwrap().to_string().contains("overflow"));
    }
}

#[test]
fn files_round_trip_and_bad_ones_are_named() {
    let (set, game) = (board().feature_set(), random_position(board(), 1, 9));
    for model in [quantised(&random_layers(32, 1)).unwrap(), random_linear(1)] {
        let bytes = model.to_bytes();
        assert_eq!(
            refreshed(&Model::from_bytes(&bytes, &set).unwrap(), &game),
            refreshed(&model, &game)
        );
        let mut flipped = bytes.clone();
        flipped[60] ^= 1;
        let renamed = FeatureSet::new(&set.game, "others", set.count);
        for (bytes, set, cause) in [
            (&bytes[..bytes.len() - 1], &set, "truncated"),
            (&bytes[..17], &set, "truncated"),
            (&flipped, &set, "damaged"),
            (&bytes, &TicTacToe::default().feature_set(), "is for 'mnk:6,6,6', not mnk:3,3,3"),
            (&bytes, &renamed, "'others'"),
            (&Envelope::new("weights", 9).seal(&set, &()), &set, "version '9'"),
            (&Envelope::new("data", 1).seal(&set, &()), &set, "holds 'data'"),
            (&Envelope::new("weights", 1).seal(&set, &9u8), &set, "malformed"),
            (b"", &set, "not an anyply weights file"),
        ] {
            let error = Model::from_bytes(bytes, set).err().unwrap().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
