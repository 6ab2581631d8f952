//! The simplest encoder of a board, for a [`Model`]: one feature for each state of each cell.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{Evaluator, FeatureSet, Game, InputError, Score, Side, View, stable_key};

use super::{Board, Tracker};
use crate::Model;

impl Board {
    /// The set of features, for the game of this name.
    pub fn feature_set(&self, game: &str) -> FeatureSet {
        let tokens = postcard::to_allocvec(&(&self.alphabets, &self.classes));
        let tokens = stable_key(tokens.expect("plain data can be encoded"));
        let name = format!("picture {}x{} {tokens:016x}", self.columns, self.rows);
        let (cells, kinds) = (self.cells(), self.most_tokens());
        let set = FeatureSet::new(game, name, cells * kinds).most_at_once(cells);
        self.symmetries[1..].iter().fold(set, |set, images| {
            set.mirror(|feature| usize::from(images[feature / kinds]) * kinds + feature % kinds)
        })
    }

    /// Calls `add` for each token. Nothing says that the sides see the board alike, so all features
    /// count as the first side's.
    pub fn features(&self, states: impl Iterator<Item = u8>, mut add: impl FnMut(Side, usize)) {
        let kinds = self.most_tokens();
        for (cell, state) in states.enumerate().filter(|&(_, state)| state != 0) {
            add(Side::First, cell * kinds + usize::from(state - 1));
        }
    }

    fn most_tokens(&self) -> usize {
        self.alphabets.iter().map(Vec::len).max().unwrap_or(0)
    }
}

/// A [`Model`] over the [features](Board::features) of a board.
#[derive(Clone)]
pub struct BoardModel<G: Game> {
    board: Arc<Board>,
    tracker: Tracker<G>,
    model: Model,
}

impl<G: View> BoardModel<G> {
    /// Reads weights for the game of this name.
    pub fn open(path: &Path, board: Arc<Board>, game: &str) -> Result<Self, InputError> {
        let model = Model::open(path, &board.feature_set(game))?;
        Ok(BoardModel { tracker: Tracker::new(board.clone()), board, model })
    }
}

impl<G: View> Evaluator<G> for BoardModel<G> {
    fn evaluate(&mut self, game: &G) -> Score {
        self.tracker.catch_up(game);
        let states = self.tracker.states().iter().copied();
        self.model.evaluate_listed(game.turn(), |add| self.board.features(states, add))
    }

    fn reset(&mut self, root: &G) {
        self.tracker.reset(root);
    }

    fn push(&mut self, before: &G, mv: Option<G::Move>) {
        self.tracker.push(before, mv);
    }

    fn pop(&mut self) {
        self.tracker.pop();
    }
}
