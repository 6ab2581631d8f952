//! What the threads of one solve share besides the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use super::table::Table;
use crate::Signal;
use crate::threads::lock;

const CLAIMS: usize = 1 << 12;

/// The state that solver threads share. All prove the same thing. Each defers the positions that
/// another is searching, and usually finds them in the table later (as in Weill's ABDADA).
pub struct SharedState {
    /// Raised by the first thread to finish.
    pub done: Signal,
    pub nodes: AtomicU64,
    /// Whether some thread has seen that the rules depend on more than the key.
    pub saw_history: AtomicBool,
    /// The hashes of positions being searched. A lost claim costs only time.
    claims: Vec<AtomicU64>,
    /// Read-locked by each thread that searches, and write-locked to grow the table.
    table_users: RwLock<()>,
    /// Lets one thread grow the table. The others wait here, and then find nothing to do.
    growing: Mutex<()>,
}

impl SharedState {
    pub fn new(threads: usize) -> SharedState {
        let claims = (0..if threads > 1 { CLAIMS } else { 0 }).map(|_| 0.into()).collect();
        SharedState {
            done: Signal::new(),
            nodes: 0.into(),
            saw_history: false.into(),
            claims,
            table_users: RwLock::new(()),
            growing: Mutex::new(()),
        }
    }

    /// Keeps the table from growing while the guard lives.
    pub fn use_table(&self) -> RwLockReadGuard<'_, ()> {
        self.table_users.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Grows a crowded table, once every thread has dropped its [guard](Self::use_table).
    pub fn grow(&self, table: &Table) {
        let _growing = lock(&self.growing);
        if table.should_grow() {
            let _exclusive = self.table_users.write();
            table.grow();
        }
    }

    #[inline(always)]
    pub fn is_parallel(&self) -> bool {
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
