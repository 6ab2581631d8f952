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
    let (start, mut may_be_title, mut warnings) = (start.clone(), true, Vec::new());
    let read = move |line: Result<(usize, String), InputError>| {
        let (number, line) = line?;
        let moves = start.read_moves(&line);
        may_be_title &= moves.is_err() && text::is_title(&start, &line);
        if may_be_title {
            warnings.push(format!("line {number}: taking {} for a title", text::quote(&line)));
            return Ok(None);
        }
        let moves = moves.map_err(|error| error.at(format_args!("line {number}")))?;
        let outcome = Record::with_moves(start.clone(), moves.iter().copied()).position().outcome();
        let mut game = RecordedGame::new(start.clone(), moves, outcome);
        game.warnings = std::mem::take(&mut warnings);
        Ok(Some(game))
    };
    Ok(Box::new(Lines::open(path)?.records().map(read).filter_map(Result::transpose)))
}
