//! The static evaluation that pruning decisions use, and its correction history.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::worker::Worker;
use crate::toolkit::Bound;

/// The static evaluation is scaled down, to half, over this many plies before a draw by rule.
const FADE_PLIES: u32 = 100;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Sets the node's static evaluation, and `improving`: whether it is higher than two plies ago.
    #[inline(always)]
    pub fn set_static_eval(&mut self, node: &mut Node<G::Move>) {
        let (ply, side) = (self.ply(), self.game().turn());
        self.frames[ply + 1].killers = [None; 2];
        node.in_check = self.tactics.in_check(self.game());
        if !self.uses_static_eval() {
            return;
        }
        if !node.in_check {
            self.evaluate(node);
        }
        self.frames[ply].static_eval = node.static_eval.map(|score| (side, score));
        let earlier = ply.checked_sub(2).and_then(|ply| self.frames[ply].static_eval);
        node.improving = match (node.static_eval, earlier) {
            _ if !self.params.improving => true,
            (Some(now), Some((mover, before))) if mover == side => now > before,
            (now, _) => now.is_some(),
        };
    }

    /// Takes the raw evaluation from the table, the game or else the evaluator, and corrects it.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node<G::Move>) -> Score {
        let raw_eval = match node.entry.and_then(|entry| entry.raw_eval) {
            Some(stored) => stored,
            None => match self.tactics.simple_ending(self.game()) {
                Some(known) if self.params.simple_endings => Score::new(known.raw()),
                _ => self.cursor.evaluate(),
            },
        };
        let (game, mut value) = (self.game(), raw_eval.raw());
        let plies_left = self.tactics.plies_until_draw(game);
        if self.params.fade && plies_left < FADE_PLIES {
            value = value * (FADE_PLIES + plies_left) as i32 / (2 * FADE_PLIES) as i32;
        }
        if let Some(structure) = self.structure() {
            value += self.history.correction(game.turn(), structure);
        }
        let static_eval = Score::new(value);
        (node.raw_eval, node.static_eval) = (Some(raw_eval), Some(static_eval));
        static_eval
    }

    /// Correction history: records the error of the static evaluation, unless the best move is
    /// noisy. Positions with the same structure key probably have the same error.
    #[inline(always)]
    pub fn update_correction_history(&mut self, node: &Node<G::Move>) {
        let (Some(static_eval), Some(structure)) = (node.static_eval, self.structure()) else {
            return;
        };
        let (game, score) = (self.cursor.game(), node.best_score);
        let is_tactical = node.best_move.is_some_and(|mv| self.tactics.is_noisy(game, mv));
        if !is_tactical
            && !score.is_decisive()
            && node.bound().settles(score, static_eval, static_eval)
        {
            let limit = self.margin(MAX_CORRECTION);
            let error = score.raw() - static_eval.raw();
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
    /// `static_eval`, or the table's score if its bound shows that to be more accurate.
    #[inline(always)]
    pub fn refine_by_table(&self, static_eval: Score) -> Score {
        match self.entry {
            Some(entry) if !entry.score.is_decisive() => match entry.bound {
                Bound::Exact => entry.score,
                Bound::Lower => static_eval.max(entry.score),
                Bound::Upper => static_eval.min(entry.score),
            },
            _ => static_eval,
        }
    }
}
