//! Reductions and extensions.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::{Candidate, Node};
use super::worker::Worker;

/// One ply in fixed point. Reductions are summed in this unit.
const PLY: i32 = 256;
/// A move that was reduced this many plies gets one back, if it has gained statically.
const LARGE_REDUCTION: i32 = 3;
/// The static evaluation counts in a reduction up to so many hundredths of the unit from alpha.
const MAX_AHEAD: i32 = 64;
const MAX_BEHIND: i32 = 100;
/// Once this many replies have failed high, the next probably will too.
const MANY_CUTOFFS: u32 = 3;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Internal iterative reduction: without a table move, the ordering is poor and the node was
    /// not worth storing before, so search a ply less. The next iteration finds the move that this
    /// one stores.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self, node: &mut Node<G::Move>) {
        let params = &self.params;
        let lacks_table_move = node.entry.is_none_or(|entry| entry.code.is_none());
        let is_eligible = (node.is_pv || node.expects_cut || self.uses_static_eval())
            && node.depth >= params.internal_reduction_depth;
        node.depth -= i32::from(
            T::SELECTIVE && params.internal_reductions && lacks_table_move && is_eligible,
        );
    }

    /// Now that the static evaluation after a reduced move is known, the reduction may look too
    /// large or too small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn adjust_depth_in_hindsight(&self, node: &mut Node<G::Move>) {
        let reduction = self.frame_before(1).map_or(0, |frame| frame.reduction);
        if T::SELECTIVE
            && self.params.hindsight
            && reduction > 0
            && node.excluded.is_none()
            && let Some(gain) = self.last_static_gain(node)
        {
            node.depth += i32::from(reduction >= LARGE_REDUCTION && gain > 0);
            let has_lost = -gain > self.margin(self.params.hindsight_margin);
            node.depth -= i32::from(has_lost && node.depth > self.least_reduced_depth());
        }
    }

    /// The full and the reduced depth of the child that has just been entered. A check may only be
    /// pushing a loss over the horizon, so it is extended, unless singular extensions can tell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn child_depths(
        &self,
        node: &Node<G::Move>,
        candidate: Candidate<G::Move>,
        extension: i32,
    ) -> (i32, i32) {
        let is_check = self.tactics.in_check(self.game());
        let has_singular = self.uses_static_eval() && self.params.singular_extensions;
        let is_extended =
            is_check && self.params.check_extensions && !has_singular && self.may_extend();
        let depth =
            node.depth - 1 + if extension == 0 { i32::from(is_extended) } else { extension };
        let reduction = self.late_move_reduction(node, candidate, is_check);
        (depth, (depth - reduction).max(self.least_reduced_depth()).min(depth))
    }

    /// Late move reduction, in plies: the later a move comes, the less likely it is to be best.
    #[inline(always)]
    fn late_move_reduction(
        &self,
        node: &Node<G::Move>,
        candidate: Candidate<G::Move>,
        is_check: bool,
    ) -> i32 {
        let params = &self.params;
        if !T::SELECTIVE
            || !params.late_move_reductions
            || node.depth < 2
            || node.moves_searched <= i32::from(self.ply() == 1)
            || self.follows_a_forcing_move()
        {
            return 0;
        }
        let only_if = |condition: bool, amount: i32| i32::from(condition) * amount;
        let keeps_failing = self.frames[self.ply()].cutoffs >= MANY_CUTOFFS;
        let is_known =
            self.uses_static_eval() && node.entry.is_some_and(|it| it.depth >= node.depth);
        let behind = node.static_eval.map_or(0, |it| self.hundredths(node.alpha.raw() - it.raw()));
        let reduction = self.base_reduction_fixed(node)
            + params.reduction_behind * behind.clamp(-MAX_AHEAD, MAX_BEHIND) / 100
            + only_if(node.expects_cut, params.reduction_at_cut)
            + only_if(!node.improving, params.reduction_worsening)
            + only_if(node.has_noisy_table_move, params.reduction_hopeless)
            + only_if(keeps_failing, params.reduction_hopeless)
            - only_if(is_known, params.reduction_known)
            - only_if(node.is_pv, params.reduction_pv)
            - only_if(node.was_pv, params.reduction_pv)
            - only_if(candidate.is_noisy, params.reduction_noisy)
            - only_if(is_check, params.reduction_check)
            - PLY * candidate.history / params.reduction_history
            - PLY * node.correction.abs() / self.margin(params.reduction_correction).max(1);
        (reduction / PLY).max(0)
    }

    /// A reduced move has beaten alpha with `score`. Its next search is deeper if that is far above
    /// the best so far, and less deep if it is barely above.
    #[inline(always)]
    pub fn re_search_extension(&self, node: &Node<G::Move>, score: Score) -> i32 {
        if !self.uses_static_eval() || !self.params.hindsight {
            return 0;
        }
        let lead = score.raw() - node.best_score.raw();
        i32::from(lead > self.margin(self.params.deeper_margin) && self.may_extend())
            - i32::from(lead < self.margin(self.params.shallower_margin))
    }

    /// The late move reduction of the node's next move, in plies, before move-specific adjustments.
    #[inline(always)]
    pub fn base_reduction(&self, node: &Node<G::Move>) -> i32 {
        if self.params.late_move_reductions { self.base_reduction_fixed(node) / PLY } else { 0 }
    }

    #[inline(always)]
    fn base_reduction_fixed(&self, node: &Node<G::Move>) -> i32 {
        let lateness = log2(node.depth) * log2(node.moves_searched + 1) / PLY;
        self.params.reduction_base + self.params.reduction_growth * lateness / PLY
    }

    /// Extensions stop at twice the root depth.
    #[inline(always)]
    pub fn may_extend(&self) -> bool {
        (self.ply() as i32) < 2 * self.root_depth
    }
}

/// The base-2 logarithm of a positive number, in 256ths: exact at powers of two, and linear between
/// them. No rounding is involved, so the search is the same on every machine.
#[inline(always)]
fn log2(number: i32) -> i32 {
    // A float's bits are just that: its exponent, and then its fraction.
    ((number as f32).to_bits() - 1f32.to_bits()) as i32 >> (f32::MANTISSA_DIGITS - 1 - PLY.ilog2())
}
