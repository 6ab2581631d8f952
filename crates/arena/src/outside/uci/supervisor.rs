//! Supervises an engine's search, to enforce its limits and to detect a hang.

use std::time::Duration;

use anyply_search::Limits;

use super::info::Progress;

/// Unless the user sets a timeout, a search with no time limit may make no progress for this
/// long...
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// ...or, since each iteration is longer than the last, this many times as long as it has worked.
const IDLE_FACTOR: u32 = 4;
/// How late a move may be before the engine is told to stop, and how long it then has.
const GRACE: Duration = Duration::from_secs(1);
/// An engine that obeys a node limit overshoots it by less than one part in this many. Telling it
/// to stop would race with its own check, and its games would not repeat.
const NODE_TOLERANCE: u64 = 16;
/// A silent engine is stopped once its speed so far would have given this multiple of the node
/// limit.
const SPEED_MARGIN: f64 = 4.0;

#[derive(Debug, PartialEq)]
pub(super) enum Action {
    Wait,
    /// Send `stop`. This comes at most once.
    Stop,
    /// It was told to stop, and gave no move.
    Hung,
    /// It has not reached its limit, and has made no progress for this long. It is not asked for a
    /// move, which would be mistaken for the result of the full search.
    Idle(Duration),
}

/// The state of one supervised search. All times are measured from `go`.
pub(super) struct Supervisor<'a> {
    limits: &'a Limits,
    timeout: Option<Duration>,
    progress: Progress,
    progress_at: Duration,
    nodes_at: Duration,
    /// Once it has been told to stop, when its move is due.
    deadline: Option<Duration>,
}

impl<'a> Supervisor<'a> {
    pub fn new(limits: &'a Limits, timeout: Option<Duration>) -> Self {
        let (progress, start) = (Progress::default(), Duration::ZERO);
        Supervisor {
            limits,
            timeout,
            progress,
            progress_at: start,
            nodes_at: start,
            deadline: None,
        }
    }

    pub fn check(&mut self, progress: Progress, now: Duration) -> Action {
        if progress.nodes != self.progress.nodes {
            self.nodes_at = now;
        }
        if progress != self.progress {
            (self.progress, self.progress_at) = (progress, now);
        }
        let Limits { depth, nodes, time, clock, .. } = *self.limits;
        let allowed = clock.map(|clock| clock.remaining).into_iter().chain(time).min();
        let is_late = allowed.is_some_and(|allowed| now > allowed.saturating_add(GRACE));
        let timeout = self.timeout.unwrap_or(IDLE_TIMEOUT.max(self.progress_at * IDLE_FACTOR));
        let time_to_stop = match () {
            _ if is_late || self.limits.is_stopped() => Some(GRACE),
            _ if self.is_past_depth() || self.is_past_nodes(now) => Some(timeout),
            _ => None,
        };
        let due = time_to_stop.map(|time| now.saturating_add(time));
        let was_told = self.deadline.is_some();
        self.deadline = self.deadline.into_iter().chain(due).min();
        let may_idle = allowed.is_some() || depth.is_none() && nodes.is_none();
        match self.deadline {
            Some(_) if !was_told => Action::Stop,
            Some(deadline) if now > deadline => Action::Hung,
            None if !may_idle && now - self.progress_at > timeout => Action::Idle(timeout),
            _ => Action::Wait,
        }
    }

    fn is_past_depth(&self) -> bool {
        self.limits.depth.is_some_and(|depth| self.progress.iteration > depth)
    }

    /// An engine that ignores the limit may also fall silent, as when it has run out of depth.
    fn is_past_nodes(&self, now: Duration) -> bool {
        let Some(limit) = self.limits.nodes else { return false };
        let reported = self.progress.nodes;
        let expected = reported as f64 * now.div_duration_f64(self.nodes_at);
        reported > limit.saturating_add(limit / NODE_TOLERANCE)
            || now - self.progress_at > GRACE && expected > SPEED_MARGIN * limit as f64
    }
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Notation;
    use anyply_tictactoe::TicTacToe;

    use super::super::info::InfoCollector;
    use super::Action::*;
    use super::*;

    /// Each step is a time in seconds, what the engine says then, and the expected action.
    #[track_caller]
    fn check(limits: Limits, timeout: Option<u64>, steps: &[(f64, &str, Action)]) {
        let game = TicTacToe::default();
        let mut info = InfoCollector::new(&game, |game, name| game.read_move(name).ok(), 1);
        let mut supervisor = Supervisor::new(&limits, timeout.map(Duration::from_secs));
        for (seconds, line, action) in steps {
            info.read(&line.split(' ').collect::<Vec<_>>());
            let now = Duration::from_secs_f64(*seconds);
            assert_eq!(&supervisor.check(info.progress, now), action, "at {seconds} s");
        }
    }

    #[test]
    fn an_engine_past_its_limit_is_stopped_once() {
        let steps = [(0.1, "nodes 5010", Wait), (0.2, "nodes 6000", Stop), (9.0, "", Wait)];
        check(Limits::new().nodes(5_000), None, &steps);
        let steps = [(0.1, "depth 4", Wait), (0.2, "depth 5", Stop), (31.0, "", Hung)];
        check(Limits::new().depth(4), None, &steps);
        let steps = [(1.9, "", Wait), (2.1, "", Stop), (3.0, "", Wait), (3.2, "", Hung)];
        check(Limits::new().time(Duration::from_secs(1)), None, &steps);
    }

    #[test]
    fn a_silent_engine_is_stopped_when_its_nodes_must_be_spent() {
        let steps = [(1.0, "nodes 1000", Wait), (19.0, "", Wait), (21.0, "", Stop)];
        check(Limits::new().nodes(5_000), None, &steps);
    }

    #[test]
    fn a_new_root_move_counts_as_progress() {
        let steps = [
            (4.0, "depth 9 currmove b2", Wait),
            (8.0, "depth 9 currmove a1", Wait),
            (12.0, "depth 9 currmove a1", Wait),
            (14.0, "string thinking", Idle(Duration::from_secs(5))),
        ];
        check(Limits::new().depth(30), Some(5), &steps);
    }

    #[test]
    fn a_long_search_may_be_silent_for_longer() {
        let idle = Idle(Duration::from_secs(80));
        let steps = [(20.0, "depth 29", Wait), (99.0, "", Wait), (101.0, "", idle)];
        check(Limits::new().depth(30), None, &steps);
        check(Limits::new(), Some(5), &[(1e6, "", Wait)]);
    }
}
