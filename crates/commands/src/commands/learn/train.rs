use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyply_game_core::{stable_key, text};
use anyply_general::GeneralWeights;
use anyply_io::layout;
use anyply_learn::selfplay::{Event, Goal, Learned, MOVE_MILLIS, SelfPlay};
use anyply_learn::{Epoch, Shape, Trainer, best_generation, is_learning_curve, learning_curve};
use anyply_network::{Envelope, Recipe};
use anyply_session::{Error, General, Monitor, State, TrainingSetup, fail_on_bad_records};
use serde::Serialize;

use super::options::SharedOptions;
use super::train_options::{TrainOptions, parts};
use super::{general, generate};
use crate::commands::work::{Job, Work};
use crate::console::Console;

/// The survey of the board may take this share of self-play's time, or else this long.
const SURVEY_SHARE: f64 = 0.2;
const SHORTEST_SURVEY: Duration = Duration::from_secs(1);

/// Trains an evaluator, for `eval=FILE`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} train {game} --selfplay --minutes 5 --out my.weights
  {program} train {game} data --model linear --out my.weights")]
pub(crate) struct Args {
    game: String,
    #[command(flatten)]
    options: TrainOptions,
}

/// What [`train`] has done.
#[derive(Serialize)]
pub struct Training {
    /// The positions learned from.
    positions: u64,
    /// The losses of the last epoch.
    loss: f64,
    held_out_loss: Option<f64>,
    seconds: f64,
    /// The recorded games that could not be read.
    #[serde(skip)]
    bad_games: usize,
}

/// Trains a model, and writes it to `options.out`. `monitor` takes the progress and the warnings.
pub fn train(
    game: &State,
    options: &TrainOptions,
    monitor: &dyn Monitor,
) -> Result<Training, Error> {
    if let Some(general) = game.general() {
        return train_general(game, general, options, monitor);
    }
    let setup = &TrainingSetup::new(game)?;
    let (trainer, folder) = (options.trainer(setup, monitor)?, Work::folder(&options.out));
    for output in [&options.out, &folder].into_iter().flat_map(|path| path.canonicalize()) {
        let is_inside =
            |data: &&PathBuf| data.canonicalize().is_ok_and(|it| it.starts_with(&output));
        if let Some(data) = options.data.iter().find(is_inside) {
            return Err(Error::Input(format!("this --out would destroy {}", data.display())));
        }
    }
    let job = Job {
        doing: "training",
        command: options.command(setup.name(), Some(&trainer)),
        check_result: &|path| match Envelope::label_at(path) {
            Some((kind, game)) if kind == "weights" && game == setup.name() => setup
                .check_weights(path)
                .map_err(|cause| format!("weights that do not fit this game ({cause})")),
            Some((kind, game)) if kind == "weights" => {
                Err(format!("weights for {}", text::quote(&game)))
            }
            _ => Err("something other than weights".to_owned()),
        },
        is_own_plot: Some(&is_learning_curve),
        is_own_file: if options.selfplay { is_of_self_play } else { is_of_fit },
    };
    let (work, mut bad_games) = (Work::begin(&options.out, &job, options.shared.force)?, 0);
    let learned = match options.selfplay {
        true => by_self_play(setup, options, trainer, folder, monitor),
        false => on_data(setup, options, trainer, &folder, &mut bad_games, monitor),
    };
    let (file, epochs) = learned.inspect_err(|_| work.tidy())?;
    work.finish(&file, Some(learning_curve(&epochs)))?;
    Ok(Training { bad_games, ..Training::of(&epochs, options, setup.started) })
}

fn train_general(
    state: &State,
    game: &dyn General,
    options: &TrainOptions,
    monitor: &dyn Monitor,
) -> Result<Training, Error> {
    let (name, started) = (state.name_in_files(), Instant::now());
    if !options.writes_patterns() || options.shared.opening_plies.is_some() {
        let cause = "learns only by --selfplay, from the start, and takes no flags for a model";
        return Err(Error::Input(format!("{} {cause}", state.name())));
    }
    let job = Job {
        doing: "training",
        command: options.command(name, None),
        check_result: &|path| match Envelope::label_at(path) {
            Some((kind, game)) if kind == GeneralWeights::KIND && game == name => Ok(()),
            _ => Err(format!("something other than weights for {name}")),
        },
        is_own_plot: Some(&is_learning_curve),
        is_own_file: |file| general::FILES.contains(&file),
    };
    let work = Work::begin(&options.out, &job, options.shared.force)?;
    let learned = general::self_play((state, game), options, &Work::folder(&options.out), monitor);
    let (file, epochs) = learned.inspect_err(|_| work.tidy())?;
    work.finish(&file, Some(learning_curve(&epochs)))?;
    Ok(Training::of(&epochs, options, started))
}

impl Training {
    fn of(epochs: &[Epoch], options: &TrainOptions, started: Instant) -> Self {
        // Each epoch of self-play has new positions, and each epoch of a fit the same.
        let counts = epochs.iter().map(|epoch| epoch.positions);
        let positions =
            if options.writes_patterns() { counts.sum() } else { counts.max().unwrap_or(0) };
        let (loss, held_out_loss) =
            epochs.last().map_or((0.0, None), |it| (it.loss, it.held_out_loss));
        Training {
            positions,
            loss,
            held_out_loss,
            seconds: started.elapsed().as_secs_f64(),
            bad_games: 0,
        }
    }
}

fn is_of_self_play(name: &str) -> bool {
    let stem = name.trim_end_matches(".shard").trim_end_matches(".weights");
    match stem.split_once('-') {
        Some(("games" | "generation" | "trial", number)) if number.parse::<u16>().is_ok() => true,
        _ => ["self-play", "last-games", "trial-trained", "generations"].contains(&stem),
    }
}

fn is_of_fit(name: &str) -> bool {
    name == "checkpoint" || name.strip_prefix("games-").is_some_and(|key| key.len() == 16)
}

/// Returns the weights file and the epochs.
fn on_data(
    setup: &TrainingSetup,
    options: &TrainOptions,
    trainer: Trainer,
    folder: &Path,
    bad_games: &mut usize,
    monitor: &dyn Monitor,
) -> Result<(Vec<u8>, Vec<Epoch>), Error> {
    let mut data = options.data.clone();
    for path in &mut data {
        if !path.is_dir() && path.extension().is_none_or(|extension| extension != "shard") {
            let labelled =
                folder.join(format!("games-{:016x}", fingerprint(path, &options.shared)));
            let generator = options.shared.generator(setup, &labelled, None, monitor);
            *bad_games += generate::label_file(&generator, setup, path, None, monitor)?.1;
            *path = labelled;
        }
    }
    let trainer = Trainer { checkpoint: Some(folder.join("checkpoint")), ..trainer };
    let mut epochs_shown = 0;
    let trained = trainer.run(&data, &mut |progress| {
        let losses = |epoch: &Epoch| losses(epoch.loss, epoch.held_out_loss);
        for (number, epoch) in (1..).zip(progress.epochs).skip(epochs_shown) {
            let speed = layout::count((epoch.positions as f64 / epoch.seconds) as u64);
            let losses = losses(epoch);
            monitor.note(&format!("epoch {number}: {losses}, {speed} positions a second"));
        }
        epochs_shown = progress.epochs.len();
        monitor.status(Some(progress.done), &|| {
            progress.epochs.last().map(losses).unwrap_or_default()
        });
    })?;
    Ok((trained.model.to_bytes(), trained.epochs))
}

/// Differs once a file of games has changed, so that data made from it before is never mixed in.
fn fingerprint(path: &Path, shared: &SharedOptions) -> u64 {
    let (seed, opening_plies) = (shared.seed, shared.opening_plies());
    let file = path.metadata().ok();
    let changed = file.as_ref().and_then(|it| it.modified().ok()?.duration_since(UNIX_EPOCH).ok());
    let (size, changed) = (file.map_or(0, |it| it.len()), changed.unwrap_or_default().as_nanos());
    stable_key(format!("{} {size} {changed} {seed} {opening_plies}", path.display()))
}

/// Returns the weights file and the epochs.
fn by_self_play(
    setup: &TrainingSetup,
    options: &TrainOptions,
    trainer: Trainer,
    folder: PathBuf,
    monitor: &dyn Monitor,
) -> Result<(Vec<u8>, Vec<Epoch>), Error> {
    if let Some(best) = best_generation(&folder, &trainer.set)? {
        let ((kind, name, _), folder) = (parts(Shape::of(&best.model)), folder.display());
        if options.model.model.is_some_and(|wanted| wanted != kind) {
            return Err(Error::Input(format!(
                "{folder} holds an unfinished run of --model {name}"
            )));
        }
        monitor.warn(&format!(
            "{folder} is from version 0.1 and cannot go on; taking its best weights"
        ));
        return Ok((best.model.to_bytes(), best.epochs));
    } else if options.player.is_some() {
        monitor.warn("--player has no effect on self-play");
    }
    let survey_time = options.minutes.0.mul_f64(SURVEY_SHARE).max(SHORTEST_SURVEY);
    let run = SelfPlay {
        name: setup.name().to_owned(),
        start: setup.start.clone(),
        players: setup.start.players(),
        board: (setup.learning.survey)(&|| setup.started.elapsed() > survey_time)?,
        actors: setup.learning.actors.clone(),
        goal: match (options.writes_patterns(), setup.learning.has_own_features) {
            (true, true) => Goal::PatternsAndFeatures(setup.learning.trainer.clone()),
            (true, false) => Goal::Patterns,
            (false, _) => Goal::Model(trainer),
        },
        folder,
        from: options.from.clone(),
        seed: options.shared.seed,
        jobs: options.shared.jobs(),
        opening_plies: options.shared.opening_plies(),
        stop: monitor.stop_signal(),
    };
    let Learned { file, recipe, score, epochs } =
        run.run(setup.started, options.minutes.0, &mut |event| show(event, monitor))?;
    if score.is_some_and(|score| score <= 0.5) {
        monitor.warn(
            "these weights did no better than the untrained engine. Train for longer, and see that \
             the tokens of the picture show the whole position",
        );
    }
    match (score, recipe) {
        (None, _) => monitor.note("the run was too short to test the weights"),
        (_, Some(Recipe::BestFirst)) => monitor.note("the engine will use best-first search"),
        (_, Some(Recipe::DepthFirst)) => monitor.note("the engine will use depth-first search"),
        (_, Some(Recipe::Features)) => monitor.note("the engine will use the game's own features"),
        (_, Some(Recipe::Untrained)) => monitor.note("the engine will play as it does untrained"),
        (_, None) => {}
    }
    Ok((file, epochs))
}

fn show(event: Event<'_>, monitor: &dyn Monitor) {
    match event {
        Event::Playing(done) => monitor.status(Some(done), &|| "learning".to_owned()),
        Event::Fitting(done) => monitor.status(Some(done), &|| "fitting the model".to_owned()),
        Event::Testing(epochs) => {
            let positions = layout::count(epochs.iter().map(|epoch| epoch.positions).sum::<u64>());
            monitor.note(&format!("after {positions} positions, at {MOVE_MILLIS} ms a move:"));
        }
        Event::Tested(name, tally) if tally.games() == 0 => {
            monitor.note(&format!("  against {name}: no game ended in the time"));
        }
        Event::Tested(name, tally) => {
            let (games, (low, high)) = (tally.games(), tally.score_interval());
            let [score, low, high] = [tally.score(), low, high].map(|part| (100.0 * part).round());
            monitor.note(&format!("  against {name}: {score}% of {games} games ({low} to {high})"));
        }
    }
}

fn losses(loss: f64, held_out_loss: Option<f64>) -> String {
    let held_out = held_out_loss.map(|loss| format!(", held out {loss:.5}"));
    format!("loss {loss:.5}{}", held_out.unwrap_or_default())
}

pub(crate) fn run(args: &Args, game: &State, console: &Console) -> Result<(), Error> {
    let options = &args.options;
    let training @ Training { positions, loss, held_out_loss, seconds, bad_games } =
        train(game, options, console)?;
    console.result(&training, || {
        let (positions, time) = (layout::count(positions), layout::time(Duration::from_secs_f64(seconds)));
        let (losses, out) = (losses(loss, held_out_loss), options.out.display());
        format!("Trained on {positions} positions in {time}: {losses}\nPlay with it as engine:eval={out}")
    })?;
    fail_on_bad_records(bad_games)
}
