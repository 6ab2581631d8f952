//! A learned evaluator that reads a position from its picture.

use std::path::Path;

use anyply_game_core::{Evaluator, InputError, Picture, Score, Side, View};
use anyply_network::Model;

use super::PictureEncoder;

/// A [`Model`] over the features of a [`PictureEncoder`]. It draws each position that it scores, so
/// it is much slower than one over a game's own features.
#[derive(Clone, Debug)]
pub struct PictureModel {
    encoder: PictureEncoder,
    model: Model,
}

impl PictureModel {
    /// Reads weights that were trained with `encoder`, for the game of this name.
    pub fn open(path: &Path, encoder: &PictureEncoder, game: &str) -> Result<Self, InputError> {
        let model = Model::open(path, &encoder.feature_set(game))?;
        Ok(PictureModel { encoder: encoder.clone(), model })
    }

    fn score(&mut self, picture: &Picture, turn: Side) -> Score {
        self.model.evaluate_listed(turn, |add| self.encoder.features(picture, add))
    }
}

impl<G: View> Evaluator<G> for PictureModel {
    fn evaluate(&mut self, game: &G) -> Score {
        self.score(&game.picture(), game.turn())
    }
}
