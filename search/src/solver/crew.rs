//! What the threads of one solve share besides the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::Signal;

const CLAIMS: usize = 1 << 12;

/// All threads prove the same thing. Each puts off the positions that another is inside, and
/// mostly finds them in the table when it comes back (the idea of Weill's ABDADA).
pub struct Crew {
    /// Raised by the first thread to finish.
    pub done: Signal,
    pub nodes: AtomicU64,
    /// Whether some thread has seen that the rules depend on more than the key.
    pub saw_history: AtomicBool,
    /// The hashes of positions being searched. A lost claim costs only time.
    claims: Vec<AtomicU64>,
}

impl Crew {
    pub fn new(threads: usize) -> Crew {
        let claims = (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| 0.into()).collect();
        Crew { done: Signal::new(), nodes: 0.into(), saw_history: false.into(), claims }
    }

    #[inline(always)]
    pub fn is_several(&self) -> bool {
        !self.claims.is_empty()
    }

    pub fn is_claimed(&self, hash: u64) -> bool {
        self.claims[hash as usize % CLAIMS].load(Relaxed) == hash
    }

    pub fn claim(&self, hash: u64) {
        self.claims[hash as usize % CLAIMS].store(hash, Relaxed);
    }

    pub fn release(&self, hash: u64) {
        let _ = self.claims[hash as usize % CLAIMS].compare_exchange(hash, 0, Relaxed, Relaxed);
    }
}
