mod report;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyply_arena::{
    EloModel, MAX_JOBS, Match, MatchError, OpeningFile, PlayerSpec, Record, Sprt, Standings,
    TimeControl,
};
use anyply_game_core::{InputError, text};
use anyply_session::{AnyGame, Setup};
use clap::value_parser;

use super::start::StartArgs;
use crate::{Console, Error, Session};
use report::Progress;

const DEFAULT_GAMES: u32 = 100;
/// With an SPRT, the number of games is only a cap.
const DEFAULT_SPRT_GAMES: u32 = 100_000;
/// How other tournament managers, and PGN, say that there is no clock.
const NO_CLOCK: [&str; 6] = ["inf", "infinite", "infinity", "∞", "none", "-"];
pub(super) const MAX_OPENING_PLIES: i64 = 1_000;
/// The longest game that every record format can hold.
const MAX_PLIES: i64 = 20_000;

/// Plays a match or a round robin, and reports the Elo differences
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} match {game} engine:depth=4 mcts:nodes=5000 --games 200
  {program} match {game} engine engine:killers=off --tc 2+0.02 --sprt 0,20 --out killers")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Two or more players, each KIND[:key=value,...]; every pair of them meets
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<String>,
    /// Games per pairing, played in pairs with the sides swapped [default: 100]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The time control: seconds per game plus an increment per move, as in 10+0.1 or 40/60; inf
    /// for none
    #[arg(long, value_name = "TIME", value_parser = read_clock)]
    tc: Option<ClockOrNone>,
    /// Let a player exceed its clock by this much before it loses on time [default: 50]
    #[arg(long, value_name = "MS", requires = "tc")]
    time_margin: Option<u32>,
    /// Start from the positions in this file, instead of from random moves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    openings: Option<PathBuf>,
    /// The plies in each opening; with 0, games begin at the starting position [default: as few
    /// random moves as keep them distinct, or none after --position or --moves]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=MAX_OPENING_PLIES))]
    opening_plies: Option<u32>,
    /// Games to play at the same time [default: as many as the cores allow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_JOBS as i64))]
    jobs: Option<u32>,
    /// The seed of the openings, the dice and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Run an SPRT: stop once it is clear whether the first player is E0 or E1 Elo stronger
    #[arg(long, value_name = "E0,E1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The kind of Elo in E0 and E1: logistic, or normalized as in fastchess and OpenBench
    /// [default: logistic]
    #[arg(long, value_name = "MODEL", requires = "sprt")]
    sprt_model: Option<EloModel>,
    /// End a game early when both players' scores have long agreed on its result
    #[arg(long)]
    adjudicate: bool,
    /// Declare a draw after this many moves and rolls [default: 10000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_PLIES))]
    max_plies: Option<u32>,
    /// Save the games, a results table and a plot in this folder; run again to resume or extend the
    /// match
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add games to a folder from another build; in a folder that holds anything else, move that
    /// aside and start anew
    #[arg(long, requires = "out")]
    force: bool,
}

type ClockOrNone = Option<TimeControl>;

fn read_clock(text: &str) -> Result<ClockOrNone, InputError> {
    let is_none = NO_CLOCK.contains(&&text::trim(text).to_lowercase()[..]);
    (!is_none).then(|| text.parse()).transpose()
}

pub(super) fn run(args: &Args, session: &mut dyn Session, console: &Console) -> Result<(), Error> {
    let specs = args.specs()?;
    args.start.set_up(session, console)?;
    let mut setup = session.setup();
    if let Some(host) = console.host().cloned() {
        setup = setup.with_players(move |spec| host.player(spec));
    }
    let mut game_match = args.new_match(&setup, &specs);
    let names = session.history().iter().map(|mv| &mv.name);
    if let Ok(moves @ [_, ..]) = text::read_each(&setup.start, names).as_deref() {
        game_match = game_match.lead_in(Record::with_moves(setup.start.clone(), moves.to_vec()));
    }
    let mut bad_openings = 0;
    if let Some(path) = &args.openings {
        let file = args.read_openings(path, &setup, console)?;
        bad_openings = file.errors.len();
        game_match = game_match.openings(file.openings);
    }
    let started = Instant::now();
    let mut progress = Progress::new(console, args.sprt());
    let result = game_match.stop_on(&console.interrupt()).run(|game, all| progress.show(game, all));
    let standings = result.map_err(|error| match error {
        MatchError::Input(error) => error.into(),
        error => Error::Failed(format!("the match was aborted: {error}{}", args.how_to_resume())),
    })?;
    progress.warn(&standings);
    args.print_result(session.name(), &standings, started.elapsed(), console)?;
    match bad_openings {
        0 => Ok(()),
        count => Err(Error::Input(format!("the match left out {count} of the openings"))),
    }
}

/// Reads a file of openings, and reports its faults.
pub(super) fn read_openings(
    path: &Path,
    plies: Option<usize>,
    setup: &Setup,
    console: &Console,
) -> Result<OpeningFile<AnyGame>, Error> {
    let (file, path) = (setup.read_openings(path, plies)?, path.display());
    file.warnings.iter().for_each(|warning| console.warn(format_args!("{path}: {warning}")));
    file.errors.iter().for_each(|error| console.error(format_args!("{path}: {error}")));
    if file.openings.is_empty() {
        return Err(Error::Input(format!("{path} holds no opening")));
    }
    Ok(file)
}

impl Args {
    fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|sprt| sprt.with_model(self.sprt_model.unwrap_or(sprt.model())))
    }

    fn how_to_resume(&self) -> &'static str {
        if self.out.is_some() { "; the same command resumes it" } else { "" }
    }

    fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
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
        self.jobs.map_or(cores / most, |jobs| jobs as usize)
    }

    /// The match with all its settings but the file of openings.
    fn new_match(&self, setup: &Setup, specs: &[PlayerSpec]) -> Match<AnyGame> {
        let given = [&self.start.position, &self.start.moves];
        let is_set_up = given.into_iter().flatten().any(|text| !text.trim().is_empty());
        let game_match = setup.new_match(specs, !is_set_up).games(self.games().into());
        let mut game_match = game_match.seed(self.seed).jobs(self.jobs(specs));
        if let Some(plies) = self.opening_plies.or(is_set_up.then_some(0)) {
            game_match = game_match.opening_plies(plies as usize);
        }
        self.with_options(game_match)
    }

    fn with_options(&self, mut game_match: Match<AnyGame>) -> Match<AnyGame> {
        if let Some(control) = self.tc.flatten() {
            game_match = game_match.time_control(control);
        }
        if let Some(margin) = self.time_margin {
            game_match = game_match.time_margin(Duration::from_millis(margin.into()));
        }
        if let Some(plies) = self.max_plies {
            game_match = game_match.max_plies(plies as usize);
        }
        if let Some(sprt) = self.sprt() {
            game_match = game_match.sprt(sprt);
        }
        if let Some(folder) = &self.out {
            game_match = game_match.folder(folder);
        }
        if self.force {
            game_match = game_match.force();
        }
        if self.adjudicate { game_match.adjudicate() } else { game_match }
    }

    fn read_openings(
        &self,
        path: &Path,
        setup: &Setup,
        console: &Console,
    ) -> Result<OpeningFile<AnyGame>, Error> {
        let plies = self.opening_plies.map(|plies| plies as usize);
        let file = read_openings(path, plies, setup, console)?;
        let (path, count, wanted) =
            (path.display(), file.openings.len(), self.games().div_ceil(2) as usize);
        if count < wanted && (self.games.is_some() || self.sprt.is_none()) {
            let advice = "repeated games make the result look surer than it is";
            console.warn(format_args!("{path}: {wanted} pairs share {count} openings; {advice}"));
        }
        Ok(file)
    }

    fn print_result(
        &self,
        game: &str,
        standings: &Standings,
        elapsed: Duration,
        console: &Console,
    ) -> Result<(), Error> {
        if console.wants_json() {
            console.line(report::json(game, standings, self.sprt(), elapsed))?;
        } else {
            console.text(report::text(standings, self.sprt(), elapsed))?;
        }
        if standings.is_complete() {
            return Ok(());
        }
        Err(match self.out.as_ref().filter(|_| !console.interrupt().is_raised()) {
            Some(folder) => Error::Input(format!(
                "{} holds games of another build; choose another name, or add --force",
                folder.display()
            )),
            None => Error::Failed(format!("the match was interrupted{}", self.how_to_resume())),
        })
    }
}
