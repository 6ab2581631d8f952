//! The bookkeeping of a depth-first search.

use anyply_game_core::{Evaluator, Game, Moves, Score};

use super::{Bound, Budget, Cursor, Entry, Stopped, Table, TurnChange};
use crate::{Conclusion, Limits, Observer, Report, Source, sort};

/// The order in which a depth-first search tries moves. A good one causes earlier cutoffs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveOrder {
    /// As the game lists them.
    #[default]
    Listed,
    /// By [`Game::priority`].
    Hints,
    /// By evaluating the position after each, which costs a node a move.
    Evaluation,
}

/// A depth-first walk of a game tree, within limits. It keeps each ply's moves and best line.
///
/// At each node, call [`enter`](Self::enter), search some [`moves`](Self::moves) through
/// [`child`](Self::child), and call [`leave`](Self::leave). A window is a pair of alpha and beta.
pub struct Walk<'a, G: Game, E> {
    cursor: Cursor<G, E>,
    budget: Budget,
    ordering: MoveOrder,
    table: Option<&'a Table>,
    observer: Option<&'a mut dyn Observer<G>>,
    /// Whether any line was cut short by the depth, so that a deeper search could differ.
    met_horizon: bool,
    root_moves: Vec<G::Move>,
    lists: Vec<Moves<G::Move>>,
    lines: Vec<Vec<G::Move>>,
    ranked: Vec<(i64, usize)>,
}

/// An [`Iteration`](super::Iteration) that may have state.
type Search<'s, 'a, G, E> =
    &'s mut dyn FnMut(&mut Walk<'a, G, E>, u32, Score) -> Result<Score, Stopped>;

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> {
    pub(super) fn new(
        game: &G,
        evaluator: E,
        limits: &Limits,
        root_moves: Vec<G::Move>,
        (ordering, table): (MoveOrder, Option<&'a Table>),
        observer: Option<&'a mut dyn Observer<G>>,
    ) -> Self {
        Walk {
            cursor: Cursor::new(game, evaluator),
            budget: Budget::new(limits),
            ordering,
            table,
            observer,
            met_horizon: false,
            root_moves,
            lists: Vec::new(),
            lines: Vec::new(),
            ranked: Vec::new(),
        }
    }

    /// The current position.
    #[inline]
    pub fn game(&self) -> &G {
        self.cursor.game()
    }

    /// The distance from the root.
    #[inline]
    pub fn ply(&self) -> u32 {
        self.cursor.ply()
    }

    /// Enters a node with `depth` plies left. Returns its score if it is a leaf, or if the table
    /// answers it. Otherwise its [`moves`](Self::moves) are ready, and in order.
    #[inline]
    pub fn enter(&mut self, depth: u32, window: (Score, Score)) -> Result<Option<Score>, Stopped> {
        if let Some(score) = self.leaf_score(depth) {
            return Ok(Some(self.conclude(window, score, Source::Leaf)));
        }
        let entry = self.table.and_then(|table| table.probe(self.game().key(), self.ply()));
        // A deeper entry would be better informed, but would no longer give minimax's answer.
        if let Some(entry) = entry.filter(|entry| self.ply() > 0 && entry.depth == depth as i32)
            && entry.bound.settles(entry.score, window.0, window.1)
        {
            self.met_horizon = true;
            return Ok(Some(self.conclude(window, entry.score, Source::Table)));
        }
        let table_code = entry.and_then(|entry| entry.code);
        if self.ordering != MoveOrder::Listed || table_code.is_some() {
            self.order(depth, table_code)?;
        }
        Ok(None)
    }

    /// The moves of the current node.
    #[inline]
    pub fn moves(&mut self) -> &mut [G::Move] {
        &mut self.lists[self.cursor.ply() as usize]
    }

    /// Applies `mv`, runs `visit` in the position after it, and takes it back whatever happens.
    /// Once a limit is reached, it returns [`Stopped`] instead.
    #[inline]
    pub fn child<V>(
        &mut self,
        mv: G::Move,
        visit: impl FnOnce(&mut Self, TurnChange) -> Result<V, Stopped>,
    ) -> Result<V, Stopped> {
        self.budget.check(self.cursor.nodes())?;
        if let Some(observer) = &mut self.observer {
            observer.apply(self.cursor.game(), mv);
        }
        let step = self.cursor.apply(mv);
        let value = visit(self, step.turn());
        self.cursor.undo(step);
        if let Some(observer) = &mut self.observer {
            observer.undo();
        }
        value
    }

    /// Makes `mv`, the child just visited, this node's best move, and updates the principal
    /// variation.
    #[inline]
    pub fn set_best(&mut self, mv: G::Move) {
        if let [line, rest, ..] = &mut self.lines[self.cursor.ply() as usize..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }

    /// Leaves a node that was entered with this `depth` and `window`: stores its `score` in the
    /// table, and returns it.
    #[inline]
    pub fn leave(&mut self, depth: u32, window: (Score, Score), score: Score) -> Score {
        if let Some(table) = self.table {
            let (game, bound) = (self.game(), Bound::of(score, window.0, window.1));
            let code = self.best().filter(|_| bound != Bound::Upper).map(|mv| game.move_code(mv));
            table.store(game.key(), self.ply(), Entry::new(code, score, bound, depth as i32));
        }
        self.conclude(window, score, Source::Moves)
    }

    /// The score of a leaf. At any other node, it lists the moves.
    #[inline]
    pub(crate) fn leaf_score(&mut self, depth: u32) -> Option<Score> {
        let ply = self.ply() as usize;
        if self.lists.len() < ply + 2 {
            self.lists.resize_with(ply + 2, Moves::new);
            self.lines.resize_with(ply + 2, Vec::new);
        }
        let (game, moves) = (self.cursor.game(), &mut self.lists[ply]);
        moves.clear();
        // The root keeps its line, since a later pass with another window may find no move.
        if ply == 0 {
            moves.extend(self.root_moves.iter().copied());
            return None;
        }
        self.lines[ply].clear();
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

    #[inline]
    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Reports the current node's `score` to the observer, and returns it.
    #[inline]
    pub(crate) fn conclude(
        &mut self,
        (alpha, beta): (Score, Score),
        score: Score,
        source: Source,
    ) -> Score {
        if let Some(observer) = &mut self.observer {
            observer.conclude(self.cursor.game(), Conclusion { alpha, beta, score, source });
        }
        score
    }

    #[inline]
    pub(crate) fn best(&self) -> Option<G::Move> {
        self.lines.get(self.ply() as usize)?.first().copied()
    }

    fn order(&mut self, depth: u32, table_code: Option<u16>) -> Result<(), Stopped> {
        self.ranked.clear();
        for index in 0..self.moves().len() {
            let mv = self.moves()[index];
            let rank = match self.ordering {
                _ if table_code.is_some_and(|code| code == self.game().move_code(mv)) => i32::MAX,
                MoveOrder::Listed => 0,
                // One ply from the horizon, evaluating every child would be the whole search.
                MoveOrder::Evaluation if depth > 1 => self.child(mv, |walk, turn| {
                    let ending = walk.game().outcome().map(|end| walk.cursor.score_of(end));
                    Ok(turn.value(ending.unwrap_or_else(|| walk.cursor.evaluate())).raw())
                })?,
                MoveOrder::Hints | MoveOrder::Evaluation => self.game().priority(mv).into(),
            };
            self.ranked.push((-i64::from(rank), index));
        }
        let moves = &mut self.lists[self.cursor.ply() as usize];
        sort::permute(&mut self.ranked, &mut |a, b| moves.swap(a, b));
        Ok(())
    }

    /// Calls `search` on the root at each depth in turn, or with `skips_deepening` only at the
    /// last.
    pub(crate) fn deepen(
        mut self,
        skips_deepening: bool,
        progress: &mut dyn FnMut(&Report<G::Move>),
        search: Search<'_, 'a, G, E>,
    ) -> Report<G::Move> {
        let mut report = Report::new(self.root_moves[0], self.cursor.evaluate());
        let last = self.budget.max_depth();
        for depth in if skips_deepening { last } else { 1 }..=last {
            self.met_horizon = false;
            let Ok(score) = search(&mut self, depth, report.score) else { break };
            let line = self.best().map_or(report.line, |_| self.lines[0].clone());
            report = Report {
                proven: !self.met_horizon,
                depth,
                longest_line: self.lists.len().saturating_sub(2) as u32,
                nodes: self.cursor.nodes(),
                elapsed: self.budget.elapsed(),
                line: line.clone(),
                ..Report::new(line[0], score)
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
