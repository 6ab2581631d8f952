//! The one reader of positions and games, in whatever form they come.

use anyply_io::game_texts::{GameText, game_texts};
use anyply_io::lines::Lines;
use anyply_io::pasted::{self, move_words};
use anyply_io::words::{quote, trim};

use crate::notation::{Line, position_after};
use crate::{InputError, Notation};

/// Whether a line at the top of a file, which could not be read, is a heading and not a malformed
/// position or list of moves. `start` is a new game.
pub fn is_title(start: &impl Notation, line: &str) -> bool {
    pasted::is_title(line, &|word| start.read_move(word).is_ok())
}

/// The first position and the moves of any record of a file. A bare position has no moves. `start`
/// is a new game.
pub fn read_game<G: Notation>(
    text: &GameText,
    start: &G,
    warnings: &mut Vec<String>,
) -> Result<Line<G>, InputError> {
    let is_list = || {
        let first = move_words(&text.text).into_iter().next().unwrap_or_default();
        !text.text.contains('/') && start.read_move(&first).is_ok()
    };
    match read_formatted(text, start, warnings)? {
        Some(line) => Ok(line),
        None => read_plain(text, start, is_list, warnings),
    }
}

/// Like [`read_game`], for one pasted position or game, which may take several lines.
///
/// ```
/// # use anyply_game_core::{InputError, Notation, text};
/// fn position<G: Notation>(start: &G, pasted: &str) -> Result<G, InputError> {
///     let (first, moves) = text::read_pasted(start, pasted, &mut Vec::new())?;
///     Ok(text::position_after(&first, &moves))
/// }
/// ```
pub fn read_pasted<G: Notation>(
    start: &G,
    text: &str,
    warnings: &mut Vec<String>,
) -> Result<Line<G>, InputError> {
    if trim(text).is_empty() {
        return Ok((start.clone(), Vec::new()));
    }
    let record = pasted_record(start, text, warnings)?;
    match read_formatted(&record, start, warnings)? {
        Some(line) => Ok(line),
        None => read_plain(&record, start, || false, warnings),
    }
}

/// Pasted moves in any form, which go on from `game`. The text is never taken for a position.
pub fn read_pasted_moves<G: Notation>(
    game: &G,
    text: &str,
    warnings: &mut Vec<String>,
) -> Result<Vec<G::Move>, InputError> {
    let record = pasted_record(game, text, warnings)?;
    match read_formatted(&record, game, warnings)? {
        Some((start, moves)) if start.key() == game.key() => Ok(moves),
        Some(_) => Err(InputError::new("the record starts from another position than this one")),
        None => read_list(&record, game),
    }
}

/// The first game in `text`, if its format shows where it ends, and otherwise all of `text`.
fn pasted_record(
    start: &impl Notation,
    text: &str,
    warnings: &mut Vec<String>,
) -> Result<GameText, InputError> {
    let (mut records, mut title) = (game_texts(Lines::new(text.as_bytes())), None);
    while let Some(record) = records.next().transpose()? {
        if !record.is_pgn() && is_title(start, &record.text) {
            title.get_or_insert(record.text);
            continue;
        }
        let has_more = records.next().is_some();
        // SGF may start with a bracket on a line of its own, and so may a list.
        let is_list = record.text.starts_with('(') && !record.text.contains(';');
        if (is_list && record.tags().is_empty())
            || (!record.has_tags() && (has_more || !record.is_pgn()))
        {
            break;
        }
        warnings.extend(title.map(|title| format!("taking {} for a title", quote(&title))));
        warnings.extend(has_more.then(|| "more follows the first game, and is not read".into()));
        return Ok(record);
    }
    Ok(GameText::whole(text))
}

/// Reads a record that has tags, or a format of the game's own.
fn read_formatted<G: Notation>(
    text: &GameText,
    start: &G,
    warnings: &mut Vec<String>,
) -> Result<Option<Line<G>>, InputError> {
    if let Some(fault) = &text.fault {
        return Err(fault.clone());
    }
    if let Some(line) = start.read_record(text, warnings)? {
        return Ok(Some(line));
    }
    if text.properties.is_some() {
        let game = text.tag("GM").map(|game| format!("; this one's GM is {}", quote(game)));
        let game = game.unwrap_or_default();
        return Err(InputError::new(format!("this game has no records in SGF, GGF or psq{game}")));
    }
    if !text.has_tags() {
        return Ok(None);
    }
    let start = match text.tag("FEN") {
        Some(position) => start.read_position(position, warnings).map_err(|e| e.at("FEN"))?,
        None => start.clone(),
    };
    let moves = start.read_moves(&text.main_line()?)?;
    Ok(Some((start, moves)))
}

fn read_list<G: Notation>(text: &GameText, start: &G) -> Result<Vec<G::Move>, InputError> {
    // A comment that is never closed is a better cause than the move that it seems to be.
    let cause = |error| text.main_line().err().filter(|_| text.is_pgn()).unwrap_or(error);
    start.read_moves(&text.text).map_err(cause)
}

/// Reads a list of moves or a position. If it is neither, `is_list` chooses the error.
fn read_plain<G: Notation>(
    text: &GameText,
    start: &G,
    is_list: impl Fn() -> bool,
    warnings: &mut Vec<String>,
) -> Result<Line<G>, InputError> {
    let mut repairs = Vec::new();
    let position = match (read_list(text, start), start.read_position(&text.text, &mut repairs)) {
        (Ok(moves), Ok(position)) => {
            let end = position_after(start, &moves);
            let written = position.write_position();
            if end.key() == position.key() && end.write_position() == written {
                return Ok((start.clone(), moves));
            }
            if written.as_deref() != Some(trim(&text.text)) {
                repairs.push("it could be a list of moves too; read as a position".to_owned());
            }
            position
        }
        (Ok(moves), Err(error)) if moves.is_empty() => return Err(error),
        (Ok(moves), Err(_)) => return Ok((start.clone(), moves)),
        (Err(_), Ok(position)) => position,
        (Err(error), Err(_)) if text.is_pgn() || is_list() => return Err(error),
        (Err(_), Err(error)) => return Err(error),
    };
    warnings.append(&mut repairs);
    Ok((position, Vec::new()))
}
