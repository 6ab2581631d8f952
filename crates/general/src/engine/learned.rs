use std::sync::Arc;

use anyply_game_core::{FeatureSet, InputError};
use anyply_network::Envelope;

use crate::{GeneralWeights, Strategy};

/// Only the cache holds these.
const EQUILIBRIUM: Envelope = Envelope::new("equilibrium", 1);

/// What `engine` has learned of a game.
#[derive(Clone)]
pub enum Learned {
    /// That of a small game with secrets.
    Equilibrium(Arc<Strategy>),
    /// A policy, or an evaluator.
    Weights(Arc<GeneralWeights>),
}

impl Learned {
    /// The bytes of a file for the game called `game`.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        match self {
            Learned::Equilibrium(strategy) => {
                EQUILIBRIUM.seal(&FeatureSet::of_game(game), &**strategy)
            }
            Learned::Weights(weights) => weights.to_bytes(game),
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote for `game`.
    pub fn from_bytes(bytes: &[u8], game: &str) -> Result<Self, InputError> {
        match EQUILIBRIUM.open::<Strategy>(&FeatureSet::of_game(game), bytes) {
            Ok(strategy) => Ok(Learned::Equilibrium(strategy.into())),
            Err(_) => Ok(Learned::Weights(GeneralWeights::from_bytes(bytes, game)?.into())),
        }
    }
}
