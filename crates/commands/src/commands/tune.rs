use std::path::PathBuf;
use std::time::Duration;

use anyply_arena::{MAX_JOBS, MatchError, PlayerSpec, TimeControl, Tuner};
use anyply_game_core::{Notation, Rng, stable_key};
use anyply_io::layout::{
    self,
    Column::{Left, Right},
};
use clap::value_parser;
use serde_json::{Map, json};

use super::matches::{MAX_OPENING_PLIES, read_openings};
use super::work::{Job, Work, name_of, read_minutes, read_text};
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
    pub game: String,
    /// The file of parameters. Their plot goes to FILE.svg, and unfinished work to FILE.unfinished
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// About how many minutes to play
    #[arg(long, value_name = "N", default_value = "5", value_parser = read_minutes)]
    pub minutes: Duration,
    /// The engine to tune. It starts from its key params, and a parameter that is a key of its own
    /// stays fixed [default: engine:nodes=5000]
    #[arg(long)]
    pub player: Option<PlayerSpec>,
    /// Play on a clock: seconds per game plus an increment per move, as in 1+0.01
    #[arg(long, value_name = "TIME")]
    pub tc: Option<TimeControl>,
    /// Start from the positions in this file, instead of from random moves
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The plies in each opening [default: 4 random ones, or all of those in the file]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=MAX_OPENING_PLIES))]
    pub opening_plies: Option<u32>,
    /// End a game early when both players' scores have long agreed on its result
    #[arg(long)]
    pub adjudicate: bool,
    /// Games to play at the same time [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_JOBS as i64))]
    pub jobs: Option<u16>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Write to --out even if it holds other work
    #[arg(long)]
    pub force: bool,
}

/// What [`tune`] has done.
pub(crate) struct Tuning {
    pub games: u64,
    pub seconds: f64,
    /// Each parameter's name, its value before, and its value after.
    pub params: Vec<(String, i32, i32)>,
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

    /// See [`Job::command`].
    fn command(&self, game: &str, player: &PlayerSpec) -> String {
        let mut words = vec![format!("tune {game} --player {player} --seed {}", self.seed)];
        words.extend(self.tc.map(|control| format!("--tc {control}")));
        words.extend(self.openings.iter().map(|path| format!("--openings {}", name_of(path))));
        words.extend(self.opening_plies.map(|plies| format!("--opening-plies {plies}")));
        words.extend(self.adjudicate.then(|| "--adjudicate".to_owned()));
        words.join(" ")
    }
}

/// Tunes, and writes the parameters to `args.out`. `console` takes the progress and the warnings.
pub(crate) fn tune(session: &dyn Session, args: &Args, console: &Console) -> Result<Tuning, Error> {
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
    // The file and the plot both name the game in their title.
    let in_game = format!(" in {}, after ", session.name());
    let job = Job {
        doing: "tuning",
        command: args.command(session.name(), &player),
        check_result: &|path| match read_text(path).lines().take(2).collect::<Vec<_>>()[..] {
            ["anyply params 1", title] if title.contains(&in_game) => Ok(()),
            _ => Err(format!("something other than parameters tuned for {}", session.name())),
        },
        is_own_plot: &|svg| svg.contains(&in_game),
        is_own_file: |name| {
            let is_candidate = name.starts_with(|first: char| first.is_ascii_digit());
            is_candidate && name.ends_with(".params")
                || ["checkpoint.json", "probe.params"].contains(&name)
        },
    };
    let work = Work::begin(&args.out, &job, args.force)?;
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
    let games = 2 * tuned.pairs;
    let title = format!("{player}{in_game}{} games", layout::count(games));
    let values: Vec<_> = tuned.values().map(|(name, _, value)| (name.to_owned(), value)).collect();
    work.finish(tuner.params_text(&title, &values)?.as_bytes(), tuned.chart(title).svg())?;
    if tuned.values().len() == 0 {
        console.warn(format_args!("no parameter changes how {player} plays {}", session.name()));
    } else if games < FEW_GAMES {
        console.warn(format_args!(
            "{games} games are too few to tell much; give it more minutes or fewer nodes"
        ));
    }
    let params = tuned.values().map(|(name, before, after)| (name.into(), before, after)).collect();
    Ok(Tuning { games, seconds: tuned.elapsed.as_secs_f64(), params })
}

pub(super) fn run(args: &Args, session: &dyn Session, console: &Console) -> Result<(), Error> {
    let Tuning { games, seconds, params } = tune(session, args, console)?;
    if console.wants_json() {
        let params =
            Map::from_iter(params.into_iter().map(|(name, _, after)| (name, after.into())));
        return console.line(json!({ "games": games, "seconds": seconds, "params": params }));
    }
    let mut rows = vec![["Parameter", "Before", "After"].map(str::to_owned)];
    rows.extend(params.into_iter().map(|(name, a, b)| [name, a.to_string(), b.to_string()]));
    if rows.len() > 1 {
        console.line(layout::table([Left(0), Right(0), Right(0)], &rows))?;
    }
    let (games, time) = (layout::count(games), layout::time(Duration::from_secs_f64(seconds)));
    console.line(format_args!("Tuned by {games} games in {time}"))?;
    let player = args.player()?;
    let tuned = player.clone().with("params", args.out.display());
    console.line(format_args!("See what it has gained in a match of {tuned} against {player}"))
}
