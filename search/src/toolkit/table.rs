//! The transposition table: what earlier searches found, by position.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyply_game_core::{Score, mix};

use crate::SearchError;
use crate::memory::Buckets;

const ENTRIES_PER_BUCKET: usize = 4;
/// Searches are numbered modulo this.
const AGES: u8 = 8;
/// An entry from one search ago is worth as much as a new one that is this much shallower.
const DEPTH_PER_AGE: i32 = 4;
/// A new result for a position replaces one that is up to this much deeper.
const REPLACE_SLACK: i32 = 3;
const NO_EVALUATION: i16 = i16::MIN;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this or less: no move reached alpha.
    Upper = 1,
    /// The true score is this or more: a move reached beta.
    Lower = 2,
    /// The true score is this.
    Exact = 3,
}

impl Bound {
    /// What `score` is, having come from a search with this window.
    #[inline]
    pub fn of(score: Score, alpha: Score, beta: Score) -> Bound {
        match (score <= alpha, score >= beta) {
            (true, _) => Bound::Upper,
            (_, true) => Bound::Lower,
            _ => Bound::Exact,
        }
    }

    /// Whether `score` with this bound allows a cutoff in this window.
    #[inline]
    pub fn settles(self, score: Score, alpha: Score, beta: Score) -> bool {
        match self {
            Bound::Upper => score <= alpha,
            Bound::Lower => score >= beta,
            Bound::Exact => true,
        }
    }
}

/// What a [`Table`] holds for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The best move's [code](anyply_game_core::Game::move_code). Match it against the legal moves.
    pub code: Option<u16>,
    /// The score, for the side to move.
    pub score: Score,
    /// How that relates to the true score.
    pub bound: Bound,
    /// The plies that were searched, from 0 to 255.
    pub depth: i32,
    pub(crate) raw_eval: Option<Score>,
    /// Whether every line was followed to the end, so that the score holds at any depth.
    pub(crate) is_proven: bool,
    /// Whether the position has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    /// An entry with these fields.
    #[inline]
    pub fn new(code: Option<u16>, score: Score, bound: Bound, depth: i32) -> Entry {
        Entry { code, score, bound, depth, raw_eval: None, is_proven: false, was_pv: false }
    }

    /// An entry with a move but no usable score.
    #[inline]
    pub(crate) fn only_move(code: Option<u16>, raw_eval: Option<Score>) -> Entry {
        Entry { raw_eval, ..Entry::new(code, Score::INFINITE, Bound::Upper, 0) }
    }

    /// From the low bits: code 16, score 16, evaluation 16, depth 8, bound 2, has code 1, is proven
    /// 1, was on a principal variation 1, age 3.
    #[inline]
    fn pack(self, age: u8) -> u64 {
        let raw_eval = self.raw_eval.map_or(NO_EVALUATION, |score| score.raw() as i16);
        u64::from(self.code.unwrap_or(0))
            | u64::from(self.score.raw() as u16) << 16
            | u64::from(raw_eval as u16) << 32
            | (self.depth.clamp(0, 255) as u64) << 48
            | (self.bound as u64) << 56
            | u64::from(self.code.is_some()) << 58
            | u64::from(self.is_proven) << 59
            | u64::from(self.was_pv) << 60
            | u64::from(age) << 61
    }

    /// `None` for an empty slot.
    #[inline]
    fn unpack(bits: u64) -> Option<Entry> {
        let bound = match bits >> 56 & 3 {
            1 => Bound::Upper,
            2 => Bound::Lower,
            3 => Bound::Exact,
            _ => return None,
        };
        let raw_eval = (bits >> 32) as i16;
        Some(Entry {
            code: (bits >> 58 & 1 == 1).then_some(bits as u16),
            score: Score::from_raw(((bits >> 16) as i16).into()),
            bound,
            depth: depth_of(bits),
            is_proven: bits >> 59 & 1 == 1,
            was_pv: bits >> 60 & 1 == 1,
            raw_eval: (raw_eval != NO_EVALUATION).then(|| Score::from_raw(raw_eval.into())),
        })
    }
}

#[inline]
fn depth_of(bits: u64) -> i32 {
    i32::from((bits >> 48) as u8)
}

/// A transposition table, which threads may share. Shallow and old entries are replaced first.
//
// A slot is two words: an entry, and that entry xor the whole key. If two threads write at once,
// the halves match no key and the slot reads as a miss, so no lock is needed.
#[doc(alias("transposition table", "hash table", "TT"))]
pub struct Table {
    buckets: Buckets<{ 2 * ENTRIES_PER_BUCKET }>,
    age: u8,
    /// Mixed into the low bits of every hash, which do not choose the bucket.
    salt: u32,
}

impl Table {
    /// An empty table of `mib` MiB.
    pub fn new(mib: usize) -> Result<Self, SearchError> {
        Ok(Table { buckets: Buckets::new(mib)?, age: 0, salt: 0 })
    }

    pub(crate) fn with_bytes(bytes: usize) -> Result<Self, SearchError> {
        Ok(Table { buckets: Buckets::with_bytes(bytes)?, age: 0, salt: 0 })
    }

    /// Empties the table.
    pub fn clear(&mut self) {
        self.buckets.clear();
        self.age = 0;
    }

    /// Starts a new search, whose entries replace those of older ones first. Unless `keeps` is set,
    /// older entries no longer match, which clears the table in constant time.
    pub fn next_search(&mut self, keeps: bool) {
        self.age = (self.age + 1) % AGES;
        self.salt = self.salt.wrapping_add(u32::from(!keeps));
    }

    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        self.buckets.prefetch(mix(key));
    }

    /// The entry for a position that is `ply` moves from the root.
    #[inline]
    pub fn probe(&self, key: u64, ply: u32) -> Option<Entry> {
        let hash = mix(key) ^ u64::from(self.salt);
        let bits = self.slots(hash).iter().find_map(|slot| read(slot, hash))?;
        Entry::unpack(bits).map(|entry| Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Stores the entry for a position that is `ply` moves from the root. Distances to a win are
    /// kept from the position, since it may be met at another ply.
    #[inline]
    pub fn store(&self, key: u64, ply: u32, mut entry: Entry) {
        let hash = mix(key) ^ u64::from(self.salt);
        let slots = self.slots(hash);
        let (mut target, mut lowest_priority) = (&slots[0], i32::MAX);
        for slot in slots {
            if let Some(old) = read(slot, hash) {
                if entry.bound != Bound::Exact && self.priority(old) > entry.depth + REPLACE_SLACK {
                    // The deeper result stays, with the newer move.
                    if let Some(code) = entry.code {
                        write(slot, hash, old & !0xffff | u64::from(code) | 1 << 58);
                    }
                    return;
                }
                entry.code = entry.code.or(Entry::unpack(old).and_then(|old| old.code));
                target = slot;
                break;
            }
            let priority = self.priority(slot[0].load(Relaxed));
            if priority < lowest_priority {
                (target, lowest_priority) = (slot, priority);
            }
        }
        entry.score = entry.score.delayed(-(ply as i32));
        write(target, hash, entry.pack(self.age));
    }

    /// How many in a thousand slots this search has written (UCI's `hashfull`), from a sample.
    pub(crate) fn permille(&self) -> u32 {
        let words = self.buckets.all().as_flattened().iter().step_by(2).take(1000);
        let sampled = words.len();
        let used = words
            .map(|word| word.load(Relaxed))
            .filter(|&bits| bits != 0 && self.searches_ago(bits) == 0);
        (used.count() * 1000 / sampled) as u32
    }

    #[inline]
    fn slots(&self, hash: u64) -> &[[AtomicU64; 2]] {
        self.buckets.get(hash).as_chunks().0
    }

    #[inline]
    fn searches_ago(&self, bits: u64) -> i32 {
        i32::from(self.age.wrapping_sub((bits >> 61) as u8) % AGES)
    }

    #[inline]
    fn priority(&self, bits: u64) -> i32 {
        if bits == 0 { i32::MIN } else { depth_of(bits) - DEPTH_PER_AGE * self.searches_ago(bits) }
    }
}

#[inline]
fn read(slot: &[AtomicU64; 2], hash: u64) -> Option<u64> {
    let bits = slot[0].load(Relaxed);
    (bits ^ slot[1].load(Relaxed) == hash).then_some(bits)
}

#[inline]
fn write(slot: &[AtomicU64; 2], hash: u64, bits: u64) {
    slot[0].store(bits, Relaxed);
    slot[1].store(bits ^ hash, Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score, depth: i32) -> Entry {
        Entry {
            code: Some(0),
            score,
            bound: Bound::Exact,
            depth,
            raw_eval: Some(Score::new(-7)),
            is_proven: true,
            was_pv: true,
        }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = Table::new(1).unwrap();
        assert_eq!(table.probe(0, 0), None);
        table.store(0, 4, entry(Score::loss_in(9), 3));
        assert_eq!(table.probe(0, 2), Some(entry(Score::loss_in(7), 3)));
    }

    #[test]
    fn racing_writers_never_mix_their_entries() {
        let table = Table::new(0).unwrap();
        let expected = |key: u64| entry(Score::new(key as i32), key as i32 % 7);
        std::thread::scope(|scope| {
            for first in 1..3 {
                let table = &table;
                scope.spawn(move || {
                    for key in (first..40).cycle().take(200_000) {
                        table.store(key, 0, expected(key));
                        assert!(table.probe(key - 1, 0).is_none_or(|hit| hit == expected(key - 1)));
                    }
                });
            }
        });
    }
}
