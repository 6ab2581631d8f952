//! What the simple depth-first searches share: a walk within limits, and the loop around it.

use anyply_game_core::{Evaluator, Game, Moves, Rng, Score};

use crate::budget::Budget;
use crate::cursor::{Cursor, Turn};
use crate::{Conclusion, Limits, Observer, Report, Source};

/// A limit was reached. `?` carries it up to the root, and the unfinished search is dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// A depth-first walk that keeps the move lists and the best line of each ply.
pub(crate) struct Walk<G: Game, E, O> {
    pub cursor: Cursor<G, E>,
    /// Whether any line was cut short by the depth, so that a deeper search could differ.
    pub met_horizon: bool,
    observer: O,
    budget: Budget,
    root_moves: Vec<G::Move>,
    lists: Vec<Moves<G::Move>>,
    lines: Vec<Vec<G::Move>>,
}

impl<G: Game, E: Evaluator<G>, O: Observer<G>> Walk<G, E, O> {
    /// With `ties`, the root's moves are shuffled, so that the first of several best is random.
    pub fn new(
        game: &G,
        evaluator: E,
        limits: &Limits,
        mut root_moves: Vec<G::Move>,
        ties: Option<&mut Rng>,
        observer: O,
    ) -> Self {
        if let Some(rng) = ties {
            rng.shuffle(&mut root_moves);
        }
        Walk {
            cursor: Cursor::new(game, evaluator),
            met_horizon: false,
            observer,
            budget: Budget::new(limits),
            root_moves,
            lists: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Enters a node. Returns its score if it is a leaf; otherwise its [`moves`](Self::moves) are
    /// ready.
    #[inline]
    pub fn leaf_score(&mut self, depth: u32) -> Option<Score> {
        let ply = self.cursor.ply() as usize;
        if self.lists.len() < ply + 2 {
            self.lists.resize_with(ply + 2, Moves::new);
            self.lines.resize_with(ply + 2, Vec::new);
        }
        self.lines[ply].clear();
        let (game, moves) = (self.cursor.game(), &mut self.lists[ply]);
        moves.clear();
        if ply == 0 {
            moves.extend(self.root_moves.iter().copied());
            return None;
        }
        if let Some(outcome) = if depth == 0 { game.outcome() } else { game.quick_outcome() } {
            return Some(self.cursor.score_of(outcome));
        }
        if depth == 0 {
            self.met_horizon = true;
            return Some(self.cursor.evaluate());
        }
        game.moves(moves);
        moves.is_empty().then(|| self.cursor.final_score())
    }

    /// The moves of the current node.
    #[inline]
    pub fn moves(&mut self) -> &mut [G::Move] {
        &mut self.lists[self.cursor.ply() as usize]
    }

    /// Applies `mv`, runs `visit` in the position after it, and takes it back whatever happens.
    #[inline]
    pub fn child<V>(
        &mut self,
        mv: G::Move,
        visit: impl FnOnce(&mut Self, Turn) -> Result<V, Stopped>,
    ) -> Result<V, Stopped> {
        if self.budget.is_spent(self.cursor.nodes()) {
            return Err(Stopped);
        }
        self.observer.apply(self.cursor.game(), mv);
        let step = self.cursor.apply(mv);
        let value = visit(self, step.turn);
        self.cursor.undo(step);
        self.observer.undo();
        value
    }

    /// Tells the observer the current node's `score`, and passes it on.
    #[inline]
    pub fn conclude(
        &mut self,
        (alpha, beta): (Score, Score),
        score: Score,
        source: Source,
    ) -> Score {
        self.observer.conclude(self.cursor.game(), Conclusion { alpha, beta, score, source });
        score
    }

    /// Makes `mv`, the child just visited, and that child's line the best line of this node.
    #[inline]
    pub fn set_best(&mut self, mv: G::Move) {
        if let [line, rest, ..] = &mut self.lines[self.cursor.ply() as usize..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    /// The best move of this node so far.
    #[inline]
    pub fn best(&self) -> Option<G::Move> {
        self.lines[self.cursor.ply() as usize].first().copied()
    }

    /// Calls `search` on the root at each depth in turn. If nothing can stop it sooner, it may
    /// go straight to the last, as the textbooks do.
    pub fn deepen(
        mut self,
        goes_straight: bool,
        progress: &mut dyn FnMut(&Report<G::Move>),
        mut search: impl FnMut(&mut Self, u32) -> Result<Score, Stopped>,
    ) -> Report<G::Move> {
        let mut report = Report::new(self.root_moves[0], self.cursor.evaluate());
        let last = self.budget.max_depth();
        for depth in if goes_straight { last } else { 1 }..=last {
            self.met_horizon = false;
            let Ok(score) = search(&mut self, depth) else { break };
            report = Report {
                line: self.lines[0].clone(),
                proven: !self.met_horizon,
                depth,
                longest_line: self.lists.len() as u32 - 2,
                nodes: self.cursor.nodes(),
                elapsed: self.budget.elapsed(),
                ..Report::new(self.best().unwrap_or(report.best), score)
            };
            progress(&report);
            if report.proven || is_settled(score, depth) || self.budget.is_past_share(0.5) {
                break;
            }
        }
        Report { nodes: self.cursor.nodes(), elapsed: self.budget.elapsed(), ..report }
    }
}

/// Whether `score` is a win or a loss so near that a full-width search to `depth` has seen every
/// shorter one.
pub(crate) fn is_settled(score: Score, depth: u32) -> bool {
    score >= Score::win_in(depth) || score <= Score::loss_in(depth)
}
