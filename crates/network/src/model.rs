use std::path::Path;

use anyply_game_core::{Evaluator, FeatureSet, Features, InputError, Score, Side};
use serde::{Deserialize, Serialize};

use crate::layers::{Plain, Quantised};
use crate::linear::{Linear, LinearWeights};
use crate::nnue::Nnue;
use crate::{Envelope, Layers, VectorPath};

const WEIGHTS: Envelope = Envelope::new("weights", 1);
/// What self-play writes: patterns, and perhaps a whole file of version 1.
pub(crate) const WEIGHTS_2: Envelope = Envelope::new("weights", 2);
/// A network with buckets.
const WEIGHTS_3: Envelope = Envelope::new("weights", 3);
/// Version 2, and then the board's markers and gauges.
pub(crate) const WEIGHTS_4: Envelope = Envelope::new("weights", 4);

/// A learned evaluator. It is updated incrementally during a search, and clones share its weights.
///
/// Outside a search, call `reset` on a position before `evaluate`. On a game with another
/// [`FeatureSet`] than it was made or read for, it may panic.
///
/// ```
/// use anyply_game_core::{Evaluator, Features, Game, Score};
/// use anyply_network::Model;
/// use anyply_tictactoe::TicTacToe;
///
/// let mut game = TicTacToe::default();
/// let set = game.feature_set();
/// let mut table = vec![[0, 0]; set.count];
/// table[4] = [50, 50]; // the centre
/// let bytes = Model::linear(&set, table, [0, 0])?.to_bytes();
///
/// let mut model = Model::from_bytes(&bytes, &set)?;
/// game.apply((1, 1));
/// model.reset(&game);
/// assert_eq!(model.evaluate(&game), Score::new(-50));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[doc(alias = "NNUE")]
#[derive(Clone)]
pub struct Model {
    set: FeatureSet,
    kind: Kind,
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("game", &self.set.game).finish_non_exhaustive()
    }
}

#[derive(Clone)]
enum Kind {
    Linear(Linear),
    Nnue(Nnue),
}

/// What a weights file of version 1 holds.
#[derive(Serialize, Deserialize)]
enum Stored {
    Linear(LinearWeights),
    Nnue(Plain),
}

impl Model {
    /// A linear model. `table` gives each feature's worth to its side at the start of the game and
    /// at the end, and `tempo` the worth of being the one to move.
    pub fn linear(
        set: &FeatureSet,
        table: Vec<[i16; 2]>,
        tempo: [i16; 2],
    ) -> Result<Self, InputError> {
        Self::new(set, Stored::Linear(LinearWeights { table, tempo }))
    }

    /// A network with these weights, quantised to integers.
    pub fn network(set: &FeatureSet, layers: &Layers) -> Result<Self, InputError> {
        Self::from_quantised(set, layers.quantise(set))
    }

    /// A network's weights, to go on training from.
    pub fn layers(&self) -> Option<Layers> {
        match &self.kind {
            Kind::Linear(_) => None,
            Kind::Nnue(nnue) => Some(nnue.quantised().into_layers()),
        }
    }

    /// Reads a weights file for a game with these features.
    pub fn open(path: impl AsRef<Path>, set: &FeatureSet) -> Result<Self, InputError> {
        let path = path.as_ref();
        let envelope = [WEIGHTS_2, WEIGHTS_3, WEIGHTS_4].into_iter().find(|it| it.is_at(path));
        let bytes = envelope.unwrap_or(WEIGHTS).read_bytes(path);
        let model = bytes.and_then(|bytes| Self::from_bytes(&bytes, set));
        model.map_err(|error| error.at(path.display()))
    }

    /// Reads the bytes of a weights file for a game with these features.
    pub fn from_bytes(bytes: &[u8], set: &FeatureSet) -> Result<Self, InputError> {
        if let Some(outer) = [WEIGHTS_2, WEIGHTS_4].into_iter().find(|it| it.starts(bytes)) {
            let inner: Option<Vec<u8>> = outer.open(&FeatureSet::of_game(&set.game), bytes)?;
            let none = || InputError::new("the file has no model over the game's own features");
            return Self::new(set, WEIGHTS.open(set, &inner.ok_or_else(none)?)?);
        }
        if WEIGHTS_3.starts(bytes) {
            return Self::from_quantised(set, WEIGHTS_3.open(set, bytes)?);
        }
        Self::new(set, WEIGHTS.open(set, bytes)?)
    }

    /// The bytes of a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = match &self.kind {
            Kind::Linear(linear) => Stored::Linear(linear.weights()),
            Kind::Nnue(nnue) => match nnue.quantised() {
                weights if weights.is_plain(&self.set) => Stored::Nnue(weights.into_plain()),
                weights => return WEIGHTS_3.seal(&self.set, &weights),
            },
        };
        WEIGHTS.seal(&self.set, &stored)
    }

    /// The same model on other processor instructions. Its scores do not change.
    pub fn on_path(mut self, path: VectorPath) -> Self {
        if let Kind::Nnue(nnue) = &mut self.kind {
            nnue.path = path;
        }
        self
    }

    /// The score of the position whose features `list` adds, for a game without [`Features`].
    pub fn evaluate_listed(
        &mut self,
        turn: Side,
        list: impl FnOnce(&mut dyn FnMut(Side, usize)),
    ) -> Score {
        Score::new(match &mut self.kind {
            Kind::Linear(linear) => linear.evaluate_listed(turn, list),
            Kind::Nnue(nnue) => nnue.evaluate_listed(turn, list),
        })
    }

    fn from_quantised(set: &FeatureSet, weights: Quantised) -> Result<Self, InputError> {
        set.check()?;
        Ok(Model { set: set.clone(), kind: Kind::Nnue(Nnue::new(set, weights)?) })
    }

    fn new(set: &FeatureSet, stored: Stored) -> Result<Self, InputError> {
        set.check()?;
        match stored {
            Stored::Linear(weights) => {
                Ok(Model { set: set.clone(), kind: Kind::Linear(Linear::new(set, weights)?) })
            }
            Stored::Nnue(plain) => Self::from_quantised(set, Quantised::from_plain(set, plain)),
        }
    }
}

impl<G: Features> Evaluator<G> for Model {
    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Score {
        Score::new(match &mut self.kind {
            Kind::Linear(linear) => linear.evaluate(game),
            Kind::Nnue(nnue) => nnue.evaluate(game),
        })
    }

    fn reset(&mut self, root: &G) {
        match &mut self.kind {
            Kind::Linear(linear) => linear.reset(root),
            Kind::Nnue(nnue) => nnue.reset(root),
        }
    }

    #[inline(always)]
    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        match &mut self.kind {
            Kind::Linear(linear) => linear.push(before, mv),
            Kind::Nnue(nnue) => nnue.push(before, mv),
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        match &mut self.kind {
            Kind::Linear(linear) => linear.pop(),
            Kind::Nnue(nnue) => nnue.pop(),
        }
    }
}
