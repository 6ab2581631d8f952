//! What a model is told about a position: the game's own features, or else those of its picture.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyply_arena::Roster;
use anyply_game_core::{FeatureSet, Features, Game, Notation, Side, View};
use anyply_learn::{PictureEncoder, PictureModel, Trainer, with_symmetries};
use anyply_network::Model;

/// [`Features`] as an object, so that a game need not implement that trait.
pub(crate) trait Inputs<G: Game>: Send + Sync {
    fn feature_set(&self, game: &G) -> FeatureSet;

    fn features(&self, game: &G, add: &mut dyn FnMut(Side, usize));

    fn phase(&self, _game: &G) -> u8 {
        0
    }

    fn is_calm(&self, _game: &G, _best: G::Move) -> bool {
        true
    }

    fn trainer(&self, start: &G) -> Trainer;

    /// Lets `roster` read weights for the game that begins at `start`.
    fn read_weights(self: Arc<Self>, roster: Roster<G>, start: &G) -> Roster<G>;
}

/// The game's own [`Features`].
pub(crate) struct OwnInputs;

impl<G: Features + Notation> Inputs<G> for OwnInputs {
    fn feature_set(&self, game: &G) -> FeatureSet {
        game.feature_set()
    }

    fn features(&self, game: &G, add: &mut dyn FnMut(Side, usize)) {
        game.features(add);
    }

    fn phase(&self, game: &G) -> u8 {
        game.phase()
    }

    fn is_calm(&self, game: &G, best: G::Move) -> bool {
        game.is_calm(best)
    }

    fn trainer(&self, start: &G) -> Trainer {
        Trainer::for_game(start)
    }

    fn read_weights(self: Arc<Self>, roster: Roster<G>, start: &G) -> Roster<G> {
        let set = start.feature_set();
        roster.evaluator_loader(move |path| Model::open(path, &set))
    }
}

/// The tokens of the game's picture.
pub(crate) struct PictureInputs<G> {
    name: String,
    start: G,
    /// Made when it is first needed, since that plays games.
    encoder: OnceLock<PictureEncoder>,
}

impl<G: View> PictureInputs<G> {
    pub fn new(name: &str, start: &G) -> Self {
        PictureInputs { name: name.to_owned(), start: start.clone(), encoder: OnceLock::new() }
    }

    fn encoder(&self) -> &PictureEncoder {
        self.encoder.get_or_init(|| PictureEncoder::new(&self.start))
    }
}

impl<G: View> Inputs<G> for PictureInputs<G> {
    fn feature_set(&self, _: &G) -> FeatureSet {
        self.encoder().feature_set(&self.name)
    }

    fn features(&self, game: &G, add: &mut dyn FnMut(Side, usize)) {
        self.encoder().features(&game.picture(), add);
    }

    fn trainer(&self, start: &G) -> Trainer {
        Trainer::new(with_symmetries(self.feature_set(start), self.encoder(), start))
    }

    /// A loader that the game's author gave stays.
    fn read_weights(self: Arc<Self>, roster: Roster<G>, _: &G) -> Roster<G> {
        if roster.has_evaluator_loader() {
            return roster;
        }
        let open = move |path: &Path| PictureModel::open(path, self.encoder(), &self.name);
        roster.evaluator_loader(open)
    }
}
