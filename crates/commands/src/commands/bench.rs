use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyply_arena::{PlayerSpec, Request};
use anyply_game_core::text::Lines;
use anyply_game_core::{InputError, Rng};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::Limits;
use anyply_session::values::Depth;
use anyply_session::{Error, Registry, State};
use serde_json::{Value, json};

use super::random_positions::after_random_play;
use crate::console::Console;

/// A game without bench positions of its own is searched after each of these numbers of plies.
const RANDOM_PLIES: [usize; 8] = [0, 2, 4, 6, 8, 10, 13, 16];
/// The nodes for each position of a game without a bench depth of its own.
const NODES_PER_POSITION: u64 = 25_000;
const MAX_BASELINE_MIB: u32 = 1;

/// Runs a fixed search benchmark in each game, and reports nodes and speed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} bench --json > before.json
  {program} bench --baseline before.json")]
pub(crate) struct Args {
    /// The games; if none is named, all that the player can play
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The player that searches. With one thread and no time limit, the node count is the same on
    /// every machine
    #[arg(long, default_value = "engine")]
    player: PlayerSpec,
    /// Search to this depth, instead of the game's bench depth
    #[arg(long, value_name = "N")]
    depth: Option<Depth>,
    /// Compare with an earlier run, which `bench --json` wrote to this file
    #[arg(long, value_name = "FILE", visible_alias = "compare")]
    baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, Default)]
struct Run {
    nodes: u64,
    elapsed: Duration,
}

impl Run {
    fn plus(self, other: Run) -> Run {
        let elapsed = self.elapsed.saturating_add(other.elapsed);
        Run { nodes: self.nodes.saturating_add(other.nodes), elapsed }
    }

    /// Its nodes and its speed, as multiples of those of `earlier`.
    fn ratios(self, earlier: Run) -> (f64, f64) {
        let nodes = self.nodes as f64 / earlier.nodes as f64;
        (nodes, nodes * earlier.elapsed.div_duration_f64(self.elapsed))
    }
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    let games: Result<Vec<_>, _> = match &args.games[..] {
        [] => registry.games().map(|info| registry.session(&info.name)).collect(),
        named => named.iter().map(|name| registry.session(name)).collect(),
    };
    let games = playable(games?, args, console)?;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;
    let width = games.iter().map(|game| game.name().len()).fold("Total".len(), usize::max);
    let print = |cells: [String; 5]| {
        console.line(layout::row([Left(width), Right(13), Right(8), Right(14), Left(0)], cells))
    };
    if !console.wants_json() {
        let last = if baseline.is_some() { "Against the baseline" } else { "" };
        print(["Game", "Nodes", "Time", "Nodes a second", last].map(String::from))?;
    }
    let (mut total, mut earlier_total) = (Run::default(), Some(Run::default()));
    for game in &games {
        let run = measure(game, args, console)?;
        let earlier = baseline.as_ref().map(|it| it.get(game.name()).copied());
        total = total.plus(run);
        earlier_total = earlier_total.zip(earlier.flatten()).map(|(sum, run)| sum.plus(run));
        match console.wants_json() {
            true => console.line(to_json(game.name(), run, earlier.flatten()))?,
            false => print(cells(game.name(), run, earlier))?,
        }
    }
    if console.wants_json() {
        Ok(())
    } else {
        print(cells("Total", total, earlier_total.map(Some)))
    }
}

/// `earlier` is `None` without a baseline, and holds `None` if that lacks the game.
fn cells(name: &str, run: Run, earlier: Option<Option<Run>>) -> [String; 5] {
    let verdict =
        earlier.map(|earlier| match earlier.map(|earlier| (earlier.nodes, run.ratios(earlier))) {
            None => "not in it".to_owned(),
            Some((_, (_, speed))) if !speed.is_finite() => "too short to compare".to_owned(),
            Some((nodes, (_, speed))) if nodes == run.nodes => {
                format!("the same nodes, {speed:.2}× the speed")
            }
            Some((_, (nodes, speed))) => format!("{nodes:.3}× the nodes, {speed:.2}× the speed"),
        });
    let speed = layout::count(layout::nodes_a_second(run.nodes, run.elapsed));
    let (nodes, time) = (layout::count(run.nodes), layout::time(run.elapsed));
    [name.to_owned(), nodes, time, speed, verdict.unwrap_or_default()]
}

fn to_json(name: &str, run: Run, earlier: Option<Run>) -> Value {
    let mut object =
        json!({ "game": name, "nodes": run.nodes, "seconds": run.elapsed.as_secs_f64() });
    if let Some((nodes, speed)) = earlier.map(|earlier| run.ratios(earlier)) {
        (object["nodes_ratio"], object["speed_ratio"]) = (nodes.into(), speed.into());
    }
    object
}

/// Each game's run. Of several for one game, the last counts.
fn read_baseline(path: &Path) -> Result<HashMap<String, Run>, InputError> {
    let read = |line: Result<(usize, String), InputError>| {
        let (number, line) = line?;
        let object: Value = serde_json::from_str(&line).unwrap_or_default();
        let elapsed =
            object["seconds"].as_f64().and_then(|it| Duration::try_from_secs_f64(it).ok());
        let run =
            object["nodes"].as_u64().zip(elapsed).map(|(nodes, elapsed)| Run { nodes, elapsed });
        let wrong =
            || InputError::new(format!("line {number} is not one that `bench --json` writes"));
        object["game"].as_str().map(str::to_owned).zip(run).ok_or_else(wrong)
    };
    let runs = Lines::open(path)?
        .up_to_mib(MAX_BASELINE_MIB)
        .records()
        .map(read)
        .collect::<Result<_, _>>();
    runs.map_err(|error| error.at(path.display()))
}

/// The games that the player can play. The others are skipped, or are an error if they were named.
fn playable(games: Vec<State>, args: &Args, console: &Console) -> Result<Vec<State>, Error> {
    let (mut playable, mut errors) = (Vec::new(), Vec::new());
    for game in games {
        // Few players of a general game have a depth, and the others refuse the key.
        let depth = args.depth.filter(|_| game.general().is_some());
        let spec = depth.iter().fold(args.player.clone(), |spec, it| spec.with("depth", it.0));
        match game.player(&spec) {
            Ok(_) => playable.push(game),
            Err(error) => errors.push((game.name().to_owned(), error)),
        }
    }
    if let Some((game, error)) = errors.first()
        && (playable.is_empty() || !args.games.is_empty())
    {
        return Err(error.clone().at(game).into());
    }
    for (game, error) in errors {
        console.warn(format_args!("{game} is skipped: {error}"));
    }
    Ok(playable)
}

fn measure(game: &State, args: &Args, console: &Console) -> Result<Run, Error> {
    // A game's own depth and positions are for its default options.
    let info = Some(game.info()).filter(|_| !game.has_options());
    let depth = args.depth.map(|depth| depth.0 as u32).or(info.and_then(|info| info.bench_depth));
    let request = Request::new().timed().limits(match depth {
        Some(depth) => Limits::new().depth(depth),
        None => Limits::new().nodes(NODES_PER_POSITION),
    });
    let positions = positions(game, info.map_or(&[], |info| &info.bench_positions))?;
    let mut total = Run::default();
    for (number, state) in (1..).zip(&positions) {
        console.progress(format_args!("{}: {number} of {}", state.name(), positions.len()));
        // A new player has an empty transposition table, so no position's count depends on another.
        let analysis = state.think(&mut state.player(&args.player)?, &request, &mut |_| {})?;
        total = total.plus(Run { nodes: analysis.nodes, elapsed: analysis.elapsed });
    }
    Ok(total)
}

fn positions(game: &State, listed: &[String]) -> Result<Vec<State>, Error> {
    if listed.is_empty() {
        return Ok(RANDOM_PLIES
            .map(|plies| after_random_play(game.clone(), plies, Rng::new(plies as u64)))
            .into());
    }
    let read = |position: &String| {
        let mut state = game.clone();
        state.set_position(position).map_err(|error| error.at("a bench position"))?;
        Ok(state)
    };
    listed.iter().map(read).collect()
}
