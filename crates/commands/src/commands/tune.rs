use std::path::PathBuf;
use std::time::Duration;

use anyply_arena::{MAX_JOBS, MatchError, PlayerSpec, Spsa, TimeControl, Tuner};
use anyply_game_core::{Notation, Rng, stable_key};
use anyply_io::layout::{
    self,
    Column::{Left, Right},
};
use clap::value_parser;
use serde_json::{Map, json};

use super::matches::{MAX_OPENING_PLIES, read_openings};
use super::work::{Work, read_minutes};
use crate::{Console, Error, Session};

/// For a player with no limit of its own, and no clock.
const DEFAULT_NODES: u64 = 5_000;
const DEFAULT_HASH_MIB: usize = 4;
const DEFAULT_OPENING_PLIES: u32 = 4;
/// Longer games are called draws, so that one cannot hold up the run.
const MAX_PLIES: usize = 1_000;
/// With fewer games than this, the result is mostly luck.
const FEW_GAMES: u64 = 2_000;

/// Tunes the search's parameters by self-play, for `params=FILE`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} tune {game} --minutes 10 --out my.params
  {program} tune {game} --player engine:nodes=20k,params=my.params --minutes 60 --out better.params")]
pub(crate) struct Args {
    game: String,
    /// The file of parameters. Their plot goes to FILE.svg, and unfinished work to FILE.unfinished
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// About how many minutes to play
    #[arg(long, value_name = "N", default_value = "5", value_parser = read_minutes)]
    minutes: Duration,
    /// The engine to tune. It starts from its key params, and a parameter that is a key of its own
    /// stays fixed [default: engine:nodes=5000]
    #[arg(long)]
    player: Option<PlayerSpec>,
    /// Play on a clock: seconds per game plus an increment per move, as in 1+0.01
    #[arg(long, value_name = "TIME")]
    tc: Option<TimeControl>,
    /// Start from the positions in this file, instead of from random moves
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The plies in each opening [default: 4 random ones, or all of those in the file]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=MAX_OPENING_PLIES))]
    opening_plies: Option<u32>,
    /// End a game early when both players' scores have long agreed on its result
    #[arg(long)]
    adjudicate: bool,
    /// Games to play at the same time [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    fn player(&self) -> Result<PlayerSpec, Error> {
        let mut spec = self.player.clone().unwrap_or_else(|| PlayerSpec::new("engine"));
        if spec.kind() != "engine" {
            return Err(Error::Input(format!(
                "only an engine has parameters to tune, not {}",
                spec.kind()
            )));
        }
        if self.tc.is_none()
            && ["depth", "nodes", "time", "level"].iter().all(|key| spec.get(key).is_none())
        {
            spec = spec.with("nodes", DEFAULT_NODES);
        }
        Ok(spec)
    }
}

pub(super) fn run(args: &Args, session: &dyn Session, console: &Console) -> Result<(), Error> {
    let (setup, player) = (session.setup(), args.player()?);
    let plies = args.opening_plies.map(|plies| plies as usize);
    let read = |path: &PathBuf| read_openings(path, plies, &setup, console);
    let file = args.openings.as_ref().map(read).transpose()?.unwrap_or_default();
    if !file.errors.is_empty() {
        return Err(Error::Input(format!("{} of the openings cannot be read", file.errors.len())));
    }
    let openings = file.openings;
    let new_match = |players: &[PlayerSpec], seed| {
        let mut games = setup.new_match(players, true).seed(seed).max_plies(MAX_PLIES);
        games = match openings.get(Rng::new(seed).below(openings.len().max(1))) {
            Some(opening) => games.openings(vec![opening.clone()]),
            None => games.opening_plies(plies.unwrap_or(DEFAULT_OPENING_PLIES as usize)),
        };
        games = args.tc.into_iter().fold(games, |games, control| games.time_control(control));
        if args.adjudicate { games.adjudicate() } else { games }
    };
    let opening_names = openings.iter().flat_map(|opening| opening.position().write_position());
    let openings_key = stable_key(String::from_iter(opening_names));
    let clock = args.tc.map(|control| control.to_string()).unwrap_or_default();
    let work = Work::begin(&args.out, "tuning")?;
    let tuner = Tuner {
        start: setup.start.clone(),
        players: setup.players.clone(),
        // Each pair of games has new players, and a large table takes long to set up.
        player: player
            .clone()
            .with("hash", player.get("hash").map_or(DEFAULT_HASH_MIB.to_string(), str::to_owned)),
        new_match: &new_match,
        settings: format!(
            "{} {clock} {plies:?} {} {openings_key}",
            session.name(),
            args.adjudicate
        ),
        folder: Work::folder(&args.out),
        length: args.minutes,
        jobs: args.jobs.map_or_else(anyply_search::available_cores, usize::from),
        seed: args.seed,
        stop: console.interrupt(),
    };
    let tuned = tuner.run(&mut |state| {
        let done = state.elapsed.div_duration_f64(args.minutes).min(1.0);
        console.status(Some(done), || format!("{} games", layout::count(2 * state.pairs)));
    });
    let tuned = match tuned {
        Err(MatchError::Input(error)) => Err(error.into()),
        Err(error) => Err(Error::Failed(error.to_string())),
        Ok(_) if console.interrupt().is_raised() => {
            Err(Error::Failed("interrupted; the same command resumes".to_owned()))
        }
        Ok(tuned) => Ok(tuned),
    };
    let tuned = tuned.inspect_err(|_| work.tidy())?;
    let title =
        format!("{player} in {}, after {} games", session.name(), layout::count(2 * tuned.pairs));
    let values: Vec<_> = tuned.values().map(|(name, _, value)| (name.to_owned(), value)).collect();
    work.finish(tuner.params_text(&title, &values)?.as_bytes(), tuned.chart(title).svg())?;
    report(args, &player, &tuned, session, console)
}

fn report(
    args: &Args,
    player: &PlayerSpec,
    tuned: &Spsa,
    session: &dyn Session,
    console: &Console,
) -> Result<(), Error> {
    let games = 2 * tuned.pairs;
    if tuned.values().len() == 0 {
        console.warn(format_args!("no parameter changes how {player} plays {}", session.name()));
    } else if games < FEW_GAMES {
        console.warn(format_args!(
            "{games} games are too few to tell much; give it more minutes or fewer nodes"
        ));
    }
    if console.wants_json() {
        let params: Map<_, _> =
            tuned.values().map(|(name, _, value)| (name.to_owned(), value.into())).collect();
        return console.line(
            json!({ "games": games, "seconds": tuned.elapsed.as_secs_f64(), "params": params }),
        );
    }
    let row = |(name, start, value): (&str, i32, i32)| {
        [name.to_owned(), start.to_string(), value.to_string()]
    };
    let rows: Vec<_> = [["Parameter", "Before", "After"].map(str::to_owned)]
        .into_iter()
        .chain(tuned.values().map(row))
        .collect();
    if rows.len() > 1 {
        console.line(layout::table([Left(0), Right(0), Right(0)], &rows))?;
    }
    console.line(format_args!(
        "Tuned by {} games in {}",
        layout::count(games),
        layout::time(tuned.elapsed)
    ))?;
    console.line(format_args!(
        "See what it has gained in a match of {} against {player}",
        player.clone().with("params", args.out.display())
    ))
}
