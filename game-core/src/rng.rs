use crate::key::GOLDEN_STEP;
use crate::{Game, mix};

/// A seeded random generator (SplitMix64). A seed gives the same numbers on every machine and in
/// every version, so that matches and tests are reproducible.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    pub const fn new(seed: u64) -> Self {
        Rng(mix(seed))
    }

    /// A generator seeded from several `parts`, such as a seed and a game's number.
    pub fn of(parts: &[u64]) -> Self {
        Rng::new(parts.iter().fold(0, |seed: u64, part| mix(seed.wrapping_add(GOLDEN_STEP) ^ part)))
    }

    /// 64 random bits.
    #[inline]
    pub const fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_STEP);
        mix(self.0)
    }

    /// A number in `0..end`, or 0 if that is empty.
    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        ((u128::from(self.bits()) * end as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of `items`, with a probability proportional to `weight`; `None` if no item has any.
    pub fn weighted<T: Copy>(&mut self, items: &[T], weight: impl Fn(T) -> u32) -> Option<T> {
        let total = items.iter().map(|&item| weight(item) as usize).sum();
        let ticket = self.below(total);
        let mut passed = 0;
        items.iter().copied().find(|&item| {
            passed += weight(item) as usize;
            ticket < passed
        })
    }

    /// One of `game`'s `moves`: by weight at a chance node, and uniformly elsewhere.
    #[inline]
    pub fn pick_move<G: Game>(&mut self, game: &G, moves: &[G::Move]) -> Option<G::Move> {
        if G::HAS_CHANCE && game.is_chance() {
            self.weighted(moves, |roll| game.weight(roll))
        } else {
            moves.get(self.below(moves.len())).copied()
        }
    }
}
