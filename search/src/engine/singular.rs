//! Singular extensions: the table's move is searched deeper if a reduced search shows all other
//! moves to be much worse.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::{Candidate, Node};
use super::worker::Worker;
use crate::toolkit::{Bound, Stopped};

/// A table entry may be this much shallower than the node and still suggest a singular move.
const ENTRY_SLACK: i32 = 3;

/// The result of the singular search, which leaves out the table's move.
pub enum Singular {
    /// Search the best move this much deeper, or less deeply if negative.
    Extend(i32),
    /// Multi-cut: another move also reaches beta, so the node fails high with this score.
    MultiCut(Score),
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub fn singular_extension(
        &mut self,
        node: &mut Node<G::Move>,
        Candidate { mv, is_noisy, .. }: Candidate<G::Move>,
    ) -> Result<Singular, Stopped> {
        let is_table_move =
            |code| self.uses_static_eval() && code == Some(self.game().move_code(mv));
        let Some(entry) = node.entry.filter(|entry| is_table_move(entry.code)) else {
            return Ok(Singular::Extend(0));
        };
        node.has_noisy_table_move = is_noisy;
        let params = &self.params;
        let is_worth_testing = node.depth >= params.singular_depth
            && params.singular_extensions
            && node.excluded.is_none()
            && entry.bound != Bound::Upper
            && entry.depth + ENTRY_SLACK >= node.depth
            && !entry.score.is_decisive()
            && self.may_extend();
        if !is_worth_testing {
            return Ok(Singular::Extend(0));
        }
        let beta =
            Score::new(entry.score.raw() - self.margin(params.singular_margin * node.depth) / 16);
        let double_beta = beta.offset(-self.margin(params.singular_double_margin));
        let triple_beta = beta.offset(-self.margin(params.singular_triple_margin));
        let others =
            Node::new((node.depth - 1) / 2, (beta.offset(-1), beta), false, node.expects_cut);
        let score = self.search(Node {
            excluded: Some(mv),
            entry: node.entry,
            was_pv: node.was_pv,
            ..others
        })?;
        self.heuristic_uses += 1;
        Ok(match score {
            _ if score < triple_beta && !node.is_pv && !is_noisy => Singular::Extend(3),
            _ if score < double_beta && !node.is_pv => Singular::Extend(2),
            _ if score < beta => Singular::Extend(1),
            _ if score >= node.beta
                && !node.is_pv
                && !score.is_decisive()
                && !node.beta.is_decisive() =>
            {
                Singular::MultiCut(score)
            }
            // Other moves are as good, so this one matters less.
            _ if entry.score >= node.beta || node.expects_cut => Singular::Extend(-2),
            _ => Singular::Extend(0),
        })
    }
}
