//! A shard is a file of whole games that needs no other, so any machine can make one and a trainer
//! can read them in any order.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyply_arena::write_atomically;
use anyply_game_core::{FeatureSet, InputError, Rng};
use anyply_network::Envelope;
use serde::{Deserialize, Serialize};

use super::Example;
use super::lesson::Lesson;

const DATA: Envelope = Envelope::new("data", 1);
pub const EXTENSION: &str = "shard";
/// One game in this many is never trained on, and measures the loss.
const HELD_OUT_ONE_IN: u64 = 32;

#[derive(Serialize, Deserialize)]
pub struct Shard {
    /// What its games were drawn from. It also decides which are held out.
    pub seed: u64,
    pub lessons: Vec<Lesson>,
}

impl Shard {
    pub fn write(&self, set: &FeatureSet, path: &Path) -> io::Result<()> {
        write_atomically(path, |file| file.write_all(&DATA.seal(set, self)))
    }

    /// Calls `visit` with each position of the games that are `held_out`, or of the others. Whole
    /// games are held out, since the positions of one game give each other away.
    pub fn read(
        set: &FeatureSet,
        path: &Path,
        held_out: bool,
        mut visit: impl FnMut(Example<'_>),
    ) -> Result<(), InputError> {
        DATA.read(set, path, |shard: Shard| {
            for (number, lesson) in (0u64..).zip(&shard.lessons) {
                if Rng::of(&[shard.seed, number]).bits().is_multiple_of(HELD_OUT_ONE_IN) == held_out
                {
                    lesson.replay(set.count, &mut visit)?;
                }
            }
            Ok(())
        })
    }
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
