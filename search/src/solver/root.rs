//! The solver's root: narrows the bounds on the value until they meet or a limit is reached.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyply_game_core::{Game, Score};

use super::prover::Prover;
use super::shared::SharedState;
use super::solution::{Bounds, Solution};
use super::table::Table;
use super::targets::Targets;
use crate::Limits;
use crate::toolkit::Budget;

/// How often progress is reported while no bound moves.
const PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// A deepening pass goes one ply further than the last, plus one for every this many plies.
const PLIES_PER_EXTRA_STEP: usize = 16;

/// The table grows only at multiples of this many nodes, so that node counts are reproducible.
const GROWTH_PERIOD: u64 = 1 << 12;

/// What every thread is given.
pub struct Task<'a, G: Game> {
    pub game: &'a G,
    /// Some of the root's moves, a best one among them, in the order in which to try them.
    pub moves: &'a [G::Move],
    pub limits: &'a Limits,
    pub table: &'a Table,
    pub shared: &'a SharedState,
    pub hashes_path: bool,
}

/// Why a pass ended without the value.
enum Unfinished {
    Stopped,
    Horizon,
}

/// One thread's solve.
pub struct Root<'a, G: Game> {
    task: &'a Task<'a, G>,
    progress: &'a mut dyn FnMut(&Solution<G::Move>),
    prover: Prover<'a, G>,
    budget: Budget,
    moves: Vec<(G::Move, Bounds)>,
    /// The game's own bounds on the root.
    bounds: Bounds,
    /// The nodes already added to the shared count.
    nodes_flushed: u64,
    next_growth: u64,
    reported_at: Duration,
}

impl<'a, G: Game> Root<'a, G> {
    pub fn new(task: &'a Task<'a, G>, progress: &'a mut dyn FnMut(&Solution<G::Move>)) -> Self {
        let (lower, upper) = task.game.bounds();
        let table = task.table.view(task.shared.is_parallel());
        Root {
            task,
            progress,
            prover: Prover::new(task.game, table, task.shared, task.hashes_path),
            budget: Budget::new(task.limits),
            moves: task.moves.iter().map(|&mv| (mv, Bounds::unbounded())).collect(),
            bounds: Bounds { lower, upper },
            nodes_flushed: 0,
            next_growth: GROWTH_PERIOD,
            reported_at: Duration::ZERO,
        }
    }

    pub fn solve(mut self) -> Solution<G::Move> {
        let _ = self.run_passes();
        self.flush_counts();
        self.solution()
    }

    /// Searches without a horizon first, and falls back to iterative deepening if a line is too
    /// long.
    fn run_passes(&mut self) -> Result<(), Unfinished> {
        let deepest =
            self.task.limits.depth.unwrap_or(u32::MAX).clamp(1, Score::MAX_PLIES) as usize;
        self.prover.horizon = deepest;
        let mut result = self.narrow_bounds(true);
        let mut horizon = 0;
        while matches!(result, Err(Unfinished::Horizon)) && horizon < deepest {
            horizon = deepest.min(horizon + 1 + horizon / PLIES_PER_EXTRA_STEP);
            self.prover.horizon = horizon;
            result = self.narrow_bounds(false);
        }
        result
    }

    /// Runs null-window searches until the value is known and some move is proven to have it.
    fn narrow_bounds(&mut self, skips_deepening: bool) -> Result<(), Unfinished> {
        let mut targets = Targets::new(self.task.hashes_path);
        loop {
            let before = self.value();
            if self.moves.iter().any(|(_, value)| value.lower >= before.upper) {
                return Ok(());
            }
            let seeks_short_wins = skips_deepening && !self.prover.saw_margin;
            self.search_target(targets.next_target(before, seeks_short_wins), skips_deepening)?;
            if self.value() != before {
                self.report();
            }
        }
    }

    /// Finds a move that is worth `target` and puts it first, or shows that there is none.
    fn search_target(&mut self, target: Score, skips_deepening: bool) -> Result<(), Unfinished> {
        let mut result = Ok(());
        for index in 0..self.moves.len() {
            let (mv, mut value) = self.moves[index];
            if !value.decides(target) {
                value = value.intersect(self.prove(mv, target, skips_deepening)?);
                self.moves[index].1 = value;
            }
            if value.lower >= target {
                self.moves[..=index].rotate_right(1);
                return Ok(());
            } else if value.upper >= target {
                result = Err(Unfinished::Horizon);
            }
        }
        result
    }

    fn prove(
        &mut self,
        mv: G::Move,
        target: Score,
        skips_deepening: bool,
    ) -> Result<Bounds, Unfinished> {
        self.prover.start(mv, target);
        loop {
            let answer = self.prover.advance(self.budget.next_poll().min(self.next_growth));
            if self.prover.saw_history {
                self.task.shared.saw_history.store(true, Relaxed);
                return Err(Unfinished::Stopped);
            }
            match answer {
                Some(value) => return Ok(value),
                None if skips_deepening && self.prover.met_horizon => {
                    return Err(Unfinished::Horizon);
                }
                None => self.pause()?,
            }
        }
    }

    /// The periodic work: checks the limits, grows the table and reports progress.
    fn pause(&mut self) -> Result<(), Unfinished> {
        let is_crowded = self.flush_counts();
        let all_nodes = self.task.shared.nodes.load(Relaxed);
        if self.budget.poll(self.prover.nodes, all_nodes) || self.budget.is_past_share(1.0) {
            return Err(Unfinished::Stopped);
        }
        if self.task.shared.is_parallel() {
            self.prover.catch_up();
        }
        if self.prover.nodes >= self.next_growth {
            self.next_growth += GROWTH_PERIOD;
            if is_crowded {
                self.task.table.grow();
                self.prover.table = self.task.table.view(false);
            }
        }
        if self.budget.elapsed() >= self.reported_at + PROGRESS_PERIOD {
            self.report();
        }
        Ok(())
    }

    /// Adds this thread's counts to the shared totals, and returns whether the table should grow.
    fn flush_counts(&mut self) -> bool {
        self.task.shared.nodes.fetch_add(self.prover.nodes - self.nodes_flushed, Relaxed);
        self.nodes_flushed = self.prover.nodes;
        self.task.table.should_grow(std::mem::take(&mut self.prover.stores))
    }

    fn report(&mut self) {
        let solution = self.solution();
        self.reported_at = solution.elapsed;
        (self.progress)(&solution);
    }

    fn value(&self) -> Bounds {
        let choice = self.moves.iter().map(|&(_, value)| value).reduce(Bounds::max);
        self.bounds.intersect(choice.unwrap_or(Bounds::unbounded()))
    }

    fn solution(&self) -> Solution<G::Move> {
        // A proven win or draw comes first; short of one, a move that is not proven to lose.
        let rank = |value: &Bounds| {
            let assured = if value.lower >= Score::DRAW { value.lower } else { -Score::INFINITE };
            (assured, value.lower >= self.value().upper, value.upper.min(Score::DRAW))
        };
        let best = self.moves.iter().min_by_key(|(_, value)| Reverse(rank(value)));
        let solution = Solution::new(self.value(), best.map(|&(mv, _)| mv));
        Solution {
            // The game's bounds may give the value before any move is shown to have it.
            score: solution
                .score
                .filter(|&score| best.is_some_and(|(_, value)| value.lower >= score)),
            longest_line: self.prover.longest_line as u32,
            nodes: self.task.shared.nodes.load(Relaxed) + self.prover.nodes - self.nodes_flushed,
            elapsed: self.budget.elapsed(),
            ..solution
        }
    }
}

/// The first thread to end stops the others, even if it ends by a panic in the game's own code.
impl<G: Game> Drop for Root<'_, G> {
    fn drop(&mut self) {
        self.task.shared.done.raise();
    }
}
