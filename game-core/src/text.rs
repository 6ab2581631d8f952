//! Helpers for reading what people type, for use in a [`Notation`].

#[doc(hidden)]
pub use anyply_io::game_texts::{GameText, game_texts};
pub use anyply_io::lines::{Lines, MAX_LINE_BYTES, open_file};
pub use anyply_io::pasted::{bare, move_words};
pub use anyply_io::quantities::{count, duration, switch};
#[doc(hidden)]
pub use anyply_io::words::{advice, letters};
pub use anyply_io::words::{nearest, quote, trim, words};

use crate::{InputError, Notation};

/// A message lists the legal moves if there are no more than this.
const MOST_MOVES_LISTED: usize = 12;

/// The legal move whose name is `text`. Letter case counts only where two names differ by it.
pub fn find_move<G: Notation>(game: &G, text: &str) -> Result<G::Move, InputError> {
    let (moves, mut names) = (game.legal_moves(), Vec::new());
    for &mv in &moves {
        names.push(game.write_move(mv));
    }
    Ok(moves[find_name(&names, text)?])
}

fn find_name(names: &[String], text: &str) -> Result<usize, InputError> {
    let text = trim(text);
    if let Some(index) = names.iter().position(|name| name == text) {
        return Ok(index);
    }
    let alike: Vec<usize> =
        (0..names.len()).filter(|&index| names[index].eq_ignore_ascii_case(text)).collect();
    let cause = match alike[..] {
        [index] => return Ok(index),
        [a, b, ..] => format!("is ambiguous: {} or {}", names[a], names[b]),
        [] if names.is_empty() => "cannot be played: the game is over".to_owned(),
        [] if names.len() <= MOST_MOVES_LISTED => {
            format!("is not a legal move; choose from {}", names.join(" "))
        }
        [] => match nearest(text, names) {
            Some(name) => format!("is not a legal move; the nearest is {name}"),
            None => format!("is not a legal move; one that is legal is {}", names[0]),
        },
    };
    Err(InputError::new(format!("{} {cause}", quote(text))))
}

/// Reads `names` as moves played one after another from `start`. An error says which one failed.
pub fn read_each<G: Notation>(
    start: &G,
    names: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<G::Move>, InputError> {
    let mut game = start.clone();
    let mut moves = Vec::new();
    for name in names {
        let place = format_args!("move {}", moves.len() + 1);
        let mv = game.read_move(name.as_ref()).map_err(|error| error.at(place))?;
        game.apply(mv);
        moves.push(mv);
    }
    Ok(moves)
}

/// Whether a line at the top of a file, which could not be read, is a heading and not a position or
/// a list of moves gone wrong. `start` is a new game.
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
