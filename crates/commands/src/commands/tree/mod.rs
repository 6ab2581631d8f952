//! The textbook searches, on a textbook's tree.

mod game;
mod text;
mod tokens;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyply_game_core::text::{Lines, open_file};
use anyply_game_core::{Blind, Game, InputError, Score, Side};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_search::{Algorithm, Limits, Textbook};
use anyply_session::Error;
use serde_json::json;

use crate::console::Console;
use crate::diagram::{self, Diagram, Role};
use crate::images;
use game::{TreeGame, Visits};
use text::MAX_DEPTH;

const MAX_MIB: u32 = 1;
const SEARCHES: [(&str, Algorithm); 3] = [
    ("minimax", Algorithm::Minimax),
    ("alpha-beta", Algorithm::AlphaBeta),
    ("NegaScout", Algorithm::NegaScout),
];

/// Searches a tree of leaf values, as in a textbook exercise, and shows which leaves are pruned
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} tree \"((3 12 8) (2 4 6) (14 5 2))\"
  {program} tree exercise.txt --min --right-to-left --tree exercise.svg")]
pub(crate) struct Args {
    /// The values, in nested brackets; or a file that holds them; or - for standard input
    #[arg(value_name = "TREE", allow_hyphen_values = true)]
    leaves: String,
    /// Let the minimiser move first
    #[arg(long)]
    min: bool,
    /// Try each node's children from the last to the first
    #[arg(long)]
    right_to_left: bool,
    /// Draw what alpha-beta does, as .svg, .png or .dot
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<(), Error> {
    args.tree.iter().try_for_each(|path| images::check(path, &diagram::FORMATS))?;
    let turn = Side::BOTH[usize::from(args.min)];
    let game = TreeGame::new(args.read(console)?, turn, args.right_to_left);
    let leaves: Vec<usize> =
        (0..game.nodes.len()).filter(|&node| game.nodes[node].value.is_some()).collect();
    let mut rows = vec![
        ["", "value", "best", "nodes", "leaves", "pruned leaves are marked *"].map(String::from),
    ];
    for (name, algorithm) in SEARCHES {
        let mut visits = Visits(vec![None; game.nodes.len()]);
        let mut search = Textbook::new(algorithm, Blind);
        let report = search.observe(&game, MAX_DEPTH as u32 + 1, &Limits::new(), &mut visits)?;
        let score = if args.min { -report.score } else { report.score };
        let best = game.nodes[0].children.partition_point(|&child| child <= report.best);
        let pruned: Vec<usize> = (1..)
            .zip(&leaves)
            .filter(|&(_, &leaf)| visits.0[leaf].is_none())
            .map(|it| it.0)
            .collect();
        if console.wants_json() {
            let value = game.value_of(score).map(|value| value.0);
            console.line(json!({ "name": name, "value": value, "best": best, "nodes": report.nodes, "leaves": leaves.len(), "pruned": pruned }))?;
        }
        let seen = format!("{} of {}", leaves.len() - pruned.len(), leaves.len());
        rows.push([
            name.into(),
            game.text_of(score),
            best.to_string(),
            layout::count(report.nodes),
            seen,
            marked(&game, &visits, 0),
        ]);
        if let Some(path) = args.tree.as_ref().filter(|_| algorithm == Algorithm::AlphaBeta) {
            picture(&game, &visits, 0, game.turn()).write(path)?;
        }
    }
    if console.wants_json() {
        return Ok(());
    }
    console.line(layout::table([Left(0), Right(0), Right(0), Right(0), Right(0), Left(0)], &rows))
}

impl Args {
    fn read(&self, console: &Console) -> Result<Vec<text::Node>, InputError> {
        let (text, path) = (&self.leaves, Path::new(&self.leaves));
        let is_tree = text.contains(['(', '[', '{', '=']) || !text.contains(char::is_alphabetic);
        let (name, source): (_, Box<dyn Read>) = match &text[..] {
            "-" => ("standard input", Box::new(console.input())),
            _ if is_tree && !path.is_file() => ("the tree", Box::new(text.as_bytes())),
            _ => (&text[..], Box::new(open_file(path)?)),
        };
        let mut warnings = Vec::new();
        let nodes = text::read(Lines::new(source).up_to_mib(MAX_MIB), &mut warnings);
        warnings.iter().for_each(|warning| console.warn(format_args!("{name}: {warning}")));
        nodes.map_err(|error| error.at(name))
    }
}

/// The text of the tree below `node`, with a star after each leaf that was not looked at.
fn marked(game: &TreeGame, visits: &Visits, node: usize) -> String {
    match &game.nodes[node].value {
        Some((_, text)) => format!("{text}{}", if visits.0[node].is_none() { "*" } else { "" }),
        None => {
            let children =
                game.nodes[node].children.iter().map(|&child| marked(game, visits, child));
            format!("({})", Vec::from_iter(children).join(" "))
        }
    }
}

fn picture(game: &TreeGame, visits: &Visits, node: usize, turn: Side) -> Diagram {
    let (own, visit) = (&game.nodes[node], visits.0[node]);
    let children: Vec<_> =
        own.children.iter().map(|&child| picture(game, visits, child, !turn)).collect();
    let describe = |[alpha, beta, score]: [Score; 3]| {
        let sign = match () {
            _ if !children.iter().any(has_pruned) => "",
            _ if score >= beta => "≥",
            _ if score <= alpha => "≤",
            _ => "",
        };
        (
            format!("{sign}{}", game.text_of(score)),
            diagram::window(&game.text_of(alpha), &game.text_of(beta)),
        )
    };
    let (role, (value, note)) = match &own.value {
        Some((_, text)) => (Role::Leaf, (text.clone(), String::new())),
        None => ([Role::Max, Role::Min][turn.index()], visit.map(describe).unwrap_or_default()),
    };
    Diagram { edge: String::new(), role, value, note, is_pruned: visit.is_none(), children }
}

/// Where nothing below was pruned, a value is exact whatever the window.
fn has_pruned(node: &Diagram) -> bool {
    node.is_pruned || node.children.iter().any(has_pruned)
}
