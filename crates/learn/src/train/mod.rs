//! Fits a model to shards, by stochastic gradient descent.

mod adam;
mod buffer;
mod chains;
mod linear;
mod loss;
mod method;
mod network;
mod run;

use std::path::PathBuf;
use std::time::Instant;

use anyply_game_core::{FeatureSet, Features, InputError, Notation, stable_key};
use anyply_network::{Buckets, Layers, Model};
use anyply_search::Signal;
use serde::{Deserialize, Serialize};

use crate::LearnError;
use crate::data::{Replay, list_shards};
use linear::Linear;
use method::Method;
use network::Network;
use run::Run;

/// The hidden units in a slice of a network. Checkpoints hold their weights slice by slice.
const PLAIN_TILE: usize = Layers::WIDTH_STEP;
const BUCKETED_TILE: usize = 64;
/// About 25 million positions of chess. With fewer, the positions of one game meet too often.
const DEFAULT_MEMORY_MIB: usize = 1024;

/// The kind and size of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A weight for each feature at the start of the game, and one at the end.
    Linear,
    /// A network with this many hidden units a side: a multiple of 32, up to 2048.
    Network(usize),
    /// A network for tens of millions of positions or more, whose width is a multiple of 64. It has
    /// the game's [input buckets](FeatureSet::input_buckets), and eight sets of output weights, of
    /// which the number of features chooses one.
    Bucketed(usize),
}

impl Shape {
    /// The shape of `model`.
    pub fn of(model: &Model) -> Self {
        match model.layers() {
            None => Shape::Linear,
            Some(layers) if layers.buckets.outputs() > 1 => Shape::Bucketed(layers.biases.len()),
            Some(layers) => Shape::Network(layers.biases.len()),
        }
    }
}

/// Trains a [`Model`]. Its memory does not grow with the data, which it streams. The same data and
/// settings give the same model, on any number of threads.
#[derive(Clone)]
pub struct Trainer {
    /// The game's features.
    pub set: FeatureSet,
    /// Reads data that holds moves in place of features.
    pub replay: Option<Replay>,
    /// The kind of model.
    pub shape: Shape,
    /// The passes over the data.
    pub epochs: u32,
    /// The initial learning rate, which decays linearly to zero.
    pub rate: f32,
    /// The weight of the game's result in the target, where a position also has a score.
    pub result_weight: f32,
    /// Points to add to every score of the finished model. A fit credits the side to move with
    /// gains that a search finds by itself, so a negative offset may play better.
    pub offset: i16,
    /// Multiplies the scores inside the loss, so that level positions count for more than lopsided
    /// ones. The model's scores keep the data's unit.
    pub steepness: f32,
    /// The MiB of positions to shuffle at a time. Data that fits is read only once.
    pub memory_mib: usize,
    /// A network to start from, of the same kind and no wider.
    pub start: Option<Model>,
    /// The seed of the initial weights and of the order of the data.
    pub seed: u64,
    /// The number of threads.
    pub jobs: usize,
    /// Is written after each epoch, and resumed from. One from other data or settings is refused.
    pub checkpoint: Option<PathBuf>,
    /// Whether some games are kept back to measure the held-out loss.
    pub holds_out: bool,
    /// If the epochs would take longer, the learning rate decays faster, and the run ends then.
    pub deadline: Option<Instant>,
    /// Interrupts the run.
    pub stop: Signal,
}

/// One pass over the data. A loss is the mean squared error of the expected result, which runs
/// from -1 to 1.
// Checkpoints hold these fields by position: a new one needs `#[serde(skip)]` or a new version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epoch {
    /// The positions trained on.
    pub positions: u64,
    /// Their loss.
    pub loss: f64,
    /// The validation loss, on games that are never trained on, if there are enough games for any.
    pub held_out_loss: Option<f64>,
    /// The time that it took.
    pub seconds: f64,
}

/// How far training has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The fraction that is done, from 0 to 1.
    pub done: f64,
    /// The finished epochs.
    pub epochs: &'a [Epoch],
}

/// The result of training.
#[derive(Clone, Debug)]
pub struct Trained {
    /// The evaluator.
    pub model: Model,
    /// The statistics of each epoch.
    pub epochs: Vec<Epoch>,
}

impl Trainer {
    /// Trains a network of width 64 for 10 epochs, on all cores.
    pub fn new(set: FeatureSet) -> Self {
        Trainer {
            set,
            replay: None,
            shape: Shape::Network(64),
            epochs: 10,
            rate: 0.005,
            result_weight: 0.25,
            offset: 0,
            steepness: 1.0,
            memory_mib: DEFAULT_MEMORY_MIB,
            start: None,
            seed: 0,
            jobs: anyply_search::available_cores(),
            checkpoint: None,
            holds_out: true,
            deadline: None,
            stop: Signal::new(),
        }
    }

    /// Like [`new`](Trainer::new), with a [`Replay`] for the game that begins at `start`.
    pub fn for_game<G: Features + Notation>(start: &G) -> Self {
        Trainer { replay: Some(Replay::of_features(start)), ..Trainer::new(start.feature_set()) }
    }

    /// Trains on `data`, each a shard or a folder of shards.
    pub fn run(
        &self,
        data: &[PathBuf],
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Trained, LearnError> {
        self.check()?;
        Run::start(self, list_shards(data)?)?.finish(progress)
    }

    fn method(&self) -> Box<dyn Method + '_> {
        match self.shape {
            Shape::Linear => {
                Box::new(Linear { set: &self.set, buckets: Buckets::single(&self.set) })
            }
            Shape::Network(width) => Box::new(Network::<PLAIN_TILE>::new(self, width)),
            Shape::Bucketed(width) => Box::new(Network::<BUCKETED_TILE>::new(self, width)),
        }
    }

    /// A hash of the settings that affect the model. Checkpoints hold it, so it never changes.
    pub(crate) fn settings_hash(&self) -> u64 {
        let Trainer { shape, epochs, rate, result_weight, offset, seed, .. } = self;
        let start = self.start.as_ref().map(|model| stable_key(model.to_bytes()));
        let rest = format!(" {} {start:?} {}", self.steepness.to_bits(), self.memory_mib);
        let is_usual = (start, self.steepness, self.memory_mib) == (None, 1.0, DEFAULT_MEMORY_MIB);
        let unusual = if is_usual { String::new() } else { format!(" plain{rest}") };
        let shape = match shape {
            Shape::Linear => format!("0{unusual}"),
            Shape::Network(width) => format!("{width}{unusual}"),
            Shape::Bucketed(width) => format!("{width}{rest}"),
        };
        stable_key(format!(
            "{shape} {epochs} {} {} {offset} {seed}",
            rate.to_bits(),
            result_weight.to_bits()
        ))
    }

    /// Refuses settings that are out of range, as [`run`](Trainer::run) would.
    pub fn check(&self) -> Result<(), InputError> {
        for (name, value, least, most) in [
            ("learning rate", self.rate, 0.0, 1.0),
            ("result's weight", self.result_weight, 0.0, 1.0),
            ("steepness", self.steepness, 1.0, 4.0),
        ] {
            if !(least..=most).contains(&value) {
                let cause = format!("the {name} is from {least} to {most}, not {value}");
                return Err(InputError::new(cause));
            }
        }
        self.set.check()?;
        let (kind, width, step) = match self.shape {
            Shape::Linear if self.start.is_none() => return Ok(()),
            Shape::Linear => return Err(InputError::new("a linear model starts from nothing")),
            Shape::Network(width) => ("plain", width, PLAIN_TILE),
            Shape::Bucketed(width) => ("bucketed", width, BUCKETED_TILE),
        };
        let start_fits = match (self.start.as_ref().map(Shape::of), self.shape) {
            (Some(Shape::Network(had)), Shape::Network(_))
            | (Some(Shape::Bucketed(had)), Shape::Bucketed(_)) => had <= width,
            (start, _) => start.is_none(),
        };
        let most = Layers::MAX_WIDTH;
        let cause = if !(1..=most).contains(&width) || !width.is_multiple_of(step) {
            format!("a width is a multiple of {step} up to {most}, not {width}")
        } else if !start_fits {
            format!("the weights to start from are no {kind} network of width {width} or less")
        } else {
            return Ok(());
        };
        Err(InputError::new(cause))
    }
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Evaluator, Game, Rng};
    use anyply_network::OUTPUT_SCALE;
    use anyply_tictactoe::TicTacToe;

    use super::adam::Adam;
    use super::chains::{Batch, ChainWriter, MAX_LINKS};
    use super::*;
    use crate::data::{Example, list_inputs};

    /// Calls `test` for each shape, with noisy weights and the positions of a random game.
    fn for_each_shape(test: impl Fn(&mut dyn Method, Vec<f32>, &[TicTacToe], &Batch)) {
        let (mut game, mut rng) = (TicTacToe::new(5, 5, 5).unwrap(), Rng::new(3));
        let set = game.feature_set().input_buckets(|feature| (feature == 12).then_some((1, true)));
        let mut positions = Vec::new();
        for _ in 0..24 {
            // A sibling first, so that the next position has a feature removed.
            let mut sibling = game.clone();
            for game in [&mut sibling, &mut game] {
                game.apply(rng.pick_move(game, &game.legal_moves()).unwrap());
                positions.push(game.clone());
            }
        }
        for shape in [Shape::Linear, Shape::Network(64), Shape::Bucketed(128)] {
            let trainer = Trainer { shape, ..Trainer::new(set.clone()) };
            let mut method = trainer.method();
            let mut writer = ChainWriter::new(method.buckets(), MAX_LINKS);
            for game in &positions {
                let (mut inputs, mover, phase) = (Vec::new(), game.turn(), game.phase());
                list_inputs(game, &mut inputs);
                writer.add(
                    &Example { inputs: &inputs, mover, phase, score: None, result: None },
                    0.0,
                );
            }
            let (shard, mut batch) = (writer.finish(), Batch::default());
            assert!(shard.chains.len() < positions.len() / 4);
            batch.gather(method.buckets(), shard.chains.iter().map(|&it| (&shard, it)), &[], None);
            let mut weights = method.initial_weights();
            weights.iter_mut().for_each(|weight| *weight += 0.1 * (rng.fraction() as f32 - 0.5));
            test(&mut *method, weights, &positions, &batch);
        }
    }

    #[test]
    fn the_rounded_model_is_the_trained_one() {
        for_each_shape(|method, weights, positions, batch| {
            let (mut model, mut outputs) = (method.model(&weights, 1.0, 0.0).unwrap(), Vec::new());
            method.forward(&weights, batch, &mut outputs);
            for (game, output) in positions.iter().zip(outputs) {
                model.reset(game);
                let rounded = model.evaluate(game).raw() as f32 / OUTPUT_SCALE as f32;
                assert!((rounded - output).abs() < 0.03, "{rounded} {output}");
            }
        });
    }

    #[test]
    fn gradients_match_finite_differences() {
        for_each_shape(|method, weights, _, batch| {
            let slopes = Vec::from_iter((0..batch.links.len()).map(|at| (at % 5) as f32 - 1.0));
            let mut adam = Adam::new(weights.clone());
            method.forward(&weights, batch, &mut Vec::new());
            method.descend(&mut adam, batch, &slopes, 0.0);
            let (step, mut large) = (Layers::INPUT_ONE.recip(), 0);
            // The first step's running mean is a tenth of the gradient.
            let gradient = adam.step(0, 0.0, 0.0).2.iter().map(|[mean, _]| 10.0 * mean);
            // This leaves out the shared rows, which no output reads.
            for (at, slope) in gradient.enumerate().take(7_000).step_by(3) {
                let [up, down] = [step, -step].map(|step| {
                    let (mut moved, mut outputs) = (weights.clone(), Vec::new());
                    moved[at] += step;
                    method.forward(&moved, batch, &mut outputs);
                    outputs.iter().zip(&slopes).map(|(output, slope)| output * slope).sum::<f32>()
                });
                let measured = (up - down) / (2.0 * step * slopes.len() as f32);
                assert!((measured - slope).abs() < 0.002 + 0.02 * slope.abs(), "{at}: {slope}");
                large += usize::from(slope.abs() > 0.01);
            }
            assert!(large > 8, "{large}");
        });
    }
}
