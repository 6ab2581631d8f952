//! The tree: which leaf to expand next, and what each position is worth.

use std::ops::Range;

use anyply_game_core::{KeyMap, Score, mix};

use crate::Params;
use crate::engine::TreeParams;
use crate::expected::{Average, ExpectedValue};

/// A move leads to no node yet.
const UNEXPANDED: u32 = u32::MAX;
/// A thread is expanding the move.
const PENDING: u32 = u32::MAX - 1;
/// A node opens more moves once its visits are this times the square of its open moves.
const WIDENING: f32 = 0.3;

/// How the search weighs values against visits.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    /// The weight of the exploration term.
    exploration: f32,
    /// The weight of the average in [`Edge::estimate`].
    mean_weight: f32,
    /// The final choice takes this off the utility of an unvisited move, and less off a visited one.
    pub uncertainty: f32,
}

impl Selection {
    /// Dice make an average noisier, and bring the values of moves closer together.
    pub fn new(has_chance: bool) -> Self {
        match has_chance {
            true => Selection { exploration: 0.3, mean_weight: 0.3, uncertainty: 0.3 },
            false => Selection { exploration: 0.22, mean_weight: 0.55, uncertainty: 0.55 },
        }
    }
}

/// What a position or a move is worth to the side that moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// The expected result, from -1 to 1.
    pub utility: f32,
    /// See [`ExpectedValue::certain`].
    pub certain: Score,
    /// Whether nothing below needs another visit.
    pub is_settled: bool,
}

impl Value {
    #[inline]
    pub fn of(score: Score, is_settled: bool) -> Self {
        let certain = if score.is_decisive() { score } else { Score::DRAW };
        Value { utility: score.utility() as f32, certain, is_settled }
    }

    #[inline]
    pub fn settled(ExpectedValue { utility, certain }: ExpectedValue) -> Self {
        Value { utility: utility as f32, certain, is_settled: true }
    }

    /// An unproven value stays short of a win or a loss, so that a proven one outranks it.
    #[inline]
    fn estimated(utility: f32) -> Self {
        const MOST: f32 = 0.9999;
        Value { utility: utility.clamp(-MOST, MOST), certain: Score::DRAW, is_settled: false }
    }

    fn expected(self) -> ExpectedValue {
        ExpectedValue { utility: self.utility.into(), certain: self.certain }
    }

    /// The value of the move that leads here, for the side that made it.
    #[inline]
    pub fn before(self, changes_turn: bool) -> Self {
        let certain = self.certain.delayed(1);
        match changes_turn {
            true => Value { utility: -self.utility, certain: -certain, ..self },
            false => Value { certain, ..self },
        }
    }

    #[inline]
    fn is_better_than(self, other: Value) -> bool {
        (self.utility, self.certain) > (other.utility, other.certain)
    }

    pub fn score(self) -> Score {
        self.expected().score()
    }
}

/// A move that has been evaluated.
#[derive(Clone, Copy)]
pub(super) struct Edge<M> {
    pub mv: M,
    pub changes_turn: bool,
    /// The minimax value.
    pub value: Value,
    /// The average over all leaves that were expanded below. It is less noisy than their maximum.
    mean: f32,
    /// The move's probability, by the policy or the dice.
    pub prior: f32,
    pub visits: u32,
    child: u32,
}

impl<M> Edge<M> {
    #[inline]
    pub fn new(mv: M, changes_turn: bool, after: Value, prior: f32) -> Self {
        let value = after.before(changes_turn);
        Edge { mv, changes_turn, value, mean: value.utility, prior, visits: 0, child: UNEXPANDED }
    }

    pub fn child(&self) -> Option<usize> {
        (self.child < PENDING).then_some(self.child as usize)
    }

    /// Implicit minimax: a blend of the minimax value and the average.
    #[inline]
    pub fn estimate(&self, selection: Selection) -> f32 {
        let weight = if self.value.is_settled { 0.0 } else { selection.mean_weight };
        self.value.utility + weight * (self.mean - self.value.utility)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    first_edge: u32,
    edges: u32,
    /// The legal moves that have no edge yet, because the policy thought little of them.
    pub unopened: u32,
    pub visits: u32,
    pub is_chance: bool,
    is_widening: bool,
}

impl Node {
    fn edges(&self) -> Range<usize> {
        self.first_edge as usize..(self.first_edge + self.edges) as usize
    }
}

/// One move on the way down: a node, and the place of the edge among that node's.
pub(super) type EdgeIndex = (usize, usize);

/// What the end of a descent needs.
pub(super) enum Leaf {
    /// The last move's position is to be expanded.
    New,
    /// This node is to open more of its moves.
    Narrow(usize),
    /// Nothing: this node was settled by way of a transposition, or other threads are at work on it.
    Known(usize),
}

pub(super) struct Tree<M> {
    nodes: Vec<Node>,
    edges: Vec<Edge<M>>,
    /// Nodes by their position's key and its ply. The ply keeps the graph free of cycles.
    transpositions: KeyMap<u32>,
    pub root: Option<usize>,
    pub root_ply: u64,
    pub params: TreeParams,
    pub selection: Selection,
}

impl<M: Copy + Eq> Tree<M> {
    pub fn new(selection: Selection) -> Self {
        let transpositions = KeyMap::default();
        Tree {
            nodes: Vec::new(),
            edges: Vec::new(),
            transpositions,
            root: None,
            root_ply: 0,
            params: Params::default().for_trees(),
            selection,
        }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.transpositions.clear();
        self.root = None;
    }

    pub fn bytes(&self) -> usize {
        let table = self.transpositions.capacity() * size_of::<(u64, u32)>();
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]) + table
    }

    #[inline]
    pub fn node(&self, node: usize) -> &Node {
        &self.nodes[node]
    }

    #[inline]
    pub fn edges(&self, node: usize) -> &[Edge<M>] {
        &self.edges[self.nodes[node].edges()]
    }

    #[inline]
    fn edge_mut(&mut self, (node, place): EdgeIndex) -> &mut Edge<M> {
        &mut self.edges[self.nodes[node].first_edge as usize + place]
    }

    /// Whether the root is known to have this move.
    pub fn has_move(&self, mv: M) -> bool {
        self.root.is_some_and(|root| self.edges(root).iter().any(|edge| edge.mv == mv))
    }

    /// Makes the position after `mv` the root, if the tree has it.
    pub fn follow(&mut self, mv: M) {
        let child = |root| self.edges(root).iter().find(|edge| edge.mv == mv)?.child();
        self.root = self.root.and_then(child);
        self.root_ply += 1;
    }

    /// The node of the position with this `key`, so many `plies` below the root.
    #[inline]
    pub fn find(&self, key: u64, plies: usize) -> Option<usize> {
        self.transpositions.get(&self.label(key, plies)).map(|&node| node as usize)
    }

    #[inline]
    pub fn remember(&mut self, key: u64, plies: usize, node: usize) {
        self.transpositions.insert(self.label(key, plies), node as u32);
    }

    #[inline]
    fn label(&self, key: u64, plies: usize) -> u64 {
        mix(key).wrapping_add(self.root_ply + plies as u64)
    }

    #[inline]
    pub fn add_node(&mut self, is_chance: bool) -> usize {
        let first_edge = self.edges.len() as u32;
        let node =
            Node { first_edge, edges: 0, unopened: 0, visits: 0, is_chance, is_widening: false };
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Gives `node` more edges. The earlier ones keep their places.
    #[inline]
    pub fn open(&mut self, node: usize, more: &[Edge<M>], unopened: usize) {
        let (node, first_edge) = (&mut self.nodes[node], self.edges.len() as u32);
        self.edges.extend_from_within(node.edges());
        self.edges.extend_from_slice(more);
        (node.first_edge, node.edges) = (first_edge, node.edges + more.len() as u32);
        (node.unopened, node.is_widening) = (unopened as u32, false);
    }

    /// Records the exact `score` of the position after `mv`, for the side that moves in `node`.
    pub fn settle(&mut self, node: usize, mv: M, score: Score) {
        if let Some(place) = self.edges(node).iter().position(|edge| edge.mv == mv) {
            self.edge_mut((node, place)).value = Value::of(score, true).before(false);
        }
    }

    /// Gives up opening more moves of `node` for now.
    pub fn keep_narrow(&mut self, node: usize) {
        self.nodes[node].is_widening = false;
    }

    /// Makes `child` the node of the last move of a descent. `None` leaves it unexpanded.
    #[inline]
    pub fn link(&mut self, last: EdgeIndex, child: Option<usize>) {
        self.edge_mut(last).child = child.map_or(UNEXPANDED, |child| child as u32);
    }

    /// Follows the most promising moves from `root`, and lists them in `path` and `line`.
    #[inline]
    pub fn descend(&mut self, root: usize, path: &mut Vec<EdgeIndex>, line: &mut Vec<M>) -> Leaf {
        let mut at = root;
        loop {
            let node = &mut self.nodes[at];
            node.visits = node.visits.saturating_add(1);
            let place = select(&self.edges[node.edges()], node, self.selection, self.params);
            let is_due =
                node.visits as f32 >= WIDENING * self.params.widening * (node.edges as f32).powi(2);
            if node.unopened > 0 && !node.is_widening && (is_due || place.is_none()) {
                node.is_widening = true;
                return Leaf::Narrow(at);
            }
            let Some(place) = place else { return Leaf::Known(at) };
            let edge = self.edge_mut((at, place));
            edge.visits = edge.visits.saturating_add(1);
            path.push((at, place));
            line.push(edge.mv);
            match edge.child() {
                Some(child) => at = child,
                None => {
                    edge.child = PENDING;
                    return Leaf::New;
                }
            }
        }
    }

    /// Passes the `value` of the position at the end of `path` up to the root.
    #[inline]
    pub fn back_up(&mut self, path: &[EdgeIndex], mut value: Value) {
        let mut sample = value.utility;
        for &step in path.iter().rev() {
            let edge = self.edge_mut(step);
            sample = if edge.changes_turn { -sample } else { sample };
            edge.value = value.before(edge.changes_turn);
            edge.mean += (sample - edge.mean) / (edge.visits as f32 + 1.0);
            value = self.value(step.0);
        }
    }

    /// The best of a node's moves, or the average of its rolls.
    #[inline]
    pub fn value(&self, node: usize) -> Value {
        let edges = self.edges(node);
        let (mut best, mut is_settled) = (edges[0].value, self.nodes[node].unopened == 0);
        if self.nodes[node].is_chance {
            return average(edges);
        }
        for edge in edges {
            is_settled &= edge.value.is_settled;
            if edge.value.is_better_than(best) {
                best = edge.value;
            }
        }
        if is_settled || best.certain.is_win() {
            return Value { is_settled: true, ..best };
        }
        Value::estimated(best.utility)
    }

    /// Drops the nodes of the moves with the fewest visits, until the tree takes up half as much.
    pub fn prune(&mut self) {
        let (wanted, mut least_visits) = (self.edges.len() / 2, 2);
        while self.edges.len() > wanted && self.nodes.len() > 1 {
            self.keep_visited(least_visits);
            least_visits = least_visits.saturating_mul(2);
        }
    }

    fn keep_visited(&mut self, least_visits: u32) {
        let Some(root) = self.root else { return self.clear() };
        let (mut nodes, mut edges) = (vec![self.nodes[root]], Vec::new());
        let mut moved = vec![UNEXPANDED; self.nodes.len()];
        let mut next = 0;
        while let Some(node) = nodes.get_mut(next) {
            let family = node.edges();
            node.first_edge = edges.len() as u32;
            for &edge in &self.edges[family] {
                let child = edge.child().filter(|_| edge.visits >= least_visits);
                if let Some(child) = child.filter(|&child| moved[child] == UNEXPANDED) {
                    moved[child] = nodes.len() as u32;
                    nodes.push(self.nodes[child]);
                }
                edges.push(Edge { child: child.map_or(UNEXPANDED, |child| moved[child]), ..edge });
            }
            next += 1;
        }
        self.transpositions.retain(|_, node| {
            *node = moved[*node as usize];
            *node != UNEXPANDED
        });
        self.transpositions.shrink_to_fit();
        (self.nodes, self.edges, self.root) = (nodes, edges, Some(0));
    }
}

/// The open move with the highest upper bound, or the roll that is furthest behind its odds.
#[inline]
fn select<M>(
    edges: &[Edge<M>],
    node: &Node,
    selection: Selection,
    params: TreeParams,
) -> Option<usize> {
    let exploration = selection.exploration * params.exploration;
    let scale = exploration * exploration * (node.visits as f32).sqrt();
    let (mut best, mut best_bound) = (None, f32::NEG_INFINITY);
    for (place, edge) in edges.iter().enumerate() {
        let share = edge.prior / (edge.visits as f32 + 1.0);
        let bound = match node.is_chance {
            true => share,
            false => edge.estimate(selection) + (scale * share).sqrt(),
        };
        if edge.value.certain.is_win() && !node.is_chance {
            return None;
        }
        if bound > best_bound && !edge.value.is_settled && edge.child != PENDING {
            (best, best_bound) = (Some(place), bound);
        }
    }
    best
}

fn average<M>(rolls: &[Edge<M>]) -> Value {
    let mut average = Average::default();
    rolls.iter().for_each(|roll| average.add(roll.value.expected(), roll.prior.into()));
    let (expected, is_settled) = (average.expected(), rolls.iter().all(|it| it.value.is_settled));
    match expected.certain {
        certain if certain.is_decisive() => Value::of(certain, true),
        _ if is_settled => Value::settled(expected),
        _ => Value::estimated(average.sum as f32),
    }
}
