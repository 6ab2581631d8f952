//! Giving up nodes and moves that look hopeless. None of it may invent a win or a loss.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node::Node;
use super::picker::Quiets;
use super::worker::{Recent, Worker};
use crate::toolkit::Stopped;

/// The most plies that a high estimate saves a null move's search.
const MAX_NULL_SURPLUS: i32 = 3;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// A score for the node, if its moves are not worth searching.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<G::Move>) -> Result<Option<Score>, Stopped> {
        let Some(estimate) = node.estimate.filter(|_| self.trusts_estimates()) else {
            return Ok(None);
        };
        if node.is_pv
            || node.excluded.is_some()
            || node.beta.is_decisive()
            || node.alpha.is_decisive()
        {
            return Ok(None);
        }
        let estimate = node.sharpen(estimate);
        if estimate < node.beta {
            return self.razoring(node, estimate);
        }
        match self.reverse_futility(node, estimate) {
            None => self.null_move(node, estimate),
            score => Ok(score),
        }
    }

    /// The opponent will not win back so large a lead in the few plies that are left.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node<G::Move>, estimate: Score) -> Option<Score> {
        let params = &self.params;
        let plies = node.depth - i32::from(node.improving && params.improving);
        let is_safe =
            estimate.offset(-self.margin(params.reverse_futility_margin * plies)) >= node.beta;
        (params.reverse_futility && node.depth <= params.reverse_futility_depth && is_safe)
            .then(|| Score::new(estimate.raw().midpoint(node.beta.raw())))
    }

    /// Only a noisy move could make up so much, and quiescence tries those.
    #[inline(always)]
    fn razoring(
        &mut self,
        node: &Node<G::Move>,
        estimate: Score,
    ) -> Result<Option<Score>, Stopped> {
        let params = &self.params;
        let hope = estimate.offset(self.margin(params.razoring_margin * node.depth));
        if !params.razoring || node.depth > params.razoring_depth || hope > node.alpha {
            return Ok(None);
        }
        let score = self.search(Node::new(0, (node.alpha, node.beta), false, false))?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// If the opponent cannot get below beta even with two moves in a row, some real move will
    /// almost surely hold too.
    #[inline(always)]
    fn null_move(
        &mut self,
        node: &Node<G::Move>,
        estimate: Score,
    ) -> Result<Option<Score>, Stopped> {
        let params = &self.params;
        let is_allowed = !self.recent.was_null && self.ply() >= self.first_null_ply;
        if !params.null_move
            || node.depth < params.null_depth
            || !is_allowed
            || !self.tactics.allows_null(self.game())
        {
            return Ok(None);
        }
        let surplus = (estimate.raw() - node.beta.raw()) / self.margin(params.null_margin).max(1);
        let depth = node.depth
            - params.null_reduction
            - node.depth / params.null_depth_step
            - surplus.min(MAX_NULL_SURPLUS);

        self.check_limits()?;
        let Some(undo) = self.cursor.apply_null(self.tactics) else { return Ok(None) };
        self.table.prefetch(self.game().key());
        let before = self.recent;
        self.recent = Recent { slots: [None, before.slots[0]], was_null: true };
        let reply = self.search(Node::new(depth, (-node.beta, -node.alpha), false, false));
        self.recent = before;
        self.cursor.undo_null(self.tactics, undo);

        let score = -reply?;
        if score < node.beta
            || (node.depth >= self.params.null_verify_depth
                && !self.holds_without_null(node, depth)?)
        {
            return Ok(None);
        }
        // A win that starts by passing proves nothing.
        Ok(Some(if score.is_decisive() { node.beta } else { score }))
    }

    /// Guards deep nodes against zugzwang, by a search of the same depth with real moves.
    fn holds_without_null(&mut self, node: &Node<G::Move>, depth: i32) -> Result<bool, Stopped> {
        let first_null_ply = self.first_null_ply;
        self.first_null_ply = self.ply() + depth.max(1) as usize;
        let score = self.search(Node::new(depth, (node.alpha, node.beta), false, false));
        self.first_null_ply = first_null_ply;
        Ok(score? >= node.beta)
    }

    /// Which quiet moves are still worth a search. All are, until some move is known not to lose.
    #[inline(always)]
    pub fn wanted_quiet_moves(&mut self, node: &mut Node<G::Move>) -> Quiets {
        let wanted = match node.estimate {
            _ if !self.trusts_estimates() || node.best_score.is_loss() => Quiets::All,
            Some(estimate) if self.is_too_late(node, estimate) => Quiets::None,
            Some(estimate) if let Some(hope) = self.futile_hope(node, estimate) => {
                // The moves that are dropped may be worth this much, so the node's bound must say so.
                node.best_score = node.best_score.max(hope);
                Quiets::Checks
            }
            _ => Quiets::All,
        };
        self.guesses += u64::from(wanted != Quiets::All);
        wanted
    }

    /// Late move pruning: near the horizon, the last quiet moves are hardly ever best. But if all
    /// so far fall well short of the estimate, there is a threat, and any move may be the answer.
    #[inline(always)]
    fn is_too_late(&self, node: &Node<G::Move>, estimate: Score) -> bool {
        let params = &self.params;
        let enough = params.late_move_count + node.depth * node.depth;
        params.late_move_pruning
            && node.moves_searched >= if node.improving { enough } else { enough / 2 }
            && node.best_score.raw() + self.margin(params.threat_margin) >= estimate.raw()
    }

    /// Futility pruning: the most that a quiet move might reach, if even that is short of alpha.
    #[inline(always)]
    fn futile_hope(&self, node: &Node<G::Move>, estimate: Score) -> Option<Score> {
        let params = &self.params;
        let depth = (node.depth - self.usual_reduction(node)).max(0);
        let hope = Score::new(estimate.raw() + self.margin(params.futility_margin * (depth + 1)));
        let applies =
            params.futility && depth <= params.futility_depth && !node.alpha.is_decisive();
        (applies && hope <= node.alpha).then_some(hope)
    }

    /// Exchange pruning: the few plies left will not show what a sacrifice is good for.
    #[inline(always)]
    pub fn loses_exchange(&self, node: &Node<G::Move>, mv: G::Move) -> bool {
        let (params, is_noisy) = (&self.params, self.tactics.is_noisy(self.game(), mv));
        let margin =
            if is_noisy { params.exchange_noisy_margin } else { params.exchange_quiet_margin };
        self.trusts_estimates()
            && params.exchange_pruning
            && !node.best_score.is_loss()
            && node.depth <= params.exchange_depth
            && !self.tactics.exchange_reaches(self.game(), mv, -self.margin(margin * node.depth))
    }
}
