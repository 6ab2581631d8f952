//! Correction history: positions that share a part, such as their pawns, or that the same two moves
//! led to, probably share an error of the static evaluation. The search learns it as it goes.

use anyply_game_core::{Evaluator, Game, Tactics};

use super::history_tables::CORRECTIONS;
use super::node_state::Node;
use super::worker::Worker;
use crate::memory::prefetch;

/// Corrections are stored in fixed point, with this many steps to a hundredth of the unit.
const GRAIN: i32 = 256;
/// An update is weighted by depth, up to this.
const MAX_WEIGHT: i32 = 20;
/// The most that one error counts for, in hundredths of the unit.
const MAX_ERROR: i32 = 100;
/// The most keys that a position has.
const MAX_KEYS: usize = 8;

impl<G: Game, E: Evaluator<G>, T: Tactics<G>> Worker<'_, G, E, T> {
    /// Lets the wait for the position's corrections pass while it is evaluated.
    #[inline(always)]
    pub fn prefetch_corrections(&self) {
        if let Some(table) = &self.history.corrections {
            self.for_each_correction(
                #[inline(always)]
                |index| prefetch(&table[index]),
            );
        }
    }

    /// What to add to the static evaluation.
    #[inline(always)]
    pub fn correction(&self) -> i32 {
        let (Some(table), mut sum) = (&self.history.corrections, 0) else { return 0 };
        self.for_each_correction(
            #[inline(always)]
            |index| sum += i32::from(table[index]),
        );
        self.margin(sum) / GRAIN
    }

    /// Moves each correction by a fraction of the remaining error, unless the best move is noisy.
    #[inline(always)]
    pub fn update_correction_history(&mut self, node: &Node<G::Move>) {
        let (Some(static_eval), score) = (node.static_eval, node.best_score) else { return };
        let is_tactical = node.best_move.is_some_and(|mv| self.tactics.is_noisy(self.game(), mv));
        if is_tactical
            || score.is_decisive()
            || !node.bound().settles(score, static_eval, static_eval)
        {
            return;
        }
        let (mut indices, mut keys) = ([0; MAX_KEYS], 0);
        self.for_each_correction(|index| (indices[keys], keys) = (index, keys + 1));
        let error = self.hundredths(score.raw() - static_eval.raw()).clamp(-MAX_ERROR, MAX_ERROR);
        let step = error * (4 * (node.depth + 1) / 3).min(MAX_WEIGHT);
        let limit = (self.params.correction_limit * GRAIN).min(i16::MAX.into());
        for &index in &indices[..keys] {
            let table = self.history.corrections.get_or_insert_with(empty_table);
            table[index] = (i32::from(table[index]) + step).clamp(-limit, limit) as i16;
        }
    }

    /// Calls `visit` with the index of each of the position's corrections.
    #[inline(always)]
    fn for_each_correction(&self, mut visit: impl FnMut(usize)) {
        if !self.params.correction_history {
            return;
        }
        let (side, mut keys) = (self.game().turn().index(), 0);
        let mut add = |key: u64| {
            if keys < MAX_KEYS {
                visit(index(key, 2 * keys + side));
                keys += 1;
            }
        };
        self.tactics.structure_keys(self.game(), &mut add);
        let slot = |plies| Some(u64::from(self.frame_before(plies)?.played?.slot));
        if T::SLOTS > 1
            && let Some((last, before_last)) = slot(1).zip(slot(2))
        {
            add(last << 32 | before_last);
        }
    }
}

#[cold]
fn empty_table() -> Box<[i16; CORRECTIONS]> {
    vec![0; CORRECTIONS].try_into().expect("the length is the same")
}

/// Fibonacci hashing. The same key has another place for each `kind`.
#[inline(always)]
fn index(key: u64, kind: usize) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let folded = (key ^ key >> 29).wrapping_add((kind as u64) << 20);
    (folded.wrapping_mul(GOLDEN_RATIO) >> (64 - CORRECTIONS.ilog2())) as usize
}
