//! A game that has been read.

use anyply_game_core::InputError;

use super::State;
use crate::format::{Details, GameTree};

/// A game or a position that has been read.
#[derive(Clone)]
#[non_exhaustive]
pub struct LoadedGame {
    /// The game, at the end of its main line.
    pub state: State,
    /// Its metadata.
    pub details: Details,
    /// Its variations, annotations and tags, if they were read.
    pub tree: Option<GameTree>,
    /// The line of the file where it starts.
    pub line: usize,
    /// What was repaired in it or skipped before it, each with its place.
    pub warnings: Vec<String>,
    /// Whether it was read whole, from the format that [`State::save`] writes.
    pub is_in_saved_format: bool,
}

/// The games and positions of a file, one at a time. A bad one is an error that names its line.
pub type LoadedGames = Box<dyn Iterator<Item = Result<LoadedGame, InputError>> + Send>;

impl LoadedGame {
    pub(crate) fn new(state: State, line: usize, warnings: Vec<String>) -> Self {
        let (details, tree, is_in_saved_format) = Default::default();
        LoadedGame { state, details, tree, line, warnings, is_in_saved_format }
    }

    /// All that was read of its moves: the tree, or else the main line with its comments.
    pub fn whole_tree(&self) -> GameTree {
        self.tree.clone().unwrap_or_else(|| self.state.line(&self.details.comments))
    }
}
