use std::ops::{Deref, DerefMut};

/// A list of moves. Searches reuse their lists, so filling one does not allocate once it has grown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<M>(Vec<M>);

impl<M> Moves<M> {
    /// An empty list.
    pub const fn new() -> Self {
        Moves(Vec::new())
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.0.push(mv);
    }

    /// Empties the list and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps only the moves that `keep` accepts, in their order.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&M) -> bool) {
        self.0.retain(keep);
    }
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M> Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.0
    }
}

impl<M> DerefMut for Moves<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.0
    }
}

impl<'a, M> IntoIterator for &'a Moves<M> {
    type Item = &'a M;
    type IntoIter = std::slice::Iter<'a, M>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<M> Extend<M> for Moves<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl<M> From<Moves<M>> for Vec<M> {
    fn from(moves: Moves<M>) -> Vec<M> {
        moves.0
    }
}

impl<M> From<Vec<M>> for Moves<M> {
    fn from(moves: Vec<M>) -> Moves<M> {
        Moves(moves)
    }
}
