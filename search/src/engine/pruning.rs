//! Forward pruning of nodes and moves. None of it may produce a false win or loss.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::picker::Quiets;
use super::worker::{RecentMoves, Worker};
use crate::toolkit::Stopped;

/// The largest extra null-move reduction for a static evaluation above beta, in plies.
const MAX_NULL_EVAL_REDUCTION: i32 = 3;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Tries razoring, reverse futility and null-move pruning. Returns a score if one applies.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<G::Move>) -> Result<Option<Score>, Stopped> {
        let Some(static_eval) = node.static_eval.filter(|_| self.uses_static_eval()) else {
            return Ok(None);
        };
        if node.is_pv
            || node.excluded.is_some()
            || node.beta.is_decisive()
            || node.alpha.is_decisive()
        {
            return Ok(None);
        }
        let static_eval = node.refine_by_table(static_eval);
        if static_eval < node.beta {
            return self.razoring(node, static_eval);
        }
        match self.reverse_futility(node, static_eval) {
            None => self.null_move(node, static_eval),
            score => Ok(score),
        }
    }

    /// Reverse futility pruning: the static evaluation is too far above beta for the opponent to
    /// recover in the few plies left.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node<G::Move>, static_eval: Score) -> Option<Score> {
        let params = &self.params;
        let plies = node.depth - i32::from(node.improving && params.improving);
        let is_safe =
            static_eval.offset(-self.margin(params.reverse_futility_margin * plies)) >= node.beta;
        (params.reverse_futility && node.depth <= params.reverse_futility_depth && is_safe)
            .then(|| Score::new(static_eval.raw().midpoint(node.beta.raw())))
    }

    /// Razoring: the static evaluation is so far below alpha that only a noisy move could help, so
    /// quiescence search decides.
    #[inline(always)]
    fn razoring(
        &mut self,
        node: &Node<G::Move>,
        static_eval: Score,
    ) -> Result<Option<Score>, Stopped> {
        let params = &self.params;
        let upper_bound = static_eval.offset(self.margin(params.razoring_margin * node.depth));
        if !params.razoring || node.depth > params.razoring_depth || upper_bound > node.alpha {
            return Ok(None);
        }
        let score = self.search(Node::new(0, (node.alpha, node.beta), false, false))?;
        Ok((score <= node.alpha).then_some(score))
    }

    /// Null-move pruning: if the score reaches beta even after a pass, some real move almost surely
    /// does too.
    #[inline(always)]
    fn null_move(
        &mut self,
        node: &Node<G::Move>,
        static_eval: Score,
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
        let eval_reduction =
            (static_eval.raw() - node.beta.raw()) / self.margin(params.null_margin).max(1);
        let depth = node.depth
            - params.null_reduction
            - node.depth / params.null_depth_step
            - eval_reduction.min(MAX_NULL_EVAL_REDUCTION);

        self.check_limits()?;
        let Some(undo) = self.cursor.apply_null(self.tactics) else { return Ok(None) };
        self.table.prefetch(self.game().key());
        let before = self.recent;
        self.recent = RecentMoves { slots: [None, before.slots[0]], was_null: true };
        let reply = self.search(Node::new(depth, (-node.beta, -node.alpha), false, false));
        self.recent = before;
        self.cursor.undo_null(self.tactics, undo);

        let score = -reply?;
        if score < node.beta
            || (node.depth >= self.params.null_verify_depth
                && !self.verify_null_move(node, depth)?)
        {
            return Ok(None);
        }
        // A win that starts by passing proves nothing.
        Ok(Some(if score.is_decisive() { node.beta } else { score }))
    }

    /// The verification search: guards deep nodes against zugzwang, by searching the same depth
    /// without null moves.
    fn verify_null_move(&mut self, node: &Node<G::Move>, depth: i32) -> Result<bool, Stopped> {
        let first_null_ply = self.first_null_ply;
        self.first_null_ply = self.ply() + depth.max(1) as usize;
        let score = self.search(Node::new(depth, (node.alpha, node.beta), false, false));
        self.first_null_ply = first_null_ply;
        Ok(score? >= node.beta)
    }

    /// Which quiet moves are still worth a search. All are, until some move is known not to lose.
    #[inline(always)]
    pub fn wanted_quiet_moves(&mut self, node: &mut Node<G::Move>) -> Quiets {
        let wanted = match node.static_eval {
            _ if !self.uses_static_eval() || node.best_score.is_loss() => Quiets::All,
            Some(static_eval) if self.prunes_late_moves(node, static_eval) => Quiets::None,
            Some(static_eval) if let Some(upper_bound) = self.futility_bound(node, static_eval) => {
                // The pruned moves may score this much, so the node's upper bound must include it.
                node.best_score = node.best_score.max(upper_bound);
                Quiets::Checks
            }
            _ => Quiets::All,
        };
        self.heuristic_uses += u64::from(wanted != Quiets::All);
        wanted
    }

    /// Late move pruning: near the horizon, the last quiet moves are hardly ever best. But if all
    /// so far fall well short of the static evaluation, there is a threat, and any move may be the
    /// answer.
    #[inline(always)]
    fn prunes_late_moves(&self, node: &Node<G::Move>, static_eval: Score) -> bool {
        let params = &self.params;
        let enough = params.late_move_count + node.depth * node.depth;
        params.late_move_pruning
            && node.moves_searched >= if node.improving { enough } else { enough / 2 }
            && node.best_score.raw() + self.margin(params.threat_margin) >= static_eval.raw()
    }

    /// Futility pruning: an upper bound on a quiet move's score, if that does not beat alpha.
    #[inline(always)]
    fn futility_bound(&self, node: &Node<G::Move>, static_eval: Score) -> Option<Score> {
        let params = &self.params;
        let depth = (node.depth - self.base_reduction(node)).max(0);
        let upper_bound =
            Score::new(static_eval.raw() + self.margin(params.futility_margin * (depth + 1)));
        let applies =
            params.futility && depth <= params.futility_depth && !node.alpha.is_decisive();
        (applies && upper_bound <= node.alpha).then_some(upper_bound)
    }

    /// SEE pruning: at low depth, skips a move that loses too much by static exchange evaluation.
    #[inline(always)]
    pub fn is_see_pruned(&self, node: &Node<G::Move>, mv: G::Move) -> bool {
        let (params, is_noisy) = (&self.params, self.tactics.is_noisy(self.game(), mv));
        let margin =
            if is_noisy { params.exchange_noisy_margin } else { params.exchange_quiet_margin };
        self.uses_static_eval()
            && params.exchange_pruning
            && !node.best_score.is_loss()
            && node.depth <= params.exchange_depth
            && !self.tactics.exchange_reaches(self.game(), mv, -self.margin(margin * node.depth))
    }
}
