//! Weights files of version 2, which self-play writes.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{FeatureSet, InputError};
use serde::{Deserialize, Serialize};

use crate::model::WEIGHTS_2;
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
    /// Whether the file at `path` starts as one of this version does.
    pub fn is_at(path: &Path) -> bool {
        WEIGHTS_2.is_at(path)
    }

    /// Reads a file for the game of this name.
    pub fn open(path: &Path, game: &str) -> Result<Self, InputError> {
        WEIGHTS_2.read(&FeatureSet::of_game(game), path, Self::from_stored)
    }

    /// False only if `bytes` are a file of this version for another game.
    pub fn may_be_for(bytes: &[u8], game: &str) -> bool {
        WEIGHTS_2.game_of(bytes).is_none_or(|theirs| theirs == game)
    }

    /// The game that `bytes` are for, if they are a file of this version.
    pub fn game_of(bytes: &[u8]) -> Option<&str> {
        WEIGHTS_2.game_of(bytes)
    }

    /// Reads the bytes of a file for the game of this name.
    pub fn from_bytes(bytes: &[u8], game: &str) -> Result<Self, InputError> {
        Self::from_stored(WEIGHTS_2.open(&FeatureSet::of_game(game), bytes)?)
    }

    /// The bytes of a file for the game of this name.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        WEIGHTS_2.seal(
            &FeatureSet::of_game(game),
            &(&self.features, self.recipe, self.patterns.stored()),
        )
    }

    fn from_stored((features, recipe, patterns): Stored) -> Result<Self, InputError> {
        Ok(Weights { patterns: Arc::new(Patterns::from_stored(patterns)?), features, recipe })
    }
}
