//! Fits a model to shards, by stochastic gradient descent.

mod adam;
mod bucketed;
mod loss;
mod method;
mod plain;
mod run;
mod shape;
mod tile;

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyply_game_core::{FeatureSet, Features, InputError, Notation, stable_key};
use anyply_network::Model;
use anyply_search::{Limits, Signal};
use serde::{Deserialize, Serialize};

use crate::data::{Example, Rules, Shard, list_shards};
use crate::{LearnError, MAX_JOBS};
use bucketed::Bucketed;
use plain::Plain;
use run::Run;
pub use shape::Shape;

/// About 25 million positions of chess. With fewer, the positions of one game meet too often.
const DEFAULT_MEMORY_MIB: usize = 1024;

/// Trains a [`Model`]. Its memory does not grow with the data, which it streams.
///
/// The same data, settings and number of jobs give the same model.
///
/// ```
/// use anyply_arena::Roster;
/// use anyply_game_core::Features;
/// use anyply_learn::{Generator, Shape, Trainer};
/// use anyply_tictactoe::TicTacToe;
///
/// let (game, folder) = (TicTacToe::default(), tempfile::tempdir()?);
/// Generator::new(game.clone(), folder.path())
///     .player(&Roster::default(), &"alphabeta:depth=9,eval=blind".parse()?)
///     .opening_plies(4)
///     .self_play(300, &mut |_| {})?;
/// let trainer = Trainer::new(game.feature_set()).shape(Shape::Network(32));
/// let trained = trainer.run(&[folder.path().into()], &mut |_| {})?;
/// assert!(trained.epochs[9].loss < trained.epochs[0].loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trainer {
    set: FeatureSet,
    /// It is never changed, so a panic cannot leave it broken.
    rules: Option<Arc<AssertUnwindSafe<Box<dyn Rules>>>>,
    shape: Shape,
    epochs: u32,
    rate: f32,
    result_weight: f32,
    offset: i16,
    steepness: f32,
    memory_mib: usize,
    start: Option<Model>,
    seed: u64,
    jobs: usize,
    checkpoint: Option<PathBuf>,
    holds_out: bool,
    stops: Limits,
}

/// One pass over the data. A loss is the mean squared error of the expected result, which runs
/// from -1 to 1.
// Checkpoints hold these fields by position: a new one needs `#[serde(skip)]` or a new version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Epoch {
    /// The positions trained on.
    pub positions: u64,
    /// Their loss.
    pub loss: f64,
    /// The validation loss, on games that are never trained on, if there are enough games for any.
    #[doc(alias = "validation loss")]
    pub held_out_loss: Option<f64>,
    /// The time that it took.
    pub seconds: f64,
}

/// How far training has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The fraction that is done, from 0 to 1.
    pub done: f64,
    /// The finished epochs.
    pub epochs: &'a [Epoch],
}

/// The result of training.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
            rules: None,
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
            stops: Limits::new(),
        }
    }

    /// Like [`new`](Trainer::new), for the game that begins at `start`. This trainer can also read
    /// data that holds moves in place of features.
    pub fn for_game<G: Features + Notation>(start: &G) -> Self {
        Trainer {
            rules: Some(Arc::new(AssertUnwindSafe(Box::new(start.clone())))),
            ..Trainer::new(start.feature_set())
        }
    }

    /// Trains this kind of model.
    pub fn shape(self, shape: Shape) -> Self {
        Trainer { shape, ..self }
    }

    /// Passes over the data this many times.
    pub fn epochs(self, epochs: u32) -> Self {
        Trainer { epochs: epochs.max(1), ..self }
    }

    /// Sets the initial learning rate, which decays linearly to zero. The default is 0.005.
    #[doc(alias = "learning rate")]
    pub fn rate(self, rate: f32) -> Self {
        Trainer { rate, ..self }
    }

    /// Sets the weight of the game's result in the target, from 0 to 1, where a position also has a
    /// score. The default is 0.25.
    #[doc(alias("WDL", "lambda"))]
    pub fn result_weight(self, weight: f32) -> Self {
        Trainer { result_weight: weight, ..self }
    }

    /// Adds `points` to every score of the finished model. A fit credits the side to move with
    /// gains that a search finds by itself, so a negative offset may play better.
    pub fn offset(self, points: i16) -> Self {
        Trainer { offset: points, ..self }
    }

    /// Makes the curve from score to expected result this many times as steep while a
    /// [bucketed](Shape::Bucketed) network trains, from 1 to 4. Level positions then count for more
    /// than lopsided ones. The model's scores keep the data's unit.
    pub fn steepness(self, steepness: f32) -> Self {
        Trainer { steepness, ..self }
    }

    /// Lets a [bucketed](Shape::Bucketed) network shuffle about `mib` MiB of positions at a time,
    /// in place of 1,024. Data that fits is read only once.
    #[doc(hidden)]
    pub fn memory(self, mib: usize) -> Self {
        Trainer { memory_mib: mib.max(1), ..self }
    }

    /// Starts from the weights of `model`, a [bucketed](Shape::Bucketed) network that is no wider.
    pub fn starting_from(self, model: Model) -> Self {
        Trainer { start: Some(model), ..self }
    }

    /// Draws the initial weights and the order of the data from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Trainer { seed, ..self }
    }

    /// Shares each batch among this many threads.
    pub fn jobs(self, jobs: usize) -> Self {
        Trainer { jobs: jobs.clamp(1, MAX_JOBS), ..self }
    }

    /// Saves its state in this file after each epoch, and resumes from one that is there. A file
    /// from other data or settings is refused.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Trainer { checkpoint: Some(path.into()), ..self }
    }

    /// Trains on every game, for data that may be too few to spare any.
    pub(crate) fn holding_out_nothing(self) -> Self {
        Trainer { holds_out: false, ..self }
    }

    /// Stops when `signal` is raised.
    pub fn stop_on(self, signal: &Signal) -> Self {
        Trainer { stops: self.stops.stop_on(signal), ..self }
    }

    /// Trains on `data`, each a shard or a folder of shards.
    pub fn run(
        &self,
        data: &[PathBuf],
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Trained, LearnError> {
        self.check()?;
        let shards = list_shards(data)?;
        match self.shape {
            Shape::Bucketed(width) => {
                Run::start(self, Bucketed::new(self, width)?, shards)?.finish(progress)
            }
            _ => Run::start(self, Plain::new(self), shards)?.finish(progress),
        }
    }

    /// Calls `visit` with the shard's positions that are `held_out`, or with the others.
    fn replay(
        &self,
        path: &Path,
        held_out: bool,
        visit: impl FnMut(Example<'_>),
    ) -> Result<(), InputError> {
        let is_wanted = |is_held_out: bool| (is_held_out && self.holds_out) == held_out;
        let rules = self.rules.as_ref().map(|rules| &*rules.0);
        let shard = Shard::open(&self.set, path)?;
        shard.replay(&self.set, rules, &is_wanted, visit).map_err(|error| error.at(path.display()))
    }

    /// A hash of the settings that affect the model.
    pub(crate) fn settings_hash(&self) -> u64 {
        let Trainer { shape, epochs, rate, result_weight, offset, seed, .. } = self;
        let shape = match shape {
            Shape::Linear => "0".to_owned(),
            Shape::Network(width) => width.to_string(),
            Shape::Bucketed(width) => {
                let start = self.start.as_ref().map(|model| stable_key(model.to_bytes()));
                format!("{width} {} {start:?} {}", self.steepness.to_bits(), self.memory_mib)
            }
        };
        stable_key(format!(
            "{shape} {epochs} {} {} {offset} {seed}",
            rate.to_bits(),
            result_weight.to_bits()
        ))
    }

    /// Refuses settings that are out of range, as [`run`](Trainer::run) would.
    pub fn check(&self) -> Result<(), InputError> {
        for (name, value) in [("learning rate", self.rate), ("result's weight", self.result_weight)]
        {
            if !(0.0..=1.0).contains(&value) {
                return Err(InputError::new(format!("the {name} is from 0 to 1, not {value}")));
            }
        }
        if !(1.0..=4.0).contains(&self.steepness) {
            return Err(InputError::new(format!(
                "the steepness is from 1 to 4, not {}",
                self.steepness
            )));
        }
        if !matches!(self.shape, Shape::Bucketed(_))
            && (self.steepness != 1.0
                || self.start.is_some()
                || self.memory_mib != DEFAULT_MEMORY_MIB)
        {
            return Err(InputError::new(
                "only a bucketed network takes a steepness, a size of memory, or weights to start from",
            ));
        }
        self.set.check()?;
        self.shape.check()
    }
}
