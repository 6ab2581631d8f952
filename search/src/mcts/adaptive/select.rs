//! Which child to visit next.

use super::policy::{Action, MoveFeatures};
use crate::engine::TreeParams;
use crate::mcts::tree;

/// The number of children against which a node's width is measured.
const USUAL_WIDTH: f32 = 10.0;
/// In a game of placement, where AMAF is at its best, every node counts as at least this wide.
const PLACEMENT_WIDTH: f32 = 100.0;
/// The constant of the exploration term, in the narrowest node. It is half that at the usual width.
const EXPLORATION: f32 = 1.0;
/// The most visits that AMAF and the prior together can stand for: at the usual width, and at any.
const GUESS_VISITS: f32 = 8.0;
const MOST_GUESS_VISITS: f32 = 1_000.0;
/// The AMAF playouts that a prior stands for.
const PRIOR_PLAYOUTS: f32 = 16.0;

pub(super) type Node<M> = tree::Node<M, Edge>;
pub(super) type Tree<M> = tree::Tree<M, Edge>;

/// What is known of a move besides its own visits.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub action: Action,
    /// How much better than its siblings the move looked before any playout. For a roll of the
    /// dice, its odds.
    pub prior: f32,
    /// All moves as first (AMAF): the playouts through the parent in which the mover made this move
    /// at any time, and the sum of their results.
    pub amaf_playouts: f32,
    pub amaf_sum: f32,
}

/// The child to visit, and the utility of a settled sibling if that is better than it looks. The
/// mover would play that one, so it is what the parent is worth.
pub(super) struct Selection {
    pub place: usize,
    pub fallback: Option<f32>,
}

/// The open child with the best upper bound, given the `visits` of the parent and what it is
/// `expected` to be worth to the mover.
///
/// A narrow node is searched much as UCT would. The wider it is, the less it can afford to visit
/// every child, so the more it goes by AMAF and priors, and the less it explores.
pub(super) fn select<M>(
    children: &[Node<M>],
    visits: u32,
    expected: f32,
    is_placement: bool,
    params: TreeParams,
) -> Selection {
    let least_width = if is_placement { PLACEMENT_WIDTH } else { 0.0 };
    let width = least_width.max(children.len() as f32) / USUAL_WIDTH;
    let guess_visits =
        params.rave_equivalence * MOST_GUESS_VISITS.min(GUESS_VISITS * width.powi(3));
    let exploration = params.exploration * EXPLORATION / (1.0 + width * width)
        * (visits as f32 + 2.0).ln().sqrt();
    let (mut place, mut best_bound, mut best_value) = (0, f32::NEG_INFINITY, 0.0);
    let mut best_settled = f32::NEG_INFINITY;
    for (index, child) in children.iter().enumerate() {
        if child.settled {
            best_settled = best_settled.max(child.utility as f32);
            continue;
        }
        let Edge { prior, amaf_playouts, amaf_sum, .. } = child.extra;
        let samples = amaf_playouts + PRIOR_PLAYOUTS;
        let guess = (amaf_sum + PRIOR_PLAYOUTS * (expected + prior)) / samples;
        let (value, bonus) = if child.visits == 0 {
            (guess, exploration)
        } else {
            let (own, weight) =
                (child.visits as f32, samples * guess_visits / (samples + guess_visits));
            let value = (own * child.utility as f32 + weight * guess) / (own + weight);
            (value, exploration / (own + 1.0).sqrt())
        };
        if value + bonus > best_bound {
            (place, best_bound, best_value) = (index, value + bonus, value);
        }
    }
    Selection { place, fallback: (best_settled > best_value).then_some(best_settled) }
}

/// The actions that the current playout has made, from some node on.
pub(super) struct Amaf {
    /// For each action, the number of the last playout that made it, so that nothing needs clearing.
    last_made: Vec<u32>,
    playout: u32,
}

impl Amaf {
    pub fn new() -> Self {
        Amaf { last_made: vec![0; Action::COUNT], playout: 0 }
    }

    pub fn next_playout(&mut self) {
        self.playout = self.playout.wrapping_add(1);
    }

    pub fn add(&mut self, choices: &[MoveFeatures]) {
        for choice in choices {
            self.last_made[choice.action.index()] = self.playout;
        }
    }

    /// Credits `result` to each of `children` whose move has been added.
    pub fn credit<M>(&self, children: &mut [Node<M>], result: f32) {
        for child in children {
            let was_made = f32::from(self.last_made[child.extra.action.index()] == self.playout);
            child.extra.amaf_playouts += was_made;
            child.extra.amaf_sum += was_made * result;
        }
    }
}
