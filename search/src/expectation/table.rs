//! A transposition table of utilities. Rolls reach the same position in many orders, so it saves
//! most of the work.

use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::{Score, key_of};

use super::scale::{FULL_WINDOW, Window};
use crate::SearchError;
use crate::expected::ExpectedValue;
use crate::memory::Buckets;

/// An entry holds its tag, a lower and an upper bound on the utility, and the proven score.
pub(super) struct Table {
    entries: Buckets<4>,
    generation: u64,
}

impl Table {
    pub fn new(mib: usize) -> Result<Self, SearchError> {
        Ok(Table { entries: Buckets::new(mib)?, generation: 0 })
    }

    /// Invalidates every entry, without touching the memory.
    pub fn invalidate(&mut self) {
        self.generation += 1;
    }

    /// A node's hash. It includes ply and depth, since the value depends on both.
    #[inline]
    pub fn tag(&self, key: u64, ply: u32, depth: u32) -> u64 {
        key_of(&(self.generation, u64::from(ply) << 32 | u64::from(depth), key))
    }

    /// The node's value, or a bound on it that lies outside the window.
    #[inline]
    pub fn probe(&self, tag: u64, (alpha, beta): Window) -> Option<ExpectedValue> {
        match self.load(tag)? {
            (lower, upper, certain) if lower == upper => {
                Some(ExpectedValue { utility: lower, certain })
            }
            (lower, ..) if lower >= beta => Some(ExpectedValue::likely(lower)),
            (_, upper, _) => (upper <= alpha).then_some(ExpectedValue::likely(upper)),
        }
    }

    #[inline]
    pub fn store(&self, tag: u64, (alpha, beta): Window, value: ExpectedValue) {
        let known = self.load(tag).map_or(FULL_WINDOW, |(lower, upper, _)| (lower, upper));
        let lower = if value.utility > alpha { value.utility } else { known.0 };
        let upper = if value.utility < beta { value.utility } else { known.1 };
        let words = [tag, lower.to_bits(), upper.to_bits(), value.certain.raw() as u64];
        for (slot, word) in self.entries.get(tag).iter().zip(words) {
            slot.store(word, Relaxed);
        }
    }

    #[inline]
    fn load(&self, tag: u64) -> Option<(f64, f64, Score)> {
        let [found, lower, upper, certain] =
            self.entries.get(tag).each_ref().map(|word| word.load(Relaxed));
        let certain = Score::from_raw(certain as i32);
        (found == tag).then_some((f64::from_bits(lower), f64::from_bits(upper), certain))
    }
}
