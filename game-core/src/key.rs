use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// The odd number nearest to 2^64 divided by the golden ratio.
pub(crate) const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles a number one-to-one, so that similar numbers come out unalike (SplitMix64's mixer).
#[inline]
pub const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A map by keys that are well mixed already, and so serve as their own hashes.
pub type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only keys are hashed");
    }

    #[inline(always)]
    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// A key for anything hashable that is the same in every run. Another release of Rust may change
/// it, so do not store it.
///
/// ```
/// use anyply_game_core::{Side, key_of};
///
/// let board = [0u8, 1, 2];
/// assert_ne!(key_of(&(board, Side::First)), key_of(&(board, Side::Second)));
/// ```
#[inline]
pub fn key_of<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = FixedHasher(0);
    value.hash(&mut hasher);
    hasher.0
}

/// A key that files may hold: it will never change.
pub fn stable_key(bytes: impl AsRef<[u8]>) -> u64 {
    let mut hasher = FixedHasher(bytes.as_ref().len() as u64);
    hasher.write(bytes.as_ref());
    hasher.0
}

/// Mixes after every word. Faster hashers collide on boards that differ in a few bits.
struct FixedHasher(u64);

impl Hasher for FixedHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0.wrapping_add(GOLDEN_STEP) ^ u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
