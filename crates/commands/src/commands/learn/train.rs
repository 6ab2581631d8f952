use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyply_arena::PlayerSpec;
use anyply_game_core::stable_key;
use anyply_io::layout;
use anyply_learn::{Epoch, Shape, Stage, Trained, Trainer, learning_curve};
use anyply_network::Model;
use anyply_session::Learner;
use serde_json::json;

use super::options::SharedArgs;
use super::{generate, patterns};
use crate::commands::work::{Work, read_minutes};
use crate::{Console, Error};

/// Self-play on one machine gives too little data for a wider network.
const SELFPLAY_WIDTH: usize = 32;
const DEFAULT_WIDTH: usize = 128;
const DEFAULT_PLAYER: &str = "engine:nodes=300,hash=1,epsilon=0.03";

/// Trains an evaluator, for `eval=FILE`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} train {game} --selfplay --minutes 5 --out my.weights
  {program} train {game} data --model linear --out my.weights")]
pub(crate) struct Args {
    game: String,
    /// Folders from `selfplay` and `label`, single shards, or files of recorded games
    #[arg(value_name = "DATA", required_unless_present = "selfplay", conflicts_with = "selfplay")]
    data: Vec<PathBuf>,
    /// The weights file. The learning curve goes to FILE.svg, and unfinished work to FILE.unfinished
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Learn by self-play, from the rules alone. It learns patterns of the picture, unless a flag for
    /// a linear model or NNUE is given
    #[arg(long)]
    selfplay: bool,
    /// About how many minutes to learn by self-play
    #[arg(long, value_name = "N", default_value = "5", conflicts_with = "data", value_parser = read_minutes)]
    minutes: Duration,
    /// Go on from weights that self-play has learned, or from a bucketed network
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedArgs,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(about = None, long_about = None, next_help_heading = "Linear models and NNUE")]
struct ModelArgs {
    /// The player for self-play [default: engine:nodes=300,hash=1,epsilon=0.03]
    #[arg(long, conflicts_with = "data")]
    player: Option<PlayerSpec>,
    #[arg(long, value_enum, ignore_case = true, help = "The kind of model [default: nnue]")]
    model: Option<Kind>,
    /// The network's hidden units per side, a multiple of 32 [default: 128, or 32 with --selfplay]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Passes over the data [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The initial learning rate [default: 0.005]
    #[arg(long, value_name = "X")]
    rate: Option<f32>,
    /// The weight of the game's result in the target, against the position's score, from 0 to 1
    /// [default: 0.25]
    #[arg(long, value_name = "X")]
    result_weight: Option<f32>,
    /// Points to add to every score of the side to move [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    offset: Option<i16>,
    /// For a bucketed network, how much more level positions count than lopsided ones, from 1 to 4
    /// [default: 1]
    #[arg(long, value_name = "X")]
    steepness: Option<f32>,
    /// For a bucketed network, the MiB of positions to shuffle at a time; data that fits is read
    /// only once [default: 1024]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
}

impl Args {
    /// A run that was broken off goes on as it began.
    fn learns_patterns(&self, work: &Path) -> bool {
        let has_generations = self.from.is_none()
            && ["games-1", "generations"].iter().any(|name| work.join(name).exists());
        self.selfplay && self.model == ModelArgs::default() && !has_generations
    }

    fn trainer(&self, learner: &Learner, console: &Console) -> Result<Trainer, Error> {
        let ModelArgs { model, width, epochs, rate, result_weight, offset, steepness, .. } =
            self.model;
        if self.from.is_some() && (self.selfplay || model != Some(Kind::Bucketed)) {
            let cause = "--from goes with --selfplay and no flag of a model, or with DATA and --model bucketed";
            return Err(Error::Input(cause.to_owned()));
        }
        let start = self.from.as_ref().map(|path| learner.open_model(path)).transpose()?;
        let usual_width = if self.selfplay { SELFPLAY_WIDTH } else { DEFAULT_WIDTH };
        let shape = match (model, width) {
            (Some(Kind::Linear), Some(_)) => {
                return Err(Error::Input("a linear model has no --width".to_owned()));
            }
            (Some(Kind::Linear), None) => Shape::Linear,
            (Some(Kind::Bucketed), width) => {
                let own_width = start.as_ref().and_then(Model::layers).map(|it| it.biases.len());
                Shape::Bucketed(width.or(own_width).unwrap_or(DEFAULT_WIDTH))
            }
            (_, width) => Shape::Network(width.unwrap_or(usual_width)),
        };
        let mut trainer =
            learner.trainer().shape(shape).seed(self.shared.seed).jobs(self.shared.jobs());
        trainer = epochs.into_iter().fold(trainer, Trainer::epochs);
        trainer = rate.into_iter().fold(trainer, Trainer::rate);
        trainer = result_weight.into_iter().fold(trainer, Trainer::result_weight);
        trainer = offset.into_iter().fold(trainer, Trainer::offset);
        trainer = steepness.into_iter().fold(trainer, Trainer::steepness);
        trainer =
            self.model.memory.map(NonZeroUsize::get).into_iter().fold(trainer, Trainer::memory);
        trainer = start.into_iter().fold(trainer, Trainer::starting_from);
        trainer.check()?;
        Ok(trainer.stop_on(&console.interrupt()))
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// Piece-square tables, tapered from the opening to the endgame
    Linear,
    /// An efficiently updatable neural network
    #[value(alias = "network")]
    Nnue,
    /// An NNUE with input and output buckets, for tens of millions of positions
    Bucketed,
}

pub(super) fn run(args: &Args, learner: &Learner, console: &Console) -> Result<(), Error> {
    let started = Instant::now();
    let work = Work::folder(&args.out);
    let learns_patterns = args.learns_patterns(&work);
    let trainer = (!learns_patterns).then(|| args.trainer(learner, console)).transpose()?;
    let contains = |output: &Path, data: &Path| matches!((output.canonicalize(), data.canonicalize()), (Ok(output), Ok(data)) if data.starts_with(&output));
    if let Some(data) =
        args.data.iter().find(|data| contains(&args.out, data) || contains(&work, data))
    {
        return Err(Error::Input(format!("this --out would destroy {}", data.display())));
    }
    let unfinished = Work::begin(&args.out, "training")?;
    let finished = |(trained, bad_games): (Trained, u64)| {
        ((trained.model.to_bytes(), trained.epochs), bad_games)
    };
    let learned = match trainer {
        None => patterns::learn(
            args.minutes,
            args.from.as_deref(),
            &args.shared,
            &work,
            learner,
            console,
        )
        .map(|learned| (learned, 0)),
        Some(trainer) if args.selfplay => train_by_selfplay(args, learner, trainer, &work, console)
            .map(|trained| finished((trained, 0))),
        Some(trainer) => train_on_data(args, learner, trainer, &work, console).map(finished),
    };
    let ((weights, epochs), bad_games) = learned.inspect_err(|_| unfinished.tidy())?;
    unfinished.finish(&weights, learning_curve(&epochs))?;

    if let Some(mut last) = epochs.last().copied() {
        // Each epoch of patterns has new positions.
        if learns_patterns {
            last.positions = epochs.iter().map(|epoch| epoch.positions).sum();
        }
        report(&last, &args.out, started.elapsed(), console)?;
    }
    generate::fail_on_bad_games(bad_games)
}

/// Trains on DATA. Also returns how many recorded games could not be read.
fn train_on_data(
    args: &Args,
    learner: &Learner,
    trainer: Trainer,
    work: &Path,
    console: &Console,
) -> Result<(Trained, u64), Error> {
    let (mut data, mut bad_games) = (Vec::new(), 0);
    for path in &args.data {
        if path.is_dir() || path.extension().is_some_and(|extension| extension == "shard") {
            data.push(path.clone());
        } else {
            // Each file and its settings get their own folder, so an interrupted run's data is
            // never mixed in.
            let SharedArgs { seed, opening_plies, .. } = args.shared;
            let fingerprint = {
                let (size, changed) = path
                    .metadata()
                    .map(|file| {
                        (
                            file.len(),
                            file.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok()),
                        )
                    })
                    .unwrap_or_default();
                let changed = changed.unwrap_or_default().as_nanos();
                stable_key(format!("{} {size} {changed} {seed} {opening_plies}", path.display()))
            };
            let folder = work.join(format!("games-{fingerprint:016x}"));
            let generator =
                generate::configured(learner.generator(&folder, None), &args.shared, console);
            bad_games += generate::label_file(&generator, learner, path, None, console)?.1;
            data.push(folder);
        }
    }
    let mut epochs_shown = 0;
    let trained = trainer.checkpoint(work.join("checkpoint")).run(&data, &mut |progress| {
        for (number, epoch) in (1..).zip(progress.epochs).skip(epochs_shown) {
            let speed = layout::count((epoch.positions as f64 / epoch.seconds) as u64);
            console.note(format_args!(
                "epoch {number}: {}, {speed} positions a second",
                losses(epoch)
            ));
        }
        epochs_shown = progress.epochs.len();
        let last = progress.epochs.last().map(losses).unwrap_or_default();
        console.progress_bar(progress.done, last);
    })?;
    Ok((trained, bad_games))
}

fn train_by_selfplay(
    args: &Args,
    learner: &Learner,
    trainer: Trainer,
    work: &Path,
    console: &Console,
) -> Result<Trained, Error> {
    let player = args.model.player.clone().map_or_else(|| DEFAULT_PLAYER.parse(), Ok)?;
    let reinforcement = learner
        .reinforcement(&player, work.into())
        .trainer(trainer)
        .seed(args.shared.seed)
        .jobs(args.shared.jobs())
        .opening_plies(args.shared.opening_plies.into())
        .stop_on(&console.interrupt());
    Ok(reinforcement.run(args.minutes, &mut |number, stage| {
        let show =
            |doing, done| console.progress_bar(done, format_args!("generation {number}: {doing}"));
        match stage {
            Stage::Playing(done) => show("playing", done),
            Stage::Training(done) => show("training", done),
            Stage::Testing(done) => show("testing", done),
            Stage::Done(generation) => console.note(format_args!(
                "generation {number}: {} games, {}, {:.0}% against the best so far: {}",
                layout::count(generation.games),
                generation.epochs.last().map(losses).unwrap_or_default(),
                100.0 * generation.score,
                if generation.is_kept { "kept" } else { "dropped" },
            )),
            _ => {}
        }
    })?)
}

fn losses(epoch: &Epoch) -> String {
    let held_out = epoch.held_out_loss.map(|loss| format!(", held out {loss:.5}"));
    format!("loss {:.5}{}", epoch.loss, held_out.unwrap_or_default())
}

fn report(last: &Epoch, out: &Path, elapsed: Duration, console: &Console) -> Result<(), Error> {
    if console.wants_json() {
        let Epoch { positions, loss, held_out_loss, .. } = *last;
        return console.line(json!({ "positions": positions, "loss": loss, "held_out_loss": held_out_loss, "seconds": elapsed.as_secs_f64() }));
    }
    let (positions, time) = (layout::count(last.positions), layout::time(elapsed));
    console.line(format_args!("Trained on {positions} positions in {time}: {}", losses(last)))?;
    console.line(format_args!("Play with it as engine:eval={}", out.display()))
}
