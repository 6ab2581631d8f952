//! Information set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), with one observer.

use std::time::Duration;

use anyply_game_core::{GeneralGame, Moves, Rng, Seat, SeatView, Turn};
use anyply_search::{Limits, SearchError};

use crate::decision::candidates;
use crate::work::Work;
use crate::{Decision, GeneralSearch, Sampler};

/// The tree stops growing at this many nodes.
const MOST_NODES: usize = 1 << 22;

/// Plain IS-MCTS. Each simulation imagines a deal, goes down one shared tree by UCB among the moves
/// that are legal in that deal, and ends in a random playout. With no secrets, it is UCT with a payoff
/// for each seat.
///
/// It lends the searcher's knowledge to the other seats, and never mixes, so it is easy to exploit.
pub struct Ismcts<G: GeneralGame> {
    exploration: f64,
    rng: Rng,
    sampler: Option<Sampler<G>>,
}

struct Node<M> {
    children: Vec<(M, usize)>,
    visits: f64,
    /// How often its move was legal when its parent was visited.
    availability: f64,
    /// The sum of the payoffs of the seat that chose its move.
    payoff: f64,
}

struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// The lowest and the highest payoff so far.
    range: (f64, f64),
}

impl<G: GeneralGame> Default for Ismcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: GeneralGame> Ismcts<G> {
    /// A search that takes a second unless it is given a limit.
    pub fn new() -> Self {
        Ismcts { exploration: 0.7, rng: Rng::new(0), sampler: None }
    }

    /// Sets UCB's constant, for payoffs scaled to run from 0 to 1. The default is 0.7.
    pub fn exploration(self, exploration: f64) -> Self {
        Ismcts { exploration, ..self }
    }
}

impl<G: GeneralGame> GeneralSearch<G> for Ismcts<G> {
    fn choose(
        &mut self,
        view: &SeatView<G>,
        limits: &Limits,
    ) -> Result<Decision<G::Move>, SearchError> {
        let (mut candidates, rng) = (candidates(view)?, &mut self.rng);
        let mut work = Work::new(limits, Duration::from_secs(1));
        let sampler = Sampler::after(self.sampler.take(), view);
        let sampler = self.sampler.insert(sampler);
        let mut tree = Tree { nodes: vec![Node::new()], range: (f64::MAX, f64::MIN) };
        let (mut moves, mut path) = (Moves::new(), Vec::<(usize, Option<Seat>)>::new());
        while candidates.len() > 1
            && !work.is_spent()
            && let Some(world) = work.draw(sampler, rng, &mut |_| 0.0)
        {
            let (mut game, mut node) = (world.position.clone(), 0);
            path.clear();
            while game.payoffs().is_none() && (node == 0 || tree.nodes[node].visits > 0.0) {
                moves.clear();
                game.moves(&mut moves);
                let (mv, chooser) = match game.turn() {
                    Turn::Chance(_) => (rng.pick_general(&game, &moves), None),
                    Turn::Seat(seat) => {
                        (tree.select(node, &mut moves, self.exploration, rng), Some(seat))
                    }
                };
                let Some((mv, child)) = mv.and_then(|mv| Some((mv, tree.child(node, mv)?))) else {
                    break;
                };
                game.apply(mv);
                work.nodes += 1;
                node = child;
                path.push((node, chooser));
            }
            let Some(payoffs) = work.playout(&mut game, &mut moves, rng) else { continue };
            for &(node, chooser) in &path {
                tree.add(node, chooser.map(|seat| payoffs[seat]));
            }
        }
        for candidate in &mut candidates {
            let node = tree.find(0, candidate.mv).map(|node| &tree.nodes[node]);
            if let Some(node) = node.filter(|node| node.visits > 0.0) {
                (candidate.visits, candidate.payoff) =
                    (node.visits as u64, Some(node.payoff / node.visits));
            }
        }
        let most = candidates.iter().map(|it| it.visits).max().unwrap_or(0);
        candidates.iter_mut().for_each(|it| it.probability = f64::from(it.visits == most));
        Ok(work.finish(Decision::draw(candidates, "IS-MCTS", rng)))
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.sampler) = (Rng::new(seed), None);
    }
}

impl<M> Node<M> {
    fn new() -> Self {
        Node { children: Vec::new(), visits: 0.0, availability: 0.0, payoff: 0.0 }
    }
}

impl<M: Copy + Eq> Tree<M> {
    fn find(&self, node: usize, mv: M) -> Option<usize> {
        self.nodes[node].children.iter().find(|it| it.0 == mv).map(|it| it.1)
    }

    /// Adds the child if it is new, unless the tree is full.
    fn child(&mut self, node: usize, mv: M) -> Option<usize> {
        self.find(node, mv).or_else(|| {
            let child = Some(self.nodes.len()).filter(|&count| count < MOST_NODES)?;
            self.nodes.push(Node::new());
            self.nodes[node].children.push((mv, child));
            Some(child)
        })
    }

    /// An untried one of `moves`, or else the one with the highest upper confidence bound.
    fn select(
        &mut self,
        node: usize,
        moves: &mut Moves<M>,
        exploration: f64,
        rng: &mut Rng,
    ) -> Option<M> {
        let scale = exploration * (self.range.1 - self.range.0).max(f64::MIN_POSITIVE);
        let mut best = (f64::NEG_INFINITY, None);
        moves.retain(|&mv| {
            let child = self.find(node, mv).map(|child| &mut self.nodes[child]);
            let Some(child) = child.filter(|child| child.visits > 0.0) else { return true };
            child.availability += 1.0;
            // Single precision is enough here, and its logarithm is the faster.
            let spread = f64::from((child.availability as f32).ln()) / child.visits;
            let bound = child.payoff / child.visits + scale * spread.sqrt();
            if bound > best.0 {
                best = (bound, Some(mv));
            }
            false
        });
        moves.get(rng.below(moves.len())).copied().or(best.1)
    }

    fn add(&mut self, node: usize, payoff: Option<f64>) {
        let node = &mut self.nodes[node];
        (node.visits, node.availability) = (node.visits + 1.0, node.availability.max(1.0));
        if let Some(payoff) = payoff {
            node.payoff += payoff;
            self.range = (self.range.0.min(payoff), self.range.1.max(payoff));
        }
    }
}
