//! Last good reply, with forgetting: a reply is repeated for as long as it wins.
//!
//! An average takes many playouts to move. This takes one, so it finds the answers that a position
//! needs right now, such as the one that saves a connection.

use super::policy::Action;

/// Actions whose indices differ by a multiple of this share a reply.
const SLOTS: usize = 1 << 13;

pub(super) struct Replies<M> {
    good: Vec<Option<M>>,
    /// The choices of the current playout: what each answered, and by which action and move.
    made: Vec<(Action, Action, M)>,
}

impl<M: Copy + Eq> Replies<M> {
    pub fn new() -> Self {
        Replies { good: vec![None; SLOTS], made: Vec::new() }
    }

    /// The place among `moves` of the last good reply to `previous`, if it is there.
    #[inline]
    pub fn find(&self, previous: Action, moves: &[M]) -> Option<usize> {
        let reply = self.good[previous.index() % SLOTS]?;
        moves.iter().position(|&mv| mv == reply)
    }

    pub fn next_playout(&mut self) {
        self.made.clear();
    }

    #[inline]
    pub fn note(&mut self, previous: Action, action: Action, mv: M) {
        self.made.push((previous, action, mv));
    }

    /// Keeps the winner's replies and forgets the loser's, given the first side's `result`.
    pub fn learn(&mut self, result: f32) {
        for &(previous, action, mv) in &self.made {
            let good = &mut self.good[previous.index() % SLOTS];
            if result * action.side().sign() as f32 > 0.0 {
                *good = Some(mv);
            } else if *good == Some(mv) {
                *good = None;
            }
        }
    }
}
