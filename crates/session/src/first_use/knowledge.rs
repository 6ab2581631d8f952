//! What came of learning a game.

use std::path::PathBuf;
use std::time::Duration;

use anyply_game_core::stable_key;
use anyply_general::Learned;
use anyply_io::layout;
use anyply_network::{Recipe, Weights};
use serde::{Deserialize, Serialize};

use crate::quick_training::QuickTraining;

/// The game's name in cached weights. The cache goes by behaviour, and an embedded game has no name.
const ANY_GAME: &str = "learned";

/// What `engine` has learned of a game by itself.
#[derive(Default, Deserialize, Serialize)]
pub struct Knowledge {
    /// The positions that it learned from.
    pub positions: u64,
    /// The wins, draws and losses of the engine with the weights against the engine without.
    pub trial: [u64; 3],
    /// The time cap, if it cut the work short.
    pub cut_short_at: Option<Duration>,
    /// Some games of skilled play, and a hash of the rules' behaviour along them.
    pub(super) games: Vec<Vec<u32>>,
    pub(super) behaviour: u64,
    weights_key: u64,
    /// Its file in the cache, if that could be written.
    #[serde(skip)]
    pub file: Option<PathBuf>,
    #[serde(skip)]
    pub(super) weights: Option<Weights>,
    #[serde(skip)]
    pub(super) learned: Option<Learned>,
    /// Why the game could not be learned.
    #[serde(skip)]
    pub(super) failure: Option<String>,
    /// What it was read from, or can be.
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl Knowledge {
    pub(super) fn new(found: QuickTraining, behaviour: u64, cap: Duration) -> Self {
        let QuickTraining { weights, learned, positions, trial, games, was_cut_short } = found;
        let file = weights.as_ref().map(|it| it.to_bytes(ANY_GAME));
        let file = file.or_else(|| Some(learned.as_ref()?.to_bytes(ANY_GAME))).unwrap_or_default();
        let knowledge = Knowledge {
            positions,
            trial: [trial.wins, trial.draws, trial.losses],
            cut_short_at: was_cut_short.then_some(cap),
            games,
            behaviour,
            weights_key: stable_key(&file),
            weights,
            // As a later run will read it, since a file's weights are rounded.
            learned: learned.and_then(|_| Learned::from_bytes(&file, ANY_GAME).ok()),
            ..Knowledge::default()
        };
        let bytes = [format!("{}\n", serde_json::json!(knowledge)).into_bytes(), file].concat();
        Knowledge { bytes, ..knowledge }
    }

    pub(super) fn failed(cause: String) -> Self {
        Knowledge { failure: Some(cause), ..Knowledge::default() }
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (json, file) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let read = Knowledge { bytes: bytes.to_vec(), ..serde_json::from_slice(json).ok()? };
        if let Ok(learned) = Learned::from_bytes(file, ANY_GAME) {
            return Some(Knowledge { learned: Some(learned), ..read });
        }
        let weights = (!file.is_empty()).then(|| Weights::from_bytes(file, ANY_GAME));
        Some(Knowledge { weights: weights.transpose().ok()?, ..read })
    }

    /// Its form in the cache, which [`Learner::adopt`](super::Learner::adopt) reads too.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The weights, if `engine` plays better with them.
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_ref().filter(|weights| weights.recipe != Recipe::Untrained)
    }

    /// What `engine` plays by, as a file for the game of this name.
    pub fn file_for(&self, game: &str) -> Option<Vec<u8>> {
        let learned = || Some(self.learned.as_ref()?.to_bytes(game));
        self.weights().map(|weights| weights.to_bytes(game)).or_else(learned)
    }

    /// Whether `engine` plays by anything that it has learned.
    pub fn is_used(&self) -> bool {
        self.weights().is_some() || self.learned.is_some()
    }

    /// A hash of the weights, by which saved work tells one learned player from another.
    pub fn identity(&self) -> Option<String> {
        self.has_weights().then(|| format!("{:016x}", self.weights_key))
    }

    fn has_weights(&self) -> bool {
        self.weights.is_some() || matches!(self.learned, Some(Learned::Weights(_)))
    }

    /// Whether there is more to say than that the game needs no weights.
    pub(super) fn is_notable(&self) -> bool {
        self.has_weights() || self.cut_short_at.is_some() || self.failure.is_some()
    }

    /// What was learned of `game`, in words for someone who only plays it.
    pub fn findings(&self, game: &str) -> String {
        if let Some(cause) = &self.failure {
            return format!("The engine cannot learn {game}, and plays without weights: {cause}.");
        }
        let ([wins, draws, losses], positions) = (self.trial, layout::count(self.positions));
        match (&self.weights, self.cut_short_at) {
            _ if matches!(self.learned, Some(Learned::Equilibrium(_))) => {
                format!("The engine has found an equilibrium of {game}, and plays that.")
            }
            _ if self.learned.is_some() => {
                format!("The engine has learned {game} from {positions} positions.")
            }
            (None, _) if self.positions > 0 => format!(
                "The engine did no better in {game} after {positions} positions, and plays by the game's own estimate."
            ),
            (None, None) => format!("The engine solves {game} as it plays, and needs no weights."),
            (None, Some(_)) => format!("The engine has learned no weights for {game}."),
            (Some(_), _) => format!(
                "The engine has learned {game} from {positions} positions. Against its untrained \
                 self it won {wins}, drew {draws} and lost {losses}, and it plays {} the weights.",
                if self.weights().is_some() { "with" } else { "without" }
            ),
        }
    }

    /// The [`findings`](Self::findings), with what cut them short and where they are kept.
    pub fn summary(&self, game: &str) -> String {
        let found = self.findings(game);
        if self.failure.is_some() {
            return found;
        }
        let cut = self.cut_short_at.map_or(String::new(), |cap| {
            format!(
                " The cap of {} s cut the learning short, so another run may differ; ANYPLY_LEARN \
                 sets the cap.",
                cap.as_secs_f64()
            )
        });
        match &self.file {
            Some(file) => format!("{found}{cut} This is kept in {}", file.display()),
            None => format!("{found}{cut} The cache cannot be written, so this is not kept."),
        }
    }
}
