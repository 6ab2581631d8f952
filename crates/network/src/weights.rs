//! Weights files that self-play writes: version 2, and version 4, which adds markers and gauges.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{FeatureSet, InputError};
use serde::{Deserialize, Serialize};

use crate::board::Extras;
use crate::model::{WEIGHTS_2, WEIGHTS_4};
use crate::patterns::{Patterns, StoredPatterns};

/// The player that did best with a file's weights. New ones go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipe {
    /// Best-first search with the patterns.
    BestFirst,
    /// The depth-first engine with the patterns.
    DepthFirst,
    /// The depth-first engine with the model over the game's own features.
    Features,
    /// The engine that the game has without these weights.
    Untrained,
}

/// All that a run of self-play has learned.
#[derive(Clone)]
pub struct Weights {
    /// The n-tuple network.
    pub patterns: Arc<Patterns>,
    /// For a game with `Features`, a model over those: a whole file of version 1.
    pub features: Option<Vec<u8>>,
    /// How `engine` plays with them.
    pub recipe: Recipe,
}

/// [`Model`](crate::Model) reads only the first field.
type Stored = (Option<Vec<u8>>, Recipe, StoredPatterns);

impl Weights {
    /// Whether the file at `path` starts as one of these versions does.
    pub fn is_at(path: &Path) -> bool {
        WEIGHTS_2.is_at(path) || WEIGHTS_4.is_at(path)
    }

    /// Reads a file for the game of this name.
    pub fn open(path: &Path, game: &str) -> Result<Self, InputError> {
        let envelope = if WEIGHTS_4.is_at(path) { WEIGHTS_4 } else { WEIGHTS_2 };
        let weights = envelope.read_bytes(path).and_then(|bytes| Self::from_bytes(&bytes, game));
        weights.map_err(|error| error.at(path.display()))
    }

    /// False only if `bytes` are a file of these versions for another game.
    pub fn may_be_for(bytes: &[u8], game: &str) -> bool {
        Self::game_of(bytes).is_none_or(|theirs| theirs == game)
    }

    /// The game that `bytes` are for, if they are a file of these versions.
    pub fn game_of(bytes: &[u8]) -> Option<&str> {
        WEIGHTS_2.game_of(bytes).or(WEIGHTS_4.game_of(bytes))
    }

    /// Reads the bytes of a file for the game of this name.
    pub fn from_bytes(bytes: &[u8], game: &str) -> Result<Self, InputError> {
        let set = FeatureSet::of_game(game);
        let ((features, recipe, patterns), extras): (Stored, _) = match WEIGHTS_4.starts(bytes) {
            true => WEIGHTS_4.open(&set, bytes)?,
            false => (WEIGHTS_2.open(&set, bytes)?, Extras::default()),
        };
        Ok(Weights {
            patterns: Arc::new(Patterns::from_stored(patterns, extras)?),
            features,
            recipe,
        })
    }

    /// The bytes of a file for the game of this name.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        let (set, extras) = (FeatureSet::of_game(game), &self.patterns.encoder.board.extras);
        let stored = (&self.features, self.recipe, self.patterns.stored());
        match *extras == Extras::default() {
            true => WEIGHTS_2.seal(&set, &stored),
            false => WEIGHTS_4.seal(&set, &(stored, extras)),
        }
    }
}
