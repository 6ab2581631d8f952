//! A copy of the tree, to show to people.

use anyply_game_core::Game;

use super::AdaptiveMcts;
use super::select::Tree;
use crate::mcts::tree::ROOT;

/// A move of the tree. Its figures are for the side that makes it.
pub struct VisitedMove<M> {
    /// The move or the roll.
    pub mv: M,
    /// The playouts that made it.
    pub visits: u32,
    /// The average result of the visits, from -1 to 1; the true one if it is settled.
    pub utility: f64,
    /// How much better than its siblings it looked before any visit. For a roll, its odds.
    pub prior: f32,
    /// Whether its value is proven.
    pub is_settled: bool,
    /// The replies that were visited.
    pub children: Vec<VisitedMove<M>>,
}

impl<G: Game> AdaptiveMcts<G> {
    /// The first thread's moves at the root. Below those, moves without a visit are left out.
    pub fn snapshot(&self, plies: u32) -> Vec<VisitedMove<G::Move>> {
        self.workers.first().map_or(Vec::new(), |worker| below(&worker.tree, ROOT, plies))
    }
}

fn below<M: Copy>(tree: &Tree<M>, parent: usize, plies: u32) -> Vec<VisitedMove<M>> {
    let copy = |index: usize| {
        let node = &tree.nodes[index];
        (plies > 0 && (parent == ROOT || node.visits > 0 || node.settled)).then(|| VisitedMove {
            mv: node.mv,
            visits: node.visits,
            utility: node.utility,
            prior: node.extra.prior,
            is_settled: node.settled,
            children: below(tree, index, plies - 1),
        })
    };
    tree.nodes[parent].children().filter_map(copy).collect()
}
