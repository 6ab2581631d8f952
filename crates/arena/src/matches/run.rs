//! Worker threads play the games, and the caller's thread counts and saves them.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::SyncSender;

use anyply_game_core::{InputError, Notation, Seat, text};
use anyply_search::Signal;
use serde_json::{Value, json};

use super::entrant::distinct_names;
use super::player_cache::PlayerCache;
use super::plot::Plot;
use super::referee::Abort;
use super::saver::Saver;
use super::schedule::{Finished, RngStream, Schedule, Slot};
use super::{Match, MatchError, Workers};
use crate::folder::{Ending, Folder, Identity, NamedKeys, PlayedGame};
use crate::jobs::run_jobs;
use crate::{PlayerError, Record, Standings};

type Played<G> = (Slot, Record<G>, PlayedGame);

impl<G: Notation> Match<G> {
    /// Plays the match, and calls `progress` after each game.
    pub fn run(
        self,
        progress: impl FnMut(&PlayedGame, &Standings),
    ) -> Result<Standings, MatchError> {
        self.run_on(None, progress)
    }

    /// Like [`run`](Match::run), but any `workers` play the games, in place of this process's jobs.
    pub fn run_on(
        mut self,
        workers: Option<&mut Workers>,
        mut progress: impl FnMut(&PlayedGame, &Standings),
    ) -> Result<Standings, MatchError> {
        let schedule = self.prepare()?;
        let names = Vec::from_iter(self.entrants.iter().map(|entrant| entrant.name.clone()));
        let mut standings =
            Standings::new(&names, &schedule, self.referee.is_for_payoffs, self.sprt);
        standings.games = self.keeps_games.then(Vec::new);
        let over = Signal::new();
        self = self.stop_on(&over);

        // No folder is made for players that cannot be, but an earlier release's still shows its games.
        let (cache, refusal) = PlayerCache::checked(&self.entrants);
        let has_games = self.folder.as_deref().is_some_and(Folder::exists) && !self.is_forced;
        if let Some(error) = refusal.clone().filter(|_| !has_games) {
            return Err(error.into());
        }
        let mut finished = Finished::default();
        let resumed = self.resume(&schedule, &cache, &mut standings, &mut finished);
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
            let left = standings.planned - standings.played;
            let mut keep = |(slot, record, game): Played<G>| {
                standings.add(&slot, &game, &self.referee.payoffs_of(&game));
                if let Some(saver) = &mut saver {
                    saver.add(&game, &self.write(&record, &game), &mut standings)?;
                }
                progress(&game, &standings);
                if standings.is_complete() {
                    over.raise();
                }
                Ok(())
            };
            if let Some(workers) = workers {
                drop(cache);
                let mut counted = finished.clone();
                let mut assignments = self.assignments(&schedule, &finished, left);
                let mut games = std::iter::from_fn(|| workers(&mut assignments)).flatten();
                while !over.is_raised()
                    && let Some(game) = games.next()
                {
                    let (slot, record) = self.replay(&schedule, &mut counted, &game)?;
                    keep((slot, record, game))?;
                }
            } else {
                let (jobs, games) =
                    (left.min(self.jobs as u64), self.games_left(&schedule, &finished));
                self.play_all(cache, jobs, games, &over, &mut keep)?;
            }
        }
        saver.map(|mut saver| saver.save(&mut standings)).transpose()?;
        Ok(standings)
    }

    /// Checks the settings, names the players and orders the openings.
    pub(super) fn prepare(&mut self) -> Result<Schedule, InputError> {
        let schedule = Schedule::new(self.referee.seats.count, self.entrants.len(), self.games)?;
        self.check()?;
        let names = distinct_names(self.entrants.iter().map(|entrant| &entrant.name[..]));
        self.entrants.iter_mut().zip(names).for_each(|(entrant, name)| entrant.name = name);
        RngStream::Openings.rng(self.referee.seed, 0).shuffle(&mut self.openings.listed);
        Ok(schedule)
    }

    fn check(&self) -> Result<(), InputError> {
        let (referee, from) =
            (&self.referee, self.openings.before_random_moves(self.openings.start.clone()));
        let problem = if referee.is_for_payoffs && self.sprt.is_some() {
            "an SPRT tests Elo between two sides, and this game is played for payoffs; play a \
             fixed number of games, and read the interval of the difference"
        } else if referee.is_for_payoffs && referee.adjudicates {
            "adjudication needs two sides whose scores can agree on a winner, and this game is \
             played for payoffs"
        } else if self.sprt.is_some() && self.entrants.len() > 2 {
            "an SPRT takes exactly two players"
        } else if (referee.seats.payoffs)(from.position()).is_some() {
            "the game is already over"
        } else {
            return Ok(());
        };
        Err(InputError::new(problem))
    }

    /// A setting that is added must be null by default, which is how older folders read.
    pub(super) fn settings(&self) -> Value {
        let referee = &self.referee;
        let time_margin = referee.time_control.map(|_| referee.time_margin.as_millis() as u64);
        json!({
            "game": self.game_name,
            "players": self.entrants.iter().map(|entrant| &entrant.identity).collect::<Vec<_>>(),
            "seed": referee.seed,
            "openings": self.openings.describe(),
            "time_control": referee.time_control.map(|control| control.to_string()),
            "time_margin": time_margin,
            "max_plies": referee.max_plies,
            "adjudicate": referee.adjudicates,
        })
    }

    fn identity(&self, cache: &PlayerCache<G>) -> Identity {
        let (referee, settings) = (&self.referee, self.settings());
        let keys = cache.files.iter().map(|files| {
            NamedKeys::from_iter(files.program_keys().into_iter().chain(files.folder_keys()))
        });
        let programs = self.entrants.iter().map(|entrant| entrant.identity.clone()).zip(keys);
        let programs = programs.filter(|(_, keys)| !keys.is_empty()).collect();
        let seats = referee.is_for_payoffs.then_some(referee.seats.count);
        Identity { seats, settings, programs, depends_on: Some(self.dependencies.clone()) }
    }

    /// Opens the folder, if there is one, and counts the games that it holds.
    fn resume(
        &self,
        schedule: &Schedule,
        cache: &PlayerCache<G>,
        standings: &mut Standings,
        finished: &mut Finished,
    ) -> Result<Option<Saver>, InputError> {
        let Some(path) = &self.folder else { return Ok(None) };
        let extension = self.export.as_ref().map(|(extension, _)| *extension);
        let mut folder = Folder::open(path, &self.identity(cache), extension, self.is_forced)?;
        let mut plot = Plot::default();
        folder.resume(&mut |game| {
            let (slot, record) = self.replay(schedule, finished, game)?;
            standings.add(&slot, game, &self.referee.payoffs_of(game));
            plot.observe(standings);
            Ok(self.write(&record, game))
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

    /// Checks a game that was played earlier or elsewhere, and adds it to the `finished`.
    fn replay(
        &self,
        schedule: &Schedule,
        finished: &mut Finished,
        game: &PlayedGame,
    ) -> Result<(Slot, Record<G>), InputError> {
        let refusal = |problem| InputError::new(format!("game {} {problem}", game.number));
        let slot = schedule.slot(game.number.wrapping_sub(1));
        let slot =
            slot.ok_or_else(|| refusal("is past the end of this match; ask for more games"))?;
        let payoffs = self.referee.payoffs_of(game);
        if !finished.insert(slot.index) {
            return Err(refusal("is there twice"));
        } else if [game.players.len(), payoffs.len()] != [schedule.seats(); 2] {
            return Err(refusal("does not have a player and a payoff for each seat"));
        }
        let start = self.openings.start_of(self.referee.seed, slot.round);
        let moves = text::read_each(&start, game.plies.iter().map(|ply| &ply.name))?;
        Ok((slot, Record::with_moves(start, moves)))
    }

    /// A game in the game's own format; empty if it has none.
    fn write(&self, record: &Record<G>, game: &PlayedGame) -> String {
        let export = self.export.as_ref();
        export.map_or(String::new(), |(_, write)| write(record, game, self.referee.time_control))
    }

    /// The games that are not finished, in order, each with its opening.
    pub(super) fn games_left(
        &self,
        schedule: &Schedule,
        finished: &Finished,
    ) -> impl Iterator<Item = (Slot, Record<G>)> + Send {
        let games_per_round = schedule.games_per_round() as usize;
        let openings = self.openings.rounds(self.referee.seed).take(schedule.rounds() as usize);
        (0..)
            .zip(openings.flat_map(move |opening| std::iter::repeat_n(opening, games_per_round)))
            .filter(|(index, _)| !finished.contains(*index))
            .filter_map(|(index, opening)| Some((schedule.slot(index)?, opening)))
    }

    /// Hands each game to `keep` as it ends, until `over` is raised or there are no more.
    fn play_all(
        &self,
        first_cache: PlayerCache<G>,
        jobs: u64,
        games: impl Iterator<Item = (Slot, Record<G>)> + Send,
        over: &Signal,
        keep: &mut dyn FnMut(Played<G>) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        let schedule = Mutex::new(games);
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
    pub(super) fn play(
        &self,
        cache: &mut PlayerCache<G>,
        slot: Slot,
        opening: Record<G>,
    ) -> Result<Option<Played<G>>, MatchError> {
        let mut players = cache.take(&slot.players)?;
        let name = |&entrant: &usize| self.entrants[entrant].name.clone();
        let (names, lead_in) = (slot.players.iter().map(name).collect(), self.lead_in.as_ref());
        let played = self.referee.play(&slot, opening, lead_in, &mut players, names);
        let played = played.map_err(|abort| {
            let (number, player) = (slot.index + 1, |seat: Seat| name(&slot.players[seat.0]));
            let cause = match abort {
                Abort::Rules(problem) => format!("{problem}; `check` finds such faults"),
                Abort::Player(seat, PlayerError::Unsupported(cause)) => {
                    format!("{} {cause}", player(seat))
                }
                Abort::Player(seat, error) => {
                    let cause =
                        format!("the machine failed {} in game {number}: {error}", player(seat));
                    return MatchError::Io(io::Error::other(cause));
                }
            };
            InputError::new(format!("game {number} cannot be played: {cause}")).into()
        });
        let Some((record, game)) = played? else { return Ok(None) };
        // A player that failed may be in any state, so the next game gets a new one. The ending
        // tells only of the first forfeit.
        let mut failed = game.forfeiters();
        if !failed.is_empty() && game.ending != Ending::Failure {
            failed.remove(0);
        }
        for (seat, player) in players.into_iter().enumerate() {
            if !failed.contains(&Seat(seat)) {
                cache.put_back(slot.players[seat], player);
            }
        }
        Ok(Some((slot, record, game)))
    }
}
