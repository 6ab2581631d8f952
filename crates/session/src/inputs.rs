//! What a model is told about a position: the game's own features, or else those of its picture.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyply_arena::Roster;
use anyply_game_core::conformance::Check;
use anyply_game_core::{FeatureSet, Features, Game, InputError, Notation, Side, View};
use anyply_learn::selfplay::Actors;
use anyply_learn::{Replay, Trainer};
use anyply_network::Model;
use anyply_network::board::{Board, BoardModel, Reader};

type Survey = dyn Fn(&dyn Fn() -> bool) -> Result<Board, InputError> + Send + Sync;

/// What learning needs of a game's own type.
pub struct Learning {
    pub(crate) name_in_files: String,
    /// A trainer with the default settings.
    pub trainer: Trainer,
    /// Whether the trainer reads the game's [`Features`], and not its picture.
    pub has_own_features: bool,
    pub(crate) board: Box<dyn Fn() -> Result<Arc<Board>, InputError> + Send + Sync>,
    /// Finds all that self-play reads, or as much as it can until it is late.
    pub survey: Box<Survey>,
    /// Makes the players of self-play.
    pub actors: Arc<Actors>,
}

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

    fn trainer(&self, start: &G) -> Result<Trainer, InputError>;

    /// Makes `check` cover the features.
    fn add_to(&self, check: Check<G>) -> Check<G> {
        check
    }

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

    fn trainer(&self, start: &G) -> Result<Trainer, InputError> {
        assert_has_system!();
        Ok(Trainer::for_game(start))
    }

    fn add_to(&self, check: Check<G>) -> Check<G> {
        assert_has_system!();
        check.features()
    }

    fn read_weights(self: Arc<Self>, roster: Roster<G>, start: &G) -> Roster<G> {
        let set = start.feature_set();
        roster.evaluator_loader(move |path| {
            assert_has_system!();
            Model::open(path, &set)
        })
    }
}

/// The tokens of the game's picture.
pub(crate) struct PictureInputs<G> {
    name: String,
    start: G,
    /// Made when it is first needed, since that plays games.
    board: OnceLock<Result<Arc<Board>, InputError>>,
}

impl<G: View> PictureInputs<G> {
    pub fn new(name: &str, start: &G) -> Self {
        PictureInputs { name: name.to_owned(), start: start.clone(), board: OnceLock::new() }
    }

    pub fn board(&self) -> Result<Arc<Board>, InputError> {
        assert_has_system!();
        self.board.get_or_init(|| Board::survey(&self.start).map(Arc::new)).clone()
    }
}

/// A picture that is too large has no features. Its `trainer`, which is asked for first, says why.
impl<G: View + Notation> Inputs<G> for PictureInputs<G> {
    fn feature_set(&self, _: &G) -> FeatureSet {
        let none = |_| FeatureSet::of_game(&self.name);
        self.board().map_or_else(none, |board| board.feature_set(&self.name))
    }

    fn features(&self, game: &G, add: &mut dyn FnMut(Side, usize)) {
        if let Ok(board) = self.board() {
            board.features(Reader::default().read(&board, &game.picture()).iter().copied(), add);
        }
    }

    fn trainer(&self, start: &G) -> Result<Trainer, InputError> {
        assert_has_system!();
        let board = self.board()?;
        let set = board.feature_set(&self.name);
        Ok(Trainer { replay: Some(Replay::of_picture(start, board)), ..Trainer::new(set) })
    }

    /// A loader that the game's author gave stays.
    fn read_weights(self: Arc<Self>, roster: Roster<G>, _: &G) -> Roster<G> {
        if roster.has_evaluator_loader() {
            return roster;
        }
        roster.evaluator_loader(move |path: &Path| {
            assert_has_system!();
            BoardModel::open(path, self.board()?, &self.name)
        })
    }
}
