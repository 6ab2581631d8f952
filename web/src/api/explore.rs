//! The explorer: the node count of each search method, and the tree of one of them.

use anyply_game_core::InputError;
use anyply_game_core::text::quote;
use anyply_search::{Limits, Signal};
use anyply_session::explore::{Exploration, Method, TreeNode};
use serde::{Deserialize, Serialize};

use super::limits::{
    EXPLORER_DEPTHS, EXPLORER_NODES, EXPLORER_PLAYOUTS, EXPLORER_TIME, MAX_TREE_NODES, within,
};
use super::players::Site;
use super::positions::PositionRef;

const PLAYOUTS: u64 = 500;
const USUAL_DEPTH: u32 = 3;
/// The most leaves at the default depth: with an evaluator, and where each costs far more.
const QUICK_LEAVES: u64 = 60_000;
const SLOW_LEAVES: u64 = 1_000;

/// The body of an [`explore`] request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ExploreRequest {
    #[serde(flatten)]
    game: PositionRef,
    /// By default, one that every method finishes at once.
    depth: Option<u64>,
    /// The method whose tree to send; the second by default, or Monte Carlo search if there is
    /// neither a depth nor an evaluator.
    method: Option<String>,
    /// For Monte Carlo search, which takes no depth.
    playouts: Option<u64>,
    /// Only that method's tree, which comes soon, or only the counts of all.
    part: Option<Part>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExplorePart"))]
#[serde(rename_all = "lowercase")]
enum Part {
    Tree,
    Counts,
}

/// The answer to [`explore`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored {
    methods: Vec<MethodResult>,
    /// The method that `tree` is of.
    method: String,
    depth: u32,
    #[cfg_attr(test, ts(type = "TreeNode | null"))]
    tree: Option<TreeNode>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MethodResult {
    id: &'static str,
    label: &'static str,
    /// Null if the method was not run.
    nodes: Option<u64>,
    playouts: Option<u32>,
    best: Option<String>,
    value: Option<String>,
    /// The average result of the best move's playouts, from -1 to 1.
    utility: Option<f64>,
}

/// Runs each method, until `stop` is raised.
pub fn explore(
    site: &Site,
    request: ExploreRequest,
    stop: &Signal,
) -> Result<Explored, InputError> {
    let ExploreRequest { game, depth, method, playouts, part } = request;
    let depth = depth.map(|depth| within("depth", depth, EXPLORER_DEPTHS)).transpose()?;
    let playouts = within("playouts", playouts.unwrap_or(PLAYOUTS), EXPLORER_PLAYOUTS)?;
    let limits = Limits::new().nodes(EXPLORER_NODES).time(EXPLORER_TIME).stop_on(stop);
    let state = game.replay(site)?;
    let mut methods = Method::all(state.info().has_dice, &state.two_sided()?.own_searches());
    methods.push(Method::monte_carlo(playouts));
    let has_evaluator = state.info().evaluators.first().is_some_and(|name| name != "playouts");
    let usual = if depth.is_some() || has_evaluator { 1 } else { methods.len() - 1 };
    let wanted = method.as_deref().unwrap_or(methods[usual].id);
    let is_quick = has_evaluator && !state.info().has_slow_rules;
    let leaves = if is_quick { QUICK_LEAVES } else { SLOW_LEAVES };
    let fitting = leaves.ilog(state.legal_moves().len().max(2) as u64).clamp(1, USUAL_DEPTH);
    let depth = depth.map_or(fitting, |depth| depth as u32);
    let ids: Vec<&str> = methods.iter().map(|method| method.id).collect();
    if !ids.contains(&wanted) {
        let cause = format!("there is no method {}; choose from {}", quote(wanted), ids.join(", "));
        return Err(InputError::new(cause));
    }
    let (mut rows, mut tree) = (Vec::new(), None);
    for method in &methods {
        let Method { id, label, .. } = *method;
        if part == Some(Part::Tree) && id != wanted {
            rows.push(MethodResult { id, label, ..MethodResult::default() });
            continue;
        }
        let tree_nodes = (id == wanted && part != Some(Part::Counts)).then_some(MAX_TREE_NODES);
        let Exploration { nodes, found, root } =
            state.two_sided()?.explore(method, None, depth, &limits, tree_nodes)?;
        let (best, value) = found.map(|(best, score)| (best, score.to_string())).unzip();
        let playouts = root.as_ref().and_then(|root| root.visits());
        let utility = playouts.and_then(|_| Some(root.as_ref()?.children.first()?.utility));
        rows.push(MethodResult { id, label, nodes: Some(nodes), playouts, best, value, utility });
        tree = tree.or(root.filter(|_| tree_nodes.is_some()));
    }
    Ok(Explored { methods: rows, method: wanted.to_owned(), depth, tree })
}
