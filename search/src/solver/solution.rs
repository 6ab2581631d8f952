//! What is known for certain about a position.

use std::time::Duration;

use anyply_game_core::{Score, ScoreKind};

use crate::Report;
use crate::toolkit::Turn;

/// What a [`Solver`](super::Solver) has proven, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The exact value, once it is proven: a draw, a margin, or a win or loss with its distance.
    pub score: Option<Score>,
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// A best move if `score` is known, and else the most promising. `None` if the game is over.
    pub best: Option<M>,
    /// The length of the longest line that was looked at.
    pub longest_line: u32,
    /// The moves applied, over all threads.
    pub nodes: u64,
    /// The time spent, without that for emptying the table.
    pub elapsed: Duration,
}

impl<M: Copy> Solution<M> {
    pub(super) fn new(value: Range, best: Option<M>) -> Self {
        // A distance past `Score::MAX_PLIES` has slipped into the band of tablebase scores.
        let is_too_far =
            matches!(value.lower.kind(), ScoreKind::KnownWin(_) | ScoreKind::KnownLoss(_));
        Solution {
            score: (value.lower == value.upper && !is_too_far).then_some(value.lower),
            lower: value.lower,
            upper: value.upper,
            best,
            longest_line: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The same as a search's report, whose score is the bound nearest to a draw.
    pub(super) fn report(&self) -> Option<Report<M>> {
        Some(Report {
            proven: self.score.is_some(),
            depth: if self.score.is_some() { self.longest_line } else { 0 },
            longest_line: self.longest_line,
            nodes: self.nodes,
            elapsed: self.elapsed,
            ..Report::new(self.best?, Score::DRAW.max(self.lower).min(self.upper))
        })
    }
}

/// Proven bounds on a value, with distances counted from the position that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub lower: Score,
    pub upper: Score,
}

impl Range {
    #[inline(always)]
    pub fn anything() -> Range {
        Range { lower: -Score::INFINITE, upper: Score::INFINITE }
    }

    #[inline(always)]
    pub fn exactly(score: Score) -> Range {
        Range { lower: score, upper: score }
    }

    /// Whether it is known either way if the value reaches `target`.
    #[inline(always)]
    pub fn settles(self, target: Score) -> bool {
        self.lower >= target || self.upper < target
    }

    /// What follows if both are true of one value.
    #[inline(always)]
    pub fn and(self, other: Range) -> Range {
        Range { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The value of a choice between the two.
    #[inline(always)]
    pub fn or(self, other: Range) -> Range {
        Range { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The same from the other end of a move, with distances left as they are.
    #[inline(always)]
    pub fn across(self, turn: Turn) -> Range {
        let (lower, upper) = turn.window(self.lower, self.upper);
        Range { lower, upper }
    }

    /// The same with `points` added to margins.
    #[inline(always)]
    pub fn plus_points(self, points: i32) -> Range {
        if points == 0 {
            return self;
        }
        Range { lower: self.lower.plus_points(points), upper: self.upper.plus_points(points) }
    }

    /// The same with distances counted from one ply earlier.
    #[inline(always)]
    pub fn delayed(self) -> Range {
        Range { lower: self.lower.delayed(1), upper: self.upper.delayed(1) }
    }
}
