//! Principal-variation search (PVS): the first move gets the full window. Each later one is
//! searched with a null window, often at reduced depth, and again if it beats alpha.

use anyply_game_core::{Evaluator, Game, Score, Tactics, with_best_instructions};

use super::node_state::{Candidate, Node};
use super::picker::MovePicker;
use super::singular::Singular;
use super::worker::{NOT_FORCING, Worker};
use crate::toolkit::{Stopped, TurnChange};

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
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        if let Some(score) = self.winning_move(node)? {
            return Ok(score);
        }
        let (heuristic_uses_before, tried_before) = (self.heuristic_uses, self.tried.len());
        self.set_static_eval(node);
        self.adjust_depth_in_hindsight(node);
        if let Some(score) = self.prune_node(node)? {
            self.heuristic_uses += 1;
            return Ok(score);
        }
        self.internal_iterative_reduction(node);

        self.set_context();
        let mut picker = MovePicker::new(self, node);
        while let Some(mv) = picker.next(self) {
            let candidate = self.candidate(mv);
            if node.excluded == Some(mv) || self.prune_move(node, candidate, &mut picker) {
                self.heuristic_uses += 1;
                continue;
            }
            self.prefetch_after(mv);
            let extension = match self.singular_extension(node, candidate)? {
                Singular::Extend(plies) => plies,
                Singular::MultiCut(score) => return Ok(picker.finish(self, score)),
            };
            let score = self.search_move(node, candidate, extension)?;
            if node.record(mv, score) && node.is_pv {
                self.update_pv(mv);
            }
            if score >= node.beta {
                self.update_histories(node, candidate, tried_before);
                break;
            }
            self.tried.push(mv);
            self.prune_late_moves(node, &mut picker);
        }
        self.tried.truncate(tried_before);
        self.damp_fail_high(node);
        let score = self.finish_node(node, self.heuristic_uses == heuristic_uses_before);
        Ok(picker.finish(self, score))
    }

    /// Applies the move, finds its score for the side that made it, and takes it back.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node<G::Move>,
        candidate: Candidate<G::Move>,
        extension: i32,
    ) -> Result<Score, Stopped> {
        self.frame().moves_searched = node.moves_searched;
        let quietness = self.quietness_after(candidate);
        let step = self.apply(candidate.mv)?;
        self.frame().quietness = quietness;
        // Leaves and frontier nodes never probe the table.
        if T::HAS_NOISY || node.depth > if T::SELECTIVE { 1 } else { 2 } {
            self.table.prefetch(self.game().key());
        }
        let (depth, reduced) = self.child_depths(node, candidate, extension);
        let score = self.search_child(node, step.turn(), depth, reduced);
        // Null moves and ProbCut enter this frame too, and their lines are never forcing.
        self.frame().quietness = NOT_FORCING;
        self.cursor.undo(step);
        score
    }

    /// Searches the child at reduced depth, then at full depth with a null window, then with the
    /// full window. Each re-search happens only if the search before beat alpha.
    #[inline(always)]
    fn search_child(
        &mut self,
        node: &Node<G::Move>,
        turn: TurnChange,
        mut depth: i32,
        reduced: i32,
    ) -> Result<Score, Stopped> {
        // At a horizon without quiescence, the first answer is exact whatever the window.
        let skips_null_window = node.moves_searched == 0 || (!T::HAS_NOISY && depth == 0);
        let (mut next_depth, mut is_pv) = (reduced, node.is_pv && skips_null_window);
        let parent = self.ply() - 1;
        loop {
            self.frames[parent].reduction = depth - next_depth;
            let beta = if is_pv { node.beta } else { node.alpha.offset(1) };
            // A reduced move is expected to fail low, and any other to go as its parent does.
            let expects_high = next_depth == depth && node.expects_cut;
            let expects_cut = !is_pv && expects_high != turn.changed();
            let child = Node::new(next_depth, turn.window(node.alpha, beta), is_pv, expects_cut);
            let score = turn.value(self.search(child)?);
            if score > node.alpha && next_depth < depth {
                depth += self.re_search_extension(node, score);
            }
            if score > node.alpha && next_depth < depth {
                next_depth = depth;
            } else if score > node.alpha && node.is_pv && !is_pv {
                is_pv = true;
            } else {
                return Ok(score);
            }
        }
    }

    /// A shallow search often overshoots beta by luck, and the table would pass that on. A lower
    /// score is still a true bound.
    #[inline(always)]
    fn damp_fail_high(&self, node: &mut Node<G::Move>) {
        let Node { best_score, beta, depth, .. } = *node;
        let is_estimate = !best_score.is_decisive() && !beta.is_decisive();
        if self.uses_static_eval() && self.params.damping && best_score > beta && is_estimate {
            node.best_score = best_score.offset(-(best_score.raw() - beta.raw()) / (depth + 1));
        }
    }

    /// Returns the node's score after the move loop, and updates the table and the histories.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish_node(&mut self, node: &Node<G::Move>, is_proven: bool) -> Score {
        match (node.moves_searched, node.excluded) {
            (0, None) => self.cursor.final_score(),
            (0, Some(_)) => node.alpha,
            (_, Some(_)) => node.best_score,
            (_, None) => {
                if node.best_move.is_none() {
                    self.reward_last_move(node);
                }
                self.update_correction_history(node);
                self.store_in_table(node, is_proven);
                node.best_score
            }
        }
    }
}
