//! The solver's transposition table: proven bounds under full 64-bit keys.
//!
//! It starts in a small part of its memory and grows as it fills, so that an easy position stays in
//! the processor's cache, and clearing the table costs no more than filling it did.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use anyply_game_core::Score;

use super::solution::Bounds;
use crate::SearchError;
use crate::memory::{Buckets, prefetch};

/// The entries in a bucket, which is one cache line: their hashes, and then their data.
const WAYS: usize = 4;
type Bucket = [AtomicU64; 2 * WAYS];

const INITIAL_BUCKETS: usize = 1 << 12;
const GROWTH: usize = 4;
/// The table grows after this many stores for each bucket, before many entries are lost.
const STORES_PER_BUCKET: u64 = 2;
/// Set in a bucket's first data word while a thread holds the bucket.
const LOCKED: u64 = 1 << 63;

/// Where an entry's data holds its cost, whatever else it holds. The cost is never 0.
pub const COST_SHIFT: u32 = 48;
/// How many buckets are looked at to tell how full the table is.
const SAMPLED_BUCKETS: usize = 250;

#[inline(always)]
pub fn cost_of(data: u64) -> u8 {
    (data >> COST_SHIFT) as u8
}

/// What alpha-beta stores for a position.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub value: Bounds,
    /// The code of the move that last proved a lower bound.
    pub table_move: u16,
    /// The base-2 logarithm of the subtree's size, from 1. The cheapest entry is replaced first.
    pub cost: u8,
}

impl Entry {
    #[inline(always)]
    fn pack(self) -> u64 {
        let field = |score: Score| u64::from(score.raw() as u16);
        let bounds = field(self.value.lower) | field(self.value.upper) << 16;
        bounds | u64::from(self.table_move) << 32 | u64::from(self.cost) << COST_SHIFT
    }

    #[inline(always)]
    fn unpack(data: u64) -> Entry {
        let score = |field: u64| Score::from_raw((field as i16).into());
        let value = Bounds { lower: score(data), upper: score(data >> 16) };
        Entry { value, table_move: (data >> 32) as u16, cost: cost_of(data) }
    }
}

/// The memory, and how much of it is in use.
pub struct Table {
    memory: Buckets<{ 2 * WAYS }>,
    used: AtomicUsize,
    stores: AtomicU64,
}

impl Table {
    pub fn new(mib: usize) -> Result<Table, SearchError> {
        let memory = Buckets::new(mib)?;
        let used = INITIAL_BUCKETS.min(memory.all().len()).into();
        Ok(Table { memory, used, stores: 0.into() })
    }

    /// The part in use. `shared` says whether other threads use it at the same time.
    pub fn view(&self, shared: bool) -> TableView<'_> {
        TableView { buckets: &self.memory.all()[..self.used.load(Relaxed)], shared }
    }

    pub fn clear(&self) {
        self.view(false).buckets.as_flattened().iter().for_each(|word| word.store(0, Relaxed));
        self.stores.store(0, Relaxed);
        self.used.fetch_min(INITIAL_BUCKETS, Relaxed);
    }

    pub fn count_stores(&self, stores: u64) {
        self.stores.fetch_add(stores, Relaxed);
    }

    /// Whether the part in use is crowded, and there is more memory.
    pub fn should_grow(&self) -> bool {
        let used = self.used.load(Relaxed);
        self.stores.load(Relaxed) > STORES_PER_BUCKET * used as u64
            && used < self.memory.all().len()
    }

    /// How full the whole memory is, in thousandths.
    pub fn permille(&self) -> u32 {
        let buckets = self.view(false).buckets;
        let sample = &buckets[..buckets.len().min(SAMPLED_BUCKETS)];
        let data = sample.iter().flat_map(|bucket| &bucket[WAYS..]);
        let filled = data.filter(|data| cost_of(data.load(Relaxed)) != 0).count() as u64;
        let [used, sampled, all] = [buckets, sample, self.memory.all()].map(|it| it.len() as u64);
        (1000 * filled * used / (sampled * WAYS as u64 * all)) as u32
    }

    /// Rehashes the entries into more of the memory. No other thread may be using the table, and
    /// earlier views must not be used afterwards.
    pub fn grow(&self) {
        let old = self.view(false).buckets;
        self.used.store((old.len() * GROWTH).min(self.memory.all().len()), Relaxed);
        let view = self.view(false);
        // An entry only ever moves up, to buckets that have been dealt with.
        for bucket in old.iter().rev() {
            let words = bucket.each_ref().map(|word| word.load(Relaxed));
            bucket.iter().for_each(|word| word.store(0, Relaxed));
            for way in (0..WAYS).filter(|way| words[WAYS + way] != 0) {
                view.store_data(words[way], words[WAYS + way]);
            }
        }
    }
}

/// One thread's handle to the table. Hashes must be well mixed.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    buckets: &'a [Bucket],
    shared: bool,
}

impl TableView<'_> {
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    /// Tries to lock the bucket, so that no hash is ever read with another's data. A thread that
    /// finds it locked skips the probe or store, and never waits.
    #[inline(always)]
    fn lock(&self, bucket: &Bucket) -> bool {
        !self.shared || bucket[WAYS].fetch_or(LOCKED, Acquire) & LOCKED == 0
    }

    #[inline(always)]
    fn unlock(&self, bucket: &Bucket) {
        if self.shared {
            bucket[WAYS].store(bucket[WAYS].load(Relaxed) & !LOCKED, Release);
        }
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64) -> Option<Entry> {
        self.probe_data(hash).map(Entry::unpack)
    }

    #[inline(always)]
    pub fn store(&self, hash: u64, entry: Entry) {
        self.store_data(hash, entry.pack());
    }

    #[inline(always)]
    pub fn probe_data(&self, hash: u64) -> Option<u64> {
        let bucket = self.bucket(hash);
        let holds = |way: usize| bucket[way].load(Relaxed) == hash;
        // Branchless, since the matching way is unpredictable.
        let matches = (0..WAYS).fold(0u32, |ways, way| ways | u32::from(holds(way)) << way);
        if matches == 0 || !self.lock(bucket) {
            return None;
        }
        let way = matches.trailing_zeros() as usize % WAYS;
        let data = bucket[WAYS + way].load(Relaxed) & !LOCKED;
        let is_there = holds(way) && cost_of(data) != 0;
        self.unlock(bucket);
        is_there.then_some(data)
    }

    /// Overwrites the entry for `hash` if there is one, and else the cheapest in its bucket.
    #[inline(always)]
    pub fn store_data(&self, hash: u64, data: u64) {
        let bucket = self.bucket(hash);
        if !self.lock(bucket) {
            return;
        }
        let rank = |way: usize| {
            let cost = usize::from(cost_of(bucket[WAYS + way].load(Relaxed)));
            (cost + 1) * usize::from(bucket[way].load(Relaxed) != hash) * WAYS + way
        };
        let way = (0..WAYS).map(rank).fold(usize::MAX, usize::min) % WAYS;
        let lock = if self.shared && way == 0 { LOCKED } else { 0 };
        bucket[way].store(hash, Relaxed);
        bucket[WAYS + way].store(data | lock, Relaxed);
        self.unlock(bucket);
    }
}
