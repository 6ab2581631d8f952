//! Arrays in huge pages. Weights are read at random, and with small pages most reads would miss
//! the processor's cache of addresses.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const HUGE_PAGE: usize = 2 << 20;
/// A smaller array is not worth a page of its own.
const FEWEST_BYTES: usize = 256 << 10;

/// A fixed-size array, in huge pages where the system has them.
pub struct Pages<T>(Memory<T>);

enum Memory<T> {
    /// A map, and how many of its bytes are used.
    Mapped(MmapMut, usize),
    Heap(Vec<T>),
}

impl<T: Pod> Pages<T> {
    /// `len` zeros.
    pub fn zeroed(len: usize) -> Self {
        let bytes = len * size_of::<T>();
        let map = (bytes >= FEWEST_BYTES).then(|| huge_map(bytes.next_multiple_of(HUGE_PAGE)));
        Pages(match map.flatten() {
            Some(map) => Memory::Mapped(map, bytes),
            None => Memory::Heap(vec![T::zeroed(); len]),
        })
    }

    /// A copy of `items`.
    pub fn from_exact(items: impl ExactSizeIterator<Item = T>) -> Self {
        let mut pages = Self::zeroed(items.len());
        pages.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        pages
    }
}

fn huge_map(bytes: usize) -> Option<MmapMut> {
    let map = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    map.advise(memmap2::Advice::HugePage).ok()?;
    Some(map)
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Mapped(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
            Memory::Heap(items) => items,
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Mapped(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
            Memory::Heap(items) => items,
        }
    }
}

impl<T: Pod> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Self::from_exact(self.iter().copied())
    }
}

impl<T: Pod + Serialize> Serialize for Pages<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

impl<'de, T: Pod + Deserialize<'de>> Deserialize<'de> for Pages<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_exact(Vec::deserialize(deserializer)?.into_iter()))
    }
}
