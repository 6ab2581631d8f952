//! What a search prunes, in a textbook's tree or in a game.

mod exercise;
mod game;
mod operation;
mod text;
mod tokens;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyply_game_core::text::open_file;
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::Limits;
use anyply_session::{Error, Registry};
use serde_json::json;

use super::start::StartArgs;
use crate::console::Console;
use crate::{diagram, images};
pub use exercise::exercise;
pub use operation::{SearchTree, TreeOptions, tree};

/// Searches a textbook's tree of leaf values, or a game, and shows what is pruned
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} tree \"((3 12 8) (2 4 6) (14 5 2))\"
  {program} tree exercise.txt --min --right-to-left --tree exercise.svg
  {program} tree {game} --depth 2 --tree game.svg")]
pub(crate) struct Args {
    /// The values, in nested brackets; or a file that holds them; or - for standard input; or a game
    #[arg(value_name = "TREE", allow_hyphen_values = true)]
    leaves: String,
    #[command(flatten)]
    options: TreeOptions,
    /// In a game, start from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// In a game, play these moves first
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Draw what the search does, as .svg, .png or .dot
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    args.tree.iter().try_for_each(|path| images::check(path, &diagram::FORMATS))?;
    // A pasted tree may start with a name, as in `hex = [...]`.
    let is_game = registry.knows(&args.leaves)
        && !args.leaves.contains(['(', '[', '{'])
        && !Path::new(&args.leaves).is_file();
    let (searches, drawn) = match is_game {
        true => (vec![args.search_game(registry, console)?], 0),
        false => args.search_values(console)?,
    };
    args.tree.iter().try_for_each(|path| searches[drawn].diagram.write(path))?;
    if console.wants_json() {
        return searches.iter().try_for_each(|search| console.line(json!(search)));
    }
    let [leaves, marked] =
        if is_game { ["", ""] } else { ["leaves", "pruned leaves are marked *"] };
    let mut rows = vec![["", "value", "best", "nodes", leaves, marked].map(String::from)];
    for SearchTree { name, nodes, texts: [value, best, seen, marked], .. } in searches {
        rows.push([name.into(), value, best, layout::count(nodes), seen, marked]);
    }
    console.line(layout::table([Left(0), Right(0), Right(0), Right(0), Right(0), Left(0)], &rows))
}

impl Args {
    fn search_game(&self, registry: &Registry, console: &Console) -> Result<SearchTree, Error> {
        let (position, moves) = (self.position.clone(), self.moves.clone());
        let start = StartArgs { game: self.leaves.clone(), position, moves };
        tree(&start.set_up(registry.session(&start.game)?, console)?, &self.options, &Limits::new())
    }

    fn search_values(&self, console: &Console) -> Result<(Vec<SearchTree>, usize), Error> {
        let for_games =
            [("--position", self.position.is_some()), ("--moves", self.moves.is_some())];
        operation::refuse(&for_games, "is for a game, not a tree of values")?;
        let (text, path) = (&self.leaves, Path::new(&self.leaves));
        let is_tree = text.contains(['(', '[', '{', '=']) || !text.contains(char::is_alphabetic);
        let (name, mut source): (_, Box<dyn Read>) = match &text[..] {
            "-" => ("standard input", Box::new(console.input())),
            _ if is_tree && !path.is_file() => ("the tree", Box::new(text.as_bytes())),
            _ => (&text[..], Box::new(open_file(path)?)),
        };
        exercise(name, &mut source, &self.options, console)
    }
}
