//! Numbers and names for a Python game's moves, which stay the same in every position.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use anyply_game_core::{KeyMap, stable_key};
use pyo3::prelude::*;

const ADDRESS_SLOTS: usize = 1024;
/// The size of a small number, and so about the least distance between two objects.
const OBJECT_BYTES: usize = 32;

/// The moves of a Python game, by the names that results give them.
pub type Names = HashMap<String, Py<PyAny>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub index: u32,
    name_hash: u32,
}

impl Move {
    /// A move of compiled rules, which is its own index.
    #[inline]
    pub fn of_number(number: i32) -> Self {
        Move { index: number as u32, name_hash: number as u32 }
    }

    #[inline]
    pub fn number(self) -> i32 {
        self.index as i32
    }
}

/// The index depends on the order in which moves came up, but weights need a move's code to last.
impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name_hash.hash(hasher);
    }
}

struct Listed {
    name: String,
    object: Py<PyAny>,
    digest: u64,
    /// Where it stood in the last list that had it.
    place: usize,
}

#[derive(Default)]
pub struct MoveTable {
    by_digest: KeyMap<Move>,
    /// Some of the objects in `listed`, which keeps them alive. Small numbers, and constants, are
    /// the same object each time.
    by_address: Vec<Option<(usize, Move)>>,
    listed: Vec<Listed>,
    names: HashSet<String>,
}

/// Where an object with this `address` goes in [`MoveTable::by_address`].
fn slot_of(address: usize) -> usize {
    (address / OBJECT_BYTES) % ADDRESS_SLOTS
}

impl MoveTable {
    #[inline]
    pub fn find_address(&self, address: usize) -> Option<Move> {
        let (known, mv) = (*self.by_address.get(slot_of(address))?)?;
        (known == address).then_some(mv)
    }

    pub fn find(&self, digest: u64) -> Option<Move> {
        self.by_digest.get(&digest).copied()
    }

    pub fn add(&mut self, digest: u64, mut name: String, object: Py<PyAny>) -> Move {
        let index = self.listed.len() as u32;
        if !self.names.insert(name.clone()) {
            name = format!("{name}~{index}");
        }
        let mv = Move { index, name_hash: stable_key(&name) as u32 };
        self.by_digest.insert(digest, mv);
        let address = object.as_ptr().addr();
        self.by_address.resize(ADDRESS_SLOTS, None);
        self.by_address[slot_of(address)] = Some((address, mv));
        self.listed.push(Listed { name, object, digest, place: 0 });
        mv
    }

    pub fn name(&self, mv: Move) -> &str {
        &self.listed[mv.index as usize].name
    }

    pub fn object(&self, mv: Move) -> &Py<PyAny> {
        &self.listed[mv.index as usize].object
    }

    pub fn digest(&self, mv: Move) -> u64 {
        self.listed[mv.index as usize].digest
    }

    /// Where `mv` is in `list`. If nowhere, it must be pushed next, as each of the others was.
    pub fn earlier_place(&mut self, mv: Move, list: &[Move]) -> Option<usize> {
        let place = &mut self.listed[mv.index as usize].place;
        if list.get(*place) == Some(&mv) {
            return Some(*place);
        }
        *place = list.len();
        None
    }

    pub fn names(&self, py: Python<'_>) -> Names {
        self.listed.iter().map(|it| (it.name.clone(), it.object.clone_ref(py))).collect()
    }
}
