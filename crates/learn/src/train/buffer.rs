//! The shuffle buffer: a bounded number of positions in memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::slice;

use anyply_game_core::InputError;
use rayon::prelude::*;

use super::chains::{Chain, Chains};

/// Shards are read this many at a time, side by side.
const SHARDS_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Buffer {
    pub shards: Vec<Chains>,
    /// Where each was read from.
    paths: Vec<PathBuf>,
    /// Every chain, with the number of its shard.
    pub order: Vec<(u32, Chain)>,
}

impl Buffer {
    pub fn positions(&self) -> usize {
        self.shards.iter().map(Chains::positions).sum()
    }

    /// Replaces the contents by shards from `unread`, until they take `room` bytes or run out. If
    /// it had them all, it does not `read` them again.
    pub fn fill(
        &mut self,
        unread: &mut slice::Iter<'_, PathBuf>,
        mut room: usize,
        read: impl Fn(&Path) -> Result<Chains, InputError> + Sync,
    ) -> Result<(), InputError> {
        self.order.clear();
        let mut kept: HashMap<_, _> = self.paths.drain(..).zip(self.shards.drain(..)).collect();
        if !unread.clone().all(|path| kept.contains_key(path)) {
            kept.clear();
        }
        while room > 0 && unread.len() > 0 {
            let next = Vec::from_iter(unread.take(SHARDS_AT_ONCE).map(|it| (it, kept.remove(it))));
            let next =
                next.into_par_iter().map(|(it, kept)| (it, kept.map_or_else(|| read(it), Ok)));
            for (path, shard) in next.collect::<Vec<_>>() {
                let (shard, number) = (shard?, self.shards.len() as u32);
                room = room.saturating_sub(shard.bytes());
                self.order.extend(shard.chains.iter().map(|&chain| (number, chain)));
                self.paths.push(path.clone());
                self.shards.push(shard);
            }
        }
        Ok(())
    }
}
