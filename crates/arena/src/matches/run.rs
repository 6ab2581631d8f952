//! Worker threads play the games, and the caller's thread counts and saves them.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::SyncSender;

use anyply_game_core::{InputError, Notation, text};
use anyply_search::Signal;
use serde_json::json;

use super::entrant::distinct_names;
use super::player_cache::PlayerCache;
use super::plot::Plot;
use super::referee::Abort;
use super::saver::Saver;
use super::schedule::{Finished, RngStream, Slot};
use super::{Match, MatchError};
use crate::folder::{Ending, Folder, Identity, PlayedGame};
use crate::jobs::run_jobs;
use crate::{PlayerError, Record, Standings};

const MAX_ENTRANTS: usize = 100;

type Played<G> = (Slot, Record<G>, PlayedGame);

impl<G: Notation> Match<G> {
    /// Plays the match, and calls `progress` after each game.
    pub fn run(
        mut self,
        mut progress: impl FnMut(&PlayedGame, &Standings),
    ) -> Result<Standings, MatchError> {
        self.check()?;
        let names = distinct_names(self.entrants.iter().map(|entrant| &entrant.name[..]));
        let mut standings = Standings::new(&names, self.games, self.sprt);
        self.entrants.iter_mut().zip(names).for_each(|(entrant, name)| entrant.name = name);
        RngStream::Openings.rng(self.referee.seed, 0).shuffle(&mut self.openings.listed);
        let over = Signal::new();
        self = self.stop_on(&over);

        // No folder is made for players that cannot be, but an earlier release's still shows its games.
        let (cache, refusal) = PlayerCache::checked(&self.entrants);
        let has_games = self.folder.as_deref().is_some_and(Folder::exists) && !self.is_forced;
        if let Some(error) = refusal.clone().filter(|_| !has_games) {
            return Err(error.into());
        }
        let mut finished = Finished::default();
        let resumed = self.resume(&cache, &mut standings, &mut finished);
        let mut saver = match refusal {
            Some(error) if resumed.is_err() || standings.played == 0 => return Err(error.into()),
            Some(error) if !standings.is_complete() => {
                standings.warnings.push(format!("the match cannot go on: {error}"));
                return Ok(standings);
            }
            _ => resumed?,
        };
        let is_foreign = saver.as_ref().is_some_and(|saver| saver.folder.foreign_games > 0);
        if !standings.is_complete() && (self.is_forced || !is_foreign) {
            let jobs = (self.jobs as u64).min(standings.planned - standings.played);
            self.play_all(cache, jobs, &finished, &over, &mut |(slot, record, game)| {
                standings.add(&slot, &game);
                if let Some(saver) = &mut saver {
                    saver.add(&game, &self.write(&record, &game), &mut standings)?;
                }
                progress(&game, &standings);
                if standings.is_complete() {
                    over.raise();
                }
                Ok(())
            })?;
        }
        saver.map(|mut saver| saver.save(&mut standings)).transpose()?;
        Ok(standings)
    }

    fn check(&self) -> Result<(), InputError> {
        let problem = match self.entrants.len() {
            count if !(2..=MAX_ENTRANTS).contains(&count) => {
                format!("a match takes from 2 to {MAX_ENTRANTS} players, not {count}")
            }
            3.. if self.sprt.is_some() => "an SPRT takes exactly two players".to_owned(),
            _ if self.openings.start.outcome().is_some() => "the game is already over".to_owned(),
            _ => return Ok(()),
        };
        Err(InputError::new(problem))
    }

    /// A setting that is added must be null by default, which is how older folders read.
    fn identity(&self, cache: &PlayerCache<G>) -> Identity {
        let referee = &self.referee;
        let time_margin = referee.time_control.map(|_| referee.time_margin.as_millis() as u64);
        let settings = json!({
            "game": self.game_name,
            "players": self.entrants.iter().map(|entrant| &entrant.identity).collect::<Vec<_>>(),
            "seed": referee.seed,
            "openings": self.openings.describe(),
            "time_control": referee.time_control.map(|control| control.to_string()),
            "time_margin": time_margin,
            "max_plies": referee.max_plies,
            "adjudicate": referee.adjudicates,
        });
        let keys = cache.files.iter().map(|files| files.program_keys());
        let programs = self.entrants.iter().map(|entrant| entrant.identity.clone()).zip(keys);
        let programs = programs.filter(|(_, keys)| !keys.is_empty()).collect();
        Identity { settings, programs, depends_on: Some(self.dependencies.clone()) }
    }

    /// Opens the folder, if there is one, and counts the games that it holds.
    fn resume(
        &self,
        cache: &PlayerCache<G>,
        standings: &mut Standings,
        finished: &mut Finished,
    ) -> Result<Option<Saver>, InputError> {
        let Some(path) = &self.folder else { return Ok(None) };
        let pairings: Vec<_> = Slot::pairings(self.entrants.len()).collect();
        let extension = self.export.as_ref().map(|(extension, _)| *extension);
        let mut folder = Folder::open(path, &self.identity(cache), extension, self.is_forced)?;
        let mut plot = Plot::default();
        folder.resume(&mut |game| {
            let slot = Slot::new(game.number.wrapping_sub(1), &pairings);
            let problem = if !slot.is_within(self.games) {
                format!("game {} is past the end of this match; ask for more games", game.number)
            } else if !finished.insert(slot.index) {
                format!("game {} is there twice", game.number)
            } else {
                let start = self.openings.start_of(self.referee.seed, slot.round);
                let moves = text::read_each(&start, game.plies.iter().map(|ply| &ply.name))?;
                standings.add(&slot, game);
                plot.observe(standings);
                return Ok(self.write(&Record::with_moves(start, moves), game));
            };
            Err(InputError::new(problem))
        })?;
        standings.resumed = standings.played;
        standings.warnings.append(&mut folder.warnings);
        if folder.foreign_games > 0 {
            let (count, all, path) = (folder.foreign_games, standings.played, path.display());
            standings.warnings.push(format!(
                "{count} of the {all} games in {path} are not this build's: another build or an \
                 earlier release played them"
            ));
        }
        Ok(Some(Saver { folder, plot, saved: None }))
    }

    /// A game in the game's own format; empty if it has none.
    fn write(&self, record: &Record<G>, game: &PlayedGame) -> String {
        let export = self.export.as_ref();
        export.map_or(String::new(), |(_, write)| write(record, game, self.referee.time_control))
    }

    /// The games that are not finished, in order, each with its opening.
    fn schedule(&self, finished: &Finished) -> impl Iterator<Item = (Slot, Record<G>)> + Send {
        let pairings: Vec<_> = Slot::pairings(self.entrants.len()).collect();
        let games_per_round = 2 * pairings.len();
        let openings =
            self.openings.rounds(self.referee.seed).take(self.games.div_ceil(2) as usize);
        (0..)
            .map(move |index| Slot::new(index, &pairings))
            .zip(openings.flat_map(move |opening| std::iter::repeat_n(opening, games_per_round)))
            .filter(|(slot, _)| slot.is_within(self.games) && !finished.contains(slot.index))
    }

    /// Hands each game to `keep` as it ends, until `over` is raised or there are no more.
    fn play_all(
        &self,
        first_cache: PlayerCache<G>,
        jobs: u64,
        finished: &Finished,
        over: &Signal,
        keep: &mut dyn FnMut(Played<G>) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        let schedule = Mutex::new(self.schedule(finished));
        let next = || schedule.lock().ok()?.next().filter(|_| !self.referee.stops.is_stopped());
        let mut caches: Vec<_> = (1..jobs).map(|_| first_cache.another()).collect();
        caches.push(first_cache);
        let caches = Mutex::new(caches);
        let work = |sender: SyncSender<_>| {
            let Some(mut cache) = caches.lock().ok().and_then(|mut all| all.pop()) else { return };
            std::iter::from_fn(next)
                .filter_map(|(slot, opening)| self.play(&mut cache, slot, opening).transpose())
                .all(|game| sender.send(game).is_ok());
        };
        run_jobs(jobs as usize, &work, |games| {
            let mut games = games.into_iter().take_while(|_| !over.is_raised());
            let kept = games.try_for_each(|game| keep(game?));
            over.raise();
            kept
        })?
    }

    /// Plays one game. `None` if the match was stopped first.
    fn play(
        &self,
        cache: &mut PlayerCache<G>,
        slot: Slot,
        opening: Record<G>,
    ) -> Result<Option<Played<G>>, MatchError> {
        let [mut first, mut second] = cache.take(slot.players)?;
        let name = |side: usize| self.entrants[slot.players[side]].name.clone();
        let (players, lead_in) =
            ([&mut *first, &mut *second].map(|it| it as _), self.lead_in.as_ref());
        let played = self.referee.play(&slot, opening, lead_in, players, [0, 1].map(name));
        let played = played.map_err(|Abort { side, error }| {
            let (number, player) = (slot.index + 1, name(side.index()));
            if let PlayerError::Unsupported(cause) = error {
                return InputError::new(format!(
                    "game {number} cannot be played: {player} {cause}"
                ))
                .into();
            }
            MatchError::Io(io::Error::other(format!(
                "the machine failed {player} in game {number}: {error}"
            )))
        });
        let Some((record, game)) = played? else { return Ok(None) };
        for (side, player) in [first, second].into_iter().enumerate() {
            // A player that failed may be in any state, so the next game gets a new one.
            let lost = game.result.winner().is_some_and(|winner| winner.index() != side);
            if !lost || game.ending != Ending::Failure {
                cache.put_back(slot.players[side], player);
            }
        }
        Ok(Some((slot, record, game)))
    }
}
