//! Principal-variation search: the first move gets the full window, and each later one only has to
//! be shown no better, with a null window and often at less depth.

use anyply_game_core::{Evaluator, Game, Score, Tactics, with_best_instructions};

use super::depth::Singular;
use super::picker::Picker;
use super::worker::Worker;
use crate::toolkit::{Bound, Entry, Stopped, Turn};

/// One visit to a position: the question asked, and what has been learned so far.
pub struct Node<M> {
    pub depth: i32,
    pub alpha: Score,
    pub beta: Score,
    /// Whether the exact score matters here, and not only which side of a null window it is on.
    pub is_pv: bool,
    /// Whether the parent expects some move here to reach beta.
    pub expects_cut: bool,
    /// A move to leave out, to see how the others do without it.
    pub excluded: Option<M>,

    pub entry: Option<Entry>,
    pub in_check: bool,
    /// The evaluator's own score, and the same after correction. Neither is known in check.
    pub evaluation: Option<Score>,
    pub estimate: Option<Score>,
    pub improving: bool,

    pub moves_searched: i32,
    pub best_score: Score,
    /// Set once a move beats alpha.
    pub best_move: Option<M>,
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
            in_check: false,
            evaluation: None,
            estimate: None,
            improving: true,
            moves_searched: 0,
            best_score: -Score::INFINITE,
            best_move: None,
        }
    }

    /// Takes note of a move's score, and returns whether it beat alpha.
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

with_best_instructions! {
    fn search_node<G: Game, E: Evaluator<G>, T: Tactics<G>>(
        worker: &mut Worker<'_, G, E, T>,
        node: &mut Node<G::Move>,
    ) -> Result<Score, Stopped> {
        worker.node(node)
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The score of the current position, for the side to move. Outside the node's window it is
    /// only a bound.
    #[inline(always)]
    pub fn search(&mut self, mut node: Node<G::Move>) -> Result<Score, Stopped> {
        if let Some(score) = self.search_if_frontier(&node) {
            return score;
        }
        if node.depth > 0 { search_node(self, &mut node) } else { self.search_horizon(node) }
    }

    #[inline(always)]
    fn node(&mut self, node: &mut Node<G::Move>) -> Result<Score, Stopped> {
        if let Some(score) = self.look_up(node) {
            return Ok(score);
        }
        let (guesses_before, tried_before) = (self.guesses, self.tried.len());
        self.estimate(node);
        if let Some(score) = self.prune_node(node)? {
            self.guesses += 1;
            return Ok(score);
        }
        self.reduce_unknown_node(node);

        let mut picker = Picker::new(self, node);
        while let Some(mv) = picker.next(self) {
            self.prefetch_after(mv);
            if node.excluded == Some(mv) || self.loses_exchange(node, mv) {
                self.guesses += 1;
                continue;
            }
            let extension = match self.singular_extension(node, mv)? {
                Singular::Extend(plies) => plies,
                Singular::OthersRefuteToo(score) => return Ok(picker.finish(self, score)),
            };
            let score = self.search_move(node, mv, extension)?;
            if node.record(mv, score) && node.is_pv {
                self.extend_line(mv);
            }
            if score >= node.beta {
                self.learn_refutation(node, mv, tried_before);
                break;
            }
            self.tried.push(mv);
            picker.narrow(self.wanted_quiet_moves(node));
        }
        self.tried.truncate(tried_before);
        let score = self.conclude(node, self.guesses == guesses_before);
        Ok(picker.finish(self, score))
    }

    /// Applies `mv`, finds its score for the side that made it, and takes it back.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node<G::Move>,
        mv: G::Move,
        extension: i32,
    ) -> Result<Score, Stopped> {
        let reduction = self.late_move_reduction(node, mv);
        let applied = self.apply(mv)?;
        // Leaves and a plain search's last ply never ask the table.
        if T::HAS_NOISY || node.depth > if T::SELECTIVE { 1 } else { 2 } {
            self.table.prefetch(self.game().key());
        }
        let (depth, reduced) = self.child_depths(node, extension, reduction);
        let score = self.search_child(node, applied.0.turn(), depth, reduced);
        self.undo(applied);
        score
    }

    /// Searches the child as cheaply as will do: reduced, then with a null window, then in full.
    #[inline(always)]
    fn search_child(
        &mut self,
        node: &Node<G::Move>,
        turn: Turn,
        depth: i32,
        reduced: i32,
    ) -> Result<Score, Stopped> {
        // At a horizon without quiescence, the first answer is exact whatever the window.
        let needs_no_scout = node.moves_searched == 0 || (!T::HAS_NOISY && depth == 0);
        let (mut next_depth, mut is_pv) = (reduced, node.is_pv && needs_no_scout);
        loop {
            let beta = if is_pv { node.beta } else { node.alpha.offset(1) };
            // A reduced move is expected to fail low, and any other to go as its parent does.
            let expects_high = next_depth == depth && node.expects_cut;
            let expects_cut = !is_pv && expects_high != turn.changed();
            let child = Node::new(next_depth, turn.window(node.alpha, beta), is_pv, expects_cut);
            let score = turn.value(self.search(child)?);
            if score > node.alpha && next_depth < depth {
                next_depth = depth;
            } else if score > node.alpha && node.is_pv && !is_pv {
                is_pv = true;
            } else {
                return Ok(score);
            }
        }
    }

    /// The node's score once its moves are done, which is remembered for next time.
    #[inline(always)]
    fn conclude(&mut self, node: &Node<G::Move>, is_certain: bool) -> Score {
        match (node.moves_searched, node.excluded) {
            (0, None) => self.cursor.final_score(),
            (0, Some(_)) => node.alpha,
            (_, Some(_)) => node.best_score,
            (_, None) => {
                self.learn_correction(node);
                self.remember(node, is_certain);
                node.best_score
            }
        }
    }
}
