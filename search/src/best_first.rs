//! Best-first minimax: repeatedly expands the leaf at the end of the principal variation.

use std::cmp::Reverse;
use std::ops::Range;

use anyply_game_core::{Evaluator, Game, Moves, NoTactics, Rng, Score, Tactics};

use crate::growth::{MemoryCap, is_exact};
use crate::report::{refuse_dice, root_moves};
use crate::toolkit::{AppliedMove, Budget, Cursor, Stopped, TurnChange};
use crate::{Limits, Report, Search, SearchError};

/// Progress is reported after this many nodes, and whenever they have doubled.
const FIRST_REPORT: u64 = 1 << 10;

/// Best-first minimax, for games without dice. It spends its nodes on the line that seems best, so
/// it follows forcing lines far and may overlook a move that looks bad at first.
///
/// Give it a number of nodes or a time. It also ends when the line that it follows reaches the
/// depth limit, when its memory is full, or when it has proven the result.
///
/// ```
/// use anyply_search::{BestFirst, prelude::*};
/// use anyply_tictactoe::{TicTacToe, open_lines};
///
/// let game = TicTacToe::default().read_position("xo./.../...", &mut Vec::new()).unwrap();
/// let report = BestFirst::new(open_lines).search(&game, &Limits::new().nodes(5_000))?;
/// assert!(report.score.is_win());
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub struct BestFirst<E, T = NoTactics> {
    evaluator: E,
    tactics: T,
    memory: MemoryCap,
    ties: Option<Rng>,
}

impl<E> BestFirst<E> {
    /// A search that evaluates its leaves with `evaluator` alone.
    pub fn new(evaluator: E) -> Self {
        BestFirst { evaluator, tactics: NoTactics, memory: MemoryCap::DEFAULT, ties: None }
    }
}

impl<E, T> BestFirst<E, T> {
    /// Adds to each leaf the best [`exchange`](Tactics::exchange) that the mover could start.
    pub fn tactics<U>(self, tactics: U) -> BestFirst<E, U> {
        BestFirst { evaluator: self.evaluator, tactics, memory: self.memory, ties: self.ties }
    }

    /// Limits the tree to `mib` MiB. The default is 256.
    pub fn memory(self, mib: usize) -> Result<Self, SearchError> {
        Ok(BestFirst { memory: MemoryCap::new(mib)?, ..self })
    }
}

impl<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>> Search<G> for BestFirst<E, T> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        refuse_dice::<G>("best-first search")?;
        let mut moves = root_moves(game)?;
        self.ties.iter_mut().for_each(|rng| rng.shuffle(&mut moves));
        let mut tree = Tree {
            cursor: Cursor::new(game, self.evaluator.clone()),
            budget: Budget::new(limits),
            tactics: &self.tactics,
            memory: self.memory,
            nodes: Vec::new(),
            root_count: moves.len(),
            path: Vec::new(),
            longest_line: 1,
            moves: Moves::new(),
            noisy: Moves::new(),
        };
        let mut status = moves.iter().try_for_each(|&mv| tree.add_leaf(mv));
        let mut next_report = FIRST_REPORT;
        while status.is_ok() && !tree.budget.is_past_share(1.0) {
            status = tree.grow();
            if tree.cursor.nodes() >= next_report {
                next_report *= 2;
                progress(&tree.report(moves[0]));
            }
        }
        let report = tree.report(moves[0]);
        progress(&report);
        Ok(report)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.ties = seed.map(Rng::new);
    }
}

/// A move, and what it is worth to the side that makes it.
struct Node<M> {
    mv: M,
    turn: TurnChange,
    score: Score,
    /// Whether the score is a proven result.
    settled: bool,
    expansions: u32,
    children: Range<u32>,
}

struct Tree<'a, G: Game, E, T> {
    cursor: Cursor<G, E>,
    budget: Budget,
    tactics: &'a T,
    memory: MemoryCap,
    /// The root's moves come first. Siblings lie together.
    nodes: Vec<Node<G::Move>>,
    root_count: usize,
    /// The nodes whose moves the cursor has applied.
    path: Vec<(usize, AppliedMove<G>)>,
    longest_line: u32,
    moves: Moves<G::Move>,
    noisy: Moves<G::Move>,
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Tree<'_, G, E, T> {
    fn grow(&mut self) -> Result<(), Stopped> {
        if self.is_settled(0..self.root_count) {
            return Err(Stopped);
        }
        let leaf = self.select_leaf()?;
        self.expand(leaf)?;
        self.back_up();
        Ok(())
    }

    /// The next leaf is usually near the last, so only the moves that differ are taken back.
    fn select_leaf(&mut self) -> Result<usize, Stopped> {
        let (mut siblings, mut at, mut ply) = (0..self.root_count, 0, 0);
        // Ties go to the least expanded move, or an even position would be searched down one line.
        let rank = |node: &Node<_>| (!node.settled, node.score, Reverse(node.expansions));
        while let Some(best) = siblings.max_by_key(|&index| rank(&self.nodes[index])) {
            if self.path.get(ply).is_none_or(|&(index, _)| index != best) {
                self.path.drain(ply..).rev().for_each(|(_, step)| self.cursor.undo(step));
                let step = self.apply(self.nodes[best].mv)?;
                self.path.push((best, step));
            }
            (siblings, at, ply) = (self.children(best), best, ply + 1);
        }
        Ok(at)
    }

    fn expand(&mut self, leaf: usize) -> Result<(), Stopped> {
        self.moves.clear();
        self.cursor.game().moves(&mut self.moves);
        if self.cursor.ply() >= self.budget.max_depth()
            || !self.memory.make_room(&mut self.nodes, self.moves.len())
        {
            return Err(Stopped);
        }
        let first = self.nodes.len() as u32;
        (0..self.moves.len()).try_for_each(|index| self.add_leaf(self.moves[index]))?;
        self.nodes[leaf].children = first..self.nodes.len() as u32;
        self.longest_line = self.longest_line.max(self.cursor.ply() + 1);
        Ok(())
    }

    fn add_leaf(&mut self, mv: G::Move) -> Result<(), Stopped> {
        let step = self.apply(mv)?;
        let ending = self.cursor.game().outcome().map(|outcome| self.cursor.score_of(outcome));
        let (turn, settled) = (step.turn(), ending.is_some());
        let score = turn.value(ending.unwrap_or_else(|| self.static_eval()));
        self.cursor.undo(step);
        self.nodes.push(Node { mv, turn, score, settled, expansions: 0, children: 0..0 });
        Ok(())
    }

    /// The static evaluation plus the mover's best exchange, if any gains.
    fn static_eval(&mut self) -> Score {
        let game = self.cursor.game();
        self.noisy.clear();
        self.tactics.noisy_moves(game, &mut self.noisy);
        let gain = self.noisy.iter().map(|&mv| self.tactics.exchange(game, mv)).fold(0, i32::max);
        Score::new(self.cursor.evaluate().raw().saturating_add(gain))
    }

    fn back_up(&mut self) {
        for ply in (0..self.path.len()).rev() {
            let index = self.path[ply].0;
            let best = self.best(self.children(index)).map_or(Score::DRAW, |best| best.score);
            let settled = self.is_settled(self.children(index));
            let node = &mut self.nodes[index];
            (node.score, node.settled) = (node.turn.value(best), settled);
            node.expansions += 1;
        }
    }

    fn apply(&mut self, mv: G::Move) -> Result<AppliedMove<G>, Stopped> {
        self.budget.check(self.cursor.nodes())?;
        Ok(self.cursor.apply(mv))
    }

    fn children(&self, parent: usize) -> Range<usize> {
        let children = &self.nodes[parent].children;
        children.start as usize..children.end as usize
    }

    fn best(&self, siblings: Range<usize>) -> Option<&Node<G::Move>> {
        self.nodes[siblings].iter().max_by_key(|node| (node.score, node.expansions))
    }

    fn is_settled(&self, siblings: Range<usize>) -> bool {
        let siblings = &self.nodes[siblings];
        siblings.iter().all(|node| node.settled) || siblings.iter().any(|node| node.score.is_win())
    }

    /// With no time for a single node, the report holds `any_move`.
    fn report(&self, any_move: G::Move) -> Report<G::Move> {
        let known = 0..self.root_count.min(self.nodes.len());
        let is_whole = known.len() == self.root_count;
        let mut report = Report::new(any_move, Score::DRAW);
        if let Some(best) = self.best(known.clone()) {
            let next = |node: &&Node<G::Move>| {
                self.best(node.children.start as usize..node.children.end as usize)
            };
            report = Report::new(best.mv, best.score);
            report.line = std::iter::successors(Some(best), next).map(|node| node.mv).collect();
            report.proven = is_whole && self.is_settled(known) && is_exact(best.score);
            report.depth = report.line.len() as u32;
            report.visits = Some(best.expansions.into());
        }
        let (nodes, elapsed) = (self.cursor.nodes(), self.budget.elapsed());
        Report { nodes, elapsed, longest_line: self.longest_line, ..report }
    }
}
