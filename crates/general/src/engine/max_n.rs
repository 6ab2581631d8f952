//! Best-first max^n, for games with no secrets.

use anyply_game_core::{GeneralGame, Moves, Turn};

use crate::Candidate;
use crate::learned::{GeneralWeights, Judge, Network, Values};
use crate::work::Work;

/// The tree stops growing at this many nodes.
const MOST_NODES: usize = 1 << 21;
/// The weight of the exploration term, in standard deviations of the payoff.
const EXPLORATION: f32 = 0.4;

struct Node<M> {
    mv: Option<M>,
    /// Its probability, after a chance node.
    odds: f32,
    values: Values,
    /// Who moves here, once its children have been added.
    turn: Option<Turn>,
    children: std::ops::Range<usize>,
    visits: u32,
    /// Whether every line from here has been followed to the end of the game.
    is_solved: bool,
}

/// Each step goes down to a leaf and evaluates all of its children. A node then has the values of the
/// child that is best for its mover, or the mean of its children if chance moves.
struct Tree<'a, G: GeneralGame> {
    nodes: Vec<Node<G::Move>>,
    network: &'a Network,
    judge: Judge,
    moves: Moves<G::Move>,
}

/// Gives each of `candidates` its payoff in the position `root`, and returns each seat's value there.
pub(super) fn search<G: GeneralGame>(
    root: &G,
    candidates: &mut [Candidate<G::Move>],
    weights: &GeneralWeights,
    work: &mut Work,
) -> Values {
    let judge = Judge::new(weights, root.seats());
    let nodes = vec![Node::new(None, 1.0, Values::default(), false)];
    let mut tree = Tree::<G> { nodes, network: &weights.network, judge, moves: Moves::new() };
    let mut path = Vec::new();
    while !tree.nodes[0].is_solved && tree.nodes.len() < MOST_NODES && !work.is_spent() {
        let (mut game, mut node) = (root.clone(), 0);
        path.push(0);
        while let Some(child) = tree.select(node) {
            tree.nodes[child].mv.into_iter().for_each(|mv| game.apply(mv));
            work.nodes += 1;
            node = child;
            path.push(node);
        }
        if !tree.expand(node, &game, work) {
            break;
        }
        path.drain(..).rev().for_each(|node| tree.back_up(node));
    }
    let seat = root.turn().seat().0;
    for child in &tree.nodes[tree.nodes[0].children.clone()] {
        if let Some(candidate) = candidates.iter_mut().find(|it| Some(it.mv) == child.mv) {
            candidate.payoff = Some(weights.scale.payoff(child.values[seat]));
            candidate.visits = child.visits.into();
        }
    }
    tree.nodes[0].values
}

impl<M> Node<M> {
    fn new(mv: Option<M>, odds: f32, values: Values, is_solved: bool) -> Self {
        Node { mv, odds, values, turn: None, children: 0..0, visits: 0, is_solved }
    }
}

impl<G: GeneralGame> Tree<'_, G> {
    /// The unsolved child with the highest upper confidence bound, or the roll that is most short of
    /// its share of the visits. `None` at a leaf.
    fn select(&self, node: usize) -> Option<usize> {
        let Node { turn, children, visits, .. } = &self.nodes[node];
        let (turn, exploration) = ((*turn)?, EXPLORATION * (*visits as f32).ln_1p().sqrt());
        let urgency = |child: &Node<G::Move>| match turn {
            Turn::Chance(_) => child.odds / (child.visits + 1) as f32,
            Turn::Seat(seat) => {
                child.values[seat.0] + exploration / ((child.visits + 1) as f32).sqrt()
            }
        };
        let open = children.clone().filter(|&child| !self.nodes[child].is_solved);
        open.map(|child| (child, urgency(&self.nodes[child])))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0)
    }

    /// Returns false if the work is spent first. The root keeps the children that it has by then.
    fn expand(&mut self, node: usize, game: &G, work: &mut Work) -> bool {
        self.moves.clear();
        game.moves(&mut self.moves);
        let (turn, first) = (game.turn(), self.nodes.len());
        for &mv in &self.moves {
            let mut child = game.clone();
            child.apply(mv);
            let end = child.payoffs().map(|payoffs| self.judge.scale.values(&payoffs));
            let values = end.unwrap_or_else(|| self.judge.values(self.network, &child));
            let odds = if turn.is_chance() { game.weight(mv) as f32 } else { 1.0 };
            self.nodes.push(Node::new(Some(mv), odds, values, end.is_some()));
            work.nodes += 1;
            self.nodes[node].children = first..self.nodes.len();
            if work.is_spent() {
                return false;
            }
        }
        self.nodes[node].turn = Some(turn);
        true
    }

    fn back_up(&mut self, node: usize) {
        /// Of two equal ends, a seat that does well takes the sooner.
        const DISCOUNT: f32 = 0.9999;
        let children = &self.nodes[self.nodes[node].children.clone()];
        let values = match self.nodes[node].turn {
            Some(Turn::Seat(seat)) => {
                let best =
                    children.iter().max_by(|a, b| a.values[seat.0].total_cmp(&b.values[seat.0]));
                best.map(|child| child.values)
            }
            _ => (!children.is_empty()).then(|| {
                let total: f32 = children.iter().map(|child| child.odds).sum();
                std::array::from_fn(|seat| {
                    children.iter().map(|it| it.odds * it.values[seat]).sum::<f32>() / total
                })
            }),
        };
        let is_solved = children.iter().all(|child| child.is_solved);
        let node = &mut self.nodes[node];
        node.values = values.map_or(node.values, |values| values.map(|value| DISCOUNT * value));
        (node.visits, node.is_solved) = (node.visits + 1, is_solved);
    }
}
