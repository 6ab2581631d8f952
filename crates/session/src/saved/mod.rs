//! Saved games.

mod movetext;
pub(crate) mod plain;
#[doc(hidden)]
pub mod tree;

use std::io::Read;

use anyply_arena::Record;
use anyply_game_core::{Game, InputError, Notation, Outcome};

use tree::GameTree;

/// The metadata of a saved game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The first and the second player: each a specification as for `--first`, a name, or empty.
    pub players: [String; 2],
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// The result, if it is not what the moves give: after a resignation or an agreed draw.
    pub result: Option<Outcome>,
    /// The comment after each move, up to the last move that has one. PGN keeps these; the plain
    /// format does not.
    pub comments: Vec<String>,
}

/// All that is saved of a game.
#[derive(Clone)]
#[non_exhaustive]
pub struct SavedGame<G: Game> {
    /// Its start and its moves.
    pub record: Record<G>,
    /// Its metadata.
    pub details: Details,
    /// The text that its start was read from; empty for the standard start. A game that can write
    /// positions has no use for it.
    pub origin: String,
    /// The record's moves with their variations and annotations, if the format keeps those.
    #[doc(hidden)]
    pub tree: Option<GameTree>,
}

impl<G: Game> SavedGame<G> {
    /// A game to save, or one that has been read.
    pub fn new(record: Record<G>, details: Details) -> Self {
        SavedGame { record, details, origin: String::new(), tree: None }
    }
}

impl<G: Notation> SavedGame<G> {
    /// The tree of just its record and its details.
    pub(crate) fn line(&self) -> GameTree {
        let names = self.record.start().write_moves(self.record.moves());
        GameTree::of_line(names, &self.details.comments)
    }
}

/// How a game is kept in a file, as chess is in PGN. `name` is the game's, with its options.
pub trait RecordFormat<G: Game>: Send + Sync + 'static {
    /// The file extension, without the dot.
    fn extension(&self) -> &'static str {
        "game"
    }

    /// Whether it reads and writes [`SavedGame::tree`].
    #[doc(hidden)]
    fn keeps_trees(&self) -> bool {
        false
    }

    /// The whole text of the file.
    fn write(&self, name: &str, saved: &SavedGame<G>) -> String;

    /// Reads a file. `start` is a new game. Whatever had to be repaired is described in `warnings`.
    fn read(
        &self,
        name: &str,
        start: &G,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError>;
}
