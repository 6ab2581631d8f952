//! The same positions, searched by each algorithm in turn.

mod measure;
mod operation;
mod output;

use std::path::PathBuf;

use anyply_session::values::Within;
use anyply_session::{Error, Registry, State, fail_on_bad_records};

use super::start::StartArgs;
use super::tree::{TreeOptions, tree};
use crate::console::Console;
use crate::{diagram, images};
pub use measure::{Row, Subject};
pub use operation::{CompareOptions, Comparison, compare};
use output::Output;

/// Searches positions with each algorithm, and shows their nodes and times side by side
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} compare {game} --depth 6
  {program} compare {game} --depth 1..8 --sample 10 --stats --plot growth.svg
  {program} compare {game} --depth 6 --player alphabeta --player alphabeta:order=eval")]
pub(crate) struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// More games, for the same table
    #[arg(value_name = "GAME", conflicts_with_all = ["position", "moves", "file", "tree"])]
    more_games: Vec<String>,
    #[command(flatten)]
    options: CompareOptions,
    /// Write the table as CSV, to this file or else in place of the text
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    csv: Option<Option<PathBuf>>,
    /// Draw nodes and time against depth, as .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Draw the tree of the deepest search, as .svg, .png or .dot
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "sample"])]
    tree: Option<PathBuf>,
    /// The search whose tree is drawn: minimax, alphabeta, ordering or table
    #[arg(long, value_name = "NAME", default_value = "alphabeta", requires = "tree")]
    method: String,
}

pub(super) fn run(
    args: &Args,
    game: State,
    registry: &Registry,
    console: &Console,
) -> Result<(), Error> {
    let (state, options) = (args.start.set_up(game, console)?, &args.options);
    let more = args.more_games.iter().map(|game| registry.session(game));
    let games = std::iter::once(Ok(state.clone())).chain(more).collect::<Result<Vec<_>, _>>()?;
    let drawn = TreeOptions {
        method: Some(args.method.clone()),
        depth: Some(Within((*options.depth.0.end()).into())),
        eval: options.eval.clone(),
        ..TreeOptions::default()
    };
    if let Some(path) = &args.tree {
        images::check(path, &diagram::FORMATS)?;
        drawn.method(&state)?;
    }
    let mut output = Output::new(args, console)?;
    let comparison =
        compare(&games, options, console, &mut |row, subjects| output.add(row, subjects))?;
    output.finish(&comparison)?;
    if let Some(path) = &args.tree {
        tree(&state, &drawn, &options.limits(console))?.diagram.write(path)?;
    }
    fail_on_bad_records(comparison.left_out)
}
