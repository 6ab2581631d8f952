//! What `engine` learns of a game by playing itself.

mod actor;
mod inputs;
mod judge;
mod memory;
mod names;
mod network;
mod optimiser;
mod picture;
mod replay;
mod training;

use std::path::Path;

use anyply_game_core::{FeatureSet, GeneralGame, InputError};
use anyply_network::Envelope;
use serde::{Deserialize, Serialize};

use crate::GeneralProfile;
use inputs::Source;
pub(crate) use judge::{Judge, Scale, Values};
use network::WIDTH;
pub(crate) use network::{Network, softmax};
pub use training::{Trained, Training};

/// Self-play ends with a policy whose logits are values over this, in standard deviations of the payoff.
/// It needs more with simultaneous moves, or it goes round in circles.
const TEMPERATURE: f32 = 0.02;
const SEALED_TEMPERATURE: f32 = 0.1;

const FILE: Envelope = Envelope::new(GeneralWeights::KIND, 1);
/// A stored weight counts steps of one over this.
const STEPS: f32 = 256.0;

/// A network for one [`GeneralGame`]. With secrets it is a policy, and
/// without them an evaluator.
#[derive(Clone)]
pub struct GeneralWeights {
    source: Source,
    pub(crate) scale: Scale,
    pub(crate) temperature: f32,
    pub(crate) network: Network,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    source: Source,
    scale: Scale,
    temperature: f32,
    rows: Vec<([u8; 8], [i16; WIDTH])>,
}

impl GeneralWeights {
    /// What the first line of a file calls them.
    pub const KIND: &str = "general-weights";

    /// Weights that know nothing: every move is as likely as any other.
    pub(crate) fn untrained(profile: &GeneralProfile) -> Self {
        let scale = Scale { mean: profile.mean_payoff, spread: profile.payoff_spread };
        let temperature =
            if profile.has_mostly_hidden_choices { SEALED_TEMPERATURE } else { TEMPERATURE };
        GeneralWeights { source: Source::Facts, scale, temperature, network: Network::new() }
    }

    /// Untrained weights that are about to learn the game that begins at `start`.
    fn for_learning(start: &impl GeneralGame, profile: &GeneralProfile) -> Self {
        GeneralWeights { source: Source::of(start, profile), ..Self::untrained(profile) }
    }

    /// The bytes of a file for the game called `game`.
    pub fn to_bytes(&self, game: &str) -> Vec<u8> {
        let Network { keys, rows, .. } = &self.network;
        let rows = keys.iter().zip(rows.iter());
        let rows =
            rows.map(|(key, row)| (key.to_le_bytes(), row.map(|it| (it * STEPS).round() as i16)));
        FILE.seal(
            &set(game),
            &Stored {
                source: self.source.clone(),
                scale: self.scale,
                temperature: self.temperature,
                rows: rows.collect(),
            },
        )
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote for `game`.
    pub(crate) fn from_bytes(bytes: &[u8], game: &str) -> Result<Self, InputError> {
        Self::checked(FILE.open(&set(game), bytes)?)
    }

    /// Reads the bytes of a file for the game of this name and this `profile`.
    pub fn open(bytes: &[u8], game: &str, profile: &GeneralProfile) -> Result<Self, InputError> {
        Self::from_bytes(bytes, game)?.fitting(profile)
    }

    /// The same from a file, which any error names.
    pub fn read(path: &Path, game: &str, profile: &GeneralProfile) -> Result<Self, InputError> {
        FILE.read(&set(game), path, |stored| Self::checked(stored)?.fitting(profile))
    }

    /// The game that the bytes of a file are for, if they hold such weights.
    pub fn game_of(bytes: &[u8]) -> Option<&str> {
        FILE.game_of(bytes)
    }

    /// Refuses weights that were learned from other inputs than the game has now.
    fn fitting(self, profile: &GeneralProfile) -> Result<Self, InputError> {
        let cause =
            "the game has gained or lost its facts, picture or secrets since the weights were made";
        self.source.suits(profile).then_some(self).ok_or_else(|| InputError::new(cause))
    }

    fn checked(Stored { source, scale, temperature, rows }: Stored) -> Result<Self, InputError> {
        if !(scale.mean.is_finite()
            && [scale.spread, temperature.into()].iter().all(|it| it.is_normal() && *it > 0.0))
        {
            return Err(InputError::new("the file is malformed: its payoffs have no scale"));
        }
        let mut network = Network::new();
        for (key, row) in rows {
            let row = row.map(|steps| f32::from(steps) / STEPS);
            let place = network.insert(u64::from_le_bytes(key), row);
            let place = place.ok_or_else(|| InputError::new("the file has too many weights"))?;
            network.rows[place as usize] = row;
        }
        Ok(GeneralWeights { source, scale, temperature, network })
    }
}

fn set(game: &str) -> FeatureSet {
    FeatureSet::new(game, "facts", WIDTH)
}
