use std::time::Instant;

use anyply_game_core::perft;
use anyply_search::MAX_DEPTH;
use serde_json::{Map, json};

use super::start::Start;
use crate::entry::Chosen;
use crate::{Console, Error, Playable, format};

/// Counts the sequences of exactly DEPTH moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} perft {game} 4 --divide")]
pub(crate) struct Args {
    #[command(flatten)]
    start: Start,
    /// The number of moves in each sequence
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Count for each first move
    #[arg(long)]
    divide: bool,
}

pub(super) fn run<G: Playable>(
    args: &Args,
    game: &Chosen<G>,
    console: &Console,
) -> Result<(), Error> {
    let mut game = args.start.read(game, console)?;
    let first_moves = if args.depth == 0 { Vec::new() } else { game.legal_moves() };
    let (mut nodes, mut divided) = (u64::from(args.depth == 0), Map::new());
    let started = Instant::now();
    for (index, &mv) in first_moves.iter().enumerate() {
        let name = game.write_move(mv);
        console.progress(format_args!("{name}: move {} of {}", index + 1, first_moves.len()));
        let undo = game.apply(mv);
        let count = perft(&mut game, args.depth - 1);
        game.undo(mv, undo);
        nodes += count;
        if args.divide && !console.wants_json() {
            console.line(format_args!("{name}: {count}"))?;
        }
        divided.insert(name, count.into());
    }
    let elapsed = started.elapsed();
    if !console.wants_json() {
        let speed = format::count(format::nodes_a_second(nodes, elapsed));
        let time = format::time(elapsed);
        return console.line(format_args!("{nodes} nodes in {time}, {speed} a second"));
    }
    let mut result =
        json!({ "depth": args.depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
    if args.divide {
        result["divide"] = divided.into();
    }
    console.line(result)
}
