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

/// The body of an [`explore`] request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ExploreRequest {
    #[serde(flatten)]
    game: PositionRef,
    depth: u64,
    /// The method whose tree to send; the second by default.
    method: Option<String>,
    /// For Monte Carlo search, which takes no depth.
    playouts: Option<u64>,
}

/// The answer to [`explore`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored {
    methods: Vec<MethodResult>,
    /// The method that `tree` is of.
    method: String,
    #[cfg_attr(test, ts(type = "TreeNode | null"))]
    tree: Option<TreeNode>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MethodResult {
    id: &'static str,
    label: &'static str,
    nodes: u64,
    playouts: Option<u32>,
    best: Option<String>,
    value: Option<String>,
}

/// Runs each method, until `stop` is raised.
pub fn explore(
    site: &Site,
    request: ExploreRequest,
    stop: &Signal,
) -> Result<Explored, InputError> {
    let ExploreRequest { game, depth, method, playouts } = request;
    let depth = within("depth", depth, EXPLORER_DEPTHS)? as u32;
    let playouts = within("playouts", playouts.unwrap_or(PLAYOUTS), EXPLORER_PLAYOUTS)?;
    let limits = Limits::new().nodes(EXPLORER_NODES).time(EXPLORER_TIME).stop_on(stop);
    let state = game.replay(site)?;
    let mut methods = Method::all(state.info().has_dice, &state.two_sided()?.own_searches());
    methods.push(Method::monte_carlo(playouts));
    let wanted = method.as_deref().unwrap_or(methods[1].id);
    let ids: Vec<&str> = methods.iter().map(|method| method.id).collect();
    if !ids.contains(&wanted) {
        let cause = format!("there is no method {}; choose from {}", quote(wanted), ids.join(", "));
        return Err(InputError::new(cause));
    }
    let (mut rows, mut tree) = (Vec::new(), None);
    for method in &methods {
        let tree_nodes = (method.id == wanted).then_some(MAX_TREE_NODES);
        let Exploration { nodes, found, root } =
            state.two_sided()?.explore(method, None, depth, &limits, tree_nodes)?;
        let (best, value) = found.map(|(best, score)| (best, score.to_string())).unzip();
        let playouts = root.as_ref().and_then(|root| root.visits());
        rows.push(MethodResult {
            id: method.id,
            label: method.label,
            nodes,
            playouts,
            best,
            value,
        });
        tree = tree.or(root.filter(|_| method.id == wanted));
    }
    Ok(Explored { methods: rows, method: wanted.to_owned(), tree })
}
