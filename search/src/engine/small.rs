//! A game that seems nearly over is searched at the full depth at once, with a table that fits the
//! processor's cache.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::Engine;
use super::history_tables::History;
use super::node_state::Node;
use super::root::Root;
use super::schedule::{STRIDE, Schedule};
use super::worker::{Shared, Worker};
use crate::toolkit::{Stopped, Table};
use crate::{GameProfile, Limits, MAX_DEPTH, Report, SearchError};

/// A game with no more [`tree_bits`](GameProfile::tree_bits) is nearly over.
const FEW_BITS: u32 = 16;
/// It gets this many nodes to prove it, and a table of this many bytes.
const NODES: u64 = 1 << 13;
const TABLE_BYTES: usize = 1 << 15;

impl<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>> Engine<G, E, T> {
    /// If the search is not so small after all, the report has no depth.
    pub(super) fn search_if_small(
        &mut self,
        game: &G,
        root: &Root<G::Move>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Option<Report<G::Move>>, SearchError> {
        let (settings, depth) = (&mut self.settings, limits.depth.unwrap_or(0).min(MAX_DEPTH));
        if settings.tablebase.is_some() || depth <= STRIDE {
            return Ok(None);
        }
        let profile = GameProfile::sample(game, G::moves, &|so_far| {
            so_far.length > depth || so_far.tree_bits() > FEW_BITS
        });
        if !profile.is_complete {
            return Ok(None);
        }
        let table = match &mut settings.small_table {
            Some(table) => table,
            none => none.insert(Table::with_bytes(TABLE_BYTES)?),
        };
        table.clear();
        let (shared, limits) = (Shared::new(table, None), limits.clone().nodes(NODES));
        let (evaluator, history) = (self.evaluator.clone(), &mut History::new::<G, T>());
        let (tactics, params) = (&self.tactics, &settings.params);
        let mut worker = Worker::new(game, evaluator, tactics, params, history, &shared, &limits);
        // A game of margins is played out, so it has no sudden wins to find.
        worker.looks_for_wins = !profile.has_margins;
        Ok(Some(worker.deepen(root.clone(), 1, Schedule::LastDepth, &limits, progress)))
    }
}

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The node's score, if moves that end the game settle it. Trying every move for that is quicker
    /// than searching a wrong one first.
    #[inline(always)]
    pub fn winning_move(&mut self, node: &Node<G::Move>) -> Result<Option<Score>, Stopped> {
        if T::SELECTIVE || !self.looks_for_wins || node.is_pv {
            return Ok(None);
        }
        self.scratch.clear();
        self.cursor.game().moves(&mut self.scratch);
        let (mut best, mut goes_on) = (None, false);
        for index in 0..self.scratch.len() {
            let step = self.apply(self.scratch[index])?;
            let outcome = self.game().quick_outcome();
            best = best.max(outcome.map(|it| step.turn().value(self.cursor.score_of(it))));
            goes_on |= outcome.is_none();
            self.cursor.undo(step);
            if best >= Some(node.beta) {
                self.counts.add_cutoff(index == 0);
                return Ok(best);
            }
        }
        Ok(best.filter(|_| !goes_on))
    }
}
