//! Splits a file into records: a position or a game on a line, or a game in PGN, PDN, SGF, GGF or psq.

mod cursor;
mod pgn;
mod psq;
mod record;
mod sgf;

use crate::InputError;
use cursor::Cursor;
pub use record::GameText;

/// The records in the [lines](crate::lines::Lines) of a file. An error is the last item: a record
/// that is only malformed comes like any other, and is refused when it is read.
pub fn game_texts(
    lines: impl Iterator<Item = Result<(usize, String), InputError>>,
) -> impl Iterator<Item = Result<GameText, InputError>> {
    let (mut cursor, mut inherited) = (Cursor::new(lines), Vec::new());
    std::iter::from_fn(move || {
        if !cursor.skip_gaps() {
            return cursor.error.take().map(Err);
        }
        let mut game = GameText::at(cursor.start_record());
        if let Some(start) = sgf::start(cursor.rest()) {
            cursor.take(start);
            sgf::gather(&mut cursor, &mut game);
        } else if psq::starts(cursor.rest()) {
            psq::gather(&mut cursor, &mut game);
        } else if pgn::starts(cursor.rest()) {
            game.tags = std::mem::take(&mut inherited);
            inherited = pgn::gather(&mut cursor, &mut game);
        } else {
            game.text = cursor.take_line().to_owned();
        }
        Some(cursor.check_limits(&game).map(|()| game))
    })
}
