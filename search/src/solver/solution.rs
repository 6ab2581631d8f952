//! Proven bounds and values.

use std::cmp::Ordering;
use std::time::Duration;

use anyply_game_core::{Score, ScoreKind};

use crate::Report;
use crate::toolkit::TurnChange;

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
    /// The play that proves the result, from `best` on, if [it was asked for](super::Solver::line).
    /// It may end before the game does.
    pub line: Vec<M>,
    /// How many of the root's moves the current search has settled, and how many there are.
    pub settled_moves: (usize, usize),
    /// While proof-number search is at work: the proof and disproof numbers of the more promising goal.
    pub proof_numbers: Option<(u64, u64)>,
    /// How full the table is, in thousandths.
    pub table_permille: u32,
    /// The length of the longest line that was looked at.
    pub longest_line: u32,
    /// The moves applied, over all threads.
    pub nodes: u64,
    /// The time spent, without that for emptying the table.
    pub elapsed: Duration,
}

impl<M: Copy> Solution<M> {
    pub(super) fn new(value: Bounds, best: Option<M>) -> Self {
        // A distance past `Score::MAX_PLIES` has slipped into the band of tablebase scores.
        let is_too_far =
            matches!(value.lower.kind(), ScoreKind::KnownWin(_) | ScoreKind::KnownLoss(_));
        Solution {
            score: (value.lower == value.upper && !is_too_far).then_some(value.lower),
            lower: value.lower,
            upper: value.upper,
            best,
            line: Vec::new(),
            settled_moves: (0, 0),
            proof_numbers: None,
            table_permille: 0,
            longest_line: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    pub(super) fn unknown() -> Self {
        Solution::new(Bounds::unbounded(), None)
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds { lower: self.lower, upper: self.upper }
    }

    /// How the value compares with a draw, once that is proven: `Greater` is a win.
    pub fn result(&self) -> Option<Ordering> {
        self.bounds().result()
    }

    /// The same as a search's report, whose score is the bound nearest to a draw.
    pub(crate) fn report(&self) -> Option<Report<M>> {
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
pub(super) struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    #[inline(always)]
    pub fn unbounded() -> Bounds {
        Bounds { lower: -Score::INFINITE, upper: Score::INFINITE }
    }

    #[inline(always)]
    pub fn exactly(score: Score) -> Bounds {
        Bounds { lower: score, upper: score }
    }

    /// What a fail-soft search for `target` has shown by returning `bound`.
    #[inline(always)]
    pub fn around(bound: Score, target: Score) -> Bounds {
        match bound >= target {
            true => Bounds { lower: bound, ..Bounds::unbounded() },
            false => Bounds { upper: bound, ..Bounds::unbounded() },
        }
    }

    /// Whether the bounds decide if the value reaches `target`.
    #[inline(always)]
    pub fn decides(self, target: Score) -> bool {
        self.lower >= target || self.upper < target
    }

    pub fn result(self) -> Option<Ordering> {
        let [lower, upper] = [self.lower, self.upper].map(|bound| bound.cmp(&Score::DRAW));
        (lower == upper).then_some(lower)
    }

    /// The bounds that follow if both hold for one value.
    #[inline(always)]
    pub fn intersect(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bounds on the maximum of two values.
    #[inline(always)]
    pub fn max(self, other: Bounds) -> Bounds {
        Bounds { lower: self.lower.max(other.lower), upper: self.upper.max(other.upper) }
    }

    /// The bounds as seen from the other end of a move. Mate distances are not adjusted.
    #[inline(always)]
    pub fn across_move(self, turn: TurnChange) -> Bounds {
        let (lower, upper) = turn.window(self.lower, self.upper);
        Bounds { lower, upper }
    }

    /// The same with `points` added to margins.
    #[inline(always)]
    pub fn plus_points(self, points: i32) -> Bounds {
        if points == 0 {
            return self;
        }
        Bounds { lower: self.lower.plus_points(points), upper: self.upper.plus_points(points) }
    }

    /// The same with distances counted from `plies` earlier.
    #[inline(always)]
    pub fn delayed(self, plies: i32) -> Bounds {
        Bounds { lower: self.lower.delayed(plies), upper: self.upper.delayed(plies) }
    }
}
