//! Sharing one move's limits among the steps of a search.

use crate::Limits;
use crate::time::Instant;

impl Limits {
    /// The same limits, with the time running from now unless it runs already.
    pub fn running(&self) -> Limits {
        self.clone().started_at(self.started.unwrap_or_else(Instant::now))
    }

    /// The limits of a step that ends once `share` of the time or the nodes is gone, after earlier
    /// steps have `spent` so many nodes. A clock becomes the time that it allows for this move,
    /// and a step that ponders ends when the pondering does.
    pub fn portion(&self, share: f64, spent: u64) -> Limits {
        let mut portion = self.clone();
        let allowed = portion.clock.take().map(|clock| clock.soft_and_hard().0);
        let time = allowed.into_iter().chain(self.time).min();
        portion.time = time.map(|time| if share < 1.0 { time.mul_f64(share) } else { time });
        portion.nodes =
            self.nodes.map(|all| all.min((all as f64 * share) as u64).saturating_sub(spent));
        match portion.ponder_until.take() {
            Some(hit) if !hit.is_raised() => Limits { time: None, ..portion }.stop_on(&hit),
            _ => portion,
        }
    }

    /// Starts the time if pondering has just ended, and tells whether it has.
    pub(crate) fn end_pondering(&mut self) -> bool {
        let has_ended = self.ponder_until.take_if(|hit| hit.is_raised()).is_some();
        self.started = if has_ended { Some(Instant::now()) } else { self.started };
        has_ended
    }

    /// The same limits, with no more than `nodes`.
    pub fn at_most(self, nodes: u64) -> Limits {
        let nodes = self.nodes.map_or(nodes, |own| own.min(nodes));
        self.nodes(nodes)
    }
}
