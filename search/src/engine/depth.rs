//! Spending depth where it matters: reductions and extensions.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node::Node;
use super::worker::Worker;
use crate::toolkit::{Bound, Stopped};

/// Reductions are summed in these parts of a ply.
const PLY: i32 = 256;
/// A table entry may be this much shallower than the node and still suggest a singular move.
const SINGULAR_ENTRY_SLACK: i32 = 3;

/// What trying a node without its best move showed.
pub enum Singular {
    /// Search the best move this much deeper, or less deeply if negative.
    Extend(i32),
    /// Another move reaches beta too, with this score, so the node is surely refuted.
    OthersRefuteToo(Score),
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Internal reduction: without a table move the ordering is poor, and the node was not worth
    /// storing before. The next iteration will find the move that this one leaves.
    #[inline(always)]
    pub fn reduce_unknown_node(&self, node: &mut Node<G::Move>) {
        let params = &self.params;
        let is_unknown = node.entry.is_none_or(|entry| entry.code.is_none());
        let is_likely =
            (node.is_pv || node.expects_cut) && node.depth >= params.internal_reduction_depth;
        node.depth -=
            i32::from(T::SELECTIVE && params.internal_reductions && is_unknown && is_likely);
    }

    /// Late move reduction, in plies: the later a move comes, the less likely it is to be best.
    #[inline(always)]
    pub fn late_move_reduction(&self, node: &Node<G::Move>, mv: G::Move) -> i32 {
        let params = &self.params;
        if !T::SELECTIVE
            || !params.late_move_reductions
            || node.depth < 2
            || node.moves_searched <= i32::from(node.is_pv)
        {
            return 0;
        }
        let mut parts =
            self.usual_parts(node) + PLY * (i32::from(!node.improving) - i32::from(node.is_pv));
        if node.expects_cut {
            parts += params.reduction_at_cut;
        }
        if self.tactics.is_noisy(self.game(), mv) {
            parts -= PLY;
        } else {
            parts -= PLY * self.quiet_history().of(mv) / params.reduction_history;
        }
        (parts / PLY).max(0)
    }

    /// The reduction of the node's next move, in plies, before anything is known about that move.
    #[inline(always)]
    pub fn usual_reduction(&self, node: &Node<G::Move>) -> i32 {
        if self.params.late_move_reductions { self.usual_parts(node) / PLY } else { 0 }
    }

    #[inline(always)]
    fn usual_parts(&self, node: &Node<G::Move>) -> i32 {
        let lateness = log2(node.depth) * log2(node.moves_searched + 1) / PLY;
        self.params.reduction_base + self.params.reduction_growth * lateness / PLY
    }

    /// The full and the reduced depth of the child that has just been entered. A check is extended,
    /// since it leaves few replies and may only be pushing a loss over the horizon.
    #[inline(always)]
    pub fn child_depths(&self, node: &Node<G::Move>, extension: i32, reduction: i32) -> (i32, i32) {
        let is_check =
            self.params.check_extensions && self.tactics.in_check(self.game()) && self.may_extend();
        let depth = node.depth - 1 + if extension == 0 { i32::from(is_check) } else { extension };
        (depth, (depth - reduction).max(1).min(depth))
    }

    /// Singular extension: if all other moves fall well short of the table's, everything hangs on
    /// that one, so it deserves a closer look.
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        node: &Node<G::Move>,
        mv: G::Move,
    ) -> Result<Singular, Stopped> {
        let params = &self.params;
        let is_worth_testing = self.trusts_estimates()
            && node.depth >= params.singular_depth
            && params.singular_extensions
            && node.excluded.is_none()
            && self.may_extend();
        let Some(entry) = node.entry.filter(|entry| {
            is_worth_testing
                && entry.code == Some(self.game().move_code(mv))
                && entry.bound != Bound::Upper
                && entry.depth + SINGULAR_ENTRY_SLACK >= node.depth
                && !entry.score.is_decisive()
        }) else {
            return Ok(Singular::Extend(0));
        };
        let bar = Score::new(entry.score.raw() - self.margin(params.singular_margin * node.depth));
        let far_below = bar.offset(-self.margin(params.singular_double_margin));
        let others =
            Node::new((node.depth - 1) / 2, (bar.offset(-1), bar), false, node.expects_cut);
        let score = self.search(Node { excluded: Some(mv), entry: node.entry, ..others })?;
        self.guesses += 1;
        Ok(match score {
            _ if score < far_below && !node.is_pv => Singular::Extend(2),
            _ if score < bar => Singular::Extend(1),
            _ if bar >= node.beta && !node.is_pv && !node.beta.is_decisive() => {
                Singular::OthersRefuteToo(bar)
            }
            _ => Singular::Extend(-i32::from(entry.score >= node.beta)),
        })
    }

    /// Lines that are already twice the iteration's depth grow no more.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply() as i32) < 2 * self.root_depth
    }
}

/// The base-2 logarithm of a positive number, in 256ths: exact at powers of two, and straight
/// between them. Whole numbers keep the search the same on every machine.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let whole = (number | 1).ilog2() as i32;
    (whole - 1) * PLY + ((number * PLY) >> whole)
}
