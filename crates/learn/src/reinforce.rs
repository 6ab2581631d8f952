//! Reinforcement learning by self-play: play, train, test against the best so far, keep the better.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyply_arena::{Entrant, Match, PlayerSpec, Players, Roster, write_atomically};
use anyply_game_core::{Features, InputError, Notation, Rng, stable_key};
use anyply_network::{Envelope, Model};
use anyply_search::Signal;
use serde::{Deserialize, Serialize};

use crate::{Epoch, Generator, LearnError, Trained, Trainer, make_folder};

const JOURNAL: Envelope = Envelope::new("generations", 1);
/// Early generations are small, since their players are poor and anything improves on them.
const INITIAL_GAMES: u64 = 400;
/// Each generation plays this many times the games of the last.
const GROWTH: f64 = 1.5;
/// A generation trains on the games of this many, its own included.
const REPLAY_WINDOW: usize = 4;
const TEST_GAMES: u64 = 200;
/// No further generation starts if there is time for less than this fraction of the last one's
/// games.
const MIN_GROWTH: f64 = 0.3;

/// One round of playing, training and testing.
// The journal holds these fields by position: a new one needs `#[serde(skip)]` or a new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Generation {
    /// The games that it played.
    pub games: u64,
    /// Its training.
    pub epochs: Vec<Epoch>,
    /// Its score against the best earlier generation, from 0 to 1.
    pub score: f64,
    /// Whether it became the best. The first always does.
    pub is_kept: bool,
    /// The time that it took.
    pub seconds: f64,
}

/// What [`Reinforcement`] is doing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Stage<'a> {
    /// The fraction of the games that is played.
    Playing(f64),
    /// The fraction of the training that is done.
    Training(f64),
    /// The fraction of the test match that is played.
    Testing(f64),
    /// The generation is over.
    Done(&'a Generation),
}

/// The self-play training loop. It keeps its state in a folder, and resumes from there.
///
/// ```
/// use std::time::Duration;
/// use anyply_arena::Roster;
/// use anyply_learn::Reinforcement;
/// use anyply_tictactoe::TicTacToe;
///
/// let (player, folder) = ("alphabeta:depth=1".parse()?, tempfile::tempdir()?);
/// let learning = Reinforcement::new(TicTacToe::default(), &Roster::default(), &player, folder.path());
/// let trained = learning.run(Duration::ZERO, &mut |_, _| {})?;
/// assert!(trained.model.to_bytes().starts_with(b"anyply weights"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "self-play")]
pub struct Reinforcement<G: Features> {
    start: G,
    players: Players<G>,
    player: PlayerSpec,
    trainer: Trainer,
    folder: PathBuf,
    seed: u64,
    jobs: usize,
    opening_plies: Option<usize>,
    stops: Vec<Signal>,
}

impl<G: Features + Notation> Reinforcement<G> {
    /// `player`, from `roster`, plays and is tested with each generation's evaluator. A few hundred
    /// nodes a move is a good limit for it.
    pub fn new(
        start: G,
        roster: &Roster<G>,
        player: &PlayerSpec,
        folder: impl Into<PathBuf>,
    ) -> Self {
        let set = start.feature_set();
        let roster = roster.clone().evaluator_loader(move |path| Model::open(path, &set));
        Self::from_players(start, roster.players(), player, folder)
    }

    /// The same without a roster. `players` must take `eval=FILE`.
    #[doc(hidden)]
    pub fn from_players(
        start: G,
        players: Players<G>,
        player: &PlayerSpec,
        folder: impl Into<PathBuf>,
    ) -> Self {
        Reinforcement {
            trainer: Trainer::new(start.feature_set()),
            players,
            start,
            player: player.clone(),
            folder: folder.into(),
            seed: 0,
            jobs: anyply_search::available_cores(),
            opening_plies: None,
            stops: Vec::new(),
        }
    }

    /// Trains each generation with `trainer`.
    pub fn trainer(self, trainer: Trainer) -> Self {
        Reinforcement { trainer, ..self }
    }

    /// Draws every game from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Reinforcement { seed, ..self }
    }

    /// Plays this many games at once.
    pub fn jobs(self, jobs: usize) -> Self {
        Reinforcement { jobs, ..self }
    }

    /// Opens each self-play game with up to this many random moves.
    pub fn opening_plies(self, plies: usize) -> Self {
        Reinforcement { opening_plies: Some(plies), ..self }
    }

    /// Stops when `signal` is raised.
    pub fn stop_on(mut self, signal: &Signal) -> Self {
        self.stops.push(signal.clone());
        self
    }

    /// Learns until the generations in the folder have taken about `time` in all, and returns the
    /// best. There is always at least one. `progress` is told each one's number, from 1.
    pub fn run(
        &self,
        time: Duration,
        progress: &mut dyn FnMut(usize, Stage<'_>),
    ) -> Result<Trained, LearnError> {
        self.trainer.check()?;
        (self.players)(&self.player_after(&[]))?;
        make_folder(&self.folder)?;
        let (set, journal) = (self.start.feature_set(), self.folder.join("generations"));
        let opening_plies = self.opening_plies.map_or(String::new(), |plies| plies.to_string());
        let (trainer, player) = (self.trainer.settings_hash(), self.player.identity());
        let settings_hash = stable_key(format!("{trainer} {} {opening_plies} {player}", self.seed));
        let mut past = Vec::new();
        if journal.exists() {
            past = JOURNAL.read(&set, &journal, |(theirs, past): (u64, Vec<Generation>)| {
                let cause =
                    "these generations had other settings; remove their folder to start afresh";
                (theirs == settings_hash).then_some(past).ok_or_else(|| InputError::new(cause))
            })?;
        }
        while let Some(games) = games_for_next(&past, time) {
            let number = past.len() + 1;
            let generation = self.generation(&past, games, &mut |stage| progress(number, stage))?;
            past.push(generation);
            write_atomically(&journal, |file| {
                file.write_all(&JOURNAL.seal(&set, &(settings_hash, &past)))
            })?;
            progress(number, Stage::Done(&past[number - 1]));
        }
        let best = best_of(&past)
            .ok_or_else(|| InputError::new("no generation was kept").at(journal.display()))?;
        Ok(Trained {
            model: Model::open(self.weights(best), &set)?,
            epochs: past.swap_remove(best - 1).epochs,
        })
    }

    fn generation(
        &self,
        past: &[Generation],
        games: u64,
        progress: &mut dyn FnMut(Stage<'_>),
    ) -> Result<Generation, LearnError> {
        let (started, number, champion) = (Instant::now(), past.len() + 1, self.player_after(past));
        let seed = Rng::of(&[self.seed, number as u64]).bits();
        let data = |number| self.folder.join(format!("games-{number}"));
        let mut generator = Generator::new(self.start.clone(), data(number))
            .player_from(self.players.clone(), &champion);
        generator = self.opening_plies.into_iter().fold(generator, Generator::opening_plies);
        let generator =
            self.stops.iter().fold(generator.seed(seed).jobs(self.jobs), Generator::stop_on);
        let games = generator
            .self_play(games, &mut |totals| {
                progress(Stage::Playing(totals.games as f64 / games as f64))
            })?
            .games;

        let recent: Vec<PathBuf> = (1..=number).rev().take(REPLAY_WINDOW).map(data).collect();
        let trainer = self.stops.iter().fold(self.trainer.clone(), Trainer::stop_on);
        let Trained { model, epochs } =
            trainer.run(&recent, &mut |state| progress(Stage::Training(state.done)))?;
        write_atomically(self.weights(number), |file| file.write_all(&model.to_bytes()))?;

        let contest = Match::new(self.start.feature_set().game, self.start.clone())
            .entrant(Entrant::from_players(self.players.clone(), &self.player_of(number)))
            .entrant(Entrant::from_players(self.players.clone(), &champion))
            .games(TEST_GAMES)
            .jobs(self.jobs)
            .seed(seed);
        let standings = self.stops.iter().fold(contest, Match::stop_on).run(|_, standings| {
            progress(Stage::Testing(standings.played as f64 / TEST_GAMES as f64))
        })?;
        if self.stops.iter().any(Signal::is_raised) {
            return Err(LearnError::Interrupted);
        }
        let score = standings.pairings[0].tally.score();
        Ok(Generation {
            games,
            epochs,
            score,
            is_kept: past.is_empty() || score >= 0.5,
            seconds: started.elapsed().as_secs_f64(),
        })
    }

    fn weights(&self, generation: usize) -> PathBuf {
        self.folder.join(format!("generation-{generation}.weights"))
    }

    fn player_of(&self, generation: usize) -> PlayerSpec {
        self.player.clone().with("eval", self.weights(generation).to_string_lossy())
    }

    /// The best so far. Before the first generation, it sees only wins and losses.
    fn player_after(&self, past: &[Generation]) -> PlayerSpec {
        best_of(past)
            .map_or_else(|| self.player.clone().with("eval", "blind"), |best| self.player_of(best))
    }
}

fn best_of(past: &[Generation]) -> Option<usize> {
    past.iter().rposition(|generation| generation.is_kept).map(|index| index + 1)
}

/// How many games the next generation should play, if there is time for one.
fn games_for_next(past: &[Generation], time: Duration) -> Option<u64> {
    let Some(last) = past.last() else { return Some(INITIAL_GAMES) };
    let seconds_left =
        time.as_secs_f64() - past.iter().map(|generation| generation.seconds).sum::<f64>();
    let times_last = seconds_left / last.seconds;
    // The last generation uses all the remaining time.
    let growth = if times_last < 2.0 * GROWTH { times_last } else { GROWTH };
    (growth >= MIN_GROWTH).then_some((last.games as f64 * growth).ceil() as u64)
}
