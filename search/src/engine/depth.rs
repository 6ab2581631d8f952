//! Reductions and extensions.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::worker::Worker;
use crate::toolkit::{Bound, Stopped};

/// One ply in fixed point. Reductions are summed in this unit.
const PLY: i32 = 256;
/// A table entry may be this much shallower than the node and still suggest a singular move.
const SINGULAR_ENTRY_SLACK: i32 = 3;

/// The result of the singular search, which leaves out the table's move.
pub enum Singular {
    /// Search the best move this much deeper, or less deeply if negative.
    Extend(i32),
    /// Multi-cut: another move also reaches beta, so the node fails high with this score.
    MultiCut(Score),
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Internal iterative reduction: without a table move, the ordering is poor and the node was
    /// not worth storing before, so search a ply less. The next iteration finds the move that this
    /// one stores.
    #[inline(always)]
    pub fn internal_iterative_reduction(&self, node: &mut Node<G::Move>) {
        let params = &self.params;
        let lacks_table_move = node.entry.is_none_or(|entry| entry.code.is_none());
        let is_eligible =
            (node.is_pv || node.expects_cut) && node.depth >= params.internal_reduction_depth;
        node.depth -= i32::from(
            T::SELECTIVE && params.internal_reductions && lacks_table_move && is_eligible,
        );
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
        let mut reduction = self.base_reduction_fixed(node)
            + PLY * (i32::from(!node.improving) - i32::from(node.is_pv));
        if node.expects_cut {
            reduction += params.reduction_at_cut;
        }
        if self.tactics.is_noisy(self.game(), mv) {
            reduction -= PLY;
        } else {
            reduction -= PLY * self.quiet_history().of(mv) / params.reduction_history;
        }
        (reduction / PLY).max(0)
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

    /// The full and the reduced depth of the child that has just been entered. A check is extended,
    /// since it leaves few replies and may only be pushing a loss over the horizon.
    #[inline(always)]
    pub fn child_depths(&self, node: &Node<G::Move>, extension: i32, reduction: i32) -> (i32, i32) {
        let is_check =
            self.params.check_extensions && self.tactics.in_check(self.game()) && self.may_extend();
        let depth = node.depth - 1 + if extension == 0 { i32::from(is_check) } else { extension };
        (depth, (depth - reduction).max(1).min(depth))
    }

    /// Singular extension: extends the table's move if a reduced search shows all other moves to be
    /// much worse.
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        node: &Node<G::Move>,
        mv: G::Move,
    ) -> Result<Singular, Stopped> {
        let params = &self.params;
        let is_worth_testing = self.uses_static_eval()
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
        let singular_beta =
            Score::new(entry.score.raw() - self.margin(params.singular_margin * node.depth));
        let double_extension_beta =
            singular_beta.offset(-self.margin(params.singular_double_margin));
        let others = Node::new(
            (node.depth - 1) / 2,
            (singular_beta.offset(-1), singular_beta),
            false,
            node.expects_cut,
        );
        let score = self.search(Node { excluded: Some(mv), entry: node.entry, ..others })?;
        self.heuristic_uses += 1;
        Ok(match score {
            _ if score < double_extension_beta && !node.is_pv => Singular::Extend(2),
            _ if score < singular_beta => Singular::Extend(1),
            _ if singular_beta >= node.beta && !node.is_pv && !node.beta.is_decisive() => {
                Singular::MultiCut(singular_beta)
            }
            _ => Singular::Extend(-i32::from(entry.score >= node.beta)),
        })
    }

    /// Extensions stop at twice the root depth.
    #[inline(always)]
    fn may_extend(&self) -> bool {
        (self.ply() as i32) < 2 * self.root_depth
    }
}

/// The base-2 logarithm of a positive number, in 256ths: exact at powers of two, and linear between
/// them. Integer arithmetic keeps the search the same on every machine.
#[inline(always)]
fn log2(number: i32) -> i32 {
    let whole = (number | 1).ilog2() as i32;
    (whole - 1) * PLY + ((number * PLY) >> whole)
}
