//! Games in files.

mod movetext;
pub(crate) mod plain;
mod tree;

use std::io::Read;

use anyply_arena::{PlayedGame, Record, TimeControl};
use anyply_game_core::{Game, InputError, Outcome, Seat};

pub use tree::{GameTree, MoveNode, Step};

/// The metadata of a saved game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The first and the second player: each a specification as for `--first`, a name, or empty.
    pub players: [String; 2],
    /// The players from the third seat on.
    pub further_players: Vec<String>,
    /// The seed of the dice.
    pub seed: Option<u64>,
    /// The result, if it is not what the moves give: after a resignation or an agreed draw.
    pub result: Option<Outcome>,
    /// In a general game, which has no such `result`: the seat that resigned or ran out of time.
    pub forfeit: Option<Seat>,
    /// The comment after each move, up to the last move that has one. PGN keeps these; the plain
    /// format does not.
    pub comments: Vec<String>,
}

impl Details {
    /// The player of each seat, from the first. There are at least two.
    pub fn all_players(&self) -> impl Iterator<Item = &String> {
        self.players.iter().chain(&self.further_players)
    }

    /// Names the player of `seat`.
    pub fn set_player(&mut self, seat: Seat, player: String) {
        let Some(index) = seat.0.checked_sub(self.players.len()) else {
            return self.players[seat.0] = player;
        };
        self.further_players.resize(self.further_players.len().max(index + 1), String::new());
        self.further_players[index] = player;
    }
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
    pub tree: Option<GameTree>,
    /// In a file of several, the line where it starts.
    pub line: usize,
    /// In a file of several, what was repaired in it or skipped before it.
    pub warnings: Vec<String>,
}

impl<G: Game> SavedGame<G> {
    /// A game to save, or one that has been read.
    pub fn new(record: Record<G>, details: Details) -> Self {
        let (origin, warnings) = Default::default();
        SavedGame { record, details, origin, tree: None, line: 1, warnings }
    }
}

/// The games of a file, one at a time. A bad one is an error that names its line.
pub type SavedGames<G> = Box<dyn Iterator<Item = Result<SavedGame<G>, InputError>> + Send>;

/// A game's own file format, as PGN is for chess. It serves every command that reads or writes
/// games. `name` is the game's, with its options, and `start` is a new game.
pub trait RecordFormat<G: Game>: Send + Sync + 'static {
    /// The file extension, without the dot.
    fn extension(&self) -> &'static str {
        plain::EXTENSION
    }

    /// The text of one game.
    fn write(&self, name: &str, saved: &SavedGame<G>) -> String;

    /// The text of a game of a match, which others may follow directly. By default, as it is saved.
    fn write_played(
        &self,
        name: &str,
        record: &Record<G>,
        game: &PlayedGame,
        _clock: Option<TimeControl>,
    ) -> String {
        let stated = game.result.winner().map_or(Outcome::Draw, Outcome::Win);
        let result = Some(stated).filter(|_| record.position().outcome().is_none());
        let players = [0, 1].map(|side| game.players[side].clone());
        let details = Details { players, result, ..Details::default() };
        self.write(name, &SavedGame::new(record.clone(), details))
    }

    /// Reads the first game of a file, with all its annotations. Whatever had to be repaired is
    /// described in `warnings`.
    fn read(
        &self,
        name: &str,
        start: &G,
        file: &mut dyn Read,
        warnings: &mut Vec<String>,
    ) -> Result<SavedGame<G>, InputError>;

    /// Whether a file that begins with `head` is in this format. Any other file is read as in a game
    /// with no format of its own. By default, whether it can be read.
    fn recognises(&self, name: &str, start: &G, mut head: &[u8]) -> bool {
        self.read(name, start, &mut head, &mut Vec::new()).is_ok()
    }

    /// Reads every game or position of a file; their trees are not needed. By default, the first.
    fn read_all(&self, name: &str, start: &G, mut file: Box<dyn Read + Send>) -> SavedGames<G> {
        let mut warnings = Vec::new();
        let saved = self.read(name, start, &mut file, &mut warnings);
        Box::new(std::iter::once(saved.map(|saved| SavedGame { warnings, ..saved })))
    }

    /// Whether it reads and writes [`SavedGame::tree`].
    fn keeps_trees(&self) -> bool {
        false
    }

    /// The number of the next move, in a notation that counts a turn of each side as one move.
    fn move_number(&self, _position: &G) -> Option<u32> {
        None
    }

    /// If files of whole games may serve as openings: the most plies in a record that is not one.
    fn longest_opening(&self) -> Option<usize> {
        None
    }
}
