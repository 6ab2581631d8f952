//! The state of one node, which every step of the search reads and updates.

use anyply_game_core::Score;

use crate::toolkit::{Bound, Entry};

/// The state of one node: its depth and window, and the results so far.
pub struct Node<M> {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    /// Whether this is a PV node, where the exact score matters and not only a bound.
    pub is_pv: bool,
    /// Whether this is an expected cut node, where some move should reach beta.
    pub expects_cut: bool,
    /// The move that a singular search leaves out.
    pub excluded: Option<M>,

    pub entry: Option<Entry>,
    /// Whether it is a PV node now, or was one in an earlier search.
    pub was_pv: bool,
    pub in_check: bool,
    /// The static evaluation before and after correction. Both are `None` in check.
    pub raw_eval: Option<Score>,
    pub static_eval: Option<Score>,
    /// What correction history added.
    pub correction: i32,
    pub improving: bool,
    /// Whether the table's move has turned out to be noisy.
    pub has_noisy_table_move: bool,

    pub moves_searched: i32,
    pub best_score: Score,
    /// Set once a move beats alpha.
    pub best_move: Option<M>,
}

/// A move that is up for search.
#[derive(Clone, Copy)]
pub struct Candidate<M> {
    pub mv: M,
    pub is_noisy: bool,
    /// Its capture history if it is noisy, and otherwise its quiet histories.
    pub history: i32,
}

impl<M: Copy> Node<M> {
    #[inline(always)]
    pub fn new(depth: i32, (alpha, beta): (Score, Score), is_pv: bool, expects_cut: bool) -> Self {
        Node {
            depth,
            alpha,
            beta,
            is_pv,
            expects_cut,
            excluded: None,
            entry: None,
            was_pv: is_pv,
            in_check: false,
            raw_eval: None,
            static_eval: None,
            correction: 0,
            improving: true,
            has_noisy_table_move: false,
            moves_searched: 0,
            best_score: -Score::INFINITE,
            best_move: None,
        }
    }

    /// Records a move's score, and returns whether it beat alpha.
    #[inline(always)]
    pub fn record(&mut self, mv: M, score: Score) -> bool {
        self.moves_searched += 1;
        self.best_score = self.best_score.max(score);
        let is_best = score > self.alpha;
        if is_best {
            (self.alpha, self.best_move) = (score, Some(mv));
        }
        is_best
    }

    #[inline(always)]
    pub fn bound(&self) -> Bound {
        match self.best_move {
            _ if self.best_score >= self.beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }
}
