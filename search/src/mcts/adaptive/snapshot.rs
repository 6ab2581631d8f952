//! A copy of the tree, to show to people.

use anyply_game_core::{Game, Side};

use super::AdaptiveMcts;
use super::select::Tree;
use crate::mcts::tree::ROOT;
use crate::{Limits, Report, Search, SearchError};

/// Some playouts, and their results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playouts {
    /// How many there are.
    pub count: u32,
    /// The sum of the first side's results, each from -1 to 1.
    pub sum: f64,
}

impl Playouts {
    /// The average result for `side`, or 0 if there are none.
    pub fn average(self, side: Side) -> f64 {
        self.sum * f64::from(side.sign()) / f64::from(self.count.max(1))
    }

    /// These and the `other` together.
    pub fn and(self, other: Playouts) -> Playouts {
        Playouts { count: self.count + other.count, sum: self.sum + other.sum }
    }
}

/// A move of the tree.
pub struct VisitedMove<M> {
    /// The move or the roll.
    pub mv: M,
    /// The playouts that made it: its `own`, and those of its children.
    pub visits: Playouts,
    /// Those that left the tree here, as a node's first visits do.
    pub own: Playouts,
    /// How much better than its siblings it looked before any visit. For a roll, its odds.
    pub prior: f32,
    /// Its value for the side that makes it, from -1 to 1, if that is proven.
    pub proven: Option<f64>,
    /// The replies that were visited or proven.
    pub children: Vec<VisitedMove<M>>,
}

/// A search's report, and the moves at the root of its tree.
type Observed<M> = (Report<M>, Vec<VisitedMove<M>>);

impl<G: Game> AdaptiveMcts<G> {
    /// Searches afresh on one thread, and copies the tree.
    ///
    /// The averages in the copy are of the playouts themselves. The search's own differ where it
    /// backs up a proven value in place of a playout's result.
    pub fn observe(mut self, game: &G, limits: &Limits) -> Result<Observed<G::Move>, SearchError> {
        self.workers.clear();
        (self.settings.threads, self.settings.is_observed) = (1, true);
        let report = self.search(game, limits)?;
        Ok((report, below(&self.workers[0].tree, &self.workers[0].own_playouts, ROOT)))
    }
}

fn below<M: Copy>(tree: &Tree<M>, own: &[Playouts], parent: usize) -> Vec<VisitedMove<M>> {
    let copy = |index: usize| {
        let node = &tree.nodes[index];
        (parent == ROOT || node.visits > 0 || node.settled).then(|| {
            let children = below(tree, own, index);
            let own = own.get(index).copied().unwrap_or_default();
            VisitedMove {
                mv: node.mv,
                visits: children.iter().fold(own, |sum, child| sum.and(child.visits)),
                own,
                prior: node.extra.prior,
                proven: node.settled.then_some(node.utility),
                children,
            }
        })
    };
    tree.nodes[parent].children().filter_map(copy).collect()
}
