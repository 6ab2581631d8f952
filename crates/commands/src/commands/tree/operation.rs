//! The operation `tree`, for a game.

use anyply_game_core::InputError;
use anyply_game_core::text::{letters, quote};
use anyply_search::Limits;
use anyply_session::explore::{Method, TreeNode};
use anyply_session::json::score_json;
use anyply_session::values::{Depth, Within};
use anyply_session::{Error, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::diagram::Diagram;

/// A tree has as many plies as fit in this many nodes.
const TREE_NODES: usize = 400;
const DEFAULT_DEPTH: u32 = 3;
const DEFAULT_PLAYOUTS: u64 = 100;

/// What [`tree`] and [`exercise`](super::exercise) are asked for.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(default, deny_unknown_fields)]
pub struct TreeOptions {
    /// The search to draw: minimax, alphabeta, or in a game ordering, table or mcts [default: alphabeta]
    #[arg(long, value_name = "NAME")]
    pub method: Option<String>,
    /// In a game, the plies to search; with mcts, to draw [default: 3]
    #[arg(long, value_name = "N")]
    pub depth: Option<Depth>,
    /// The playouts of mcts [default: 100]
    #[arg(long, value_name = "N")]
    pub playouts: Option<Within<1, 100_000>>,
    /// In a game, the evaluator
    #[arg(long, value_name = "NAME")]
    pub eval: Option<String>,
    /// In a tree of values, let the minimiser move first
    #[arg(long)]
    pub min: bool,
    /// In a tree of values, try each node's children from the last to the first
    #[arg(long)]
    pub right_to_left: bool,
}

/// What one search did.
#[derive(Default, Serialize)]
pub struct SearchTree {
    pub(super) name: &'static str,
    /// Of a tree of values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<f64>,
    /// Of a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) score: Option<Value>,
    /// A move's name, or the number of the root's best child.
    pub(super) best: Value,
    pub(super) nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) leaves: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pruned: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) root: Option<TreeNode>,
    #[serde(skip)]
    pub(crate) diagram: Diagram,
    /// The value, the best move, the leaves that were seen and the marked tree, for a table.
    #[serde(skip)]
    pub(super) texts: [String; 4],
}

impl SearchTree {
    /// The tree as a picture.
    pub fn svg(&self) -> String {
        self.diagram.svg()
    }
}

impl TreeOptions {
    /// The place among `ids` of the search that is drawn.
    pub(super) fn choose(&self, ids: &[&str]) -> Result<usize, InputError> {
        let name = self.method.as_deref().unwrap_or("alphabeta");
        ids.iter().position(|id| letters(id) == letters(name)).ok_or_else(|| {
            InputError::new(format!(
                "there is no method {}; choose from {}",
                quote(name),
                ids.join(", ")
            ))
        })
    }

    pub(crate) fn method(&self, state: &State) -> Result<Method, InputError> {
        let mut methods = Method::all(state.info().has_dice, &state.two_sided()?.own_searches());
        methods.push(Method::monte_carlo(self.playouts.map_or(DEFAULT_PLAYOUTS, |it| it.0)));
        Ok(methods[self.choose(&Vec::from_iter(methods.iter().map(|method| method.id)))?])
    }
}

/// Refuses the first of these flags that was given.
pub(super) fn refuse(flags: &[(&str, bool)], why: &str) -> Result<(), InputError> {
    let given = flags.iter().find(|(_, is_given)| *is_given);
    given.map_or(Ok(()), |(flag, _)| Err(InputError::new(format!("{flag} {why}"))))
}

/// Searches a position within `limits`, and records the plies of the tree that fit in a picture.
pub fn tree(state: &State, options: &TreeOptions, limits: &Limits) -> Result<SearchTree, Error> {
    let method = options.method(state)?;
    let is_monte_carlo = method.id == Method::monte_carlo(1).id;
    let for_values = [("--min", options.min), ("--right-to-left", options.right_to_left)];
    refuse(&for_values, "is for a tree of values, not a game")?;
    refuse(&[("--playouts", options.playouts.is_some() && !is_monte_carlo)], "is for mcts")?;
    refuse(&[("--eval", options.eval.is_some() && is_monte_carlo)], "is not for mcts")?;
    let (eval, depth) =
        (options.eval.as_deref(), options.depth.map_or(DEFAULT_DEPTH, |it| it.0 as u32));
    let found =
        state.two_sided()?.explore(&method, eval, depth, limits, Some(TREE_NODES as u64))?;
    let stopped = || Error::Failed(format!("a limit ended the search before depth {depth}"));
    let ((best, score), mut root) = found.found.zip(found.root).ok_or_else(stopped)?;
    if is_monte_carlo {
        let fits = |&plies: &u32| size(&root, plies) <= TREE_NODES;
        let plies = (1..=depth).rev().find(fits).unwrap_or(1);
        cut(&mut root, plies);
    }
    Ok(SearchTree {
        name: method.label,
        score: Some(score_json(score)),
        best: json!(best),
        nodes: found.nodes,
        diagram: Diagram::of(&root),
        root: Some(root),
        texts: [state.describe(score), best, String::new(), String::new()],
        ..SearchTree::default()
    })
}

/// The nodes in so many `plies` below `node`.
fn size(node: &TreeNode, plies: u32) -> usize {
    node.children.iter().filter(|_| plies > 0).map(|child| 1 + size(child, plies - 1)).sum()
}

fn cut(node: &mut TreeNode, plies: u32) {
    node.children.retain(|_| plies > 0);
    node.children.iter_mut().for_each(|child| cut(child, plies - 1));
}
