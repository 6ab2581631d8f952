use std::path::PathBuf;
use std::time::Duration;

use anyply_arena::{PlayerSpec, TimeControl, Tuner};
use anyply_game_core::{Notation, Rng, stable_key};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::values::{Jobs, from_text, parsed};
use anyply_session::{Error, MAX_OPENINGS, Monitor, State, read_openings};
use serde::{Deserialize, Serialize, Serializer};

use super::matches::{OpeningPlies, match_error, new_match};
use super::work::{Job, Minutes, Work, name_of, read_text};
use crate::console::Console;

/// For a player with no limit of its own, and no clock.
const DEFAULT_NODES: u64 = 5_000;
const DEFAULT_HASH_MIB: usize = 4;
const DEFAULT_OPENING_PLIES: usize = 4;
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
    #[command(flatten)]
    options: TuneOptions,
}

/// What [`tune`] is asked for.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct TuneOptions {
    /// The file of parameters. Their plot goes to FILE.svg, and unfinished work to FILE.unfinished
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// About how many minutes to play
    #[arg(long, value_name = "N", default_value = "5")]
    #[serde(deserialize_with = "from_text")]
    pub minutes: Minutes,
    /// The engine to tune. It starts from its key params, and a parameter that is a key of its own
    /// stays fixed [default: engine:nodes=5000]
    #[arg(long)]
    #[serde(deserialize_with = "parsed")]
    pub player: Option<PlayerSpec>,
    /// Play on a clock: seconds per game plus an increment per move, as in 1+0.01
    #[arg(long, value_name = "TIME")]
    #[serde(deserialize_with = "parsed")]
    pub tc: Option<TimeControl>,
    /// Start from the positions in this file, instead of from random moves
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The plies in each opening [default: 4 random ones, or all of those in the file]
    #[arg(long, value_name = "N")]
    pub opening_plies: Option<OpeningPlies>,
    /// End a game early when both players' scores have long agreed on its result
    #[arg(long)]
    pub adjudicate: bool,
    /// Games to play at the same time [default: all cores]
    #[arg(long, value_name = "N")]
    pub jobs: Option<Jobs>,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Write to --out even if it holds other work
    #[arg(long)]
    pub force: bool,
}

/// What [`tune`] has done.
#[derive(Serialize)]
pub struct Tuning {
    games: u64,
    seconds: f64,
    /// Each parameter's name, its value before, and its value after.
    #[serde(serialize_with = "values_after")]
    params: Vec<(String, i32, i32)>,
}

fn values_after<S: Serializer>(params: &[(String, i32, i32)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(params.iter().map(|(name, _, after)| (name, after)))
}

impl TuneOptions {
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
        words.extend(self.opening_plies.map(|plies| format!("--opening-plies {}", plies.0)));
        words.extend(self.adjudicate.then(|| "--adjudicate".to_owned()));
        words.join(" ")
    }
}

/// Tunes, and writes the parameters to `args.out`. `monitor` takes the progress and the warnings.
pub fn tune(state: &State, args: &TuneOptions, monitor: &dyn Monitor) -> Result<Tuning, Error> {
    state.two_sided()?;
    let (start, players, player) = (state.new_game(), state.players(), args.player()?);
    let plies = args.opening_plies.map(usize::from);
    let read = |path: &PathBuf| read_openings(&start, path, plies, MAX_OPENINGS, monitor);
    let (openings, bad) = args.openings.as_ref().map(read).transpose()?.unwrap_or_default();
    if bad > 0 {
        return Err(Error::Input(format!("{bad} of the openings cannot be read")));
    }
    let next_match = |specs: &[PlayerSpec], seed| {
        let mut games = new_match(&start, &players, specs).seed(seed).max_plies(MAX_PLIES);
        games = match openings.get(Rng::new(seed).below(openings.len().max(1))) {
            Some(opening) => games.openings(vec![opening.record()]),
            None => games.opening_plies(plies.unwrap_or(DEFAULT_OPENING_PLIES)),
        };
        games = args.tc.into_iter().fold(games, |games, control| games.time_control(control));
        if args.adjudicate { games.adjudicate() } else { games }
    };
    let opening_names = openings.iter().flat_map(|opening| opening.write_position());
    let openings_key = stable_key(String::from_iter(opening_names));
    let clock = args.tc.map(|control| control.to_string()).unwrap_or_default();
    // The file and the plot both name the game in their title.
    let in_game = format!(" in {}, after ", state.name());
    let job = Job {
        doing: "tuning",
        command: args.command(state.name(), &player),
        check_result: &|path| match read_text(path).lines().take(2).collect::<Vec<_>>()[..] {
            ["anyply params 1", title] if title.contains(&in_game) => Ok(()),
            _ => Err(format!("something other than parameters tuned for {}", state.name())),
        },
        is_own_plot: Some(&|svg| svg.contains(&in_game)),
        is_own_file: |name| {
            let is_candidate = name.starts_with(|first: char| first.is_ascii_digit());
            is_candidate && name.ends_with(".params")
                || ["checkpoint.json", "probe.params"].contains(&name)
        },
    };
    let work = Work::begin(&args.out, &job, args.force)?;
    let known =
        start.learn_for(std::slice::from_ref(&player), monitor).inspect_err(|_| work.tidy());
    let learned = known?.and_then(|it| it.identity()).map_or(String::new(), |it| format!(" {it}"));
    let tuner = Tuner {
        start: start.clone(),
        players: players.clone(),
        // Each pair of games has new players, and a large table takes long to set up.
        player: player
            .clone()
            .with("hash", player.get("hash").map_or(DEFAULT_HASH_MIB.to_string(), str::to_owned)),
        new_match: &next_match,
        settings: format!(
            "{} {clock} {plies:?} {} {openings_key}{learned}",
            state.name(),
            args.adjudicate
        ),
        folder: Work::folder(&args.out),
        length: args.minutes.0,
        jobs: args.jobs.map_or_else(anyply_search::available_cores, usize::from),
        seed: args.seed,
        stop: monitor.stop_signal(),
    };
    let tuned = tuner.run(&mut |so_far| {
        let done = so_far.elapsed.div_duration_f64(args.minutes.0).min(1.0);
        monitor.status(Some(done), &|| format!("{} games", layout::count(2 * so_far.pairs)));
    });
    let tuned = match tuned {
        Err(error) => Err(match_error(error)),
        Ok(_) if monitor.stop_signal().is_raised() => {
            Err(Error::Failed("interrupted; the same command resumes".to_owned()))
        }
        Ok(tuned) => Ok(tuned),
    };
    let tuned = tuned.inspect_err(|_| work.tidy())?;
    let games = 2 * tuned.pairs;
    let title = format!("{player}{in_game}{} games", layout::count(games));
    let values: Vec<_> = tuned.values().map(|(name, _, value)| (name.to_owned(), value)).collect();
    work.finish(tuner.params_text(&title, &values)?.as_bytes(), Some(tuned.chart(title).svg()))?;
    if tuned.values().len() == 0 {
        monitor.warn(&format!("no parameter changes how {player} plays {}", state.name()));
    } else if games < FEW_GAMES {
        monitor.warn(&format!(
            "{games} games are too few to tell much; give it more minutes or fewer nodes"
        ));
    }
    let params = tuned.values().map(|(name, before, after)| (name.into(), before, after)).collect();
    Ok(Tuning { games, seconds: tuned.elapsed.as_secs_f64(), params })
}

pub(super) fn run(args: &Args, state: &State, console: &Console) -> Result<(), Error> {
    let tuning = tune(state, &args.options, console)?;
    if console.wants_json() {
        return console.line(serde_json::json!(tuning));
    }
    let Tuning { games, seconds, params } = tuning;
    let mut rows = vec![["Parameter", "Before", "After"].map(str::to_owned)];
    rows.extend(params.into_iter().map(|(name, a, b)| [name, a.to_string(), b.to_string()]));
    if rows.len() > 1 {
        console.line(layout::table([Left(0), Right(0), Right(0)], &rows))?;
    }
    let (games, time) = (layout::count(games), layout::time(Duration::from_secs_f64(seconds)));
    console.line(format_args!("Tuned by {games} games in {time}"))?;
    let player = args.options.player()?;
    let tuned = player.clone().with("params", args.options.out.display());
    console.line(format_args!("See what it has gained in a match of {tuned} against {player}"))
}
