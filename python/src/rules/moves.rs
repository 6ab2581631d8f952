//! Numbers and names for a Python game's moves, which stay the same in every position.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};

use anyply_game_core::stable_key;
use pyo3::prelude::*;

/// The moves of a Python game, by the names that results give them.
pub type Names = HashMap<String, Py<PyAny>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub index: u32,
    name_hash: u32,
}

/// The index depends on the order in which moves came up, but weights need a move's code to last.
impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name_hash.hash(hasher);
    }
}

#[derive(Default)]
pub struct MoveTable {
    by_digest: HashMap<u64, Move>,
    listed: Vec<(String, Py<PyAny>)>,
    names: HashSet<String>,
}

impl MoveTable {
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
        self.listed.push((name, object));
        mv
    }

    pub fn name(&self, mv: Move) -> &str {
        &self.listed[mv.index as usize].0
    }

    pub fn object(&self, mv: Move) -> &Py<PyAny> {
        &self.listed[mv.index as usize].1
    }

    pub fn into_names(self) -> Names {
        self.listed.into_iter().collect()
    }
}
