//! Files of played games, as input to learning.

use std::path::Path;
use std::sync::Arc;

use anyply_arena::Record;
use anyply_game_core::text::{self, GameText, Lines, game_texts};
use anyply_game_core::{Game, InputError};
use anyply_learn::RecordedGame;

use crate::AnyGame;

/// The games of a file, one at a time. A bad one is an error that names its line.
pub type RecordedGames<G> = Box<dyn Iterator<Item = Result<RecordedGame<G>, InputError>> + Send>;

/// Opens a file of games, given the starting position.
pub(crate) type GameReader =
    Arc<dyn Fn(&AnyGame, &Path) -> Result<RecordedGames<AnyGame>, InputError> + Send + Sync>;

/// Reads one game from each line, or from several lines as in PGN. A game has a result only if it
/// was played to the end.
pub(crate) fn read_move_lists(
    start: &AnyGame,
    path: &Path,
) -> Result<RecordedGames<AnyGame>, InputError> {
    let (start, mut may_be_title, mut warnings) = (start.clone(), true, Vec::new());
    let read = move |text: Result<GameText, InputError>| {
        let (text, mut repairs) = (text?, Vec::new());
        let (location, read) =
            (format!("line {}", text.line), text::read_game(&text, &start, &mut repairs));
        may_be_title &= read.is_err() && !text.has_tags() && text::is_title(&start, &text.text);
        if may_be_title {
            warnings.push(format!("{location}: taking {} for a title", text::quote(&text.text)));
            return Ok(None);
        }
        let (start, moves) = read.map_err(|error| error.at(&location))?;
        warnings.extend(repairs.iter().map(|repair| format!("{location}: {repair}")));
        let outcome = Record::with_moves(start.clone(), moves.iter().copied()).position().outcome();
        let mut game = RecordedGame::new(start, moves, outcome);
        game.warnings = std::mem::take(&mut warnings);
        Ok(Some(game))
    };
    Ok(Box::new(game_texts(Lines::open(path)?.records()).map(read).filter_map(Result::transpose)))
}
