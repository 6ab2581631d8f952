//! Early exits from a node: the end of the game, mate distance pruning, the transposition table and
//! tablebases.

use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Evaluator, Game, Score, ScoreKind, Tactics};

use super::node_state::Node;
use super::worker::{MAX_PLY, Worker};
use crate::toolkit::{Bound, Entry};

/// A search looks about this much further than its depth, by extensions and quiescence.
const REACH_BEYOND_DEPTH: u32 = 8;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The node's score, if it is known already. A repetition is tested before the table, which
    /// cannot know how the position was reached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn look_up(&mut self, node: &mut Node<G::Move>) -> Option<Score> {
        self.clear_pv(node.is_pv);
        self.prefetch_corrections();
        if node.excluded.is_some() {
            return None;
        }
        if let Some(score) = self.ending() {
            return Some(score);
        }
        if let Some(score) = self.mate_distance(node) {
            return Some(score);
        }
        if let Some(score) = self.probe_table(node) {
            return Some(score);
        }
        if node.depth > 0 { self.probe_tablebase() } else { None }
    }

    #[inline(always)]
    fn ending(&mut self) -> Option<Score> {
        if let Some(outcome) = self.game().quick_outcome() {
            return Some(self.cursor.score_of(outcome));
        }
        if self.params.early_repetition
            && self.tactics.repeats_within(self.game(), self.cursor.ply())
        {
            self.heuristic_uses += 1;
            return Some(Score::DRAW);
        }
        if self.ply() >= MAX_PLY {
            self.heuristic_uses += 1;
            return Some(self.cursor.evaluate());
        }
        None
    }

    /// Mate distance pruning: no score here beats an immediate win, or is worse than an immediate
    /// loss. If that is outside the window, a shorter win is known elsewhere.
    #[inline(always)]
    fn mate_distance(&self, node: &Node<G::Move>) -> Option<Score> {
        let best = Score::win_in(self.cursor.ply());
        let bound = if best <= node.alpha {
            best
        } else if -best >= node.beta {
            -best
        } else {
            return None;
        };
        self.params.mate_distance.then_some(bound)
    }

    /// Probes the transposition table. PV nodes take no ordinary cutoff, so that the PV is
    /// complete.
    #[inline(always)]
    fn probe_table(&mut self, node: &mut Node<G::Move>) -> Option<Score> {
        node.entry = self.table.probe(self.game().key(), self.cursor.ply());
        let entry = node.entry.as_mut()?;
        node.was_pv |= entry.was_pv;
        let plies_left = self.tactics.plies_until_draw(self.cursor.game());
        let (is_proof, plies) = match entry.score.kind() {
            ScoreKind::WinIn(plies) => (entry.bound != Bound::Upper, plies),
            ScoreKind::LossIn(plies) => (entry.bound != Bound::Lower, plies),
            _ => (false, 0),
        };
        if plies.saturating_sub(self.cursor.ply()) > plies_left {
            // The game would be drawn first, so only the move is of use.
            *entry = Entry::only_move(entry.code, entry.raw_eval);
            return None;
        }
        let depth = node.depth.max(0);
        if is_proof && depth == 0 && self.params.deeper_entries {
            // A search that is too short of time to find a win again must still follow it.
            self.heuristic_uses += 1;
            return Some(entry.score);
        }
        let is_deep_enough = match self.params.deeper_entries {
            true => entry.depth >= depth || entry.is_proven,
            false => entry.depth == depth,
        };
        if node.is_pv || !is_deep_enough || plies_left <= depth as u32 + REACH_BEYOND_DEPTH {
            return None;
        }
        entry.bound.settles(entry.score, node.alpha, node.beta).then(|| {
            self.heuristic_uses += u64::from(!entry.is_proven);
            self.counts.table_hits += 1;
            entry.score
        })
    }

    #[inline(always)]
    fn probe_tablebase(&mut self) -> Option<Score> {
        let score = self.shared.tablebase?.probe(self.game())?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        self.heuristic_uses += 1;
        Some(score.delayed(self.ply() as i32))
    }

    /// Stores a searched node in the table. `is_proven` says that no heuristic affected its score.
    #[inline(always)]
    pub fn store_in_table(&mut self, node: &Node<G::Move>, is_proven: bool) {
        let code = node.best_move.map(|mv| self.game().move_code(mv));
        self.store_entry(Entry {
            raw_eval: node.raw_eval,
            is_proven: is_proven && !G::HISTORY_MATTERS,
            was_pv: node.was_pv,
            ..Entry::new(code, node.best_score, node.bound(), node.depth.max(0))
        });
    }

    /// Stores only the evaluation of a node that ends before any move, so as not to repeat it.
    #[inline(always)]
    pub fn keep_raw_eval(&mut self, node: &Node<G::Move>) {
        if node.entry.is_none() {
            self.store_entry(Entry::only_move(None, node.raw_eval));
        }
    }

    #[inline(always)]
    pub fn store_entry(&mut self, mut entry: Entry) {
        if self.tactics.plies_until_draw(self.game()) <= entry.depth as u32 {
            // The score may rest on a draw that is not in the key.
            entry = Entry::only_move(entry.code, entry.raw_eval);
        }
        self.table.store(self.game().key(), self.cursor.ply(), entry);
    }
}
