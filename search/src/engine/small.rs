//! A game that seems nearly over is searched at the full depth at once, with a table that fits the
//! processor's cache.

use anyply_game_core::{Evaluator, Game, Moves, Outcome, Rng, Score, Tactics};

use super::Engine;
use super::history::History;
use super::node_state::Node;
use super::root::Root;
use super::schedule::{STRIDE, Schedule};
use super::worker::{Shared, Worker};
use crate::toolkit::{Stopped, Table};
use crate::{Limits, MAX_DEPTH, Report, SearchError};

/// A game with at most about this many ways to go on is nearly over.
const FEW_WAYS: usize = 1 << 19;
const SAMPLE_GAMES: usize = 3;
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
        let Some(outcomes) = sample_endings(game, depth) else { return Ok(None) };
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
        worker.looks_for_wins = outcomes.iter().any(|it| matches!(it, Outcome::Win(_)));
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

/// How a few random games end, if all do within `plies`, with few choices on the way.
fn sample_endings<G: Game>(start: &G, plies: u32) -> Option<Vec<Outcome>> {
    let (mut rng, mut moves) = (Rng::new(start.key()), Moves::new());
    let ending = |_| {
        let (mut game, mut ways) = (start.clone(), 1usize);
        for _ in 0..plies {
            moves.clear();
            game.moves(&mut moves);
            ways = ways.saturating_mul(moves.len());
            let Some(mv) = rng.pick_move(&game, &moves).filter(|_| ways <= FEW_WAYS) else { break };
            game.apply(mv);
        }
        game.outcome()
    };
    (0..SAMPLE_GAMES).map(ending).collect()
}
