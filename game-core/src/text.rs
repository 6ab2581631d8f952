//! Helpers for reading what people type, for use in a [`Notation`].

#[doc(hidden)]
pub use anyply_io::game_texts::{GameText, game_texts};
pub use anyply_io::lines::{Lines, MAX_LINE_BYTES, open_file};
pub use anyply_io::pasted::{bare, move_words};
pub use anyply_io::quantities::{count, duration, switch};
#[doc(hidden)]
pub use anyply_io::words::{advice, letters};
pub use anyply_io::words::{nearest, quote, trim, words};

pub use crate::notation::{find_move, read_each};
use crate::{InputError, Notation};

/// Whether a line at the top of a file, which could not be read, is a heading and not a malformed
/// position or list of moves. `start` is a new game.
#[doc(hidden)]
pub fn is_title(start: &impl Notation, line: &str) -> bool {
    anyply_io::pasted::is_title(line, &|word| start.read_move(word).is_ok())
}

/// The first position and the moves of a game in a file. `start` is a new game.
#[doc(hidden)]
pub fn read_game<G: Notation>(
    text: &GameText,
    start: &G,
    warnings: &mut Vec<String>,
) -> Result<(G, Vec<G::Move>), InputError> {
    let start = match text.tag("FEN").filter(|position| !position.is_empty()) {
        Some(position) => start.read_position(position, warnings).map_err(|e| e.at("FEN"))?,
        None => start.clone(),
    };
    let moves = start.read_moves(text.moves())?;
    Ok((start, moves))
}
