//! A shard is a self-contained file of whole games, so any machine can make one and a trainer can
//! read them in any order.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyply_game_core::{FeatureSet, InputError, Rng, text};
use anyply_io::files::write_atomically;
use anyply_network::Envelope;
use serde::{Deserialize, Serialize};

use super::move_tree::{MoveTree, Replay};
use super::training_game::{Example, TrainingGame};

const DATA: Envelope = Envelope::new("data", 2);
/// Version 1 holds only a seed and training games, and its envelope names their features.
const DATA_1: Envelope = Envelope::new("data", 1);
pub const EXTENSION: &str = "shard";
/// One game in this many is never trained on, and measures the validation loss.
const HELD_OUT_ONE_IN: u64 = 32;

#[derive(Serialize, Deserialize)]
pub struct Shard {
    /// The seed of its games. It also decides which are held out.
    seed: u64,
    /// For each recorded game that was labelled, a key of the game and the settings.
    pub sources: Vec<u64>,
    games: Games,
}

#[derive(Serialize, Deserialize)]
enum Games {
    /// Of use only with the feature set of this name and size.
    Features(String, usize, Vec<TrainingGame>),
    Moves(Vec<MoveTree>),
}

impl Shard {
    pub fn new(
        set: &FeatureSet,
        seed: u64,
        sources: Vec<u64>,
        training_games: Vec<TrainingGame>,
    ) -> Self {
        Shard { seed, sources, games: Games::Features(set.name.clone(), set.count, training_games) }
    }

    pub fn write(&self, set: &FeatureSet, path: &Path) -> io::Result<()> {
        write_atomically(path, |file| {
            file.write_all(&DATA.seal(&FeatureSet::of_game(&set.game), self))
        })
    }

    /// Reads a shard of any version.
    pub fn open(set: &FeatureSet, path: &Path) -> Result<Self, InputError> {
        match DATA_1.is_at(path) {
            true => {
                DATA_1.read(set, path, |(seed, all)| Ok(Shard::new(set, seed, Vec::new(), all)))
            }
            false => DATA.read(&FeatureSet::of_game(&set.game), path, Ok),
        }
    }

    /// Calls `visit` with each position of the games that are `wanted`, by whether they are held out.
    /// Whole games are held out, since the positions of one game are correlated.
    pub fn replay(
        &self,
        set: &FeatureSet,
        replay: Option<&Replay>,
        wanted: &dyn Fn(bool) -> bool,
        mut visit: impl FnMut(Example<'_>),
    ) -> Result<(), InputError> {
        let is_wanted = |number: usize| {
            wanted(Rng::of(&[self.seed, number as u64]).bits().is_multiple_of(HELD_OUT_ONE_IN))
        };
        match (&self.games, replay) {
            (Games::Features(name, count, games), _) => {
                Envelope::check_features(set, name, *count)?;
                let mut numbers = (0..games.len()).filter(|&number| is_wanted(number));
                numbers.try_for_each(|number| games[number].replay(set.count, &mut visit))
            }
            (Games::Moves(trees), Some(Replay(replay))) => {
                let numbers = (0..trees.len()).filter(|&number| is_wanted(number));
                replay(&Vec::from_iter(numbers.map(|number| &trees[number])), &mut visit)
            }
            (Games::Moves(_), None) => {
                Err(InputError::new("the file holds moves, so the trainer must be given the game"))
            }
        }
    }
}

/// Writes a shard of `trees`, for the game of `set`. `seed` decides which are held out.
pub fn write_move_trees(
    set: &FeatureSet,
    seed: u64,
    trees: Vec<MoveTree>,
    path: &Path,
) -> io::Result<()> {
    Shard { seed, sources: Vec::new(), games: Games::Moves(trees) }.write(set, path)
}

/// Whether `path` is an undamaged shard of the game of `set`.
pub fn is_whole_shard(set: &FeatureSet, path: &Path) -> bool {
    Shard::open(set, path).is_ok()
}

/// Says what `folder` holds, unless that is training data for `game`.
pub fn check_data_folder(folder: &Path, game: &str) -> Result<(), String> {
    let shards = list_shards(&[folder.into()]).ok().filter(|_| folder.is_dir());
    let shards = shards.ok_or("something other than training data")?;
    // A shard too damaged to name its game is made anew.
    let mut games = shards.iter().filter_map(|shard| Some(Envelope::label_at(shard)?.1));
    let other = games.find(|other| other != game);
    other.map_or(Ok(()), |other| Err(format!("training data for {}", text::quote(&other))))
}

/// The shards that `paths` name, each a shard or a folder of them, in a fixed order.
pub fn list_shards(paths: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut shards = Vec::new();
    for path in paths {
        let failed = |error: io::Error| InputError::new(error.to_string()).at(path.display());
        if !path.metadata().map_err(failed)?.is_dir() {
            shards.push(path.clone());
            continue;
        }
        let found_before = shards.len();
        for entry in path.read_dir().map_err(failed)? {
            shards.extend(
                Some(entry.map_err(failed)?.path())
                    .filter(|file| file.extension() == Some(EXTENSION.as_ref())),
            );
        }
        if shards.len() == found_before {
            return Err(
                InputError::new(format!("the folder has no .{EXTENSION} files")).at(path.display())
            );
        }
    }
    shards.sort();
    let mut seen = HashSet::new();
    shards.retain(|shard| seen.insert(shard.canonicalize().unwrap_or_else(|_| shard.clone())));
    Ok(shards)
}
