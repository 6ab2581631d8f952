//! Works out which shards a folder still lacks, so that no game is lost or added twice.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyply_game_core::{FeatureSet, Rng};

use super::shard::{EXTENSION, Shard, is_whole_shard, list_shards};

pub const GAMES_PER_SHARD: usize = 100;

pub struct Plan {
    pub set: FeatureSet,
    /// A hash of the settings.
    pub settings_hash: u64,
    pub folder: PathBuf,
}

/// The work for one shard.
pub struct Batch<T> {
    /// The number of games skipped because the folder has them.
    pub finished: u64,
    pub seed: u64,
    pub path: PathBuf,
    /// Each game with its own seed.
    pub games: Vec<(u64, T)>,
    /// See [`Shard::sources`].
    pub sources: Vec<u64>,
}

impl Plan {
    pub fn self_play(&self, shards: u64) -> impl Iterator<Item = Batch<()>> + Send {
        (0..shards).map(|index| {
            let games: Vec<u64> =
                (index * GAMES_PER_SHARD as u64..).take(GAMES_PER_SHARD).collect();
            let mut batch = self.batch(index + 1, &games);
            if is_whole_shard(&self.set, &batch.path) {
                batch.finished = games.len() as u64;
            } else {
                batch.games.extend(games.iter().map(|&game| (self.key(game, 0), ())));
            }
            batch
        })
    }

    /// `games` come with their fingerprints. Each is identified by its moves and not by its index
    /// in the file, so a file may be corrected, reordered or added to between runs.
    pub fn label<T>(
        &self,
        mut games: impl Iterator<Item = (u64, T)> + Send,
    ) -> impl Iterator<Item = Batch<T>> + Send {
        let shards = list_shards(std::slice::from_ref(&self.folder)).unwrap_or_default();
        let whole = shards.iter().filter_map(|path| Shard::open(&self.set, path).ok());
        let labelled: HashSet<u64> = whole.flat_map(|shard| shard.sources).collect();
        // A file may hold the same game several times, and each counts.
        let mut repeats = HashMap::<u64, u64>::new();
        (1..).map_while(move |number| {
            let (fingerprints, games): (Vec<u64>, Vec<T>) =
                games.by_ref().take(GAMES_PER_SHARD).unzip();
            let in_version_1 = self.in_version_1_shard(number, &fingerprints);
            let mut missing = Vec::new();
            for (index, (fingerprint, game)) in fingerprints.iter().zip(games).enumerate() {
                let repeat =
                    *repeats.entry(*fingerprint).and_modify(|count| *count += 1).or_default();
                let key = self.key(*fingerprint, repeat);
                if index >= in_version_1 && !labelled.contains(&key) {
                    missing.push((key, game));
                }
            }
            let sources: Vec<u64> = missing.iter().map(|&(key, _)| key).collect();
            let (finished, named) =
                ((fingerprints.len() - missing.len()) as u64, self.batch::<T>(number, &sources));
            (!fingerprints.is_empty()).then_some(Batch {
                finished,
                games: missing,
                sources,
                ..named
            })
        })
    }

    /// How many of these games, from the first, a shard of version 1 holds. Such a shard lists no
    /// sources, and is known by a name that was made from its games' fingerprints.
    fn in_version_1_shard(&self, number: u64, fingerprints: &[u64]) -> usize {
        let is_there = |&count: &usize| {
            is_whole_shard(&self.set, &self.batch::<()>(number, &fingerprints[..count]).path)
        };
        (1..=fingerprints.len()).rev().find(is_there).unwrap_or(0)
    }

    fn key(&self, game: u64, repeat: u64) -> u64 {
        Rng::of(&[self.settings_hash, game, repeat]).bits()
    }

    /// An empty batch, with the seed and the file of the shard that has these games.
    fn batch<T>(&self, number: u64, games: &[u64]) -> Batch<T> {
        let seed = Rng::of(&[&[self.settings_hash, number], games].concat()).bits();
        let path = self.folder.join(format!("{seed:016x}-{number:06}.{EXTENSION}"));
        Batch { finished: 0, seed, path, games: Vec::new(), sources: Vec::new() }
    }
}
