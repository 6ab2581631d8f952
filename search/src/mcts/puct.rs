//! Monte Carlo tree search as in AlphaZero, for a model that rates positions in batches.

use std::collections::VecDeque;

use anyply_game_core::{Game, Rng, Score, Side};

use super::tree::{self, ROOT, Tree};

/// The weight of the exploration term.
const EXPLORATION: f64 = 1.5;
/// An unvisited move is taken to be this much worse than its position.
const FIRST_PLAY_REDUCTION: f64 = 0.2;
/// The share of the root's priors that [`Puct::add_noise`] replaces.
const NOISE: f32 = 0.25;
/// The sum of the noise's Dirichlet parameters: about how many moves get most of it.
const CONCENTRATION: f64 = 6.0;

/// A PUCT search that its caller drives: [`select`](Puct::select) gives positions to rate, and
/// [`expand`](Puct::expand) takes their ratings in the same order.
pub struct Puct<G: Game> {
    root: G,
    tree: Tree<Option<G::Move>, Edge>,
    /// The path to each leaf that has been selected and not yet expanded.
    waiting: VecDeque<Vec<usize>>,
}

/// How a simulation ended.
pub enum Selected<G> {
    /// At this position, which is to be rated.
    Leaf(G),
    /// At the end of the game.
    Ending,
    /// It was given up at a leaf that is waiting for its rating.
    Busy,
}

/// A move of the root.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Visited<M> {
    /// The move.
    pub mv: M,
    /// The finished simulations that made it.
    pub visits: u32,
    /// The expected result for the mover, from -1 to 1.
    pub utility: f32,
    /// Its probability by the model, with any noise.
    pub prior: f32,
}

/// Only the root has no move.
type Node<M> = tree::Node<Option<M>, Edge>;

#[derive(Clone, Copy, Default)]
struct Edge {
    prior: f32,
    /// Simulations that are waiting below. Each counts as a loss meanwhile.
    virtual_losses: u32,
    /// The [sign](Side::sign) of the side that the node's utility is for.
    sign: f32,
}

impl<G: Game> Puct<G> {
    /// A search of `root` that has made no simulation yet.
    pub fn new(root: G) -> Self {
        let mut node = Node::new(None);
        node.extra.sign = root.turn().sign() as f32;
        Puct { root, tree: Tree { nodes: vec![node] }, waiting: VecDeque::new() }
    }

    /// The simulations that are finished or waiting.
    pub fn simulations(&self) -> u32 {
        simulations(&self.tree.nodes[ROOT])
    }

    /// Starts a simulation.
    pub fn select(&mut self) -> Selected<G> {
        let (mut game, mut path, mut at) = (self.root.clone(), vec![ROOT], ROOT);
        loop {
            if self.tree.children(at).is_empty() {
                if self.tree.nodes[at].extra.virtual_losses > 0 {
                    return Selected::Busy;
                }
                // A root that is drawn by rule is searched as if play went on.
                let (outcome, moves) = (game.outcome().filter(|_| at != ROOT), game.legal_moves());
                if outcome.is_some() || moves.is_empty() {
                    let winner = outcome.and_then(|outcome| outcome.winner());
                    self.back_up(&path, winner.map_or(0.0, |side| side.sign() as f32));
                    return Selected::Ending;
                }
                if !game.is_chance() {
                    path.iter().for_each(|&node| self.tree.nodes[node].extra.virtual_losses += 1);
                    self.waiting.push_back(path);
                    return Selected::Leaf(game);
                }
                let odds: Vec<f32> = moves.iter().map(|&roll| game.weight(roll) as f32).collect();
                self.add_children(at, &game, &odds);
            }
            at = self.select_child(at, game.turn(), game.is_chance());
            game.apply(self.tree.nodes[at].mv.expect("only the root has no move"));
            path.push(at);
        }
    }

    /// Ends the oldest waiting simulation, whose leaf is `game`. That is worth `utility` to its
    /// mover, and each of its legal moves has these `odds` of being best.
    pub fn expand(&mut self, game: &G, utility: f32, odds: &[f32]) {
        let path = self.waiting.pop_front().expect("a leaf was selected");
        path.iter().for_each(|&node| self.tree.nodes[node].extra.virtual_losses -= 1);
        self.add_children(path[path.len() - 1], game, odds);
        self.back_up(&path, utility.clamp(-1.0, 1.0) * game.turn().sign() as f32);
    }

    /// Mixes Dirichlet noise into the root's priors, so that self-play tries other moves. Among `n`
    /// moves its parameter is `min(1, 6 / n)`.
    pub fn add_noise(&mut self, rng: &mut Rng) {
        let children = self.tree.nodes[ROOT].children();
        let alpha = (CONCENTRATION / children.len() as f64).min(1.0);
        let noise: Vec<f64> = children.clone().map(|_| gamma(alpha, rng)).collect();
        let total = noise.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for (child, noise) in self.tree.nodes[children].iter_mut().zip(noise) {
            child.extra.prior = (1.0 - NOISE) * child.extra.prior + NOISE * (noise / total) as f32;
        }
    }

    /// The root's moves, in the game's order. There are none before the first expansion.
    pub fn choices(&self) -> Vec<Visited<G::Move>> {
        let visited = |child: &Node<G::Move>| {
            let (visits, utility, prior) = (child.visits, child.utility as f32, child.extra.prior);
            Some(Visited { mv: child.mv?, visits, utility, prior })
        };
        self.tree.children(ROOT).iter().filter_map(visited).collect()
    }

    /// The most visited line, up to the first roll, and what its first move is worth to the mover.
    pub fn best_line(&self) -> (Vec<G::Move>, Score) {
        let (mut game, mut line, mut node) =
            (self.root.clone(), Vec::new(), &self.tree.nodes[ROOT]);
        let mut utility = node.utility;
        let rank = |child: &Node<G::Move>| (child.visits, child.extra.prior);
        while !game.is_chance()
            && let Some(best) = self.tree.nodes[node.children()]
                .iter()
                .reduce(|best, next| if rank(next) > rank(best) { next } else { best })
            && let Some(mv) = best.mv.filter(|_| best.visits > 0 || line.is_empty())
        {
            if line.is_empty() && best.visits > 0 {
                utility = best.utility;
            }
            game.apply(mv);
            line.push(mv);
            node = best;
        }
        (line, Score::from_utility(utility))
    }

    fn add_children(&mut self, leaf: usize, game: &G, odds: &[f32]) {
        self.tree.expand(leaf, &game.legal_moves().into_iter().map(Some).collect::<Vec<_>>());
        let (children, total) = (self.tree.nodes[leaf].children(), odds.iter().sum::<f32>());
        let sign = game.turn().sign() as f32;
        for (child, odds) in self.tree.nodes[children].iter_mut().zip(odds) {
            child.extra = Edge { prior: odds / total, virtual_losses: 0, sign };
        }
    }

    /// The move with the highest upper confidence bound, or the roll that is furthest behind its odds.
    fn select_child(&self, parent: usize, side: Side, is_chance: bool) -> usize {
        let parent = &self.tree.nodes[parent];
        let scale = EXPLORATION * f64::from(simulations(parent)).sqrt();
        let first_play_urgency = parent.utility * f64::from(parent.extra.sign * side.sign() as f32)
            - FIRST_PLAY_REDUCTION;
        let bound = |index: usize| {
            let child = &self.tree.nodes[index];
            let tries = f64::from(simulations(child));
            let share = f64::from(child.extra.prior) / (tries + 1.0);
            let total =
                child.utility * f64::from(child.visits) - f64::from(child.extra.virtual_losses);
            match is_chance {
                true => share,
                false if tries == 0.0 => first_play_urgency + scale * share,
                false => total / tries + scale * share,
            }
        };
        let bounds = parent.children().map(|index| (bound(index), index));
        bounds.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the node has children").1
    }

    /// `result` is the first side's.
    fn back_up(&mut self, path: &[usize], result: f32) {
        for &index in path {
            let node = &mut self.tree.nodes[index];
            node.record((result * node.extra.sign).into());
        }
    }
}

fn simulations<M>(node: &Node<M>) -> u32 {
    node.visits + node.extra.virtual_losses
}

/// A sample of the gamma distribution with a `shape` of at most 1, by Jöhnk's method: a sample of
/// Beta(shape, 1 - shape) times an exponential one.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    loop {
        let [part, rest] = [shape, 1.0 - shape].map(|power| rng.fraction().powf(power.recip()));
        if part + rest > 0.0 && part + rest <= 1.0 {
            return part / (part + rest) * -(1.0 - rng.fraction()).ln();
        }
    }
}
