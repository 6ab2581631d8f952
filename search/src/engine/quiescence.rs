//! Quiescence search. A static evaluation is unreliable in the middle of an exchange, so noisy
//! moves are searched past the horizon until the side to move would rather stand pat.

use anyply_game_core::{Evaluator, Game, Score, Tactics, with_best_instructions};

use super::node_state::Node;
use super::picker::{MovePicker, Quiets};
use super::worker::Worker;
use crate::toolkit::Stopped;

/// After this many noisy moves that do not beat beta, the rest hardly will.
const MAX_NOISY_MOVES: i32 = 2;

with_best_instructions! {
    fn quiesce<G: Game, E: Evaluator<G>, T: Tactics<G>>(
        worker: &mut Worker<'_, G, E, T>,
        window: (Score, Score),
        is_pv: bool,
    ) -> Result<Score, Stopped> {
        worker.quiescence(&mut Node::new(0, window, is_pv, false))
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The score of a node that has no depth left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn search_horizon(&mut self, node: Node<G::Move>) -> Result<Score, Stopped> {
        if T::HAS_NOISY && self.params.quiescence {
            return quiesce(self, (node.alpha, node.beta), node.is_pv);
        }
        self.clear_pv(node.is_pv);
        Ok(self.leaf_score())
    }

    /// The result if the game is over, and otherwise the static evaluation.
    #[inline(always)]
    pub fn leaf_score(&mut self) -> Score {
        match self.game().outcome() {
            Some(outcome) => self.cursor.score_of(outcome),
            None => {
                self.heuristic_uses += 1;
                self.cursor.evaluate()
            }
        }
    }

    #[inline(always)]
    fn quiescence(&mut self, node: &mut Node<G::Move>) -> Result<Score, Stopped> {
        if let Some(score) = self.look_up(node) {
            return Ok(score);
        }
        self.heuristic_uses += 1;
        node.in_check = self.tactics.in_check(self.game());
        if node.in_check {
            self.set_context();
        } else {
            let static_eval = self.evaluate(node);
            node.best_score = node.refine_by_table(static_eval);
            if node.best_score >= node.beta {
                self.keep_raw_eval(node);
                return Ok(node.best_score);
            }
            node.alpha = node.alpha.max(node.best_score);
        }

        let mut picker = MovePicker::for_quiescence(self, node);
        while let Some(mv) = picker.next(self) {
            if self.is_delta_pruned(node, mv) {
                continue;
            }
            self.prefetch_after(mv);
            let step = self.apply(mv)?;
            self.table.prefetch(self.game().key());
            let turn = step.turn();
            let reply = quiesce(self, turn.window(node.alpha, node.beta), node.is_pv);
            self.cursor.undo(step);
            if node.record(mv, turn.value(reply?)) && node.is_pv {
                self.update_pv(mv);
            }
            let has_enough = node.moves_searched >= MAX_NOISY_MOVES
                && self.uses_static_eval()
                && self.params.late_move_pruning
                && !node.best_score.is_loss();
            if node.best_score >= node.beta || has_enough {
                break;
            }
            // One check evasion that does not lose shows that this is not mate.
            if !node.best_score.is_loss() {
                picker.narrow(Quiets::None);
            }
        }
        if node.in_check && node.moves_searched == 0 {
            let score = self.cursor.final_score();
            return Ok(picker.finish(self, score));
        }
        self.store_in_table(node, false);
        Ok(picker.finish(self, node.best_score))
    }

    /// Delta pruning: whether `mv` gains too little to raise the static evaluation to alpha.
    #[inline(always)]
    fn is_delta_pruned(&self, node: &mut Node<G::Move>, mv: G::Move) -> bool {
        let Some(static_eval) = node.static_eval.filter(|_| self.uses_static_eval()) else {
            return false;
        };
        let upper_bound =
            Score::new(static_eval.raw() + self.margin(self.params.quiescence_margin));
        let is_pruned = self.params.futility
            && upper_bound <= node.alpha
            && !self.tactics.exchange_reaches(self.game(), mv, 1);
        if is_pruned {
            node.best_score = node.best_score.max(upper_bound);
        }
        is_pruned
    }
}
