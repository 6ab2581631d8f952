//! The same positions, searched by each algorithm in turn.

mod measure;
mod operation;
mod output;

use std::path::PathBuf;

use anyply_game_core::InputError;
use anyply_game_core::text::{self, quote};
use anyply_session::explore::Method;
use anyply_session::{Error, Registry, State, fail_on_bad_records};

use super::start::StartArgs;
use crate::console::Console;
use crate::diagram::{self, Diagram};
use crate::images;
pub use measure::{Row, Subject};
pub use operation::{CompareOptions, Comparison, compare};
use output::Output;

/// `--tree` draws as many plies as fit in this many nodes.
const TREE_NODES: u64 = 400;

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
    let tree = args.tree.as_ref().map(|path| {
        images::check(path, &diagram::FORMATS).and_then(|()| Ok((path, args.method(&state)?)))
    });
    let (tree, mut output) = (tree.transpose()?, Output::new(args, console)?);
    let comparison =
        compare(&games, options, console, &mut |row, subjects| output.add(row, subjects))?;
    output.finish(&comparison.rows)?;
    if let Some((path, method)) = tree {
        let (eval, depth) = (options.eval.as_deref(), *options.depth.0.end());
        let limits = options.limits();
        let explored =
            state.two_sided()?.explore(&method, eval, depth, &limits, Some(TREE_NODES))?;
        let stopped =
            || Error::Failed(format!("--tree: a limit ended the search before depth {depth}"));
        Diagram::of(&explored.root.ok_or_else(stopped)?).write(path)?;
    }
    fail_on_bad_records(comparison.left_out)
}

impl Args {
    fn method(&self, state: &State) -> Result<Method, InputError> {
        let methods = Method::all(state.info().has_dice, &state.two_sided()?.own_searches());
        let found =
            methods.iter().find(|method| text::letters(method.id) == text::letters(&self.method));
        let ids: Vec<&str> = methods.iter().map(|method| method.id).collect();
        let unknown = || {
            format!("there is no method {}; choose from {}", quote(&self.method), ids.join(", "))
        };
        found.copied().ok_or_else(|| InputError::new(unknown()))
    }
}
