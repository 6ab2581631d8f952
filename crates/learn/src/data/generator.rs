//! Generates shards of training data in parallel.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender};

use anyply_arena::{Player, PlayerError, PlayerSpec, Players, Record, Request, run_jobs};
use anyply_game_core::{Features, InputError, Outcome, Rng, stable_key};
use anyply_io::files::make_folder;
use anyply_search::{Limits, Report, Signal};

use super::plan::{Batch, GAMES_PER_SHARD, Plan};
use super::recorded::RecordedGame;
use super::shard::Shard;
use super::training_game::TrainingGame;
use crate::LearnError;

/// A self-play game that lasts this long is a draw.
const MAX_PLIES: usize = 1_000;

/// How much a [`Generator`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The games in finished shards, whichever run finished them.
    pub games: u64,
    /// The positions that this run has written.
    pub positions: u64,
}

/// Writes training data to a folder.
///
/// Games that the folder already has, in undamaged shards, are not made again. So a run that is
/// killed resumes, and runs with different seeds share a folder.
pub struct Generator<G: Features> {
    /// A new game.
    pub start: G,
    /// Where the shards go.
    pub folder: PathBuf,
    /// The player that plays and scores, and what makes it. With depth or node limits, a seed
    /// always gives the same data.
    pub player: Option<(Players<G>, PlayerSpec)>,
    /// The seed of the openings, the dice and the player's random choices.
    pub seed: u64,
    /// The shards to make at once.
    pub jobs: usize,
    /// The plies of a recorded game to skip. Self-play opens with up to this many random moves.
    pub opening_plies: usize,
    /// Interrupts the run. Unfinished shards are dropped.
    pub stop: Signal,
}

/// The player that scores positions and the request to give it, if there is one.
type Scorer<'a, G> = Option<(&'a mut dyn Player<G>, &'a Request)>;

impl<G: Features> Generator<G> {
    /// Lets the player play `games` games against itself, and keeps its scores and the results.
    /// The number is rounded up to whole shards of 100.
    pub fn self_play(
        &self,
        games: u64,
        progress: &mut dyn FnMut(Totals),
    ) -> Result<Totals, LearnError> {
        let plan = self.plan()?;
        let batches = plan.self_play(games.div_ceil(GAMES_PER_SHARD as u64));
        self.make_shards(&plan, batches, progress, |(), scorer, rng| self.play(scorer, rng))
    }

    /// Keeps the positions of `games`, with their results and with the player's scores; without a
    /// player, with their own. A game that the folder has from the same settings is not added
    /// again.
    pub fn label(
        &self,
        games: impl Iterator<Item = RecordedGame<G>> + Send,
        progress: &mut dyn FnMut(Totals),
    ) -> Result<Totals, LearnError> {
        let plan = self.plan()?;
        let batches = plan.label(games.map(|game| (game.fingerprint(), game)));
        self.make_shards(&plan, batches, progress, |game, scorer, _| self.label_game(game, scorer))
    }

    fn play(&self, scorer: Scorer<'_, G>, rng: &mut Rng) -> Result<TrainingGame, LearnError> {
        let (player, request) =
            scorer.ok_or_else(|| InputError::new("self-play needs a player"))?;
        let (mut record, mut training_game) =
            (Record::new(self.start.clone()), TrainingGame::default());
        let most_random = self.opening_plies.min(MAX_PLIES);
        let random_plies = most_random - rng.below(most_random / 2 + 1);
        while record.position().outcome().is_none() && record.moves().len() < MAX_PLIES {
            let game = record.position();
            let mv = if game.is_chance() || record.moves().len() < random_plies {
                rng.pick_move(game, &game.legal_moves())
            } else {
                let report = self.ask(player, request, &record)?;
                add_if_quiet(&mut training_game, game, &report);
                Some(report.best)
            };
            let Some(mv) = mv else { break };
            record.play(mv);
        }
        training_game.set_outcome(record.position().outcome().or(Some(Outcome::Draw)));
        Ok(training_game)
    }

    fn label_game(
        &self,
        recorded: RecordedGame<G>,
        mut scorer: Scorer<'_, G>,
    ) -> Result<TrainingGame, LearnError> {
        let (mut record, mut training_game) =
            (Record::new(recorded.start), TrainingGame::default());
        for (ply, mv) in recorded.moves.into_iter().enumerate() {
            let (game, score) = (record.position(), recorded.scores.get(ply).copied().flatten());
            if ply >= self.opening_plies && !game.is_chance() && game.outcome().is_none() {
                if let Some((player, request)) = &mut scorer {
                    add_if_quiet(&mut training_game, game, &self.ask(*player, request, &record)?);
                } else if game.is_calm(mv) && (score.is_some() || recorded.outcome.is_some()) {
                    training_game.add(game, score);
                }
            }
            record.play(mv);
        }
        training_game.set_outcome(recorded.outcome);
        Ok(training_game)
    }

    fn ask(
        &self,
        player: &mut dyn Player<G>,
        request: &Request,
        record: &Record<G>,
    ) -> Result<Report<G::Move>, LearnError> {
        match player.choose(record, request, &mut |_| {}) {
            _ if self.stop.is_raised() => Err(LearnError::Interrupted),
            Ok(report) if !record.position().legal_moves().contains(&report.best) => {
                Err(PlayerError::IllegalMove(format!("{:?}", report.best)).into())
            }
            answer => Ok(answer?),
        }
    }

    /// The plan, with a hash of every setting that affects the shards. The start position is
    /// identified by its features.
    fn plan(&self) -> Result<Plan, InputError> {
        let set = self.start.feature_set();
        set.check()?;
        let player = self.player.as_ref().map(|(_, spec)| spec.identity()).unwrap_or_default();
        let (seed, plies) = (self.seed, self.opening_plies);
        let mut words = format!("{seed} {plies} {player}\n{}\n{}\n", set.game, set.name);
        self.start.features(|side, feature| words += &format!("{} ", 2 * feature + side.index()));
        Ok(Plan { set, settings_hash: stable_key(words), folder: self.folder.clone() })
    }

    /// Converts each game of `batches` to training data. A thread takes one batch at a time.
    fn make_shards<T>(
        &self,
        plan: &Plan,
        batches: impl Iterator<Item = Batch<T>> + Send,
        progress: &mut dyn FnMut(Totals),
        convert: impl Fn(T, Scorer<'_, G>, &mut Rng) -> Result<TrainingGame, LearnError> + Sync,
    ) -> Result<Totals, LearnError> {
        let mut request = Request::new().limits(Limits::new().stop_on(&self.stop));
        request.is_brief = true;
        let (queue, failed) = (Mutex::new(batches), Signal::new());
        let next_batch = || queue.lock().ok().filter(|_| !failed.is_raised())?.next();
        let work = |done: &SyncSender<_>| -> Result<(), LearnError> {
            let mut player =
                self.player.as_ref().map(|(players, spec)| players(spec)).transpose()?;
            make_folder(&self.folder)?;
            while let Some(Batch { finished, seed, path, games, sources }) = next_batch() {
                if self.stop.is_raised() {
                    return Err(LearnError::Interrupted);
                }
                let mut totals = Totals { games: finished + games.len() as u64, positions: 0 };
                let mut training_games = Vec::new();
                for (game_seed, game) in games {
                    // The player's state from another game must not affect this one's scores.
                    let mut rng = Rng::new(game_seed);
                    player.iter_mut().for_each(|player| player.new_game(rng.bits()));
                    let scorer = player
                        .as_mut()
                        .map(|player| (&mut **player as &mut dyn Player<G>, &request));
                    training_games.push(convert(game, scorer, &mut rng)?);
                }
                totals.positions =
                    training_games.iter().map(|training_game| training_game.len() as u64).sum();
                if !training_games.is_empty() {
                    Shard::new(&plan.set, seed, sources, training_games).write(&plan.set, &path)?;
                }
                let _ = done.send(Ok(totals));
            }
            Ok(())
        };
        let job = |done| {
            if let Err(error) = work(&done) {
                failed.raise();
                let _ = done.send(Err(error));
            }
        };
        run_jobs(self.jobs, &job, |batches| sum(batches, progress))?
    }
}

/// Counts every batch, also those that finish after another has failed.
fn sum(
    batches: Receiver<Result<Totals, LearnError>>,
    progress: &mut dyn FnMut(Totals),
) -> Result<Totals, LearnError> {
    let (mut totals, mut first_error) = (Totals::default(), None);
    for batch in batches {
        match batch {
            Ok(batch) => {
                totals.games += batch.games;
                totals.positions += batch.positions;
                progress(totals);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    first_error.map_or(Ok(totals), Err)
}

/// A book move or a random one has no score, so its position is skipped.
fn add_if_quiet<G: Features>(training_game: &mut TrainingGame, game: &G, report: &Report<G::Move>) {
    if report.is_searched() && game.is_calm(report.best) {
        training_game.add(game, Some(report.score));
    }
}
