//! Files of played games, as input to learning.

use std::path::Path;

use anyply_arena::Record;
use anyply_game_core::text::{self, Lines};
use anyply_game_core::{InputError, Notation};
use anyply_learn::RecordedGame;

/// The games of a file, one at a time. A bad one is an error that names its line.
pub type RecordedGames<G> = Box<dyn Iterator<Item = Result<RecordedGame<G>, InputError>> + Send>;

/// Opens a file of games, given a new game.
pub(crate) type GameReader<G> = fn(&G, &Path) -> Result<RecordedGames<G>, InputError>;

/// Reads the moves of one game from each line. Its result is known if it is played to the end.
pub(crate) fn read_move_lists<G: Notation>(
    start: &G,
    path: &Path,
) -> Result<RecordedGames<G>, InputError> {
    let start = start.clone();
    let read = move |line: Result<(usize, String), InputError>| {
        let (number, line) = line?;
        if text::trim(&line).is_empty() || text::trim(&line).starts_with('#') {
            return Ok(None);
        }
        let moves =
            start.read_moves(&line).map_err(|error| error.at(format_args!("line {number}")))?;
        let outcome = Record::with_moves(start.clone(), moves.iter().copied()).position().outcome();
        Ok(Some(RecordedGame::new(start.clone(), moves, outcome)))
    };
    Ok(Box::new(Lines::open(path)?.map(read).filter_map(Result::transpose)))
}
