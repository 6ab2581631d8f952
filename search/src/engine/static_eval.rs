//! The static evaluation that pruning decisions use.

use anyply_game_core::{Evaluator, Game, Score, Tactics};

use super::node_state::Node;
use super::worker::Worker;
use crate::toolkit::Bound;

/// The static evaluation is scaled down, to half, over this many plies before a draw by rule.
const FADE_PLIES: u32 = 100;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Sets the node's static evaluation, and `improving`: whether it reaches beta, or is higher
    /// than on the mover's last turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_static_eval(&mut self, node: &mut Node<G::Move>) {
        let (ply, side) = (self.ply(), self.game().turn());
        self.frames[ply + 1].killers = [None; 2];
        self.frames[ply + 2].cutoffs = 0;
        node.in_check = self.tactics.in_check(self.game());
        if !self.uses_static_eval() {
            return;
        }
        if !node.in_check {
            self.evaluate(node);
        }
        self.frames[ply].static_eval = node.static_eval.map(|score| (side, score));
        let before = |plies| self.frame_before(plies)?.static_eval;
        node.improving = match (node.static_eval, before(2).or_else(|| before(4))) {
            _ if !self.params.improving => true,
            (Some(now), _) if now >= node.beta => true,
            (Some(now), Some((mover, before))) if mover == side => now > before,
            (now, _) => now.is_some(),
        };
        self.learn_from_static_gain(node);
    }

    /// Takes the raw evaluation from the table, the game or else the evaluator, and corrects it.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node<G::Move>) -> Score {
        let raw_eval = match node.entry.and_then(|entry| entry.raw_eval) {
            Some(stored) => stored,
            None => self.raw_eval(),
        };
        let mut value = raw_eval.raw();
        let plies_left = self.tactics.plies_until_draw(self.game());
        if self.params.fade && plies_left < FADE_PLIES {
            value = value * (FADE_PLIES + plies_left) as i32 / (2 * FADE_PLIES) as i32;
        }
        node.correction = self.correction();
        let mut static_eval = Score::new(value + node.correction);
        if self.params.simple_endings {
            // This comes last, since corrections are learned in similar endings that are won.
            static_eval = Score::new(self.tactics.drawish_ending(self.game(), static_eval).raw());
        }
        (node.raw_eval, node.static_eval) = (Some(raw_eval), Some(static_eval));
        static_eval
    }

    #[inline(always)]
    fn raw_eval(&mut self) -> Score {
        match self.tactics.simple_ending(self.game()).filter(|_| self.params.simple_endings) {
            Some(known) => Score::new(known.raw()),
            None => self.cursor.evaluate(),
        }
    }

    /// By how much the opponent's last move raised their static evaluation.
    #[inline(always)]
    pub fn last_static_gain(&self, node: &Node<G::Move>) -> Option<i32> {
        let (mover, before) = self.frame_before(1)?.static_eval?;
        let now = node.static_eval.filter(|_| mover != self.game().turn())?;
        Some(-now.raw() - before.raw())
    }
}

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
