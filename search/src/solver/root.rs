//! Closes in on the value of the root, within the limits.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyply_game_core::{Game, Score};

use super::crew::Crew;
use super::prover::Prover;
use super::questions::Questions;
use super::solution::{Range, Solution};
use super::table::Table;
use crate::Limits;
use crate::toolkit::Budget;

/// How often progress is reported while no bound moves.
const PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// A deepening pass goes one ply further than the last, and one more for every so many.
const PLIES_PER_EXTRA_STEP: usize = 16;

/// The table spreads only at multiples of this many nodes, so that node counts repeat.
const SPREAD_PERIOD: u64 = 1 << 12;

/// What every thread is given.
pub struct Task<'a, G: Game> {
    pub game: &'a G,
    /// Some of the root's moves, a best one among them, in the order in which to try them.
    pub moves: &'a [G::Move],
    pub limits: &'a Limits,
    pub table: &'a Table,
    pub crew: &'a Crew,
    pub by_line: bool,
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
    moves: Vec<(G::Move, Range)>,
    /// The game's own bounds on the root.
    bounds: Range,
    /// The nodes that the crew has been told of.
    nodes_told: u64,
    next_spread: u64,
    reported_at: Duration,
}

impl<'a, G: Game> Root<'a, G> {
    pub fn new(task: &'a Task<'a, G>, progress: &'a mut dyn FnMut(&Solution<G::Move>)) -> Self {
        let (lower, upper) = task.game.bounds();
        let table = task.table.view(task.crew.is_several());
        Root {
            task,
            progress,
            prover: Prover::new(task.game, table, task.crew, task.by_line),
            budget: Budget::new(task.limits),
            moves: task.moves.iter().map(|&mv| (mv, Range::anything())).collect(),
            bounds: Range { lower, upper },
            nodes_told: 0,
            next_spread: SPREAD_PERIOD,
            reported_at: Duration::ZERO,
        }
    }

    pub fn solve(mut self) -> Solution<G::Move> {
        let _ = self.run_passes();
        self.tell_crew();
        self.solution()
    }

    /// Goes straight to the end of the game if it can, and else deepens a ply at a time.
    fn run_passes(&mut self) -> Result<(), Unfinished> {
        let deepest =
            self.task.limits.depth.unwrap_or(u32::MAX).clamp(1, Score::MAX_PLIES) as usize;
        self.prover.horizon = deepest;
        let mut result = self.close_in(true);
        let mut horizon = 0;
        while matches!(result, Err(Unfinished::Horizon)) && horizon < deepest {
            horizon = deepest.min(horizon + 1 + horizon / PLIES_PER_EXTRA_STEP);
            self.prover.horizon = horizon;
            result = self.close_in(false);
        }
        result
    }

    /// Asks questions until the value is known and some move is proven to have it.
    fn close_in(&mut self, goes_straight: bool) -> Result<(), Unfinished> {
        let mut questions = Questions::new(self.task.by_line);
        loop {
            let before = self.value();
            if self.moves.iter().any(|(_, value)| value.lower >= before.upper) {
                return Ok(());
            }
            let seeks_quick_ends = goes_straight && !self.prover.saw_margin;
            self.settle(questions.next_target(before, seeks_quick_ends), goes_straight)?;
            if self.value() != before {
                self.report();
            }
        }
    }

    /// Finds a move that is worth `target` and puts it first, or shows that there is none.
    fn settle(&mut self, target: Score, goes_straight: bool) -> Result<(), Unfinished> {
        let mut result = Ok(());
        for index in 0..self.moves.len() {
            let (mv, mut value) = self.moves[index];
            if !value.settles(target) {
                value = value.and(self.prove(mv, target, goes_straight)?);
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
        goes_straight: bool,
    ) -> Result<Range, Unfinished> {
        self.prover.ask(mv, target);
        loop {
            let answer = self.prover.advance(self.budget.next_poll().min(self.next_spread));
            if self.prover.saw_history {
                self.task.crew.saw_history.store(true, Relaxed);
                return Err(Unfinished::Stopped);
            }
            match answer {
                Some(value) => return Ok(value),
                None if goes_straight && self.prover.met_horizon => {
                    return Err(Unfinished::Horizon);
                }
                None => self.pause()?,
            }
        }
    }

    /// Everything that is done now and then.
    fn pause(&mut self) -> Result<(), Unfinished> {
        let is_crowded = self.tell_crew();
        let all_nodes = self.task.crew.nodes.load(Relaxed);
        if self.budget.poll(self.prover.nodes, all_nodes) || self.budget.is_past_share(1.0) {
            return Err(Unfinished::Stopped);
        }
        if self.task.crew.is_several() {
            self.prover.catch_up();
        }
        if self.prover.nodes >= self.next_spread {
            self.next_spread += SPREAD_PERIOD;
            if is_crowded {
                self.task.table.spread();
                self.prover.table = self.task.table.view(false);
            }
        }
        if self.budget.elapsed() >= self.reported_at + PROGRESS_PERIOD {
            self.report();
        }
        Ok(())
    }

    /// Adds this thread's work to the totals, and tells whether the table wants to spread.
    fn tell_crew(&mut self) -> bool {
        self.task.crew.nodes.fetch_add(self.prover.nodes - self.nodes_told, Relaxed);
        self.nodes_told = self.prover.nodes;
        self.task.table.wants_to_spread(std::mem::take(&mut self.prover.stores))
    }

    fn report(&mut self) {
        let solution = self.solution();
        self.reported_at = solution.elapsed;
        (self.progress)(&solution);
    }

    fn value(&self) -> Range {
        let choice = self.moves.iter().map(|&(_, value)| value).reduce(Range::or);
        self.bounds.and(choice.unwrap_or(Range::anything()))
    }

    fn solution(&self) -> Solution<G::Move> {
        // A proven win or draw comes first; short of one, a move that is not proven to lose.
        let promise = |value: &Range| {
            let assured = if value.lower >= Score::DRAW { value.lower } else { -Score::INFINITE };
            (assured, value.lower >= self.value().upper, value.upper.min(Score::DRAW))
        };
        let best = self.moves.iter().min_by_key(|(_, value)| Reverse(promise(value)));
        let solution = Solution::new(self.value(), best.map(|&(mv, _)| mv));
        Solution {
            // The game's bounds may give the value before any move is shown to have it.
            score: solution
                .score
                .filter(|&score| best.is_some_and(|(_, value)| value.lower >= score)),
            longest_line: self.prover.longest_line as u32,
            nodes: self.task.crew.nodes.load(Relaxed) + self.prover.nodes - self.nodes_told,
            elapsed: self.budget.elapsed(),
            ..solution
        }
    }
}

/// The first thread to end stops the others, even if it ends by a panic in the game's own code.
impl<G: Game> Drop for Root<'_, G> {
    fn drop(&mut self) {
        self.task.crew.done.raise();
    }
}
