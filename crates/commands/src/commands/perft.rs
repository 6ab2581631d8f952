use std::time::Instant;

use anyply_io::layout;
use anyply_search::MAX_DEPTH;
use anyply_session::{Error, State};
use serde_json::{Map, json};

use super::start::StartArgs;
use crate::console::Console;

/// Counts the sequences of exactly DEPTH moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} perft {game} 4 --divide")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// The number of moves in each sequence
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Also print the count after each first move
    #[arg(long)]
    divide: bool,
}

pub(super) fn run(args: &Args, state: State, console: &Console) -> Result<(), Error> {
    let state = args.start.set_up(state, console)?;
    let first_moves = if args.depth == 0 { Vec::new() } else { state.legal_moves() };
    let (mut nodes, mut divided) = (u64::from(args.depth == 0), Map::new());
    let started = Instant::now();
    for (index, mv) in first_moves.iter().enumerate() {
        let name = mv.name.clone();
        console.progress_bar(index as f64 / first_moves.len() as f64, &name);
        let mut after = state.clone();
        after.play(&name)?;
        let count = after.perft(args.depth - 1);
        nodes += count;
        if args.divide && !console.wants_json() {
            console.line(format_args!("{name}: {count}"))?;
        }
        divided.insert(name, count.into());
    }
    let elapsed = started.elapsed();
    let mut result =
        json!({ "depth": args.depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
    if args.divide {
        result["divide"] = divided.into();
    }
    let (speed, time) = (layout::nodes_a_second(nodes, elapsed), layout::time(elapsed));
    console
        .result(&result, || format!("{nodes} nodes in {time}, {} a second", layout::count(speed)))
}
