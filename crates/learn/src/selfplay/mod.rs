//! Learns an n-tuple network from the rules alone, by temporal-difference learning.
//!
//! | File | Holds |
//! |---|---|
//! | `actor.rs` | One game of self-play, and the targets that it gives |
//! | `student.rs` | One step of gradient descent |
//! | `smoothing.rs` | How numbers on the board learn from their neighbours |
//! | `teacher.rs` | The threads that do both |
//! | `trials.rs` | The matches that show progress and choose the search |

mod actor;
mod samples;
mod smoothing;
mod student;
mod teacher;
mod trials;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Players, Tally, write_atomically};
use anyply_game_core::{FeatureSet, InputError, Notation, Rng, stable_key};
pub use anyply_network::Recipe;
use anyply_network::board::Board;
use anyply_network::patterns::{Encoder, Patterns, WindowSize};
use anyply_network::{Envelope, Weights};
use anyply_search::{Limits, Signal};

use crate::data::{MoveTree, write_move_trees};
use crate::{Epoch, LearnError, Shape, Trainer, make_folder};
pub use actor::{Actor, new_actor};
use teacher::{Lesson, Teacher};
pub use trials::{MOVE_MILLIS, Yardstick};

/// Holds a hash of the settings, the epochs so far, and a weights file.
const JOURNAL: Envelope = Envelope::new("self-play", 1);
/// A run is saved this many times.
const EPOCHS: u32 = 20;
/// The yardsticks are played after these epochs, and at the end.
const MEASURED_EPOCHS: [usize; 2] = [2, 8];
/// A shorter run has no time for matches.
const SHORTEST_WITH_MATCHES: Duration = Duration::from_secs(30);
/// A run this long has the data for large windows.
const SHORTEST_WITH_LARGE_WINDOWS: Duration = Duration::from_secs(20 * 60);
/// The shares of the time: for each look at the yardsticks on the way, for the last, for choosing
/// the search, and for learning. The rest is for the model over the game's own features.
const GLANCE_SHARE: f64 = 0.008;
const FINAL_SHARE: f64 = 0.03;
const PLAYOFF_SHARE: f64 = 0.024;
const LEARNING_SHARE: f64 = 0.91;
/// A run that starts from trained weights starts this far along the schedule of learning rates.
const HEAD_START: f32 = 0.5;
/// The network grows to one row for this many positions played.
const POSITIONS_PER_ROW: u64 = 100;
/// The model over a game's own features is fitted to at most this many of the last positions.
const FEATURE_POSITIONS: usize = 600_000;
const FEATURE_EPOCHS: u32 = 6;
const FEATURE_WIDTH: usize = 32;

/// Makes an actor for each thread.
pub type Actors = dyn Fn(&Arc<Patterns>) -> Box<dyn Actor> + Send + Sync;

/// What a [`SelfPlay`] run reports.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The fraction of the learning that is done.
    Learning(f64),
    /// The epochs so far. Matches follow.
    Testing(&'a [Epoch]),
    /// The result of a match.
    Measured(Yardstick, &'a Tally),
}

/// The result of a run.
pub struct Learned {
    /// The bytes of a weights file.
    pub file: Vec<u8>,
    pub recipe: Recipe,
    /// The score against the untrained engine, if there was time to measure it.
    pub score: Option<f64>,
    pub epochs: Vec<Epoch>,
}

/// A run of self-play. It keeps its state in a folder, and resumes from there.
pub struct SelfPlay<G: Notation> {
    /// The game's name in weights files.
    pub name: String,
    pub start: G,
    /// They must take weights files of version 2.
    pub players: Players<G>,
    pub board: Board,
    pub actors: Arc<Actors>,
    /// For a game with features of its own, their trainer.
    pub trainer: Option<Trainer>,
    pub folder: PathBuf,
    /// Weights to go on from.
    pub from: Option<PathBuf>,
    pub seed: u64,
    pub jobs: usize,
    pub opening_plies: usize,
    pub stop: Signal,
}

impl<G: Notation> SelfPlay<G> {
    /// Learns for about `time`, that of earlier runs in the folder included.
    pub fn run(
        &self,
        time: Duration,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<Learned, LearnError> {
        let has_matches = time >= SHORTEST_WITH_MATCHES;
        let (mut weights, epochs, games) = self.learn(time, progress)?;
        if let Some(trainer) = &self.trainer {
            weights.features = Some(self.fit_features(trainer, games)?);
        }
        let mut score = None;
        if has_matches {
            progress(Event::Testing(&epochs));
            weights.recipe = self.best_recipe(&weights, time.mul_f64(PLAYOFF_SHARE))?;
            let tally = self.measure(&weights, time.mul_f64(FINAL_SHARE), progress)?;
            if trials::is_beaten(&tally) {
                weights.recipe = Recipe::Untrained;
            }
            score = Some(tally.score());
        }
        Ok(Learned { file: weights.to_bytes(&self.name), recipe: weights.recipe, score, epochs })
    }

    /// Returns the weights, the epochs, and some games of the last epoch.
    fn learn(
        &self,
        time: Duration,
        progress: &mut dyn FnMut(Event<'_>),
    ) -> Result<(Weights, Vec<Epoch>, Vec<MoveTree>), LearnError> {
        let (mut weights, settings_hash) = self.first_weights(time)?;
        let (set, journal) = (FeatureSet::of_game(&self.name), self.folder.join("self-play"));
        let mut epochs: Vec<Epoch> = Vec::new();
        if journal.exists() {
            (epochs, weights) =
                JOURNAL.read(&set, &journal, |(theirs, epochs, file): (u64, _, Vec<u8>)| {
                    let cause = "this run had other settings; remove its folder to start afresh";
                    (theirs == settings_hash)
                        .then_some(())
                        .ok_or_else(|| InputError::new(cause))?;
                    Ok((epochs, Weights::from_bytes(&file, &self.name)?))
                })?;
        }
        make_folder(&self.folder)?;
        let (mut teacher, all) =
            (Teacher::new(weights.patterns.clone()), time.mul_f64(LEARNING_SHARE));
        loop {
            let spent: f64 = epochs.iter().map(|epoch| epoch.seconds).sum();
            let (lesson, is_last) = self.lesson(all, spent, epochs.len());
            let positions: u64 = epochs.iter().map(|epoch| epoch.positions).sum();
            if let Some(untied) = weights.patterns.untied((positions / POSITIONS_PER_ROW) as usize)
            {
                teacher.take_up(Arc::new(untied));
            }
            let show = &mut |done| progress(Event::Learning(self.part_of_run(done)));
            let (epoch, games) = teacher.teach(&*self.actors, &lesson, show)?;
            epochs.push(epoch);
            weights.patterns = teacher.patterns();
            let bytes = JOURNAL.seal(&set, &(settings_hash, &epochs, weights.to_bytes(&self.name)));
            write_atomically(&journal, |file| file.write_all(&bytes))?;
            self.check_stop()?;
            if is_last {
                return Ok((weights, epochs, games));
            }
            if time >= SHORTEST_WITH_MATCHES && MEASURED_EPOCHS.contains(&epochs.len()) {
                progress(Event::Testing(&epochs));
                self.measure(&weights, time.mul_f64(GLANCE_SHARE), progress)?;
            }
        }
    }

    /// The weights to start from, and a hash of the settings that a resumed run must share.
    fn first_weights(&self, time: Duration) -> Result<(Weights, u64), InputError> {
        let patterns = match &self.from {
            Some(path) => read_patterns(path, &self.name)?,
            None => {
                let is_long = time >= SHORTEST_WITH_LARGE_WINDOWS;
                let size = if is_long { WindowSize::Large } else { WindowSize::Small };
                let encoder = Encoder::new(self.board.clone(), size)?;
                Arc::new(student::untrained(encoder, &mut Rng::new(self.seed)))
            }
        };
        let weights = Weights { patterns, features: None, recipe: Recipe::BestFirst };
        let from = self.from.as_ref().map_or(0, |_| stable_key(weights.to_bytes(&self.name)));
        Ok((weights, stable_key(format!("{} {} {from}", self.seed, self.opening_plies))))
    }

    /// The next epoch of a run of `all` the time, and whether it is the last.
    fn lesson(&self, all: Duration, spent: f64, number: usize) -> (Lesson, bool) {
        let left = all.saturating_sub(Duration::try_from_secs_f64(spent).unwrap_or(all));
        let is_last = left <= all.mul_f64(1.5) / EPOCHS;
        let time = if is_last { left } else { all / EPOCHS };
        let first = if self.from.is_some() { HEAD_START } else { 0.0 };
        let done = |left: Duration| match all.is_zero() {
            true => first,
            false => 1.0 - (1.0 - first) * left.div_duration_f32(all),
        };
        let lesson = Lesson {
            time,
            done: (done(left), done(left - time)),
            seed: Rng::of(&[self.seed, number as u64]).bits(),
            jobs: self.jobs,
            opening_plies: self.opening_plies,
            kept_positions: if is_last && self.trainer.is_some() { FEATURE_POSITIONS } else { 0 },
            stops: Limits::new().stop_on(&self.stop),
        };
        (lesson, is_last)
    }

    /// The fraction of this run that is done, at this point of the schedule.
    fn part_of_run(&self, done: f32) -> f64 {
        let first = if self.from.is_some() { HEAD_START } else { 0.0 };
        f64::from((done - first) / (1.0 - first))
    }

    /// A file of version 1 with a model over the game's own features, fitted to `games`.
    fn fit_features(&self, trainer: &Trainer, games: Vec<MoveTree>) -> Result<Vec<u8>, LearnError> {
        let shard = self.folder.join("last-games.shard");
        // A run that is resumed after its last epoch has hardly any games of its own.
        if !shard.exists() {
            write_move_trees(&FeatureSet::of_game(&self.name), self.seed, games, &shard)?;
        }
        let trainer = trainer.clone().shape(Shape::Network(FEATURE_WIDTH)).epochs(FEATURE_EPOCHS);
        let trainer = trainer.seed(self.seed).jobs(self.jobs).stop_on(&self.stop);
        Ok(trainer.holding_out_nothing().run(&[shard], &mut |_| {})?.model.to_bytes())
    }

    fn check_stop(&self) -> Result<(), LearnError> {
        if self.stop.is_raised() { Err(LearnError::Interrupted) } else { Ok(()) }
    }
}

fn read_patterns(path: &Path, game: &str) -> Result<Arc<Patterns>, InputError> {
    if Envelope::new("weights", 1).is_at(path) {
        let cause = "these weights hold no patterns, so self-play cannot go on from them";
        return Err(InputError::new(cause).at(path.display()));
    }
    Ok(Weights::open(path, game)?.patterns)
}
