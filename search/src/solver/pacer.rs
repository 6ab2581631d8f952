//! What a solving thread does between stretches of search.

use std::sync::RwLockReadGuard;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyply_game_core::{AnyEvaluator, Game};

use super::shared::SharedState;
use super::solution::Solution;
use super::table::{Table, TableView};
use crate::Limits;
use crate::toolkit::{Budget, Stopped};

/// How often progress is reported while no bound moves.
const PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// The table grows only at multiples of this many nodes, so that node counts are reproducible.
const GROWTH_PERIOD: u64 = 1 << 12;

/// Makes the evaluator that orders moves, if there is one. It is not called for easy positions.
pub type Guides<'a, G> = &'a (dyn Fn() -> Option<AnyEvaluator<G>> + Sync);

/// What every thread is given.
pub struct Task<'a, G: Game> {
    pub game: &'a G,
    pub limits: &'a Limits,
    pub table: &'a Table,
    pub shared: &'a SharedState,
    pub guides: Guides<'a, G>,
}

/// Checks the limits, grows the table, and says when to report progress.
pub struct Pacer<'a> {
    table: &'a Table,
    table_guard: Option<RwLockReadGuard<'a, ()>>,
    shared: &'a SharedState,
    budget: Budget,
    /// This thread's nodes that are in the shared count.
    flushed: u64,
    next_growth: u64,
    reported_at: Duration,
}

impl<'a> Pacer<'a> {
    pub fn new<G: Game>(task: &Task<'a, G>) -> Self {
        Pacer {
            table: task.table,
            table_guard: Some(task.shared.use_table()),
            shared: task.shared,
            budget: Budget::new(task.limits),
            flushed: 0,
            next_growth: GROWTH_PERIOD,
            reported_at: Duration::ZERO,
        }
    }

    /// The table, until the next [`pause`](Self::pause).
    pub fn table(&self) -> TableView<'a> {
        self.table.view(self.shared.is_parallel())
    }

    /// This thread's nodes, as of its last pause.
    pub fn nodes(&self) -> u64 {
        self.flushed
    }

    /// The count of this thread's nodes at which to pause.
    pub fn next_pause(&self) -> u64 {
        self.budget.next_poll().min(self.next_growth)
    }

    /// Takes this thread's `nodes` so far, and its `stores` since the last pause.
    pub fn pause(&mut self, nodes: u64, stores: u64) -> Result<(), Stopped> {
        self.flush(nodes, stores);
        if nodes >= self.next_growth {
            self.next_growth = (nodes + 1).next_multiple_of(GROWTH_PERIOD);
            if self.table.should_grow() {
                self.table_guard = None;
                self.shared.grow(self.table);
                self.table_guard = Some(self.shared.use_table());
            }
        }
        let is_spent = self.budget.poll(nodes, self.shared.nodes.load(Relaxed));
        if is_spent || self.budget.is_past_share(1.0) { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's counts to the shared totals.
    pub fn flush(&mut self, nodes: u64, stores: u64) {
        self.shared.nodes.fetch_add(nodes - self.flushed, Relaxed);
        self.flushed = nodes;
        self.table.count_stores(stores);
    }

    pub fn is_report_due(&self) -> bool {
        self.budget.elapsed() >= self.reported_at + PROGRESS_PERIOD
    }

    /// `solution` with the nodes and time of all threads. `nodes` is this thread's own count.
    pub fn with_work<M>(&mut self, solution: Solution<M>, nodes: u64) -> Solution<M> {
        self.reported_at = self.budget.elapsed();
        Solution {
            nodes: self.shared.nodes.load(Relaxed) + nodes - self.flushed,
            elapsed: self.reported_at,
            table_permille: self.table.permille(),
            ..solution
        }
    }
}

/// The first thread to end stops the others, even if it ends by a panic in the game's own code.
impl Drop for Pacer<'_> {
    fn drop(&mut self) {
        self.shared.done.raise();
    }
}
