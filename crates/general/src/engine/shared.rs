//! What all the engines of one game share.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyply_game_core::GeneralGame;
use anyply_search::{Limits, lock};

use crate::{GeneralProfile, GeneralWeights, Learned, Strategy};

/// A game with no more histories than this is solved outright.
const MOST_HISTORIES: u64 = 400_000;
/// Solving is tried again only with this many times as long.
const RETRY_FACTOR: u32 = 4;

/// A game's profile, and its equilibrium or its weights once they are found.
pub struct Shared {
    profile: GeneralProfile,
    equilibrium: OnceLock<Option<Arc<Strategy>>>,
    /// The most time that has been too little to find one. It is held while one is sought.
    tried: Mutex<Duration>,
    weights: OnceLock<Arc<GeneralWeights>>,
}

impl Shared {
    /// Only the profile of the game that begins at `start`.
    pub fn new(start: &impl GeneralGame) -> Self {
        let (equilibrium, tried, weights) = Default::default();
        Shared { profile: GeneralProfile::of(start), equilibrium, tried, weights }
    }

    /// What random games show of the game.
    pub fn profile(&self) -> &GeneralProfile {
        &self.profile
    }

    /// The weights that engines play by.
    pub fn weights(&self) -> Option<&Arc<GeneralWeights>> {
        self.weights.get()
    }

    /// The engines play by `learned` from their next move on, unless they have one of its kind.
    pub fn offer(&self, learned: Learned) {
        match learned {
            Learned::Equilibrium(strategy) => _ = self.equilibrium.set(Some(strategy)),
            Learned::Weights(weights) => _ = self.weights.set(weights),
        }
    }

    /// The equilibrium of a small game with secrets, if it is known or can be found within the time of
    /// `limits`. None is sought once there are weights. A search with a time does not wait for another thread that is looking.
    pub fn equilibrium(&self, start: &impl GeneralGame, limits: &Limits) -> Option<&Arc<Strategy>> {
        if self.profile.has_secrets && self.equilibrium.get().is_none() && self.weights().is_none()
        {
            let time = limits.time.unwrap_or(Duration::MAX);
            let mut tried =
                if limits.time.is_some() { self.tried.try_lock().ok()? } else { lock(&self.tried) };
            if self.equilibrium.get().is_none() && time / RETRY_FACTOR >= *tried {
                let started = anyply_search::time::Instant::now();
                let found = Strategy::for_engine(start, MOST_HISTORIES, limits);
                match limits.is_stopped() || started.elapsed() >= time {
                    true if found.is_none() => *tried = started.elapsed(),
                    _ => _ = self.equilibrium.set(found.map(Arc::new)),
                }
            }
        }
        self.equilibrium.get()?.as_ref()
    }
}
