//! Forward pruning of whole nodes. None of it may produce a false win or loss.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::picker::MovePicker;
use super::worker::Worker;
use crate::toolkit::{Bound, Entry, Stopped};

/// The largest extra null-move reduction for a static evaluation above beta, in plies.
const MAX_NULL_EVAL_REDUCTION: i32 = 4;
/// About half of a usual correction, in hundredths of the unit.
const HALF_USUAL_CORRECTION: i32 = 5;
/// ProbCut searches this many plies less deeply, counting its move.
const PROBCUT_REDUCTION: i32 = 4;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Tries each kind of pruning in turn. Returns a score if one applies.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        if let Some(score) = self.probcut_by_table(node) {
            return Ok(Some(score));
        }
        let static_eval = node.refine_by_table(static_eval);
        // In a forcing line, the defender's lead says nothing yet.
        let is_spared =
            if static_eval < node.beta { self.is_attacking() } else { self.is_defending() };
        let score = match self.reverse_futility(node, static_eval) {
            _ if is_spared => None,
            None if static_eval < node.beta => self.razoring(node, static_eval)?,
            None => self.null_move(node, static_eval)?,
            score => {
                self.keep_raw_eval(node);
                score
            }
        };
        if score.is_some() { Ok(score) } else { self.probcut(node) }
    }

    /// Reverse futility pruning: the static evaluation is too far above beta for the opponent to
    /// recover in the few plies left.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node<G::Move>, static_eval: Score) -> Option<Score> {
        let params = &self.params;
        let plies = node.depth - i32::from(node.improving && params.improving);
        // An evaluation that needed a large correction is less sure.
        let margin = self.margin(params.reverse_futility_margin * plies - HALF_USUAL_CORRECTION)
            + node.correction.abs() / 2;
        let is_safe = static_eval.offset(-margin.max(0)) >= node.beta;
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
        let follows_a_move = self.frame_before(1).is_some_and(|frame| frame.played.is_some());
        let is_allowed = node.expects_cut && follows_a_move && self.ply() >= self.first_null_ply;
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
        let frame = self.frame();
        (frame.played, frame.reduction) = (None, 0);
        let Some(undo) = self.cursor.apply_null(self.tactics) else { return Ok(None) };
        self.table.prefetch(self.game().key());
        let reply = self.search(Node::new(depth, (-node.beta, -node.alpha), false, false));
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

    /// ProbCut without a search, where the table has a shallower one that beat beta by far.
    #[inline(always)]
    fn probcut_by_table(&self, node: &Node<G::Move>) -> Option<Score> {
        let entry = node.entry.filter(|entry| entry.bound != Bound::Upper)?;
        let beta = Score::new(node.beta.raw() + self.margin(self.params.probcut_table_margin));
        let is_enough = entry.depth >= node.depth - PROBCUT_REDUCTION && entry.score >= beta;
        (T::HAS_NOISY && self.params.probcut && is_enough && !entry.score.is_decisive())
            .then_some(beta)
    }

    /// ProbCut: a noisy move that beats beta by far in a shallow search almost surely beats it in
    /// a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<G::Move>) -> Result<Option<Score>, Stopped> {
        let margin = self.margin(self.params.probcut_margin);
        let (beta, depth) = (Score::new(node.beta.raw() + margin), node.depth - PROBCUT_REDUCTION);
        let is_refuted = node.entry.is_some_and(|entry| entry.depth > depth && entry.score < beta);
        if !T::HAS_NOISY || !self.params.probcut || depth < 1 || is_refuted {
            return Ok(None);
        }
        let needed_gain = beta.raw() - node.static_eval.unwrap_or_default().raw();
        let mut picker = MovePicker::for_gains(self, node, needed_gain);
        while let Some(mv) = picker.next(self) {
            let step = self.apply(mv)?;
            let (turn, mut score) = (step.turn(), beta);
            // Quiescence search rules out most moves cheaply.
            for depth in [0, depth] {
                if score >= beta {
                    let expects_cut = node.expects_cut != turn.changed();
                    let child =
                        Node::new(depth, turn.window(beta.offset(-1), beta), false, expects_cut);
                    score = turn.value(self.search(child)?);
                }
            }
            self.cursor.undo(step);
            if score >= beta {
                let found =
                    Entry::new(Some(self.game().move_code(mv)), score, Bound::Lower, depth + 1);
                let entry = Entry { raw_eval: node.raw_eval, was_pv: node.was_pv, ..found };
                self.store_entry(entry);
                let score =
                    if score.is_decisive() { score } else { score.offset(-margin).max(node.beta) };
                return Ok(Some(picker.finish(self, score)));
            }
        }
        Ok(picker.finish(self, None))
    }
}
