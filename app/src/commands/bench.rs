use std::time::Duration;

use anyply_arena::{PlayerSpec, Request};
use anyply_game_core::Rng;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::Limits;
use anyply_session::{BenchPlan, Registry};
use serde_json::json;

use super::limits::depth_parser;
use crate::{Console, Error, Session, Turn};

/// A game without bench positions of its own is searched after each of these numbers of plies.
const RANDOM_PLIES: [usize; 8] = [0, 2, 4, 6, 8, 10, 13, 16];
/// The nodes for each position of a game without a bench depth of its own.
const NODES_PER_POSITION: u64 = 25_000;

/// Runs a fixed search benchmark in each game, and reports nodes and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} bench {game}")]
pub(crate) struct Args {
    /// The games; if none is named, all that the player can play
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The player that searches. With one thread and no time limit, the node count is the same on
    /// every machine
    #[arg(long, default_value = "engine")]
    player: PlayerSpec,
    /// Search to this depth, instead of the game's bench depth
    #[arg(long, value_name = "N", value_parser = depth_parser())]
    depth: Option<u32>,
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    let games: Result<Vec<_>, _> = match &args.games[..] {
        [] => registry.games().map(|info| registry.session(&info.name)).collect(),
        named => named.iter().map(|name| registry.session(name)).collect(),
    };
    let games = playable(games?, args, console)?;
    let width = games.iter().map(|game| game.name().len()).max().unwrap_or(0);
    for game in &games {
        let name = game.name().to_owned();
        let (nodes, elapsed) = measure(&**game, args, console)?;
        if console.wants_json() {
            console
                .line(json!({ "game": name, "nodes": nodes, "seconds": elapsed.as_secs_f64() }))?;
        } else {
            let speed = layout::count(layout::nodes_a_second(nodes, elapsed));
            let (nodes, time) = (layout::count(nodes), layout::time(elapsed));
            let cells = [name, nodes + " nodes", time, speed + " a second"];
            console.line(layout::row([Left(width), Right(17), Right(8), Right(20)], cells))?;
        }
    }
    Ok(())
}

/// The games that the player can play. The others are skipped, or are an error if they were named.
fn playable(
    games: Vec<Box<dyn Session>>,
    args: &Args,
    console: &Console,
) -> Result<Vec<Box<dyn Session>>, Error> {
    let (mut playable, mut errors) = (Vec::new(), Vec::new());
    for game in games {
        match game.player(&args.player) {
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

fn measure(game: &dyn Session, args: &Args, console: &Console) -> Result<(u64, Duration), Error> {
    let plan = game.setup().bench;
    let request = Request::new().limits(match args.depth.or(plan.depth) {
        Some(depth) => Limits::new().depth(depth),
        None => Limits::new().nodes(NODES_PER_POSITION),
    });
    let positions = positions(game, &plan)?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (number, session) in (1..).zip(&positions) {
        console.progress(format_args!("{}: {number} of {}", session.name(), positions.len()));
        // A new player has an empty transposition table, so no position's count depends on another.
        let analysis = session.player(&args.player)?.think(&**session, &request, &mut |_| {})?;
        nodes += analysis.nodes;
        elapsed += analysis.elapsed;
    }
    Ok((nodes, elapsed))
}

fn positions(game: &dyn Session, plan: &BenchPlan) -> Result<Vec<Box<dyn Session>>, Error> {
    if plan.positions.is_empty() {
        return Ok(RANDOM_PLIES.map(|plies| after_random_play(game.fork(), plies)).into());
    }
    let read = |position: &String| {
        let mut session = game.fork();
        session.set_position(position).map_err(|error| error.at("a bench position"))?;
        Ok(session)
    };
    plan.positions.iter().map(read).collect()
}

/// The last position with a move to choose, within `plies` random moves and the rolls after them.
fn after_random_play(mut session: Box<dyn Session>, plies: usize) -> Box<dyn Session> {
    let (mut rng, mut last_choice) = (Rng::new(plies as u64), None);
    while session.outcome().is_none() && !session.legal_moves().is_empty() {
        if let Turn::Side(_) = session.turn() {
            last_choice = Some(session.history().len());
            if session.history().len() >= plies {
                break;
            }
        }
        session.play_random(&mut rng);
    }
    session.rewind(last_choice.unwrap_or(0));
    session
}
