//! Iterative deepening: each search fills the table that orders the next, and there is always an
//! answer to give when time runs out.

use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node::Node;
use super::worker::Worker;
use crate::toolkit::{Stopped, is_settled};
use crate::{Limits, Line, Report, sort};

/// A selective search has settled a win once it is this much deeper than twice the win's length.
const SETTLING_DEPTH: u32 = 12;
/// A full-width search to a given depth deepens by this many plies at a time: the iterations just
/// before the last cost more than their ordering saves.
const FIXED_DEPTH_STRIDE: u32 = 4;
/// The part of its share of the clock that a move gets, by how many iterations it has stayed best.
const TIME_BY_STABILITY: [f64; 5] = [1.6, 1.2, 1.0, 0.9, 0.8];
/// That part is multiplied by this, less the best move's part of all nodes.
const TIME_BY_EFFORT: f64 = 1.55;

/// The moves to choose from, best first.
#[derive(Clone)]
pub struct Root<M> {
    moves: Vec<RootMove<M>>,
    /// The result according to a tablebase.
    pub known: Option<Score>,
    /// Whether these are all the legal moves.
    is_whole: bool,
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
    pub fn new(moves: Vec<M>, known: Option<Score>, is_whole: bool) -> Self {
        let unsearched = |mv| RootMove {
            line: Line { score: Score::DRAW, moves: vec![mv] },
            is_exact: true,
            nodes: 0,
        };
        Root { moves: moves.into_iter().map(unsearched).collect(), known, is_whole }
    }

    /// A tablebase's result outranks anything but a win or loss that the search has seen to the end.
    fn line(&self, rank: usize) -> Line<M> {
        let line = self.moves[rank].line.clone();
        Line {
            score: self.known.filter(|_| !line.score.is_decisive()).unwrap_or(line.score),
            ..line
        }
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    pub fn deepen(
        mut self,
        mut root: Root<G::Move>,
        lines: usize,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let lines = lines.min(root.moves.len());
        root.moves[0].line.score = self.cursor.evaluate();
        let mut report = self.report(&root, 1, 0);
        let mut stability = 0;
        for depth in depths(self.budget.max_depth(), limits, !T::SELECTIVE && lines == 1) {
            self.root_depth = depth as i32;
            self.budget.ignores_clock = depth == 1;
            let guesses_before = self.guesses;
            if (0..lines).try_for_each(|rank| self.aspire(&mut root.moves[rank..])).is_err() {
                if lines == 1 {
                    report = self.salvage(&root, report);
                }
                break;
            }
            sort::by_rank(&mut root.moves[..lines], |mv| mv.line.score.raw().into());
            stability = if root.moves[0].line.moves[0] == report.best { stability + 1 } else { 0 };
            report = self.report(&root, lines, depth);
            report.proven = self.guesses == guesses_before && root.is_whole && !G::HISTORY_MATTERS;
            progress(&report);

            let reach = if T::SELECTIVE { depth.saturating_sub(SETTLING_DEPTH) / 2 } else { depth };
            let is_done = self.guesses == guesses_before
                || report.lines().all(|(score, _)| is_settled(score, reach));
            let is_forced = root.moves.len() == 1 && limits.clock.is_some();
            if is_done || self.has_thought_enough(&root, stability, is_forced) {
                break;
            }
        }
        Report { nodes: self.share_nodes(), elapsed: self.budget.elapsed(), ..report }
    }

    /// What an unfinished iteration adds to the `last` report. A move that has proved better is
    /// taken, but not a loss: an unsearched move may escape it.
    fn salvage(&mut self, root: &Root<G::Move>, last: Report<G::Move>) -> Report<G::Move> {
        let RootMove { line, is_exact, .. } = &root.moves[0];
        match self.report(root, 1, last.depth) {
            _ if line.score.is_loss() => last,
            report if *is_exact || line.score.is_win() || last.score.is_decisive() => report,
            report => Report { score: last.score, ..report },
        }
    }

    /// Puts the best of `moves` first. The score seldom moves far between iterations, so the search
    /// starts with a narrow window, and widens it whenever the score falls outside.
    fn aspire(&mut self, moves: &mut [RootMove<G::Move>]) -> Result<(), Stopped> {
        let expected = moves[0].line.score;
        let mut margin = self.margin(self.params.aspiration_margin).max(1);
        let is_narrow = self.params.aspiration
            && self.root_depth >= self.params.aspiration_depth
            && !expected.is_decisive();
        let (mut alpha, mut beta) = match is_narrow {
            true => (expected.offset(-margin), expected.offset(margin)),
            false => (-Score::INFINITE, Score::INFINITE),
        };
        loop {
            let score = self.search_root(moves, (alpha, beta))?;
            margin = if score.is_decisive() { i32::MAX } else { margin.saturating_mul(2) };
            if score <= alpha {
                alpha = score.offset(-margin);
            } else if score >= beta {
                beta = score.offset(margin);
            } else {
                return Ok(());
            }
        }
    }

    /// Like any other node, but nothing is pruned, and each move that beats alpha goes to the front.
    fn search_root(
        &mut self,
        moves: &mut [RootMove<G::Move>],
        window: (Score, Score),
    ) -> Result<Score, Stopped> {
        let mut node = Node::new(self.root_depth, window, true, false);
        self.estimate(&mut node);
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line.moves[0], self.cursor.nodes());
            let score = self.search_move(&node, mv, 0)?;
            moves[index].nodes += self.cursor.nodes() - nodes_before;
            if node.record(mv, score) {
                self.extend_line(mv);
                moves[index].line = Line { score, moves: self.frames[0].line.clone() };
                moves[index].is_exact = score < node.beta;
                moves[..=index].rotate_right(1);
            }
            if score >= node.beta {
                return Ok(score);
            }
        }
        // Moves that were hard to refute are the likeliest to take over.
        sort::by_rank(&mut moves[1..], |mv| mv.nodes as i64);
        Ok(node.best_score)
    }

    /// The soft time limit: a move that keeps changing, or that has close rivals, gets more time.
    fn has_thought_enough(
        &mut self,
        root: &Root<G::Move>,
        stability: usize,
        is_forced: bool,
    ) -> bool {
        let effort = root.moves[0].nodes as f64 / self.cursor.nodes().max(1) as f64;
        let scale = TIME_BY_STABILITY[stability.min(TIME_BY_STABILITY.len() - 1)]
            * (TIME_BY_EFFORT - effort);
        self.params.soft_time && self.budget.is_past_share(if is_forced { 0.0 } else { scale })
    }

    fn report(&mut self, root: &Root<G::Move>, lines: usize, depth: u32) -> Report<G::Move> {
        let Line { score, moves } = root.line(0);
        Report {
            best: moves[0],
            score,
            line: moves,
            alternatives: (1..lines).map(|rank| root.line(rank)).collect(),
            proven: false,
            depth,
            longest_line: self.longest_line.max(depth),
            nodes: self.share_nodes(),
            elapsed: self.budget.elapsed(),
            table_permille: self.table.permille(),
            tablebase_hits: self.shared.tablebase_hits.load(Relaxed)
                + u64::from(root.known.is_some()),
        }
    }
}

/// The depths to search, up to `last`. Most can be skipped where a plain search is sure to get there.
fn depths(last: u32, limits: &Limits, is_plain: bool) -> impl Iterator<Item = u32> + use<> {
    let stride = if is_plain && limits.is_only_depth() { FIXED_DEPTH_STRIDE } else { 1 };
    (1..=last).filter(move |depth| (last - depth).is_multiple_of(stride))
}
