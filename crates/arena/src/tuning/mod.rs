//! Tunes the search's parameters by self-play.

mod spsa;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use anyply_game_core::{InputError, Notation, Rng};
use anyply_io::files::write_atomically;
use anyply_search::{Limits, Params, Signal, Tunable, lock};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use crate::params_file::{read_params, write_params};
use crate::{
    Ending, Match, MatchError, PlayedGame, PlayerSpec, Players, Record, Request, run_jobs,
};
pub use spsa::Spsa;

const CHECKPOINT_VERSION: u32 = 1;
const CHECKPOINT_PERIOD: Duration = Duration::from_secs(2);
/// A parameter is tuned if it changes the search of a position after any of these many random plies.
const PROBED_PLIES: [usize; 4] = [2, 7, 12, 21];
const PROBE_NODES: u64 = 30_000;

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    anyply_tune: u32,
    settings: String,
    state: Spsa,
}

/// Makes a match between two players, with this seed.
type NewMatch<'a, G> = &'a (dyn Fn(&[PlayerSpec], u64) -> Match<G> + Sync);

/// A tuning run.
pub struct Tuner<'a, G: Notation> {
    /// A new game.
    pub start: G,
    /// Makes the game's players.
    pub players: Players<G>,
    /// It starts from the parameters of its key `params`, if it has one.
    pub player: PlayerSpec,
    /// Sets up each pair of games.
    pub new_match: NewMatch<'a, G>,
    /// Text that identifies whatever else decides the games.
    pub settings: String,
    /// An existing folder, which holds the run so far.
    pub folder: PathBuf,
    /// How long to play, earlier runs included.
    pub length: Duration,
    /// The games to play at the same time.
    pub jobs: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// Ends the run early.
    pub stop: Signal,
}

impl<G: Notation> Tuner<'_, G> {
    /// Plays until the run has lasted its length, or is stopped.
    pub fn run(&self, progress: &mut dyn FnMut(&Spsa)) -> Result<Spsa, MatchError> {
        (self.players)(&self.player)?;
        let state = self.resume()?.map_or_else(|| self.params_that_matter().map(Spsa::new), Ok)?;
        if state.values().len() == 0 || self.stop.is_raised() {
            return Ok(state);
        }
        let (started, earlier, over) = (Instant::now(), state.elapsed, Signal::new());
        let (next_pair, shared) = (AtomicU64::new(state.pairs), Mutex::new(state));
        let state = || lock(&shared);
        let work = |results: SyncSender<_>| {
            while !over.is_raised()
                && !self.stop.is_raised()
                && earlier + started.elapsed() < self.length
            {
                let pair = next_pair.fetch_add(1, Relaxed);
                let mut rng = Rng::of(&[self.seed, pair]);
                let trial = state().trial(&mut rng);
                let lead = self.play_pair(&trial.players, pair, rng.bits(), &over);
                let _ = results.send((trial, lead));
            }
        };
        let mut saved = Instant::now();
        let played = run_jobs(self.jobs, &work, |results| {
            let learned = results.iter().try_for_each(|(trial, lead)| {
                let (Some(lead), mut state) = (lead?, state()) else { return Ok(()) };
                state.elapsed = earlier + started.elapsed();
                state.learn(&trial, lead, self.length);
                progress(&state);
                if saved.elapsed() >= CHECKPOINT_PERIOD {
                    saved = Instant::now();
                    self.save(&state)?;
                }
                Ok::<(), MatchError>(())
            });
            over.raise();
            learned
        })?;
        let state = state().clone();
        if state.pairs > 0 {
            self.save(&state)?;
        }
        played.map(|()| state)
    }

    /// The first player's wins less its losses, or `None` if the games were stopped.
    fn play_pair(
        &self,
        players: &[Vec<(String, i32)>; 2],
        pair: u64,
        seed: u64,
        over: &Signal,
    ) -> Result<Option<f64>, MatchError> {
        let [first, second] =
            [0, 1].map(|side| self.candidate(&players[side], &format!("{pair}-{side}")));
        let (candidates, mut fault) = ([first?, second?], None);
        let specs = candidates.each_ref().map(|(spec, _)| spec.clone());
        let games = (self.new_match)(&specs, seed).games(2).stop_on(&self.stop).stop_on(over);
        let standings = games.run(|game, _| fault = fault.take().or(fault_in(game)))?;
        if let Some(fault) = fault {
            return Err(io::Error::other(format!("a player failed: {fault}")).into());
        }
        let tally = &standings.pairings[0].tally;
        Ok(standings.is_complete().then_some(tally.wins as f64 - tally.losses as f64))
    }

    /// The parameters that make a difference to this player in this game. Any other would only wander.
    fn params_that_matter(&self) -> Result<Vec<Tunable>, MatchError> {
        let mut rng = Rng::new(self.seed);
        let positions = PROBED_PLIES
            .map(|plies| Record::new(self.start.clone()).with_random_moves(plies, &mut rng));
        let usual = self.probe(&positions, &[])?;
        let mut tunables = Vec::new();
        for tunable in self.first_params()?.tunables() {
            let Tunable { name, min, max, step, .. } = tunable;
            for extreme in
                [min, max].into_iter().filter(|_| step > 0 && self.player.get(name).is_none())
            {
                let found = self.probe(&positions, &[(name.to_owned(), extreme)])?;
                if found != usual {
                    tunables.push(tunable);
                    break;
                }
            }
        }
        Ok(tunables)
    }

    /// What the player finds in `positions`, with these values.
    fn probe(
        &self,
        positions: &[Record<G>],
        values: &[(String, i32)],
    ) -> Result<String, MatchError> {
        let (spec, _file) = self.candidate(values, "probe")?;
        let mut player = (self.players)(&spec)?;
        let request = Request::new().limits(Limits::new().nodes(PROBE_NODES).stop_on(&self.stop));
        player.new_game(self.seed);
        let search = |record| {
            let report = player.choose(record, &request, &mut |_| {}).ok();
            format!("{:?}", report.map(|it| (it.best, it.score, it.depth, it.nodes)))
        };
        Ok(positions.iter().map(search).collect())
    }

    fn first_params(&self) -> Result<Params, InputError> {
        self.player.get("params").map_or(Ok(Params::default()), read_params)
    }

    /// The text of a file with the player's first parameters, and `values` over them.
    pub fn params_text(
        &self,
        comment: &str,
        values: &[(String, i32)],
    ) -> Result<String, InputError> {
        let is_kept = |(name, _): &(&str, String)| values.iter().all(|(tuned, _)| tuned != name);
        let kept = self.first_params()?.changes().into_iter().filter(is_kept);
        let tuned = values.iter().map(|(name, value)| (&name[..], value.to_string()));
        Ok(write_params(comment, kept.chain(tuned)))
    }

    /// The player with these `values`, and their file, which is removed when it is dropped. As keys,
    /// those that its search does not use would be refused.
    fn candidate(
        &self,
        values: &[(String, i32)],
        name: &str,
    ) -> Result<(PlayerSpec, TempPath), MatchError> {
        let path = self.folder.join(format!("{name}.params"));
        std::fs::write(&path, self.params_text("", values)?)?;
        Ok((self.player.clone().with("params", path.display()), TempPath::try_from_path(path)?))
    }

    fn identity(&self) -> String {
        format!("{} {} {}", self.player.identity(), self.seed, self.settings)
    }

    fn checkpoint(&self) -> PathBuf {
        self.folder.join("checkpoint.json")
    }

    fn save(&self, state: &Spsa) -> io::Result<()> {
        let checkpoint = Checkpoint {
            anyply_tune: CHECKPOINT_VERSION,
            settings: self.identity(),
            state: state.clone(),
        };
        write_atomically(self.checkpoint(), |file| Ok(serde_json::to_writer(file, &checkpoint)?))
    }

    fn resume(&self) -> Result<Option<Spsa>, InputError> {
        let path = self.checkpoint();
        let refuse = |cause: &str| {
            let folder = self.folder.display();
            InputError::new(format!("{cause}; remove {folder} to start afresh")).at(path.display())
        };
        match path.exists().then(|| read_checkpoint(&path)) {
            None => Ok(None),
            Some(Some(saved)) if saved.settings == self.identity() => Ok(Some(saved.state)),
            Some(Some(_)) => Err(refuse("this run had another game, player or settings")),
            Some(None) => Err(refuse("it is damaged, or of a later version")),
        }
    }
}

fn read_checkpoint(path: &Path) -> Option<Checkpoint> {
    let file = io::BufReader::new(std::fs::File::open(path).ok()?);
    let saved: Checkpoint = serde_json::from_reader(file).ok()?;
    (saved.anyply_tune == CHECKPOINT_VERSION && saved.state.is_plausible()).then_some(saved)
}

/// A failure says nothing of the parameters, so it ends the run.
fn fault_in(game: &PlayedGame) -> Option<String> {
    let is_fault = matches!(game.ending, Ending::IllegalMove | Ending::NoAnswer | Ending::Failure);
    is_fault.then(|| game.detail.clone().unwrap_or_else(|| game.reason()))
}
