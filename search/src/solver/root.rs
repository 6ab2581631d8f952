//! The solver's root: narrows the bounds on the value until they meet or a limit is reached.

use std::cmp::{Ordering, Reverse};
use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Game, Score};

use super::guide::Guide;
use super::pacer::{Pacer, Task};
use super::prover::Prover;
use super::solution::{Bounds, Solution};
use super::targets::{Aim, Targets};

/// A deepening pass goes one ply further than the last, plus one for every this many plies.
const PLIES_PER_EXTRA_STEP: usize = 16;
/// The evaluator starts to order moves after this many nodes. Each time that the count has grown
/// by this factor, the search restarts with deeper ordering; the table keeps what was proven.
pub const FIRST_ORDERING: u64 = 60_000;
const ORDERING_GROWTH: u64 = 8;
/// A guess of the margin solves every other move of a line, back to the one at this ply.
const FIRST_GUESSED_PLY: usize = 2;
const LONGEST_GUESSED_LINE: usize = 200;

/// What alpha-beta is to find.
#[derive(Clone, Copy)]
pub struct Question<'a, M> {
    /// Some of the root's moves, a best one among them, in the order in which to try them.
    pub moves: &'a [M],
    /// What is known of the value already.
    pub known: Bounds,
    pub aim: Aim,
    pub hashes_path: bool,
}

/// Why a pass ended without the value.
enum Unfinished {
    Stopped,
    Horizon,
    /// The moves are to be ordered again.
    Reorder,
}

/// One thread's solve.
pub struct Root<'a, G: Game> {
    task: &'a Task<'a, G>,
    question: Question<'a, G::Move>,
    progress: &'a mut dyn FnMut(&Solution<G::Move>),
    prover: Prover<'a, G>,
    pacer: Pacer<'a>,
    moves: Vec<(G::Move, Bounds)>,
    /// The game's own bounds on the root, and the question's.
    bounds: Bounds,
    /// The threshold of the current search.
    target: Score,
    next_ordering: u64,
}

impl<'a, G: Game> Root<'a, G> {
    pub fn new(
        task: &'a Task<'a, G>,
        question: Question<'a, G::Move>,
        progress: &'a mut dyn FnMut(&Solution<G::Move>),
    ) -> Self {
        let ((lower, upper), pacer) = (task.game.bounds(), Pacer::new(task));
        Root {
            task,
            question,
            progress,
            prover: Prover::new(task.game, pacer.table(), task.shared, question.hashes_path),
            pacer,
            moves: question.moves.iter().map(|&mv| (mv, Bounds::unbounded())).collect(),
            bounds: Bounds { lower, upper }.intersect(question.known),
            target: Score::DRAW,
            next_ordering: FIRST_ORDERING.saturating_sub(task.shared.nodes.load(Relaxed)),
        }
    }

    pub fn solve(mut self) -> Solution<G::Move> {
        self.prover.seeks_result = self.question.aim == Aim::Result;
        let _ = self.run_passes();
        self.pacer.flush(self.prover.nodes, self.prover.stores);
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
        let mut targets = Targets::new(self.question.aim, self.question.hashes_path);
        loop {
            let before = self.value();
            if self.is_answered() {
                return Ok(());
            }
            let seeks_short_wins = skips_deepening && !self.prover.saw_margin;
            if skips_deepening && self.prover.guide.is_some() && targets.wants_guess(before) {
                let guess = self.guess_margin();
                self.prover.go_to(&[]);
                targets.start_from(guess?.unwrap_or(Score::DRAW), before);
            }
            self.target = targets.next_target(before, seeks_short_wins);
            while let Err(why) = self.search_target(skips_deepening) {
                let Unfinished::Reorder = why else { return Err(why) };
                self.order_by_guide();
            }
            if self.value() != before {
                self.report();
            }
        }
    }

    /// Plays the game out by the guide, and solves that line from its end back to a few plies below
    /// the root. Each value is a close guess of the next, which costs several times as much.
    fn guess_margin(&mut self) -> Result<Option<Score>, Unfinished> {
        let Prover { guide: Some(guide), nodes, horizon, .. } = &mut self.prover else {
            return Ok(None);
        };
        let (depth, before) = (guide.depth(0, *nodes).max(1) + 1, guide.nodes());
        let played = guide.play_out(depth, LONGEST_GUESSED_LINE.min(*horizon));
        *nodes += guide.nodes() - before;
        let Some((line, mut guess)) = played else { return Ok(None) };
        for ply in (FIRST_GUESSED_PLY..line.len()).step_by(2).rev() {
            let is_own_turn = self.prover.go_to(&line[..ply]) == self.task.game.turn();
            let seen = |score: Score| if is_own_turn { score } else { -score };
            let Some(value) = self.value_of(line[ply], seen(guess))? else { return Ok(None) };
            guess = seen(value);
        }
        Ok(Some(guess))
    }

    /// The exact value of `mv` in the prover's position, unless that lies beyond the horizon.
    fn value_of(&mut self, mv: G::Move, guess: Score) -> Result<Option<Score>, Unfinished> {
        let mut value = Bounds::unbounded();
        let mut targets = Targets::new(Aim::Value, self.question.hashes_path);
        targets.start_from(guess, value);
        while value.lower < value.upper {
            let target = targets.next_target(value, false);
            match self.prove(mv, target, true) {
                Ok(proven) if proven.decides(target) => value = value.intersect(proven),
                Ok(_) | Err(Unfinished::Horizon) => return Ok(None),
                Err(Unfinished::Reorder) => self.order_by_guide(),
                Err(Unfinished::Stopped) => return Err(Unfinished::Stopped),
            }
        }
        Ok(Some(value.lower))
    }

    fn is_answered(&self) -> bool {
        let value = self.value();
        let wanted = match value.result().filter(|_| self.question.aim != Aim::Value) {
            Some(Ordering::Less) => return true,
            Some(Ordering::Greater) => Score::DRAW.offset(1),
            _ => value.upper,
        };
        self.moves.iter().any(|(_, value)| value.lower >= wanted)
    }

    fn order_by_guide(&mut self) {
        let Some(guide) = &mut self.prover.guide else { return };
        let priority =
            |&(mv, _): &(G::Move, Bounds)| (mv, self.task.game.solver_priority(mv).into());
        let mut ranked: Vec<_> = self.moves.iter().map(priority).collect();
        guide.rank(std::iter::empty(), guide.depth(0, self.prover.nodes).max(1), &mut ranked);
        self.moves.sort_by_cached_key(|&(mv, _)| {
            Reverse(ranked.iter().find(|it| it.0 == mv).map(|it| it.1))
        });
    }

    /// Finds a move that is worth the target and puts it first, or shows that there is none.
    fn search_target(&mut self, skips_deepening: bool) -> Result<(), Unfinished> {
        let (target, mut result) = (self.target, Ok(()));
        if self.question.known != Bounds::unbounded() {
            self.look_up_moves();
        }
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

    /// Puts first a move that the table shows to be worth the target.
    fn look_up_moves(&mut self) {
        for index in 0..self.moves.len() {
            self.prover.start(self.moves[index].0, self.target);
            if self.prover.advance(self.prover.nodes + 1).is_some_and(|it| it.lower >= self.target)
            {
                return self.moves[..=index].rotate_right(1);
            }
        }
    }

    fn prove(
        &mut self,
        mv: G::Move,
        target: Score,
        skips_deepening: bool,
    ) -> Result<Bounds, Unfinished> {
        self.prover.start(mv, target);
        loop {
            let answer = self.prover.advance(self.pacer.next_pause());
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

    fn pause(&mut self) -> Result<(), Unfinished> {
        let paused = self.pacer.pause(self.prover.nodes, std::mem::take(&mut self.prover.stores));
        self.prover.table = self.pacer.table();
        paused.map_err(|_| Unfinished::Stopped)?;
        if self.task.shared.is_parallel() {
            self.prover.catch_up();
        }
        if self.pacer.is_report_due() {
            self.report();
        }
        if self.prover.nodes >= self.next_ordering {
            let new = || Some(Guide::new(self.task.game, (self.task.guides)()?));
            self.prover.guide = self.prover.guide.take().or_else(new);
            self.next_ordering =
                self.prover.nodes.max(FIRST_ORDERING).saturating_mul(ORDERING_GROWTH);
            if self.prover.guide.is_some() {
                return Err(Unfinished::Reorder);
            }
        }
        Ok(())
    }

    fn report(&mut self) {
        let solution = self.solution();
        (self.progress)(&solution);
    }

    fn value(&self) -> Bounds {
        let choice = self.moves.iter().map(|&(_, value)| value).reduce(Bounds::max);
        self.bounds.intersect(choice.unwrap_or(Bounds::unbounded()))
    }

    fn solution(&mut self) -> Solution<G::Move> {
        // A proven win or draw comes first; short of one, a move that is not proven to lose.
        let rank = |value: &Bounds| {
            let assured = if value.lower >= Score::DRAW { value.lower } else { -Score::INFINITE };
            (assured, value.lower >= self.value().upper, value.upper.min(Score::DRAW))
        };
        let best = self.moves.iter().min_by_key(|(_, value)| Reverse(rank(value)));
        // The game's bounds may give the value before any move is shown to have it. A player that
        // took such a win for found would play the wrong move.
        let (value, assured) = (self.value(), best.map_or(-Score::INFINITE, |(_, it)| it.lower));
        let lower = value.lower.min(assured.max(Score::DRAW));
        let solution = Solution::new(Bounds { lower, ..value }, best.map(|&(mv, _)| mv));
        let settled = self.moves.iter().filter(|(_, value)| value.decides(self.target)).count();
        let solution = Solution {
            score: solution.score.filter(|&score| assured >= score),
            settled_moves: (settled, self.moves.len()),
            longest_line: self.prover.longest_line as u32,
            ..solution
        };
        let is_open =
            self.question.aim != Aim::Value && solution.result().is_some() && !self.is_answered();
        // A weak solution has its result only together with a move that keeps it.
        let solution = if is_open {
            Solution { best: solution.best, ..Solution::unknown() }
        } else {
            solution
        };
        self.pacer.with_work(solution, self.prover.nodes)
    }
}
