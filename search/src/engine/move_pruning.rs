//! Forward pruning of single moves. Nothing is pruned until some move is known not to lose, so none
//! of it can produce a false win or loss.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::{Candidate, Node};
use super::picker::{MovePicker, Quiets};
use super::worker::Worker;

/// The greatest depth for history pruning.
const HISTORY_DEPTH: i32 = 4;
/// This much capture history lets a noisy move lose one more hundredth of the unit.
const HISTORY_PER_EXCHANGE_POINT: i32 = 64;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Whether to skip `candidate`. If it is futile, so are the quiet moves after it, except checks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prune_move(
        &self,
        node: &mut Node<G::Move>,
        candidate: Candidate<G::Move>,
        picker: &mut MovePicker<G, E, T>,
    ) -> bool {
        if !self.uses_static_eval() || node.best_score.is_loss() {
            return false;
        }
        let by_history =
            if candidate.is_noisy { 0 } else { candidate.history / self.params.pruning_history };
        let reduced_depth = (node.depth - self.base_reduction(node) + by_history).max(0);
        if let Some(upper_bound) = self.futility_bound(node, candidate, reduced_depth) {
            // The pruned moves may score this much, so the node's upper bound must include it.
            node.best_score = node.best_score.max(upper_bound);
            picker.narrow(Quiets::Checks);
            return true;
        }
        let is_spared = self.is_attacking() && self.tactics.gives_check(self.game(), candidate.mv);
        !is_spared
            && (self.has_hopeless_history(node, candidate)
                || self.loses_exchange(node, candidate, reduced_depth))
    }

    /// Late move pruning: near the horizon, the last quiet moves are hardly ever best. But if all
    /// so far fall well short of the static evaluation, there is a threat, and any move may be the
    /// answer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn prune_late_moves(&mut self, node: &Node<G::Move>, picker: &mut MovePicker<G, E, T>) {
        let params = &self.params;
        let enough = params.late_move_count + node.depth * node.depth;
        if self.uses_static_eval()
            && params.late_move_pruning
            && node.moves_searched >= if node.improving { enough } else { enough / 2 }
            && !node.best_score.is_loss()
            && node
                .static_eval
                .is_some_and(|it| node.best_score.offset(self.margin(params.threat_margin)) >= it)
        {
            self.heuristic_uses += 1;
            picker.narrow(if self.is_attacking() { Quiets::Checks } else { Quiets::None });
        }
    }

    /// Futility pruning: an upper bound on a quiet move's score, if that does not beat alpha.
    #[inline(always)]
    fn futility_bound(
        &self,
        node: &Node<G::Move>,
        candidate: Candidate<G::Move>,
        depth: i32,
    ) -> Option<Score> {
        let params = &self.params;
        let applies =
            params.futility && depth <= params.futility_depth && !node.alpha.is_decisive();
        let static_eval = node.static_eval.filter(|_| applies && !candidate.is_noisy)?;
        let margin =
            params.futility_margin * (depth + 1) + candidate.history / params.futility_history;
        let upper_bound = Score::new(static_eval.raw() + self.margin(margin));
        (upper_bound <= node.alpha && !self.tactics.gives_check(self.game(), candidate.mv))
            .then_some(upper_bound)
    }

    /// History pruning: near the horizon, skips a quiet move that has kept failing elsewhere.
    #[inline(always)]
    fn has_hopeless_history(&self, node: &Node<G::Move>, candidate: Candidate<G::Move>) -> bool {
        self.params.history_pruning
            && !candidate.is_noisy
            && !node.in_check
            && node.depth <= HISTORY_DEPTH
            && candidate.history < -self.params.history_margin * node.depth
    }

    /// SEE pruning: at low depth, skips a move that loses too much by static exchange evaluation.
    #[inline(always)]
    fn loses_exchange(
        &self,
        node: &Node<G::Move>,
        candidate: Candidate<G::Move>,
        reduced_depth: i32,
    ) -> bool {
        let params = &self.params;
        let margin = match candidate.is_noisy {
            true => {
                params.exchange_noisy_margin * node.depth
                    + candidate.history / HISTORY_PER_EXCHANGE_POINT
            }
            false => params.exchange_quiet_margin * reduced_depth * reduced_depth,
        };
        params.exchange_pruning
            && node.depth <= params.exchange_depth
            && !self.tactics.exchange_reaches(
                self.game(),
                candidate.mv,
                -self.margin(margin.max(0)),
            )
    }
}
