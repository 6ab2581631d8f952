//! The static score that pruning decisions rest on.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node::Node;
use super::worker::Worker;
use crate::toolkit::Bound;

/// Estimates fade over this many plies before a draw by rule, down to half.
const FADE_PLIES: u32 = 100;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Fills in the node's estimate, and whether the mover stands better than at its last turn.
    #[inline(always)]
    pub fn estimate(&mut self, node: &mut Node<G::Move>) {
        let (ply, side) = (self.ply(), self.game().turn());
        self.frames[ply + 1].killers = [None; 2];
        node.in_check = self.tactics.in_check(self.game());
        if !self.trusts_estimates() {
            return;
        }
        if !node.in_check {
            self.evaluate(node);
        }
        self.frames[ply].estimate = node.estimate.map(|score| (side, score));
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].estimate);
        node.improving = match (node.estimate, earlier) {
            _ if !self.params.improving => true,
            (Some(now), Some((mover, before))) if mover == side => now > before,
            (now, _) => now.is_some(),
        };
    }

    /// Asks the table, the game or else the evaluator, and corrects the answer.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node<G::Move>) -> Score {
        let evaluation = match node.entry.and_then(|entry| entry.evaluation) {
            Some(stored) => stored,
            None => match self.tactics.simple_ending(self.game()) {
                Some(known) if self.params.simple_endings => Score::new(known.raw()),
                _ => self.cursor.evaluate(),
            },
        };
        let (game, mut value) = (self.game(), evaluation.raw());
        let plies_left = self.tactics.plies_until_draw(game);
        if self.params.fade && plies_left < FADE_PLIES {
            value = value * (FADE_PLIES + plies_left) as i32 / (2 * FADE_PLIES) as i32;
        }
        if let Some(structure) = self.structure() {
            value += self.history.correction(game.turn(), structure);
        }
        let estimate = Score::new(value);
        (node.evaluation, node.estimate) = (Some(evaluation), Some(estimate));
        estimate
    }

    /// Correction history: where a search found the estimate off, and not because of some trade,
    /// positions with the same structure are probably off in the same way.
    #[inline(always)]
    pub fn learn_correction(&mut self, node: &Node<G::Move>) {
        let (Some(estimate), Some(structure)) = (node.estimate, self.structure()) else { return };
        let (game, score) = (self.cursor.game(), node.best_score);
        let is_tactical = node.best_move.is_some_and(|mv| self.tactics.is_noisy(game, mv));
        if !is_tactical && !score.is_decisive() && node.bound().settles(score, estimate, estimate) {
            let limit = self.margin(MAX_CORRECTION);
            let error = score.raw() - estimate.raw();
            self.history.correct(game.turn(), structure, error, node.depth, limit);
        }
    }

    #[inline(always)]
    fn structure(&self) -> Option<u64> {
        self.tactics.structure_key(self.game()).filter(|_| self.params.correction_history)
    }
}

/// The largest correction, in hundredths of the unit.
const MAX_CORRECTION: i32 = 100;

impl<M> Node<M> {
    /// `estimate`, unless the table's score shows which way it is wrong.
    #[inline(always)]
    pub fn sharpen(&self, estimate: Score) -> Score {
        match self.entry {
            Some(entry) if !entry.score.is_decisive() => match entry.bound {
                Bound::Exact => entry.score,
                Bound::Lower => estimate.max(entry.score),
                Bound::Upper => estimate.min(entry.score),
            },
            _ => estimate,
        }
    }
}
