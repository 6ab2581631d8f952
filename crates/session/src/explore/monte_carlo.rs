//! The tree of a Monte Carlo search, as the page draws it.

use std::cmp::Reverse;

use anyply_game_core::{InputError, Notation, Score, Side};
use anyply_search::{AdaptiveMcts, Limits, Search, Techniques, VisitedMove};
use serde::Serialize;

use super::{Exploration, TreeNode, odds, role};

const TREE_MIB: usize = 64;
/// Deeper nodes are only counted, which keeps the JSON within what readers nest.
const PLIES_SENT: u32 = 24;

/// What a Monte Carlo search knows of a node.
#[derive(Serialize)]
pub struct Statistics {
    pub(super) visits: u32,
    /// For the side that chose the move; `None` at the root and after a roll.
    prior: Option<f32>,
    proven: bool,
}

pub(super) fn explore<G: Notation>(
    game: &G,
    playouts: u64,
    limits: &Limits,
) -> Result<Exploration, InputError> {
    // Without these two, the tree alone decides the move.
    let mut techniques = Techniques::ALL;
    (techniques.solver, techniques.lookahead) = (false, 0);
    let refuse = |error: anyply_search::SearchError| InputError::new(error.to_string());
    let search = AdaptiveMcts::new().techniques(techniques).playouts(playouts);
    let mut search = search.memory(TREE_MIB).map_err(refuse)?;
    let report = search.search(game, limits).map_err(refuse)?;
    let statistics =
        Statistics { visits: search.root_visits() as u32, prior: None, proven: report.proven };
    let (utility, side) = (report.score.utility(), game.turn());
    let mut root = describe(game, side, utility, statistics, &search.snapshot(PLIES_SENT));
    let best = game.write_move(report.best);
    sort(&mut root.children, Some(&best));
    Ok(Exploration { nodes: report.nodes, found: Some((best, report.score)), root: Some(root) })
}

/// Puts the `best` move first, and then the most visited.
fn sort(nodes: &mut [TreeNode], best: Option<&str>) {
    nodes.sort_by_key(|node| (node.name.as_deref() != best, Reverse(node.visits())));
}

/// `utility` is for `root_side`.
fn describe<G: Notation>(
    game: &G,
    root_side: Side,
    utility: f64,
    statistics: Statistics,
    moves: &[VisitedMove<G::Move>],
) -> TreeNode {
    let child = |visited: &VisitedMove<G::Move>| {
        let mut after = game.clone();
        after.apply(visited.mv);
        let utility = if game.turn() == root_side { visited.utility } else { -visited.utility };
        let prior = (!game.is_chance()).then_some(visited.prior);
        let statistics = Statistics { visits: visited.visits, prior, proven: visited.is_settled };
        let node = describe(&after, root_side, utility, statistics, &visited.children);
        TreeNode { name: Some(game.write_move(visited.mv)), odds: odds(game, visited.mv), ..node }
    };
    let mut children: Vec<TreeNode> = moves.iter().map(child).collect();
    sort(&mut children, None);
    TreeNode {
        name: None,
        role: role(game, root_side),
        window: [-Score::INFINITE, Score::INFINITE].map(|bound| bound.to_string()),
        value: Score::from_utility(utility).to_string(),
        utility,
        odds: None,
        bound: "exact",
        source: if game.outcome().is_some() { "end" } else { "moves" },
        nodes: children.iter().map(|child| 1 + child.nodes).sum(),
        skipped: Vec::new(),
        statistics: Some(statistics),
        children,
    }
}
