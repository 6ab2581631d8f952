use std::hash::Hash;

use crate::key_of;

/// The inputs of what `engine` learns of a [`GeneralGame`](super::GeneralGame). A fact is anything
/// hashable, and each distinct one gets weights of its own.
///
/// ```
/// let mut facts = anyply_game_core::Facts::default();
/// facts.add(("holds", 12u8));
/// facts.number("points", 41);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts(Vec<u64>);

impl Facts {
    /// Adds a fact that holds.
    #[inline(always)]
    pub fn add(&mut self, fact: impl Hash) {
        self.0.push(key_of(&fact));
    }

    /// Adds an amount, so that what is learned of it carries over to similar amounts.
    #[inline(always)]
    pub fn number(&mut self, name: impl Hash, value: i32) {
        let name = key_of(&name);
        // Ranges of 1, 3, 9 and 27 values.
        for width in [1, 3, 9, 27] {
            self.add(name ^ (width as u64) << 32 ^ u64::from(value.div_euclid(width) as u32));
        }
    }

    /// A key for each fact.
    #[inline]
    pub fn keys(&self) -> &[u64] {
        &self.0
    }

    /// Empties the list and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
