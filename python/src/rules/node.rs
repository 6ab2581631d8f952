//! A position of a Python game: the moves that lead to it, and what is known of it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use anyply_game_core::{Outcome, Payoffs, Score, Side, key_of};
use anyply_search::lock;
use pyo3::prelude::*;

use super::Move;
use super::choices::Choices;
use super::general::{Glimpse, Progress};

#[derive(Default)]
pub struct Node {
    pub parent: Option<(Arc<Node>, Move)>,
    pub depth: usize,
    /// A hash of the moves from the root: the key of a game that has none.
    pub line_key: u64,
    pub choices: OnceLock<Choices>,
    // In a game of two sides.
    pub status: OnceLock<Status>,
    pub key: OnceLock<u64>,
    pub score: OnceLock<Score>,
    // In any other game.
    pub progress: OnceLock<Progress>,
    pub estimate: OnceLock<Option<Payoffs>>,
    /// What a seat sees of a move, sorted by a number made of both.
    pub glimpses: Mutex<Vec<(u32, Glimpse)>>,
    /// A Python object in this position. It is only ever copied.
    pub snapshot: OnceLock<Py<PyAny>>,
    /// Whether a snapshot here would have saved replaying moves.
    pub was_replayed: AtomicBool,
    children: Mutex<Vec<(Move, Weak<Node>)>>,
}

#[derive(Clone, Copy)]
pub struct Status {
    pub turn: Side,
    pub outcome: Option<Outcome>,
}

impl Node {
    /// The position after `mv`, and whether its node is new.
    pub fn child(self: &Arc<Self>, mv: Move) -> (Arc<Node>, bool) {
        let mut children = lock(&self.children);
        if let Some(place) = children.iter().position(|&(known, _)| known == mv) {
            if let Some(child) = children[place].1.upgrade() {
                return (child, false);
            }
            children.swap_remove(place);
        }
        let mut child = Node::default();
        child.parent = Some((self.clone(), mv));
        (child.depth, child.line_key) = (self.depth + 1, key_of(&(self.line_key, mv.index)));
        let child = Arc::new(child);
        children.push((mv, Arc::downgrade(&child)));
        (child, true)
    }

    /// The moves that lead here, the last first.
    pub fn moves_back(&self) -> impl Iterator<Item = Move> {
        let steps = std::iter::successors(self.parent.as_ref(), |(node, _)| node.parent.as_ref());
        steps.map(|&(_, mv)| mv)
    }
}

/// Recursion would overflow the stack after a long game.
impl Drop for Node {
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut node) = parent.and_then(|(node, _)| Arc::into_inner(node)) {
            parent = node.parent.take();
        }
    }
}
