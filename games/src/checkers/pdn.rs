//! Games in Portable Draughts Notation.

use anyply_game_core::InputError;
use anyply_game_core::text::{self, GameText, Line};

use super::{Checkers, CheckersMove, fen};

pub const DASHES: [char; 5] = ['-', '‑', '–', '—', '−'];
pub const CAPTURES: [char; 4] = ['x', 'X', '×', ':'];
const RESULTS: [&str; 9] = ["*", "1-0", "0-1", "1/2-1/2", "½-½", "2-0", "0-2", "1-1", "0-0"];
/// Stands for a dash while a list is split into moves, which would otherwise split there too.
const JOINER: &str = "\u{2060}";
/// What the tags `GameType` and `Variant` call this game.
const OWN_NAMES: [&str; 9] = [
    "21",
    "english",
    "englishdraughts",
    "englishcheckers",
    "american",
    "americancheckers",
    "checkers",
    "standard",
    "fromposition",
];
const OTHER_GAME_TYPES: [(&str, &str); 15] = [
    ("0", "chess"),
    ("20", "international draughts"),
    ("22", "Italian draughts"),
    ("23", "pool checkers"),
    ("24", "Spanish draughts"),
    ("25", "Russian draughts"),
    ("26", "Brazilian draughts"),
    ("27", "Canadian draughts"),
    ("28", "Portuguese draughts"),
    ("29", "Czech draughts"),
    ("30", "Turkish draughts"),
    ("31", "Thai draughts"),
    ("40", "Frisian draughts"),
    ("41", "Spantsiretti draughts"),
    ("50", "Othello"),
];

/// The game in `record`, which starts at its `FEN` tag, or else at `start`.
pub fn read(
    start: &Checkers,
    record: &GameText,
    warnings: &mut Vec<String>,
) -> Result<Line<Checkers>, InputError> {
    check_rules(record)?;
    let start = match record.tag("FEN") {
        Some(position) => fen::read(position, warnings).map_err(|error| error.at("FEN"))?,
        None => start.clone(),
    };
    let main_line = record.main_line()?;
    // A whole list in brackets is no variation.
    let is_list = main_line.is_empty() && !record.has_tags() && record.text.contains(['(', '{']);
    let moves = read_moves(&start, if is_list { &record.text } else { &main_line })?;
    Ok((start, moves))
}

/// Other kinds of draughts have the same notation, and often the same legal moves.
fn check_rules(record: &GameText) -> Result<(), InputError> {
    for tag in ["GameType", "Variant"] {
        let Some(value) = record.tag(tag).filter(|&value| value != "?") else { continue };
        let fields: Vec<String> = value.split(',').map(text::letters).collect();
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let cause = match fields[..] {
            [game, ..] if !OWN_NAMES.contains(&game) => {
                let known = OTHER_GAME_TYPES.iter().find(|(number, _)| *number == game);
                let name = known.map_or("another game", |(_, name)| name);
                format!("is {name}, and these are the rules of English draughts")
            }
            [_] | [_, "b"] | [_, "b", "8", "8"] | [_, "b", "8", "8", "n1", ..] => continue,
            // Only a position's text tells the colours apart.
            [_, "w", "8", "8", "n1", ..] if record.tag("FEN").is_none() => continue,
            _ => "has another board or notation than English draughts' 21,B,8,8,N1,0".to_owned(),
        };
        return Err(InputError::new(format!("the {tag} {} {cause}", text::quote(value))));
    }
    Ok(())
}

fn read_moves(start: &Checkers, list: &str) -> Result<Vec<CheckersMove>, InputError> {
    let is_number =
        |word: &str| word.ends_with('.') && word.trim_end_matches('.').parse::<u64>().is_ok();
    let is_joint = |c: char| c == '-' || CAPTURES.contains(&c);
    let list = text::bare(list).replace(DASHES, "-");
    let mut names: Vec<String> = Vec::new();
    for word in text::words(&list).filter(|word| !is_number(word)) {
        match names.last_mut() {
            // Squares may be padded into columns: `5- 9`.
            Some(last) if last.ends_with(is_joint) || word.starts_with(is_joint) => *last += word,
            _ => names.push(word.to_owned()),
        }
    }
    names.pop_if(|last| RESULTS.contains(&&last[..]));
    let names = text::move_words(&names.join(" ").replace('-', JOINER));
    text::read_each(start, names.iter().map(|name| name.replace(JOINER, "-")))
}
