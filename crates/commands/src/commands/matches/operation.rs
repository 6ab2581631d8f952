//! The operation `run_match`.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyply_arena::{
    Assignment, EloModel, Entrant, Match, MatchError, PlayedGame, PlayerSpec, Players, Seats, Sprt,
    TimeControl,
};
use anyply_game_core::{InputError, text};
use anyply_session::values::{Jobs, Within, parsed};
use anyply_session::{Error, MAX_OPENINGS, Monitor, State, read_openings};
use serde::Deserialize;

use super::report::{MatchResult, Progress};

const DEFAULT_GAMES: u64 = 100;
/// With an SPRT, the number of games is only a cap.
const DEFAULT_SPRT_GAMES: u64 = 100_000;
/// How other tournament managers, and PGN, say that there is no clock.
const NO_CLOCK: [&str; 6] = ["inf", "infinite", "infinity", "∞", "none", "-"];

/// Up to the longest game that every record format can hold.
pub type MaxPlies = Within<1, 20_000>;
pub type OpeningPlies = Within<0, 1_000>;

/// How a match is played.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct MatchOptions {
    /// The players, each KIND[:key=value,...]. With two seats every pair of them meets; more seats
    /// are filled in this order, and a shorter list repeats round the table
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    pub players: Vec<String>,
    /// Games per pairing, played in pairs with the sides swapped; with more than two seats, in all,
    /// rounded up to whole deals [default: 100]
    #[arg(long, value_name = "N")]
    pub games: Option<Within<1, { u32::MAX as u64 }>>,
    /// The time control: seconds per game plus an increment per move, as in 10+0.1 or 40/60; inf
    /// for none
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "parsed")]
    pub tc: Option<ClockOrNone>,
    /// Let a player exceed its clock by this much before it loses on time [default: 50]
    #[arg(long, value_name = "MS", requires = "tc")]
    pub time_margin: Option<u32>,
    /// Start from the positions in this file, instead of from random moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    pub openings: Option<PathBuf>,
    /// The plies in each opening; with 0, games begin at the starting position [default: as few
    /// random moves as keep them distinct, or none after --position or --moves]
    #[arg(long, value_name = "N")]
    pub opening_plies: Option<OpeningPlies>,
    /// Games to play at the same time [default: as many as the cores allow]
    #[arg(long, value_name = "N")]
    pub jobs: Option<Jobs>,
    /// The seed of the openings, the dice and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Run an SPRT: stop once it is clear whether the first player is E0 or E1 Elo stronger.
    /// Also "elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized", as one argument
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    #[serde(deserialize_with = "parsed")]
    pub sprt: Option<Sprt>,
    /// The kind of Elo in E0 and E1: logistic, or normalized as in fastchess and OpenBench
    /// [default: logistic]
    #[arg(long, value_name = "MODEL", requires = "sprt")]
    #[serde(deserialize_with = "parsed")]
    pub sprt_model: Option<EloModel>,
    /// End a game early when both players' scores have long agreed on its result
    #[arg(long)]
    pub adjudicate: bool,
    /// Declare a draw after this many moves and rolls [default: 10000]
    #[arg(long, value_name = "N")]
    pub max_plies: Option<MaxPlies>,
    /// Save the games, a results table and a plot in this folder; run again to resume or extend the
    /// match
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Add games to a folder from another build; in a folder that holds anything else, move that
    /// aside and start anew
    #[arg(long, requires = "out")]
    pub force: bool,
    /// What else decides the games, each with a hash of it
    #[arg(long, hide = true, value_parser = named_hash)]
    pub depends_on: Vec<(String, String)>,
    /// Whether the result holds the games
    #[arg(skip)]
    pub keeps_games: bool,
}

/// As [`anyply_arena::Workers`], but it is first given what `engine` has learned, which each worker
/// passes to [`play_assignment`].
pub type Workers<'a> =
    dyn FnMut(&[u8], &mut dyn Iterator<Item = Assignment>) -> Option<Vec<PlayedGame>> + 'a;

fn named_hash(text: &str) -> Result<(String, String), &'static str> {
    let (name, hash) = text.rsplit_once('=').ok_or("expected NAME=HASH")?;
    Ok((name.to_owned(), hash.to_owned()))
}

/// A time control, or a word for none.
#[derive(Clone, Copy, Debug)]
pub struct ClockOrNone(pub Option<TimeControl>);

impl FromStr for ClockOrNone {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let is_none = NO_CLOCK.contains(&&text::trim(text).to_lowercase()[..]);
        (!is_none).then(|| text.parse()).transpose().map(ClockOrNone)
    }
}

/// Plays a match from `state`, between players that `players` makes. One that is stopped gives the
/// result so far.
pub fn run_match(
    state: &State,
    options: &MatchOptions,
    players: Players<State>,
    monitor: &dyn Monitor,
) -> Result<MatchResult, Error> {
    run_match_on(state, options, players, None, monitor)
}

/// Like [`run_match`], but any `workers` play the games.
pub fn run_match_on(
    state: &State,
    options: &MatchOptions,
    players: Players<State>,
    workers: Option<&mut Workers>,
    monitor: &dyn Monitor,
) -> Result<MatchResult, Error> {
    let (mut game_match, bad_openings) = options.set_up(state, &players, monitor)?;
    let knowledge = state.learn_for(&options.specs()?, monitor)?;
    if let Some(identity) = knowledge.as_ref().and_then(|it| it.identity()) {
        game_match = game_match.depends_on("what engine has learned", &identity);
    }
    let learned = knowledge.as_ref().map_or(&[][..], |it| it.bytes());
    let mut workers = workers
        .map(|workers| move |left: &mut dyn Iterator<Item = Assignment>| workers(learned, left));
    let (started, sprt) = (Instant::now(), options.sprt());
    let mut progress = Progress::new(monitor, sprt);
    let result =
        game_match.run_on(workers.as_mut().map(|it| it as _), |game, all| progress.show(game, all));
    let standings = result.map_err(|error| match error {
        MatchError::Input(error) => error.into(),
        error => {
            Error::Failed(format!("the match was aborted: {error}{}", options.how_to_resume()))
        }
    })?;
    progress.warn(&standings);
    let (game, elapsed) = (state.name().to_owned(), started.elapsed());
    let seat_names = state.seats().map(|seat| state.seat_name(seat)).collect();
    Ok(MatchResult { game, seat_names, standings, sprt, elapsed, bad_openings })
}

/// Plays a worker's share of the match that has this `state` and these `options`. The engine plays
/// by what was `learned` for the match, so `state` must not have learned or recalled anything else.
pub fn play_assignment(
    state: &State,
    options: &MatchOptions,
    players: Players<State>,
    (learned, assignment): (&[u8], &Assignment),
    monitor: &dyn Monitor,
) -> Result<Vec<PlayedGame>, Error> {
    adopt_learned(state, &options.specs()?, learned)?;
    options.set_up(state, &players, monitor)?.0.play_assignment(assignment).map_err(match_error)
}

/// Has a worker's `players` take up what was `learned` for them, if anything was.
pub fn adopt_learned(
    state: &State,
    players: &[PlayerSpec],
    learned: &[u8],
) -> Result<(), InputError> {
    if learned.is_empty() {
        return Ok(());
    }
    let off = "a worker has ANYPLY_LEARN=0, so its engine cannot play as the match's does";
    state.learner_for(players).ok_or_else(|| InputError::new(off))?.adopt(learned)
}

pub fn match_error(error: MatchError) -> Error {
    match error {
        MatchError::Input(error) => error.into(),
        error => Error::Failed(error.to_string()),
    }
}

/// A match from `state`. A new game takes random starts, if the game has them.
pub fn new_match(state: &State, players: &Players<State>, specs: &[PlayerSpec]) -> Match<State> {
    let entrants = specs.iter().map(|spec| Entrant::from_players(players.clone(), spec));
    if state.general().is_some() {
        let (count, record) = (state.seats().len(), state.record());
        let has_uncertainty = state.has_chance() || state.has_secrets();
        let seats = Seats { count, turn: State::turn, payoffs: State::payoffs, has_uncertainty };
        let game_match = Match::new(state.name(), record.start().clone()).seats(seats);
        return entrants.fold(game_match.first_moves(record.moves().to_vec()), Match::entrant);
    }
    let mut game_match =
        entrants.fold(Match::new(state.name(), state.without_history()), Match::entrant);
    if state.plies() > 0 {
        game_match = game_match.lead_in(state.record());
    } else if state.is_new_game() && state.has_random_starts() {
        let state = state.clone();
        game_match = game_match.random_start(move |rng| {
            let mut start = state.clone();
            start.deal(rng);
            start
        });
    }
    match state.has_own_format() {
        true => game_match.export(state.file_extension(), |record, game, clock| {
            record.position().write_played(game, clock)
        }),
        false => game_match,
    }
}

impl MatchOptions {
    /// The match, and the number of records in the file of openings that were left out.
    fn set_up(
        &self,
        state: &State,
        players: &Players<State>,
        monitor: &dyn Monitor,
    ) -> Result<(Match<State>, usize), Error> {
        let specs = self.specs()?;
        let game_match = self.apply_to(new_match(state, players, &specs), state);
        let game_match = game_match.jobs(self.jobs(&specs)).stop_on(&monitor.stop_signal());
        let Some(path) = &self.openings else { return Ok((game_match, 0)) };
        let (openings, bad) = self.read_openings(path, state, monitor)?;
        Ok((game_match.openings(openings.into_iter().map(|it| it.record()).collect()), bad))
    }

    fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|sprt| sprt.with_model(self.sprt_model.unwrap_or(sprt.model())))
    }

    pub(super) fn how_to_resume(&self) -> &'static str {
        if self.out.is_some() { "; the same command resumes it" } else { "" }
    }

    fn games(&self) -> u64 {
        let usual = if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES };
        self.games.map_or(usual, |games| games.0)
    }

    fn specs(&self) -> Result<Vec<PlayerSpec>, InputError> {
        let specs =
            self.players.iter().map(|text| text.parse()).collect::<Result<Vec<PlayerSpec>, _>>()?;
        if specs.iter().any(|spec| spec.kind() == "human") {
            return Err(InputError::new("a match is between programs; a human can use `play`"));
        }
        Ok(specs)
    }

    /// Enough jobs to give each searching thread a core.
    fn jobs(&self, specs: &[PlayerSpec]) -> usize {
        let cores = anyply_search::available_cores();
        let threads =
            specs.iter().flat_map(|spec| [spec.get("threads"), spec.get("option.threads")]);
        let most = threads.flatten().filter_map(|text| text.parse().ok()).fold(1, usize::max);
        self.jobs.map_or(cores / most, usize::from)
    }

    /// Sets all but the jobs and the file of openings.
    fn apply_to(&self, game_match: Match<State>, state: &State) -> Match<State> {
        let mut games = game_match.games(self.games()).seed(self.seed);
        let opening_plies =
            self.opening_plies.map(usize::from).or((!state.is_new_game()).then_some(0));
        games = opening_plies.into_iter().fold(games, Match::opening_plies);
        games = self.tc.and_then(|tc| tc.0).into_iter().fold(games, Match::time_control);
        let margin = self.time_margin.map(|margin| Duration::from_millis(margin.into()));
        games = margin.into_iter().fold(games, Match::time_margin);
        games = self.max_plies.map(usize::from).into_iter().fold(games, Match::max_plies);
        games = self.sprt().into_iter().fold(games, Match::sprt);
        games = self.out.iter().fold(games, Match::folder);
        games =
            self.depends_on.iter().fold(games, |games, (name, key)| games.depends_on(name, key));
        games = if self.keeps_games { games.keep_games() } else { games };
        games = if self.force { games.force() } else { games };
        if self.adjudicate { games.adjudicate() } else { games }
    }

    fn read_openings(
        &self,
        path: &Path,
        game: &State,
        monitor: &dyn Monitor,
    ) -> Result<(Vec<State>, usize), Error> {
        if !game.is_new_game() {
            return Err(Error::Input("--openings cannot go with a position or moves".to_owned()));
        }
        let plies = self.opening_plies.map(usize::from);
        let (openings, bad) = read_openings(game, path, plies, MAX_OPENINGS, monitor)?;
        let (rotations, unit) = match game.seats().len() {
            1 => (1, "deals"),
            2 => (2, "pairs"),
            _ => (self.players.len().max(1) as u64, "deals"),
        };
        let (path, count, wanted) =
            (path.display(), openings.len(), self.games().div_ceil(rotations) as usize);
        if count < wanted && (self.games.is_some() || self.sprt.is_none()) {
            let advice = "repeated games make the result look surer than it is";
            monitor.warn(&format!("{path}: {wanted} {unit} share {count} openings; {advice}"));
        }
        Ok((openings, bad))
    }
}
