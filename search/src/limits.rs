use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::CountTotals;
use crate::time::Instant;

/// The deepest that a search goes, in plies. Larger depth limits mean this.
pub const MAX_DEPTH: u32 = 200;
/// The most threads that a search uses. Larger numbers mean this. With a time or a clock, it uses no
/// more than there are cores.
pub const MAX_THREADS: usize = 256;
/// The largest transposition table, in MiB.
pub const MAX_TABLE_MIB: usize = 1 << 20;

/// The stack to give a thread that searches: ample for the longest line, even in a game whose undo
/// is a large state.
pub const STACK_BYTES: usize = 16 << 20;

/// How many threads this machine can run at once.
pub fn available_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// When a search should end: at the first limit that it reaches. With none, it goes on until it
/// has nothing left to find.
///
/// ```
/// use std::time::Duration;
/// use anyply_search::{Limits, Signal};
///
/// let stop = Signal::new();
/// let limits = Limits::new().depth(12).time(Duration::from_secs(1)).stop_on(&stop);
/// stop.raise(); // from any thread
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The number of plies to look ahead.
    pub depth: Option<u32>,
    /// The number of moves to apply, over all threads.
    pub nodes: Option<u64>,
    /// The time to spend.
    pub time: Option<Duration>,
    /// The mover's clock, from which the search takes a sensible share.
    pub clock: Option<Clock>,
    pub(crate) stops: Vec<Signal>,
    /// Whether nothing is wanted of a search that a signal ends.
    pub(crate) stops_abandon: bool,
    pub(crate) ponder_until: Option<Signal>,
    pub(crate) started: Option<Instant>,
    pub(crate) counts: Option<CountTotals>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at most `plies` ahead, and always at least one.
    pub fn depth(self, plies: u32) -> Self {
        Limits { depth: Some(plies), ..self }
    }

    /// Applies at most `nodes` moves. Several threads may overshoot a little.
    pub fn nodes(self, nodes: u64) -> Self {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Spends at most `time`.
    pub fn time(self, time: Duration) -> Self {
        Limits { time: Some(time), ..self }
    }

    /// Plays on a clock.
    pub fn clock(self, clock: Clock) -> Self {
        Limits { clock: Some(clock), ..self }
    }

    /// Ends once `signal` is raised. There may be several.
    pub fn stop_on(mut self, signal: &Signal) -> Self {
        self.stops.push(signal.clone());
        self
    }

    /// Like [`stop_on`](Limits::stop_on), where nothing is wanted of a search that is stopped. So one
    /// to a set depth goes straight there, and counts the same nodes as with no signal.
    pub fn abandon_on(self, signal: &Signal) -> Self {
        Limits { stops_abandon: true, ..self.stop_on(signal) }
    }

    /// Ponders (searches on the opponent's time): the time limit and the clock start when `signal`
    /// is raised.
    pub fn ponder_until(self, signal: &Signal) -> Self {
        Limits { ponder_until: Some(signal.clone()), ..self }
    }

    /// Counts time from `instant`, and not from the start of the search.
    pub fn started_at(self, instant: Instant) -> Self {
        Limits { started: Some(instant), ..self }
    }

    /// Asks a depth-first search to add its counts to `totals`.
    pub fn counting(self, totals: &CountTotals) -> Self {
        Limits { counts: Some(totals.clone()), ..self }
    }

    /// Whether a search is sure to reach a set depth, since nothing else can end it.
    pub(crate) fn is_only_depth(&self) -> bool {
        let may_run_out = self.nodes.is_some() || self.time.is_some() || self.clock.is_some();
        self.depth.is_some() && !may_run_out && (self.stops.is_empty() || self.stops_abandon)
    }

    /// How many of `wanted` threads to start. A thread that waits for a core cannot stop on time.
    pub(crate) fn usable_threads(&self, wanted: usize) -> usize {
        static CORES: LazyLock<usize> = LazyLock::new(available_cores);
        let is_timed = self.time.is_some() || self.clock.is_some();
        if is_timed && wanted > 1 { wanted.min(*CORES) } else { wanted }
    }

    /// Whether any signal given to [`stop_on`](Limits::stop_on) has been raised.
    pub fn is_stopped(&self) -> bool {
        self.stops.iter().any(Signal::is_raised)
    }
}

/// A flag that one thread raises and another watches. Clones share the flag.
#[doc(alias = "stop flag")]
#[derive(Clone, Debug, Default)]
pub struct Signal(Arc<AtomicBool>);

impl Signal {
    /// A signal that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the signal. It cannot be lowered again.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Release);
    }

    /// Whether it has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }
}

/// The mover's game clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left now.
    pub remaining: Duration,
    /// The time gained after each move.
    pub increment: Duration,
    /// The moves to make before the clock is filled again, if it will be.
    pub moves_to_go: Option<u32>,
    /// The time that each move loses outside the search.
    pub overhead: Duration,
}

impl Clock {
    /// Without `moves_to_go`, the time left is divided among this many moves.
    const MOVES_EXPECTED: u32 = 22;
    /// The hard time limit is at most this many times a move's share of the clock.
    const HARD_LIMIT_FACTOR: u32 = 6;
    /// No move takes more than this fraction of the time left.
    const MAX_CLOCK_FRACTION: f64 = 0.7;
    /// What this many moves lose to overhead is set aside, so that a long ending cannot run the
    /// clock down.
    const OVERHEADS_RESERVED: u32 = 40;

    /// A further reserve, since a busy machine can stall a program for about this long.
    const STALL_RESERVE: Duration = Duration::from_millis(100);
    /// Whatever the reserves, the usable time divided by this is still available.
    const MIN_SPARE_DIVISOR: u32 = 16;
    /// The least time for a move. Even on an empty clock, a very short search beats none.
    const MIN_MOVE_TIME: Duration = Duration::from_micros(500);

    /// A clock with `remaining` time, which gains `increment` after each move.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Clock { remaining, increment, moves_to_go: None, overhead: Duration::from_millis(5) }
    }

    /// The same clock, to be filled again after `moves` more moves.
    pub fn moves_to_go(self, moves: u32) -> Self {
        Clock { moves_to_go: Some(moves), ..self }
    }

    /// The same clock with another allowance for delays outside the search.
    pub fn overhead(self, overhead: Duration) -> Self {
        Clock { overhead, ..self }
    }

    /// The time to aim for with this move.
    pub fn share(&self) -> Duration {
        self.soft_and_hard().0
    }

    /// The soft limit (the time to aim for) and the hard limit (never to be passed). The increment
    /// comes only after the move, so it never raises the hard limit.
    pub(crate) fn soft_and_hard(&self) -> (Duration, Duration) {
        let moves = self.moves_to_go.unwrap_or(u32::MAX).clamp(1, Self::MOVES_EXPECTED);
        let moves_reserved = self.moves_to_go.unwrap_or(u32::MAX).min(Self::OVERHEADS_RESERVED);
        let loss_per_move = self.overhead.saturating_sub(self.increment);
        let usable = self.remaining.saturating_sub(self.overhead);
        let reserve =
            loss_per_move.saturating_mul(moves_reserved).saturating_add(Self::STALL_RESERVE);
        let spare = usable.saturating_sub(reserve).max(usable / Self::MIN_SPARE_DIVISOR);
        let share = (spare / moves).saturating_add(self.increment / 4 * 3);
        let most = spare.mul_f64(Self::MAX_CLOCK_FRACTION);
        (
            share.min(most).max(Self::MIN_MOVE_TIME / 4),
            share.saturating_mul(Self::HARD_LIMIT_FACTOR).min(most).max(Self::MIN_MOVE_TIME),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_overspent() {
        let ms = Duration::from_millis;
        for remaining in [ms(0), ms(1), ms(150), ms(60_000), Duration::MAX] {
            for increment in [ms(0), ms(5_000), Duration::MAX] {
                for moves in [0, 1, 40, u32::MAX] {
                    let clock = Clock::new(remaining, increment).moves_to_go(moves);
                    let (soft, hard) = clock.soft_and_hard();
                    let most = remaining.saturating_sub(clock.overhead).max(Clock::MIN_MOVE_TIME);
                    assert!(soft <= hard && hard <= most);
                }
            }
        }
    }

    #[test]
    fn a_long_game_of_hard_moves_can_still_afford_a_stall() {
        let mut clock = Clock::new(Duration::from_secs(1), Duration::from_millis(10));
        for _ in 0..300 {
            clock.remaining -= clock.soft_and_hard().1;
            assert!(clock.remaining >= Clock::STALL_RESERVE, "{:?}", clock.remaining);
            clock.remaining += clock.increment;
        }
    }
}
