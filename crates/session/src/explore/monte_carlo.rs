//! The tree of a Monte Carlo search, as the page draws it.

use std::cmp::Reverse;

use anyply_game_core::{InputError, Notation, Score, Side};
use anyply_search::{AdaptiveMcts, Limits, Playouts, Techniques, VisitedMove};
use serde::Serialize;

use super::{Exploration, TreeNode, odds, role};

const TREE_MIB: usize = 64;
/// Deeper nodes are only counted, which keeps the JSON within what readers nest.
const PLIES_SENT: u32 = 24;

/// What a Monte Carlo search knows of a node. Results are for the side at the root.
#[derive(Serialize)]
pub struct Statistics {
    pub(super) visits: u32,
    /// The visits that went on to no child, and their average result.
    own: (u32, f64),
    /// For the side that chose the move; `None` at the root and after a roll.
    prior: Option<f32>,
    proven: Option<f64>,
}

pub(super) fn explore<G: Notation>(
    game: &G,
    playouts: u64,
    limits: &Limits,
) -> Result<Exploration, InputError> {
    // Without these two, the tree alone decides the move.
    let mut techniques = Techniques::ALL;
    (techniques.solver, techniques.lookahead) = (false, 0);
    let search = AdaptiveMcts::new().techniques(techniques).playouts(playouts).memory(TREE_MIB);
    let observed = search.and_then(|search| search.observe(game, limits));
    let (report, children) = observed.map_err(|error| InputError::new(error.to_string()))?;
    let own = Playouts::default();
    let visits = children.iter().fold(own, |sum, child| sum.and(child.visits));
    let proven = report.proven.then(|| report.score.utility());
    let root = VisitedMove { mv: report.best, visits, own, prior: 0.0, proven, children };
    let mut root = describe(game, game.turn(), &root, (proven, None), PLIES_SENT);
    let best = game.write_move(report.best);
    sort(&mut root.children, Some(&best));
    Ok(Exploration { nodes: report.nodes, found: Some((best, report.score)), root: Some(root) })
}

/// Puts the `best` move first, and then the most visited.
fn sort(nodes: &mut [TreeNode], best: Option<&str>) {
    nodes.sort_by_key(|node| (node.name.as_deref() != best, Reverse(node.visits())));
}

/// `game` is the position after the move that was `visited`.
fn describe<G: Notation>(
    game: &G,
    root_side: Side,
    visited: &VisitedMove<G::Move>,
    (proven, prior): (Option<f64>, Option<f32>),
    plies: u32,
) -> TreeNode {
    let child = |visited: &VisitedMove<G::Move>| {
        let mut after = game.clone();
        after.apply(visited.mv);
        let sign = if game.turn() == root_side { 1.0 } else { -1.0 };
        let proven = visited.proven.map(|value| sign * value);
        let prior = (!game.is_chance()).then_some(visited.prior);
        let node = describe(&after, root_side, visited, (proven, prior), plies - 1);
        TreeNode { name: Some(game.write_move(visited.mv)), odds: odds(game, visited.mv), ..node }
    };
    let VisitedMove { visits, own, .. } = *visited;
    let mut children = Vec::from_iter(visited.children.iter().filter(|_| plies > 0).map(child));
    sort(&mut children, None);
    // An ending is proven without a visit.
    let utility = proven.filter(|_| visits.count == 0).unwrap_or(visits.average(root_side));
    let own = if plies > 0 { own } else { visits };
    let own = (own.count, own.average(root_side));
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
        statistics: Some(Statistics { visits: visits.count, own, prior, proven }),
        children,
    }
}
