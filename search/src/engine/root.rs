//! Iterative deepening and aspiration windows. Each iteration fills the table that orders the next,
//! and there is always a best move when time runs out.

use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::schedule::Schedule;
use super::soft_time::Confidence;
use super::worker::Worker;
use crate::toolkit::{Stopped, is_settled};
use crate::{Limits, Line, Report, sort};

/// A selective search stops at a win once its depth is this much more than twice the win's length.
const SETTLING_DEPTH: u32 = 12;
/// Each fail high takes a ply off the root's next search, up to this many.
const MAX_FAIL_HIGH_REDUCTION: i32 = 3;

/// The moves to choose from, best first.
#[derive(Clone)]
pub struct Root<M> {
    moves: Vec<RootMove<M>>,
    /// The result according to a tablebase.
    pub tablebase_score: Option<Score>,
    /// Whether these are all the legal moves.
    has_all_moves: bool,
}

#[derive(Clone)]
struct RootMove<M> {
    /// The move and its line, with the score that it had when it was last best.
    line: Line<M>,
    /// Whether that score was within the window, and so is more than a lower bound.
    is_exact: bool,
    nodes: u64,
}

impl<M: Copy> Root<M> {
    pub fn new(moves: Vec<M>, tablebase_score: Option<Score>, has_all_moves: bool) -> Self {
        let unsearched =
            |mv| RootMove { line: Line::of(Score::DRAW, vec![mv], None), is_exact: true, nodes: 0 };
        Root { moves: moves.into_iter().map(unsearched).collect(), tablebase_score, has_all_moves }
    }

    /// A tablebase's result outranks anything but a win or loss that the search has seen to the end.
    fn line(&self, rank: usize) -> Line<M> {
        let line = self.moves[rank].line.clone();
        Line {
            score: self.tablebase_score.filter(|_| !line.score.is_decisive()).unwrap_or(line.score),
            ..line
        }
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    pub fn deepen(
        mut self,
        mut root: Root<G::Move>,
        lines: usize,
        schedule: Schedule,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let lines = lines.min(root.moves.len());
        root.moves[0].line.score = self.cursor.evaluate();
        let mut report = self.report(&root, 1, 0);
        let mut confidence = Confidence::default();
        for depth in schedule.depths(self.budget.max_depth()) {
            self.root_depth = depth as i32;
            self.budget.ignores_clock = depth == 1;
            let heuristic_uses_before = self.heuristic_uses;
            if (0..lines)
                .try_for_each(|rank| self.aspiration_search(&mut root.moves[rank..]))
                .is_err()
            {
                if lines == 1 {
                    report = self.partial_report(&root, report);
                }
                break;
            }
            sort::by_rank(&mut root.moves[..lines], |mv| mv.line.score.raw().into());
            let best = &root.moves[0];
            confidence.update(best.line.moves[0] == report.best, best.line.score);
            report = self.report(&root, lines, depth);
            report.proven = self.heuristic_uses == heuristic_uses_before
                && root.has_all_moves
                && !G::HISTORY_MATTERS;
            progress(&report);

            let reach = if T::SELECTIVE { depth.saturating_sub(SETTLING_DEPTH) / 2 } else { depth };
            let is_done = self.heuristic_uses == heuristic_uses_before
                || report.lines().all(|(score, _)| is_settled(score, reach));
            let is_forced = root.moves.len() == 1 && limits.clock.is_some();
            if is_done || self.is_past_soft_limit(&root, &confidence, is_forced) {
                break;
            }
        }
        limits.counts.iter().for_each(|totals| totals.add(self.counts));
        Report { nodes: self.share_nodes(), elapsed: self.budget.elapsed(), ..report }
    }

    /// Merges an interrupted iteration into the `last` report. A better move is taken, but not a
    /// loss: an unsearched move may avoid it.
    fn partial_report(&mut self, root: &Root<G::Move>, last: Report<G::Move>) -> Report<G::Move> {
        let RootMove { line, is_exact, .. } = &root.moves[0];
        match self.report(root, 1, last.depth) {
            _ if line.score.is_loss() => last,
            report if *is_exact || line.score.is_win() || last.score.is_decisive() => report,
            report => Report { score: last.score, ..report },
        }
    }

    /// Searches `moves` with an aspiration window, and puts the best first. The window starts
    /// narrow around the last score, and widens after each fail low or fail high.
    fn aspiration_search(&mut self, moves: &mut [RootMove<G::Move>]) -> Result<(), Stopped> {
        let expected = moves[0].line.score;
        let mut margin = self.margin(self.params.aspiration_margin).max(1);
        let is_narrow = self.params.aspiration
            && self.root_depth >= self.params.aspiration_depth
            && !expected.is_decisive();
        let (mut alpha, mut beta) = match is_narrow {
            true => (expected.offset(-margin), expected.offset(margin)),
            false => (-Score::INFINITE, Score::INFINITE),
        };
        let mut reduction = 0;
        loop {
            let score =
                self.search_root(moves, (self.root_depth - reduction).max(1), (alpha, beta))?;
            margin =
                if score.is_decisive() { i32::MAX } else { margin.saturating_add(margin / 2 + 1) };
            if score <= alpha {
                (alpha, reduction) = (score.offset(-margin), 0);
            } else if score >= beta {
                beta = score.offset(margin);
                let may_reduce =
                    self.uses_static_eval() && self.params.hindsight && !score.is_decisive();
                reduction =
                    if may_reduce { (reduction + 1).min(MAX_FAIL_HIGH_REDUCTION) } else { 0 };
            } else {
                return Ok(());
            }
        }
    }

    /// Like any other node, but nothing is pruned, and each move that beats alpha goes to the front.
    fn search_root(
        &mut self,
        moves: &mut [RootMove<G::Move>],
        depth: i32,
        window: (Score, Score),
    ) -> Result<Score, Stopped> {
        let mut node = Node::new(depth, window, true, false);
        self.frames[0].quietness = self.first_quietness();
        self.set_static_eval(&mut node);
        self.set_context();
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line.moves[0], self.cursor.nodes());
            let score = self.search_move(&node, self.candidate(mv), 0)?;
            moves[index].nodes += self.cursor.nodes() - nodes_before;
            if node.record(mv, score) {
                self.update_pv(mv);
                moves[index].line = Line::of(score, self.frames[0].line.clone(), None);
                moves[index].is_exact = score < node.beta;
                moves[..=index].rotate_right(1);
            }
            if score >= node.beta {
                return Ok(score);
            }
        }
        // Moves with large subtrees are the likeliest to become best.
        sort::by_rank(&mut moves[1..], |mv| mv.nodes as i64);
        Ok(node.best_score)
    }

    fn is_past_soft_limit(
        &mut self,
        root: &Root<G::Move>,
        confidence: &Confidence,
        is_forced: bool,
    ) -> bool {
        let node_fraction = root.moves[0].nodes as f64 / self.cursor.nodes().max(1) as f64;
        let scale = confidence.time_scale(node_fraction, self.margin(100));
        self.params.soft_time && self.budget.is_past_share(if is_forced { 0.0 } else { scale })
    }

    fn report(&mut self, root: &Root<G::Move>, lines: usize, depth: u32) -> Report<G::Move> {
        Report {
            depth,
            longest_line: self.longest_line.max(depth),
            nodes: self.share_nodes(),
            elapsed: self.budget.elapsed(),
            table_permille: self.table.permille(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed)
                + u64::from(root.tablebase_score.is_some()),
            ..Report::of_lines((0..lines).map(|rank| root.line(rank)).collect())
        }
    }
}
