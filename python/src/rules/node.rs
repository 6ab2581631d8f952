//! A position of a Python game: the moves that lead to it, and what is known of it.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use anyply_game_core::{Outcome, Payoffs, Score, Side, key_of};
use anyply_search::lock;

use super::Move;
use super::answers::{Choices, Glimpse, Progress};
use super::checkpoint::Snapshot;

/// After so many returns to a node, its children are likely to be wanted again too.
const BUSY_RETURNS: u8 = 2;

#[derive(Default)]
pub struct Node {
    pub parent: Option<(Arc<Node>, Move)>,
    pub depth: usize,
    /// A hash of the moves from the root: the key of a game that has none.
    pub line_key: u64,
    pub choices: OnceLock<Choices>,
    // In a game of two sides.
    pub outcome: OnceLock<Option<Outcome>>,
    pub turn: OnceLock<Side>,
    pub key: OnceLock<u64>,
    pub score: OnceLock<Score>,
    // In any other game.
    pub progress: OnceLock<Progress>,
    pub estimate: OnceLock<Option<Payoffs>>,
    /// What a seat sees of a move, sorted by a number made of both.
    pub glimpses: Mutex<Vec<(u32, Glimpse)>>,
    pub snapshot: OnceLock<Box<Snapshot>>,
    /// Whether a snapshot here would have saved replaying moves.
    pub was_replayed: AtomicBool,
    /// How often a search has come back to it, up to [`BUSY_RETURNS`].
    returns: AtomicU8,
    children: Mutex<Vec<(Move, Weak<Node>)>>,
}

impl Node {
    /// The position after `mv`, which [`child`](Self::child) will not find. It takes the memory of
    /// the `spare` node if nothing else needs that, and leaves that one's parent as the next.
    #[inline]
    pub fn passing_child(self: &Arc<Self>, mv: Move, spare: &mut Option<Arc<Node>>) -> Arc<Node> {
        let mut child = spare.take().unwrap_or_default();
        let Some(node) = Arc::get_mut(&mut child) else { return self.passing_child(mv, spare) };
        *spare = node.parent.replace((self.clone(), mv)).map(|(parent, _)| parent);
        (node.depth, node.line_key) = (self.depth + 1, key_of(&(self.line_key, mv.index)));
        if spare.is_some() {
            node.forget();
        }
        child
    }

    fn forget(&mut self) {
        let Node {
            parent: _,
            depth: _,
            line_key: _,
            choices,
            outcome,
            turn,
            key,
            score,
            // Other games remember all their nodes.
            progress: _,
            estimate: _,
            glimpses: _,
            snapshot,
            was_replayed,
            returns,
            children,
        } = self;
        (*choices, *outcome, *turn, *key, *score) = Default::default();
        (*snapshot, *was_replayed, *returns, *children) = Default::default();
    }

    /// The position after `mv`, and whether its node is new.
    pub fn child(self: &Arc<Self>, mv: Move) -> (Arc<Node>, bool) {
        let mut children = lock(&self.children);
        if let Some(place) = children.iter().position(|&(known, _)| known == mv) {
            if let Some(child) = children[place].1.upgrade() {
                child.returns.store(BUSY_RETURNS.min(child.returns.load(Relaxed) + 1), Relaxed);
                return (child, false);
            }
            children.swap_remove(place);
        }
        let child = self.passing_child(mv, &mut None);
        children.push((mv, Arc::downgrade(&child)));
        (child, true)
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        self.returns.load(Relaxed) == BUSY_RETURNS
    }

    pub fn make_busy(&self) {
        self.returns.store(BUSY_RETURNS, Relaxed);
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
