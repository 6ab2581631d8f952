//! Enforces a search's limits, at the cost of one comparison a node.

use std::time::Duration;

use crate::time::Instant;
use crate::{Limits, MAX_DEPTH};

/// How often to poll the clock and the signals. The cost of a node differs a thousandfold between
/// games, so the number of nodes between polls adapts.
const POLL_PERIOD: Duration = Duration::from_micros(200);
const MAX_NODES_BETWEEN_POLLS: u64 = 1024;

/// A limit was reached. `?` carries it up to the root, and the unfinished search is dropped.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// Tells one thread of a search when its [`Limits`] are reached.
#[doc(alias = "time manager")]
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    /// When the time began to run; `None` while pondering.
    clock_started: Option<Instant>,
    soft_time: Option<Duration>,
    hard_time: Option<Duration>,
    /// Set until there is a searched move to play. The clock is then ignored, but a fixed time is
    /// not.
    pub(crate) ignores_clock: bool,
    last_poll: Instant,
    poll_gap: u64,
    next_poll: u64,
    spent: bool,
}

impl Budget {
    /// Starts the time, unless the limits say when it started.
    pub fn new(limits: &Limits) -> Self {
        let now = Instant::now();
        let started = limits.started.unwrap_or(now);
        let (soft_time, clock_time) = limits.clock.map(|clock| clock.soft_and_hard()).unzip();
        Budget {
            limits: limits.clone(),
            started,
            clock_started: limits.ponder_until.is_none().then_some(started),
            soft_time,
            hard_time: clock_time.into_iter().chain(limits.time).min(),
            ignores_clock: false,
            last_poll: now,
            poll_gap: 1,
            next_poll: 0,
            spent: false,
        }
    }

    /// The deepest that the search may go, in plies.
    pub fn max_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    /// The time spent so far.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search must end now that it has applied `nodes` moves. Once true, it stays so.
    #[inline]
    pub fn is_spent(&mut self, nodes: u64) -> bool {
        self.is_due(nodes) && self.poll(nodes, nodes)
    }

    /// [`is_spent`](Self::is_spent), in the form that `?` takes.
    #[inline(always)]
    pub(crate) fn check(&mut self, nodes: u64) -> Result<(), Stopped> {
        if self.is_spent(nodes) { Err(Stopped) } else { Ok(()) }
    }

    /// Whether it is time for a [`poll`](Self::poll), by this thread's own count of `nodes`.
    #[inline]
    pub(crate) fn is_due(&self, nodes: u64) -> bool {
        nodes >= self.next_poll
    }

    /// This thread's count of nodes at which a [`poll`](Self::poll) is due.
    pub(crate) fn next_poll(&self) -> u64 {
        self.next_poll
    }

    /// Looks at every limit, given this thread's nodes and those of all threads.
    #[cold]
    pub(crate) fn poll(&mut self, nodes: u64, all_nodes: u64) -> bool {
        let now = Instant::now();
        self.poll_gap = if now - self.last_poll < POLL_PERIOD {
            (self.poll_gap * 2).min(MAX_NODES_BETWEEN_POLLS)
        } else {
            self.poll_gap.div_ceil(2)
        };
        self.last_poll = now;
        let nodes_left = self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(all_nodes);
        let hard_time = if self.ignores_clock { self.limits.time } else { self.hard_time };
        let out_of_time =
            self.time_used(now).zip(hard_time).is_some_and(|(used, hard)| used >= hard);
        self.spent |= nodes_left == 0 || out_of_time || self.limits.is_stopped();
        self.next_poll = if self.spent { 0 } else { nodes + self.poll_gap.min(nodes_left) };
        self.spent
    }

    /// Whether `scale` times the soft time limit, this move's share of the clock, has passed.
    #[doc(alias = "soft limit")]
    pub fn is_past_share(&mut self, scale: f64) -> bool {
        let used_and_soft = self.time_used(Instant::now()).zip(self.soft_time);
        used_and_soft.is_some_and(|(used, soft)| used.as_secs_f64() >= soft.as_secs_f64() * scale)
    }

    fn time_used(&mut self, now: Instant) -> Option<Duration> {
        if self.limits.ponder_until.as_ref().is_some_and(|signal| signal.is_raised()) {
            self.clock_started.get_or_insert(now);
        }
        self.clock_started.map(|started| now.saturating_duration_since(started))
    }
}
