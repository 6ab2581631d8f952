//! What can answer a node without searching it.

use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Evaluator, Game, Score, ScoreKind, Tactics};

use super::node::Node;
use super::worker::{MAX_PLY, Worker};
use crate::toolkit::{Bound, Entry};

/// A search looks about this much further than its depth, by extensions and quiescence.
const REACH_BEYOND_DEPTH: u32 = 8;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// The node's score, if it is known already. A repetition is tested before the table, which
    /// cannot know how the position was reached.
    #[inline(always)]
    pub fn look_up(&mut self, node: &mut Node<G::Move>) -> Option<Score> {
        self.start_line(node.is_pv);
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
            self.guesses += 1;
            return Some(Score::DRAW);
        }
        if self.ply() >= MAX_PLY {
            self.guesses += 1;
            return Some(self.cursor.evaluate());
        }
        None
    }

    /// Nothing from here beats having won already, or is worse than having lost. If that is
    /// outside the window, a shorter win is known elsewhere.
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

    /// The principal variation is searched to its depth, so that its line is whole.
    #[inline(always)]
    fn probe_table(&mut self, node: &mut Node<G::Move>) -> Option<Score> {
        node.entry = self.table.probe(self.game().key(), self.cursor.ply());
        let entry = node.entry.as_mut()?;
        let plies_left = self.tactics.plies_until_draw(self.cursor.game());
        let (is_proof, plies) = match entry.score.kind() {
            ScoreKind::WinIn(plies) => (entry.bound != Bound::Upper, plies),
            ScoreKind::LossIn(plies) => (entry.bound != Bound::Lower, plies),
            _ => (false, 0),
        };
        if plies.saturating_sub(self.cursor.ply()) > plies_left {
            // The game would be drawn first, so only the move is of use.
            *entry = Entry::only_move(entry.code, entry.evaluation);
            return None;
        }
        let depth = node.depth.max(0);
        if is_proof && depth == 0 && self.params.deeper_entries {
            // A search that is too short of time to find a win again must still follow it.
            self.guesses += 1;
            return Some(entry.score);
        }
        let is_deep_enough = match self.params.deeper_entries {
            true => entry.depth >= depth || entry.is_certain,
            false => entry.depth == depth,
        };
        if node.is_pv || !is_deep_enough || plies_left <= depth as u32 + REACH_BEYOND_DEPTH {
            return None;
        }
        entry.bound.settles(entry.score, node.alpha, node.beta).then(|| {
            self.guesses += u64::from(!entry.is_certain);
            entry.score
        })
    }

    #[inline(always)]
    fn probe_tablebase(&mut self) -> Option<Score> {
        let score = self.shared.tablebase?.probe(self.game())?;
        self.shared.tablebase_hits.fetch_add(1, Relaxed);
        self.guesses += 1;
        Some(score.delayed(self.ply() as i32))
    }

    /// Stores a searched node. `is_certain` says that no opinion went into its score.
    #[inline(always)]
    pub fn remember(&mut self, node: &Node<G::Move>, is_certain: bool) {
        let (game, depth) = (self.game(), node.depth.max(0));
        let code = node.best_move.map(|mv| game.move_code(mv));
        let plies_left = self.tactics.plies_until_draw(game);
        let entry = if plies_left <= depth as u32 {
            // The score may rest on a draw that is not in the key.
            Entry::only_move(code, node.evaluation)
        } else {
            let (score, bound, evaluation) = (node.best_score, node.bound(), node.evaluation);
            Entry {
                code,
                score,
                bound,
                depth,
                evaluation,
                is_certain: is_certain && !G::HISTORY_MATTERS,
            }
        };
        self.table.store(game.key(), self.cursor.ply(), entry);
    }
}
