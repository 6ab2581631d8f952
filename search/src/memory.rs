//! Large zeroed arrays of atomics, which the tables of all threads share without locks.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering};

use crate::SearchError;
use crate::limits::MAX_TABLE_MIB;

/// Buckets of `WORDS` words. With a power of two up to 8, none straddles two cache lines.
pub(crate) struct Buckets<const WORDS: usize> {
    /// Memory-mapped, so it comes zeroed, aligned, and suitable for huge pages.
    #[cfg(not(target_family = "wasm"))]
    map: memmap2::MmapRaw,
    /// WebAssembly has no memory maps.
    #[cfg(target_family = "wasm")]
    map: Vec<[AtomicU64; WORDS]>,
    count: usize,
}

impl<const WORDS: usize> Buckets<WORDS> {
    const BUCKET_BYTES: usize = WORDS * size_of::<AtomicU64>();

    /// As many buckets as fit in `mib` MiB. With 0, there is a single one.
    pub fn new(mib: usize) -> Result<Self, SearchError> {
        let bytes = mib.checked_mul(1 << 20).filter(|_| mib <= MAX_TABLE_MIB);
        Self::with_bytes(bytes.ok_or(SearchError::TableSize(mib))?)
    }

    /// As many buckets as fit in `bytes`, and at least one.
    #[cfg(not(target_family = "wasm"))]
    pub fn with_bytes(bytes: usize) -> Result<Self, SearchError> {
        let count = (bytes / Self::BUCKET_BYTES).max(1);
        let map = memmap2::MmapMut::map_anon(count * Self::BUCKET_BYTES);
        let map = map.map_err(|_| SearchError::TableSize(bytes >> 20))?;
        // Only advice: without huge pages the table is slower, and still right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Buckets { map: map.into(), count })
    }

    #[cfg(target_family = "wasm")]
    pub fn with_bytes(bytes: usize) -> Result<Self, SearchError> {
        let (count, mut map) = ((bytes / Self::BUCKET_BYTES).max(1), Vec::new());
        map.try_reserve_exact(count).map_err(|_| SearchError::TableSize(bytes >> 20))?;
        map.resize_with(count, || [const { AtomicU64::new(0) }; WORDS]);
        Ok(Buckets { map, count })
    }

    #[cfg(target_family = "wasm")]
    #[inline]
    pub fn all(&self) -> &[[AtomicU64; WORDS]] {
        &self.map
    }

    #[cfg(not(target_family = "wasm"))]
    #[inline]
    pub fn all(&self) -> &[[AtomicU64; WORDS]] {
        // SAFETY: the map is page-aligned, holds `count` buckets, lives as long as `self`, and is
        // reached only through these atomics, for which any bits are valid.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.count) }
    }

    /// The bucket for a well-mixed `hash`, chosen by its high bits.
    #[inline]
    pub fn get(&self, hash: u64) -> &[AtomicU64; WORDS] {
        &self.all()[((u128::from(hash) * self.count as u128) >> 64) as usize]
    }

    /// Prefetches the bucket for `hash`, so that other work can hide the memory latency.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.get(hash));
    }

    pub fn clear(&mut self) {
        self.all().as_flattened().iter().for_each(|word| word.store(0, Ordering::Relaxed));
    }
}

/// Starts to load `_item` into the processor's cache.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}
