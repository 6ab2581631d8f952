//! Saved games.

mod plain;

use std::io::Read;

use anyply_arena::Record;
use anyply_game_core::{Game, InputError, Outcome};

pub(crate) use plain::PlainFormat;

/// What a saved game tells besides its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The first and the second player, as `--first` describes one or else by name; or empty.
    pub players: [String; 2],
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// The result, if it is not what the moves give: after a resignation or an agreed draw.
    pub result: Option<Outcome>,
    /// What is said after each move, up to the last that has a comment. PGN keeps these; the plain
    /// format does not.
    pub comments: Vec<String>,
}

/// All that is saved of a game.
#[derive(Clone)]
#[non_exhaustive]
pub struct SavedGame<G: Game> {
    /// Its start and its moves.
    pub record: Record<G>,
    /// The rest.
    pub details: Details,
    /// The text that its start was read from; empty for the usual start. A game that can write
    /// positions has no use for it.
    pub origin: String,
}

impl<G: Game> SavedGame<G> {
    /// A game to save, or one that has been read.
    pub fn new(record: Record<G>, details: Details) -> Self {
        SavedGame { record, details, origin: String::new() }
    }
}

/// How a game is kept in a file, as chess is in PGN. `name` is the game's, with its options.
pub trait RecordFormat<G: Game>: Send + Sync + 'static {
    /// What the names of its files end with, after the dot.
    fn extension(&self) -> &'static str {
        "game"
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
