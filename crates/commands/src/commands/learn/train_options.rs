//! What `train` is asked for.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyply_arena::PlayerSpec;
use anyply_learn::{Shape, Trainer};
use anyply_network::Model;
use anyply_session::values::{Within, from_text};
use anyply_session::{Error, Monitor, TrainingSetup};
use serde::Deserialize;

use super::options::SharedOptions;
use crate::commands::work::{Minutes, name_of};

/// Self-play on one machine gives too little data for a wider network.
const SELFPLAY_WIDTH: usize = 32;
const DEFAULT_WIDTH: usize = 128;

/// What [`train`](super::train::train) is asked for.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct TrainOptions {
    /// Folders from `selfplay` and `label`, single shards, or files of recorded games
    #[arg(value_name = "DATA", required_unless_present = "selfplay", conflicts_with = "selfplay")]
    pub data: Vec<PathBuf>,
    /// The weights file. The learning curve goes to FILE.svg, and unfinished work to FILE.unfinished
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Learn by self-play, from the rules alone. It writes patterns of the picture, unless a flag for
    /// a linear model or NNUE is given
    #[arg(long)]
    pub selfplay: bool,
    /// How many minutes to learn by self-play
    #[arg(long, value_name = "N", default_value = "5", conflicts_with = "data")]
    #[serde(deserialize_with = "from_text")]
    pub minutes: Minutes,
    /// Go on from these weights: patterns for self-play, and otherwise a network that is no wider
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Has no effect. It is in the command that resumes an unfinished run of version 0.1
    #[arg(long, conflicts_with = "data", hide = true)]
    #[serde(skip)]
    pub player: Option<PlayerSpec>,
    /// What `selfplay` and `label` take too
    #[command(flatten)]
    pub shared: SharedOptions,
    /// For a linear model or NNUE
    #[command(flatten)]
    pub model: ModelOptions,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None, next_help_heading = "Linear models and NNUE")]
pub struct ModelOptions {
    #[arg(long, value_enum, ignore_case = true, help = "The kind of model [default: nnue]")]
    pub model: Option<Kind>,
    /// The network's hidden units per side, a multiple of 32 [default: 128, or 32 with --selfplay]
    #[arg(long, value_name = "N")]
    pub width: Option<usize>,
    /// Passes over the data [default: 10]
    #[arg(long, value_name = "N")]
    pub epochs: Option<Within<1, { u32::MAX as u64 }>>,
    /// The initial learning rate [default: 0.005]
    #[arg(long, value_name = "X")]
    pub rate: Option<f32>,
    /// The weight of the game's result in the target, against the position's score, from 0 to 1
    /// [default: 0.25]
    #[arg(long, value_name = "X")]
    pub result_weight: Option<f32>,
    /// Points to add to every score of the side to move [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub offset: Option<i16>,
    /// How much more level positions count than lopsided ones, from 1 to 4 [default: 1]
    #[arg(long, value_name = "X")]
    pub steepness: Option<f32>,
    /// The MiB of positions to shuffle at a time; data that fits is read only once [default: 1024]
    #[arg(long, value_name = "MIB")]
    pub memory: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Piece-square tables, tapered from the opening to the endgame
    Linear,
    /// An efficiently updatable neural network
    #[value(alias = "network")]
    Nnue,
    /// An NNUE with input and output buckets, for tens of millions of positions
    Bucketed,
}

/// The kind of `shape`, its name, and its width.
pub(super) fn parts(shape: Shape) -> (Kind, &'static str, Option<usize>) {
    match shape {
        Shape::Linear => (Kind::Linear, "linear", None),
        Shape::Network(width) => (Kind::Nnue, "nnue", Some(width)),
        Shape::Bucketed(width) => (Kind::Bucketed, "bucketed", Some(width)),
    }
}

impl TrainOptions {
    pub(super) fn writes_patterns(&self) -> bool {
        self.selfplay && self.model == ModelOptions::default()
    }

    pub(super) fn trainer(
        &self,
        setup: &TrainingSetup,
        monitor: &dyn Monitor,
    ) -> Result<Trainer, Error> {
        let (given, usual) = (&self.model, setup.learning.trainer.clone());
        let start = self.from.as_ref().filter(|_| !self.selfplay);
        let start = start.map(|path| Model::open(path, &usual.set)).transpose()?;
        let start_parts = start.as_ref().map(|model| parts(Shape::of(model)));
        let usual_width = if self.selfplay { SELFPLAY_WIDTH } else { DEFAULT_WIDTH };
        let width = given.width.or(start_parts.and_then(|(.., width)| width));
        let shape = match given.model.or(start_parts.map(|(kind, ..)| kind)) {
            Some(Kind::Linear) if given.width.is_some() => {
                return Err(Error::Input("a linear model has no --width".to_owned()));
            }
            Some(Kind::Linear) => Shape::Linear,
            Some(Kind::Bucketed) => Shape::Bucketed(width.unwrap_or(DEFAULT_WIDTH)),
            Some(Kind::Nnue) | None => Shape::Network(width.unwrap_or(usual_width)),
        };
        let trainer = Trainer {
            shape,
            epochs: given.epochs.map_or(usual.epochs, |it| it.0 as u32),
            rate: given.rate.unwrap_or(usual.rate),
            result_weight: given.result_weight.unwrap_or(usual.result_weight),
            offset: given.offset.unwrap_or(usual.offset),
            steepness: given.steepness.unwrap_or(usual.steepness),
            memory_mib: given.memory.map_or(usual.memory_mib, NonZeroUsize::get),
            start,
            seed: self.shared.seed,
            jobs: self.shared.jobs(),
            stop: monitor.stop_signal(),
            ..usual
        };
        trainer.check()?;
        Ok(trainer)
    }

    /// See [`Job::command`](crate::commands::work::Job::command).
    pub(super) fn command(&self, game: &str, trainer: Option<&Trainer>) -> String {
        let (seed, opening_plies) = (self.shared.seed, self.shared.opening_plies());
        let mut words = vec![format!("train {game}")];
        words.extend(self.data.iter().map(|path| name_of(path)));
        words.extend(self.selfplay.then(|| "--selfplay".to_owned()));
        words.extend(self.from.iter().map(|path| format!("--from {}", name_of(path))));
        words.push(format!("--seed {seed} --opening-plies {opening_plies}"));
        if let Some(trainer) = trainer.filter(|_| !self.writes_patterns()) {
            let Trainer { epochs, rate, result_weight, offset, steepness, memory_mib, .. } =
                trainer;
            let (_, model, width) = parts(trainer.shape);
            words.extend(width.map(|width| format!("--width {width}")));
            words.push(format!(
                "--model {model} --epochs {epochs} --rate {rate} --result-weight {result_weight} \
                 --offset {offset} --steepness {steepness} --memory {memory_mib}"
            ));
        }
        words.join(" ")
    }
}
