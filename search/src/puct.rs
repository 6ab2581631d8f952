//! Monte Carlo tree search as in AlphaZero, for a model that rates positions in batches.

use std::collections::VecDeque;
use std::ops::Range;

use anyply_game_core::{Game, Rng, Score};

/// The weight of the exploration term.
const EXPLORATION: f32 = 1.5;
/// An unvisited move is taken to be this much worse than its position.
const FIRST_PLAY_REDUCTION: f32 = 0.2;
/// The share of the root's priors that [`Puct::add_noise`] replaces, and about how many moves get
/// most of it.
const NOISE: f32 = 0.25;
const NOISY_MOVES: f64 = 6.0;

/// A PUCT search that its caller drives: [`select`](Puct::select) gives positions to rate, and
/// [`expand`](Puct::expand) takes their ratings in the same order.
#[doc(hidden)]
pub struct Puct<G: Game> {
    root: G,
    /// The root comes first.
    nodes: Vec<Node<G::Move>>,
    /// The path to each leaf that has been selected and not yet expanded.
    waiting: VecDeque<Vec<usize>>,
}

/// How a simulation ended.
#[doc(hidden)]
pub enum Selected<G> {
    /// At this position, which is to be rated.
    Leaf(G),
    /// At the end of the game.
    Ending,
    /// It was given up at a leaf that is waiting for its rating.
    Busy,
}

/// A move of the root.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Visited<M> {
    pub mv: M,
    pub visits: u32,
    /// The expected result for the mover, from -1 to 1.
    pub utility: f32,
}

struct Node<M> {
    /// The move that leads here.
    mv: Option<M>,
    prior: f32,
    visits: u32,
    /// Simulations that are waiting below. Each counts as a loss meanwhile: a virtual loss.
    waiting: u32,
    /// The sum of the first side's results.
    total: f32,
    /// 1 if the first side moves here and -1 if the second does, once the node has children.
    sign: f32,
    children: Range<usize>,
}

impl<M> Node<M> {
    fn new(mv: Option<M>, prior: f32) -> Self {
        Node { mv, prior, visits: 0, waiting: 0, total: 0.0, sign: 0.0, children: 0..0 }
    }

    fn mean(&self) -> f32 {
        self.total / self.visits.max(1) as f32
    }
}

impl<G: Game> Puct<G> {
    pub fn new(root: G) -> Self {
        Puct { root, nodes: vec![Node::new(None, 1.0)], waiting: VecDeque::new() }
    }

    /// The simulations that are finished or waiting.
    pub fn simulations(&self) -> u32 {
        self.nodes[0].visits + self.nodes[0].waiting
    }

    /// Starts a simulation.
    pub fn select(&mut self) -> Selected<G> {
        let (mut game, mut path, mut at) = (self.root.clone(), vec![0], 0);
        loop {
            if self.nodes[at].children.is_empty() {
                if self.nodes[at].waiting > 0 {
                    return Selected::Busy;
                }
                // A root that is drawn by rule is searched as if play went on.
                let (outcome, moves) = (game.outcome().filter(|_| at > 0), game.legal_moves());
                if outcome.is_some() || moves.is_empty() {
                    let winner = outcome.and_then(|outcome| outcome.winner());
                    self.back_up(&path, winner.map_or(0.0, |side| side.sign() as f32));
                    return Selected::Ending;
                }
                if !game.is_chance() {
                    path.iter().for_each(|&node| self.nodes[node].waiting += 1);
                    self.waiting.push_back(path);
                    return Selected::Leaf(game);
                }
                let odds: Vec<f32> = moves.iter().map(|&roll| game.weight(roll) as f32).collect();
                self.add_children(at, &game, &odds);
            }
            at = self.best_child(&self.nodes[at], game.is_chance());
            game.apply(self.nodes[at].mv.expect("only the root has no move"));
            path.push(at);
        }
    }

    /// Ends the oldest waiting simulation, whose leaf is `game`. That is worth `utility` to its
    /// mover, and each of its legal moves has these `odds` of being best.
    pub fn expand(&mut self, game: &G, utility: f32, odds: &[f32]) {
        let path = self.waiting.pop_front().expect("a leaf was selected");
        path.iter().for_each(|&node| self.nodes[node].waiting -= 1);
        self.add_children(path[path.len() - 1], game, odds);
        self.back_up(&path, utility.clamp(-1.0, 1.0) * game.turn().sign() as f32);
    }

    /// Makes some of the root's moves likelier at random, so that self-play tries them.
    pub fn add_noise(&mut self, rng: &mut Rng) {
        let children = self.nodes[0].children.clone();
        let power = (children.len() as f64 / NOISY_MOVES).max(1.0);
        let noise: Vec<f32> = children.clone().map(|_| rng.fraction().powf(power) as f32).collect();
        let scale = NOISE / noise.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        for (child, noise) in self.nodes[children].iter_mut().zip(noise) {
            child.prior = (1.0 - NOISE) * child.prior + scale * noise;
        }
    }

    /// The root's moves, in the game's order. There are none before the first expansion.
    pub fn choices(&self) -> Vec<Visited<G::Move>> {
        let root = &self.nodes[0];
        let visited = |child: &Node<G::Move>| {
            Some(Visited { mv: child.mv?, visits: child.visits, utility: root.sign * child.mean() })
        };
        self.nodes[root.children.clone()].iter().filter_map(visited).collect()
    }

    /// The most visited line, up to the first roll, and what its first move is worth to the mover.
    pub fn best_line(&self) -> (Vec<G::Move>, Score) {
        let (mut game, mut line, mut node) = (self.root.clone(), Vec::new(), &self.nodes[0]);
        let mut utility = node.sign * node.mean();
        let rank = |child: &Node<G::Move>| (child.visits, child.prior);
        while !game.is_chance()
            && let Some(best) = self.nodes[node.children.clone()]
                .iter()
                .reduce(|best, next| if rank(next) > rank(best) { next } else { best })
            && let Some(mv) = best.mv.filter(|_| best.visits > 0 || line.is_empty())
        {
            if line.is_empty() && best.visits > 0 {
                utility = node.sign * best.mean();
            }
            game.apply(mv);
            line.push(mv);
            node = best;
        }
        (line, Score::from_utility(utility.into()))
    }

    fn add_children(&mut self, node: usize, game: &G, odds: &[f32]) {
        let (first, all) = (self.nodes.len(), odds.iter().sum::<f32>());
        let moves = game.legal_moves().into_iter().zip(odds);
        self.nodes.extend(moves.map(|(mv, odds)| Node::new(Some(mv), odds / all)));
        self.nodes[node].children = first..self.nodes.len();
        self.nodes[node].sign = game.turn().sign() as f32;
    }

    /// The move with the highest upper bound, or the roll that is furthest behind its odds.
    fn best_child(&self, node: &Node<G::Move>, is_chance: bool) -> usize {
        let scale = EXPLORATION * ((node.visits + node.waiting) as f32).sqrt();
        let unvisited = node.sign * node.mean() - FIRST_PLAY_REDUCTION;
        let bound = |place: usize| {
            let child = &self.nodes[place];
            let visits = (child.visits + child.waiting) as f32;
            let share = child.prior / (visits + 1.0);
            match is_chance {
                true => share,
                false if visits == 0.0 => unvisited + scale * share,
                false => (node.sign * child.total - child.waiting as f32) / visits + scale * share,
            }
        };
        let bounds = node.children.clone().map(|place| (bound(place), place));
        bounds.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the node has children").1
    }

    fn back_up(&mut self, path: &[usize], result: f32) {
        for &node in path {
            self.nodes[node].visits += 1;
            self.nodes[node].total += result;
        }
    }
}
