//! Frontier nodes: the last ply before the horizon, in a full-width search. Most nodes are here.
//! Each child costs one evaluation, which is no more than ordering it or probing the table would.

use anyply_game_core::{Evaluator, Game, Score, Tactics, with_best_instructions};

use super::node_state::Node;
use super::worker::Worker;
use crate::toolkit::Stopped;

with_best_instructions! {
    fn search_frontier<G: Game, E: Evaluator<G>, T: Tactics<G>>(
        worker: &mut Worker<'_, G, E, T>,
        beta: Score,
    ) -> Result<Score, Stopped> {
        worker.frontier(beta)
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The node's score, if it is a non-PV node with only leaves below it.
    #[inline(always)]
    pub fn search_if_frontier(&mut self, node: &Node<G::Move>) -> Option<Result<Score, Stopped>> {
        let is_frontier = !T::SELECTIVE && !T::HAS_NOISY && node.depth == 1 && !node.is_pv;
        (is_frontier && self.shared.tablebase.is_none()).then(|| search_frontier(self, node.beta))
    }

    #[inline(always)]
    fn frontier(&mut self, beta: Score) -> Result<Score, Stopped> {
        if let Some(outcome) = self.game().quick_outcome() {
            return Ok(self.cursor.score_of(outcome));
        }
        self.scratch.clear();
        self.cursor.game().moves(&mut self.scratch);
        if self.scratch.is_empty() {
            return Ok(self.cursor.final_score());
        }
        let ply = self.ply();
        let killers = self.frames[ply].killers;
        let mut front = 0;
        for killer in killers.into_iter().filter(|_| self.params.killers) {
            if let Some(index) = self.scratch[front..].iter().position(|&mv| Some(mv) == killer) {
                self.scratch.swap(front, front + index);
                front += 1;
            }
        }
        let mut best = -Score::INFINITE;
        for index in 0..self.scratch.len() {
            let mv = self.scratch[index];
            self.check_limits()?;
            let step = self.cursor.apply(mv);
            best = best.max(step.turn().value(self.leaf_score()));
            self.cursor.undo(step);
            if best >= beta {
                self.counts.add_cutoff(index == 0);
                if killers[0] != Some(mv) {
                    self.frames[ply].killers = [Some(mv), killers[0]];
                }
                break;
            }
        }
        Ok(best)
    }
}
