//! Past the horizon. An evaluator cannot judge the middle of a trade, so noisy moves are followed
//! until the side to move would rather stand pat.

use anyply_game_core::{Evaluator, Game, Score, Tactics, with_best_instructions};

use super::node::Node;
use super::picker::{Picker, Quiets};
use super::worker::Worker;
use crate::toolkit::Stopped;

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
    #[inline(always)]
    pub fn search_horizon(&mut self, node: Node<G::Move>) -> Result<Score, Stopped> {
        if T::HAS_NOISY && self.params.quiescence {
            return quiesce(self, (node.alpha, node.beta), node.is_pv);
        }
        self.start_line(node.is_pv);
        Ok(self.leaf_score())
    }

    /// The result if the game is over, and else the evaluator's opinion.
    #[inline(always)]
    pub fn leaf_score(&mut self) -> Score {
        match self.game().outcome() {
            Some(outcome) => self.cursor.score_of(outcome),
            None => {
                self.guesses += 1;
                self.cursor.evaluate()
            }
        }
    }

    #[inline(always)]
    fn quiescence(&mut self, node: &mut Node<G::Move>) -> Result<Score, Stopped> {
        if let Some(score) = self.look_up(node) {
            return Ok(score);
        }
        self.guesses += 1;
        node.in_check = self.tactics.in_check(self.game());
        if !node.in_check {
            let estimate = self.evaluate(node);
            node.best_score = node.sharpen(estimate);
            if node.best_score >= node.beta {
                return Ok(node.best_score);
            }
            node.alpha = node.alpha.max(node.best_score);
        }

        let mut picker = Picker::past_horizon(self, node);
        while let Some(mv) = picker.next(self) {
            self.prefetch_after(mv);
            if self.is_idle_trade(node, mv) {
                continue;
            }
            let applied = self.apply(mv)?;
            self.table.prefetch(self.game().key());
            let turn = applied.0.turn();
            let reply = quiesce(self, turn.window(node.alpha, node.beta), node.is_pv);
            self.undo(applied);
            if node.record(mv, turn.value(reply?)) && node.is_pv {
                self.extend_line(mv);
            }
            if node.best_score >= node.beta {
                break;
            }
            // One way out of check is enough to know that this is no mate.
            if !node.best_score.is_loss() {
                picker.narrow(Quiets::None);
            }
        }
        if node.in_check && node.moves_searched == 0 {
            let score = self.cursor.final_score();
            return Ok(picker.finish(self, score));
        }
        self.remember(node, false);
        Ok(picker.finish(self, node.best_score))
    }

    /// Whether `mv` wins too little to lift the estimate to alpha.
    #[inline(always)]
    fn is_idle_trade(&self, node: &mut Node<G::Move>, mv: G::Move) -> bool {
        let Some(estimate) = node.estimate.filter(|_| self.trusts_estimates()) else {
            return false;
        };
        let hope = Score::new(estimate.raw() + self.margin(self.params.quiescence_margin));
        let is_idle = self.params.futility
            && hope <= node.alpha
            && !self.tactics.exchange_reaches(self.game(), mv, 1);
        if is_idle {
            node.best_score = node.best_score.max(hope);
        }
        is_idle
    }
}
