//! Learns an n-tuple network from the rules alone, by temporal-difference learning. A linear model
//! or NNUE can then be fitted to its latest games.

mod actor;
mod evaluation;
mod factors;
mod gradient;
mod learner;
mod policy;
mod quick;
mod samples;
mod side_sharing;
mod training_loop;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyply_arena::{Players, Tally};
use anyply_game_core::{FeatureSet, InputError, Notation, Rng, stable_key};
use anyply_io::files::{make_folder, write_atomically};
use anyply_network::board::Board;
use anyply_network::patterns::{Encoder, Patterns, WindowSize};
use anyply_network::{Envelope, Recipe, Weights};
use anyply_search::Signal;

use crate::LearnError;
use crate::data::{MoveTree, write_move_trees};
use crate::train::{Epoch, Shape, Trained, Trainer};
pub use actor::{Actor, Actors, move_tree, new_actor};
pub use evaluation::MOVE_MILLIS;
use evaluation::{is_beaten, partway_to};
pub use quick::{Quick, QuickResult};
use training_loop::{Round, TrainingLoop};
pub use trial::{Trial, TrialGame, TrialResult, TrialSetup, play_trial_game};

/// Holds a hash of the settings, the epochs so far, and a weights file.
const JOURNAL: Envelope = Envelope::new("self-play", 1);
/// A run is saved this many times.
const EPOCHS: u32 = 20;
/// The baselines are played after these epochs, and at the end.
const EVALUATED_EPOCHS: [usize; 2] = [2, 8];
/// A shorter run has no time for matches.
const SHORTEST_WITH_MATCHES: Duration = Duration::from_secs(30);
/// A run this long has the data for large windows.
const SHORTEST_WITH_LARGE_WINDOWS: Duration = Duration::from_secs(20 * 60);
/// The shares of the time: for each evaluation on the way, and for the matches at the end.
const EVALUATION_SHARE: f64 = 0.008;
const FINAL_MATCHES_SHARE: f64 = 0.055;
/// The part of those matches that chooses the search.
const PLAYOFF_PART: f64 = 0.45;
/// A run that starts from trained weights starts this far along the schedule of learning rates.
const WARM_START: f32 = 0.5;
/// The expansions for each move rise to this many, on up to two threads.
const LAST_EXPANSIONS: f32 = 5.0;
/// The network grows to one row for this many positions played.
const POSITIONS_PER_ROW: u64 = 100;
/// An epoch keeps at most this many positions to fit a model to.
const KEPT_POSITIONS: u64 = 600_000;
/// The model over a game's own features that goes with the patterns.
const FEATURE_SHAPE: Shape = Shape::Network(32);
const FEATURE_EPOCHS: u32 = 6;
/// Even the shortest run fits its model for this long.
const SHORTEST_FIT: Duration = Duration::from_millis(100);

/// What a [`SelfPlay`] run reports.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The fraction of the self-play that is done.
    Playing(f64),
    /// The fraction of the model's fit that is done.
    Fitting(f64),
    /// The epochs so far. Matches follow.
    Testing(&'a [Epoch]),
    /// The result against the baseline of this name.
    Tested(&'static str, &'a Tally),
}

/// The result of a run.
pub struct Learned {
    /// The bytes of a weights file.
    pub file: Vec<u8>,
    /// How the engine will play with them, if they are patterns.
    pub recipe: Option<Recipe>,
    /// The score against the untrained engine, if there was time to measure it.
    pub score: Option<f64>,
    /// The epochs of the self-play, or of the fit if a model was asked for.
    pub epochs: Vec<Epoch>,
}

/// What a run writes.
pub enum Goal {
    /// An n-tuple network.
    Patterns,
    /// The same, and beside it a small network over the game's own features.
    PatternsAndFeatures(Trainer),
    /// Only the model of this trainer.
    Model(Trainer),
}

impl Goal {
    /// The share of the time that fits a model, and how many of the last epochs give it their games.
    fn fit_budget(&self) -> (f64, u32) {
        match self {
            Goal::Patterns => (0.0, 0),
            Goal::PatternsAndFeatures(_) => (0.035, 1),
            Goal::Model(_) => (0.2, 8),
        }
    }
}

/// How to run one epoch.
struct EpochPlan {
    /// No round starts after this.
    end: Instant,
    /// The end of all self-play, which also cuts short the round in hand.
    deadline: Instant,
    /// Where it starts and ends on the schedule of learning rates, which goes from 0 to 1.
    schedule: (f32, f32),
    /// Names its games, if it keeps them.
    seed: u64,
    keeps_games: bool,
}

/// A run of self-play. It keeps its state in a folder, and resumes from there.
pub struct SelfPlay<G: Notation> {
    /// The game's name in weights files.
    pub name: String,
    /// A new game.
    pub start: G,
    /// The game's players, which must take `eval=FILE`.
    pub players: Players<G>,
    /// What the survey found.
    pub board: Board,
    /// Makes an actor for each thread.
    pub actors: Arc<Actors>,
    /// What to write.
    pub goal: Goal,
    /// Holds the run so far.
    pub folder: PathBuf,
    /// Weights to go on from.
    pub from: Option<PathBuf>,
    /// The seed of every random choice.
    pub seed: u64,
    /// The number of threads.
    pub jobs: usize,
    /// A game opens with up to this many random moves.
    pub opening_plies: usize,
    /// Interrupts the run.
    pub stop: Signal,
}

impl<G: Notation> SelfPlay<G> {
    /// Learns until `time` has passed since `started`, less that of earlier runs in the folder.
    pub fn run(
        &self,
        started: Instant,
        time: Duration,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<Learned, LearnError> {
        let (settings_hash, mut epochs, mut weights) = self.resume(time)?;
        let spent = Duration::try_from_secs_f64(epochs.iter().map(|epoch| epoch.seconds).sum());
        let left = time.saturating_sub(spent.unwrap_or(time));
        let before_end = |share: f64| started + left.saturating_sub(time.mul_f64(share));
        let has_matches = time >= SHORTEST_WITH_MATCHES;
        let matches_share = if has_matches { FINAL_MATCHES_SHARE } else { 0.0 };
        let after_play = matches_share + self.goal.fit_budget().0;

        make_folder(&self.folder)?;
        let seed = Rng::of(&[self.seed, epochs.len() as u64]).bits();
        let mut training =
            TrainingLoop::new(weights.patterns.clone(), &*self.actors, self.jobs, seed)?;
        loop {
            let positions: u64 = epochs.iter().map(|epoch| epoch.positions).sum();
            if let Some(untied) = weights.patterns.untied((positions / POSITIONS_PER_ROW) as usize)
            {
                training.replace_patterns(Arc::new(untied));
            }
            let plan = self.plan(time.mul_f64(1.0 - after_play), before_end(after_play), &epochs);
            let first = self.first_point();
            let show =
                &mut |at: f32| progress(Event::Playing(((at - first) / (1.0 - first)).into()));
            let (epoch, games) = self.run_epoch(&mut training, &plan, show)?;
            epochs.push(epoch);
            weights.patterns = training.patterns();
            let (set, file) = (FeatureSet::of_game(&self.name), weights.to_bytes(&self.name));
            let journal = JOURNAL.seal(&set, &(settings_hash, &epochs, &file));
            write_atomically(self.journal(), |out| out.write_all(&journal))?;
            if !games.is_empty() {
                let shard = self.folder.join(format!("games-{}.shard", epochs.len()));
                write_move_trees(&set, plan.seed, games, &shard)?;
            }
            self.check_stop()?;
            if plan.end == plan.deadline {
                break;
            } else if has_matches && EVALUATED_EPOCHS.contains(&epochs.len()) {
                progress(Event::Testing(&epochs));
                let deadline = plan.deadline.min(Instant::now() + time.mul_f64(EVALUATION_SHARE));
                self.evaluate(&file, &weights, deadline, progress)?;
            }
        }

        let mut model = None;
        match &self.goal {
            Goal::Patterns => {}
            Goal::PatternsAndFeatures(trainer) => {
                let (shape, epochs) = (FEATURE_SHAPE, FEATURE_EPOCHS);
                let trainer = Trainer { shape, epochs, ..trainer.clone() };
                let fitted = self.fit(trainer, before_end(matches_share), progress)?;
                weights.features = Some(fitted.model.to_bytes());
            }
            Goal::Model(trainer) => {
                model = Some(self.fit(trainer.clone(), before_end(matches_share), progress)?);
            }
        }
        let file = |weights: &Weights| {
            model.as_ref().map_or_else(|| weights.to_bytes(&self.name), |it| it.model.to_bytes())
        };
        let mut tally = Tally::default();
        if has_matches {
            progress(Event::Testing(&epochs));
            let deadline = before_end(0.0);
            if model.is_none() {
                weights.recipe = self.best_recipe(&weights, partway_to(deadline, PLAYOFF_PART))?;
            }
            tally = self.evaluate(&file(&weights), &weights, deadline, progress)?;
            if is_beaten(&tally) {
                weights.recipe = Recipe::Untrained;
            }
        }
        Ok(Learned {
            file: file(&weights),
            recipe: model.is_none().then_some(weights.recipe),
            score: (tally.games() >= 2).then(|| tally.score()),
            epochs: model.map_or(epochs, |fitted| fitted.epochs),
        })
    }

    fn journal(&self) -> PathBuf {
        self.folder.join("self-play")
    }

    /// A hash of the settings that a resumed run must share, the epochs so far, and the weights.
    fn resume(&self, time: Duration) -> Result<(u64, Vec<Epoch>, Weights), InputError> {
        let patterns = match &self.from {
            Some(path) => read_patterns(path, &self.name)?,
            None => {
                let is_long = time >= SHORTEST_WITH_LARGE_WINDOWS;
                let size = if is_long { WindowSize::Large } else { WindowSize::Small };
                let encoder = Encoder::new(self.board.clone(), size)?;
                Arc::new(learner::untrained(encoder, &mut Rng::new(self.seed)))
            }
        };
        let weights = Weights { patterns, features: None, recipe: Recipe::BestFirst };
        let from = self.from.as_ref().map_or(0, |_| stable_key(weights.to_bytes(&self.name)));
        let mut settings = format!("{} {} {from}", self.seed, self.opening_plies);
        if let Goal::Model(trainer) = &self.goal {
            settings += &format!(" {}", trainer.settings_hash());
        }
        let (hash, set) = (stable_key(settings), FeatureSet::of_game(&self.name));
        if !self.journal().exists() {
            return Ok((hash, Vec::new(), weights));
        }
        JOURNAL.read(&set, &self.journal(), |(theirs, epochs, file): (u64, _, Vec<u8>)| {
            let cause = "this run had other settings; remove its folder to start afresh";
            (theirs == hash).then_some(()).ok_or_else(|| InputError::new(cause))?;
            Ok((hash, epochs, Weights::from_bytes(&file, &self.name)?))
        })
    }

    /// Where the run starts on the schedule of learning rates, which goes from 0 to 1.
    fn first_point(&self) -> f32 {
        if self.from.is_some() { WARM_START } else { 0.0 }
    }

    /// The next epoch of self-play that lasts `all` the time, until `deadline`.
    fn plan(&self, all: Duration, deadline: Instant, past: &[Epoch]) -> EpochPlan {
        let (now, usual) = (Instant::now(), all / EPOCHS);
        let left = deadline.saturating_duration_since(now);
        let end = if left <= usual.mul_f64(1.5) { deadline } else { now + usual };
        let point = |at: Instant| match all.is_zero() {
            true => self.first_point(),
            false => {
                let left = deadline.saturating_duration_since(at).div_duration_f32(all);
                1.0 - (1.0 - self.first_point()) * left.min(1.0)
            }
        };
        let epochs_after = (deadline - end).div_duration_f64(usual.max(Duration::from_nanos(1)));
        let keeps_games = epochs_after.ceil() < f64::from(self.goal.fit_budget().1);
        EpochPlan {
            end,
            deadline,
            schedule: (point(now), point(end)),
            seed: Rng::of(&[self.seed, past.len() as u64]).bits(),
            keeps_games,
        }
    }

    /// `progress` is told the point on the schedule.
    fn run_epoch(
        &self,
        training: &mut TrainingLoop,
        plan: &EpochPlan,
        progress: &mut dyn FnMut(f32),
    ) -> Result<(Epoch, Vec<MoveTree>), LearnError> {
        let (started, first_position, mut games) =
            (Instant::now(), training.positions(), Vec::new());
        let result_weight = if let Goal::Model(it) = &self.goal { it.result_weight } else { 0.0 };
        // However short the epoch, it plays a round and trains on that.
        for _ in (0..)
            .take_while(|&round| round < 2 || Instant::now() < plan.end && !self.stop.is_raised())
        {
            let part = started
                .elapsed()
                .div_duration_f32(plan.end.saturating_duration_since(started))
                .min(1.0);
            let done = plan.schedule.0 + part * (plan.schedule.1 - plan.schedule.0);
            let wants_games =
                plan.keeps_games && training.positions() - first_position < KEPT_POSITIONS;
            games.extend(training.run_round(&Round {
                done,
                // Deeper searches pay once the network is good. Only one thread trains, so more
                // threads make better games, not more of them.
                expansions: LAST_EXPANSIONS * done * (self.jobs as f32 / 2.0).max(1.0).powi(2),
                threads: self.jobs,
                opening_plies: self.opening_plies,
                kept: wants_games.then_some(result_weight),
                deadline: plan.deadline,
                stop: &self.stop,
            })?);
            progress(done);
        }
        Ok((training.end_epoch(started.elapsed().as_secs_f64()), games))
    }

    /// Fits a model to the games that the last epochs have kept, which may be too few to hold any out.
    fn fit(
        &self,
        trainer: Trainer,
        deadline: Instant,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<Trained, LearnError> {
        let deadline = Some(deadline.max(Instant::now() + SHORTEST_FIT));
        let (seed, jobs, stop) = (self.seed, self.jobs, self.stop.clone());
        Trainer { deadline, seed, jobs, stop, holds_out: false, ..trainer }
            .run(std::slice::from_ref(&self.folder), &mut |it| progress(Event::Fitting(it.done)))
    }

    fn check_stop(&self) -> Result<(), LearnError> {
        if self.stop.is_raised() { Err(LearnError::Interrupted) } else { Ok(()) }
    }
}

fn read_patterns(path: &Path, game: &str) -> Result<Arc<Patterns>, InputError> {
    if Envelope::label_at(path).is_some_and(|(kind, _)| kind == "weights") && !Weights::is_at(path)
    {
        let cause = "these weights hold no patterns, so self-play cannot go on from them";
        return Err(InputError::new(cause).at(path.display()));
    }
    Ok(Weights::open(path, game)?.patterns)
}
