//! The tree of a Monte Carlo search, in one array. Siblings lie together, after their parent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use anyply_game_core::{Game, Rng, Score};

use crate::expected::{Average, ExpectedValue};

pub(super) const ROOT: usize = 0;

/// A move and what is known of it, all from the view of the side that makes it.
#[derive(Clone, Copy)]
pub(super) struct Node<M, X = ()> {
    pub mv: M,
    /// Whatever else a search keeps for each move.
    pub extra: X,
    /// The key of the position after the move, once it has been visited.
    pub key: u64,
    pub visits: u32,
    /// The average result of the visits; or, once settled, the true utility.
    pub utility: f64,
    /// Whether the value is known for sure, so that nothing below needs another visit.
    pub settled: bool,
    /// See [`ExpectedValue::certain`]. Distances are counted from before the move.
    certain: Score,
    first_child: u32,
    child_count: u32,
}

impl<M: Copy, X: Copy + Default> Node<M, X> {
    pub fn new(mv: M) -> Self {
        Node {
            mv,
            extra: X::default(),
            key: 0,
            visits: 0,
            utility: 0.0,
            settled: false,
            certain: Score::DRAW,
            first_child: 0,
            child_count: 0,
        }
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.child_count) as usize
    }

    #[inline]
    pub fn expected(&self) -> ExpectedValue {
        ExpectedValue { utility: self.utility, certain: self.certain }
    }

    /// The score to report. A prior of two draws keeps a few lost playouts from looking certain.
    pub fn score(&self) -> Score {
        let visits = f64::from(self.visits);
        match self.settled {
            true => self.expected().score(),
            false => Score::from_utility(self.utility * visits / (visits + 2.0)),
        }
    }

    #[inline]
    pub fn record(&mut self, result: f64) {
        self.visits = self.visits.saturating_add(1);
        if !self.settled {
            self.utility += (result - self.utility) / f64::from(self.visits);
        }
    }

    /// Fixes the value, given that of the position after the move.
    pub fn settle(&mut self, after: ExpectedValue) {
        let is_decided = after.certain.is_decisive();
        let value = if is_decided { ExpectedValue::of(after.certain.delayed(1)) } else { after };
        (self.utility, self.certain, self.settled) = (value.utility, value.certain, true);
    }

    /// Takes in what another tree knows of the same move.
    pub fn merge(&mut self, other: &Self) {
        let visits = self.visits.saturating_add(other.visits);
        if other.settled && !self.settled {
            *self = *other;
        } else if !self.settled && other.visits > 0 {
            let share = f64::from(other.visits) / f64::from(visits);
            self.utility += (other.utility - self.utility) * share;
        }
        self.visits = visits;
    }
}

/// The move to play among `siblings`: the most visited child, unless a settled one is better.
pub(super) fn robust_child<M, X>(siblings: &[Node<M, X>]) -> Option<&Node<M, X>> {
    let by_utility = |a: &&Node<M, X>, b: &&Node<M, X>| a.utility.total_cmp(&b.utility);
    let open = siblings.iter().filter(|node| !node.settled);
    let open = open.max_by(|a, b| a.visits.cmp(&b.visits).then_with(|| by_utility(a, b)));
    let settled = siblings.iter().filter(|node| node.settled).max_by(by_utility);
    match (open, settled) {
        (_, Some(win)) if win.certain.is_win() => settled,
        (Some(_), Some(loss)) if loss.certain.is_loss() => open,
        _ => open.into_iter().chain(settled).max_by(by_utility),
    }
}

/// The value of a choice among `children`, if one is a win or all are settled.
pub(super) fn decided_value<M: Copy, X: Copy + Default>(
    children: &[Node<M, X>],
) -> Option<ExpectedValue> {
    let best = robust_child(children)?.expected();
    (best.certain.is_win() || children.iter().all(|child| child.settled)).then_some(best)
}

/// The value of a chance node, if all its `rolls` are settled.
pub(super) fn average_value<M: Copy, X: Copy + Default>(
    rolls: &[Node<M, X>],
    weight: impl Fn(&Node<M, X>) -> f64,
) -> Option<ExpectedValue> {
    let mut average = Average::default();
    rolls.iter().for_each(|roll| average.add(roll.expected(), weight(roll)));
    rolls.iter().all(|roll| roll.settled).then(|| average.expected())
}

/// Rolls the dice of `game`, and returns the place of the result among `rolls`.
pub(super) fn roll<G: Game, X: Copy>(game: &G, rolls: &[Node<G::Move, X>], rng: &mut Rng) -> usize {
    let rolled = rng.weighted(rolls, |roll| game.weight(roll.mv)).map(|roll| roll.mv);
    rolls.iter().position(|roll| Some(roll.mv) == rolled).unwrap_or(0)
}

pub(super) struct Tree<M, X = ()> {
    pub nodes: Vec<Node<M, X>>,
}

impl<M: Copy + Eq, X: Copy + Default> Tree<M, X> {
    #[inline]
    pub fn children(&self, parent: usize) -> &[Node<M, X>] {
        &self.nodes[self.nodes[parent].children()]
    }

    #[inline]
    pub fn expand(&mut self, leaf: usize, moves: &[M]) {
        self.nodes[leaf].first_child = self.nodes.len() as u32;
        self.nodes[leaf].child_count = moves.len() as u32;
        self.nodes.extend(moves.iter().copied().map(Node::new));
    }

    /// Keeps only the subtree at the end of `line`.
    pub fn follow(&mut self, line: &[M]) {
        let child = |parent: usize, mv: &M| {
            self.nodes.get(parent)?.children().find(|&child| self.nodes[child].mv == *mv)
        };
        match line.iter().try_fold(ROOT, child) {
            Some(ROOT) => {}
            Some(end) => self.keep_only(end),
            None => self.nodes.clear(),
        }
    }

    /// Makes the root the position with this key and these moves, and keeps what is known of it:
    /// at any node if the game `transposes`, and otherwise only at the root.
    pub fn move_root(&mut self, key: u64, moves: &[M], transposes: bool) {
        let candidates = if transposes { self.nodes.len() } else { self.nodes.len().min(1) };
        let is_same = |&index: &usize| {
            self.nodes[index].key == key
                && self.children(index).len() == moves.len()
                && self.children(index).iter().all(|child| moves.contains(&child.mv))
        };
        match (0..candidates).filter(is_same).max_by_key(|&at| self.nodes[at].visits) {
            Some(ROOT) => {}
            Some(index) => self.keep_only(index),
            None => {
                self.nodes.clear();
                // The root's move is never read.
                self.nodes.push(Node { key, ..Node::new(moves[0]) });
                self.expand(ROOT, moves);
            }
        }
    }

    /// Moves a subtree to the front. Taking its families in the order in which they lie overwrites
    /// nothing that is still needed, so no second array is.
    fn keep_only(&mut self, root: usize) {
        self.nodes[ROOT] = self.nodes[root];
        let mut end = ROOT + 1;
        let mut families = BinaryHeap::from([(Reverse(self.nodes[ROOT].first_child), ROOT as u32)]);
        while let Some((_, parent)) = families.pop() {
            let family = self.nodes[parent as usize].children();
            self.nodes[parent as usize].first_child = end as u32;
            self.nodes.copy_within(family.clone(), end);
            for (index, node) in (end as u32..).zip(&self.nodes[end..end + family.len()]) {
                if node.child_count > 0 {
                    families.push((Reverse(node.first_child), index));
                }
            }
            end += family.len();
        }
        self.nodes.truncate(end);
    }
}
