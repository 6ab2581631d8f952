//! Helpers for reading what people type, for use in a [`Notation`].

#[doc(hidden)]
pub use crate::game_texts::{GameText, game_texts};
pub use crate::lines::{Lines, MAX_LINE_BYTES, open_file};
pub use crate::pasted::{bare, is_title, move_words};
pub use crate::quantities::{count, duration, switch};
use crate::{InputError, Notation};

/// A message lists the legal moves if there are no more than this.
const MOST_MOVES_LISTED: usize = 12;
/// A message quotes no more characters of the input than this.
const LONGEST_QUOTE: usize = 60;

/// `text` without the spaces, quotes and invisible marks that pasting leaves around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'`‘’“”„«»\u{feff}\u{200b}".contains(c))
}

/// The words of a list, whether spaces, commas or semicolons part them.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    parts.map(trim).filter(|word| !word.is_empty())
}

/// What matters in a name: its letters and digits, in lower case.
#[doc(hidden)]
pub fn letters(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}

/// `text` in quotes for a message, cut short if it is long, with control characters escaped.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from("'");
    for (index, c) in text.chars().enumerate() {
        if index == LONGEST_QUOTE {
            quoted.push_str("...");
            break;
        }
        if c.is_control() { quoted.extend(c.escape_default()) } else { quoted.push(c) }
    }
    quoted + "'"
}

/// The choice that `text` is most likely a slip for, if any is close.
///
/// ```
/// use anyply_game_core::text::nearest;
///
/// assert_eq!(nearest("Chses", ["othello", "chess"]), Some("chess"));
/// assert_eq!(nearest("go", ["othello", "chess"]), None);
/// ```
pub fn nearest<S: AsRef<str>>(text: &str, choices: impl IntoIterator<Item = S>) -> Option<S> {
    let text: String = text.chars().take(LONGEST_QUOTE).flat_map(char::to_lowercase).collect();
    let slips = |choice: &S| strsim::osa_distance(&text, &choice.as_ref().to_lowercase());
    let most_slips = text.chars().count().div_ceil(3);
    choices.into_iter().min_by_key(slips).filter(|choice| slips(choice) <= most_slips)
}

/// What to tell someone who wrote `text`: the nearest of `choices`, or else all of them.
#[doc(hidden)]
pub fn advice(text: &str, choices: &[&str]) -> String {
    match nearest(text, choices) {
        Some(choice) => format!("the nearest is {choice}"),
        None => format!("choose from {}", choices.join(", ")),
    }
}

/// The legal move whose name is `text`. Letter case counts only where two names differ by it.
pub fn find_move<G: Notation>(game: &G, text: &str) -> Result<G::Move, InputError> {
    let text = trim(text);
    let moves = game.legal_moves();
    let names: Vec<String> = moves.iter().map(|&mv| game.write_move(mv)).collect();
    if let Some(index) = names.iter().position(|name| name == text) {
        return Ok(moves[index]);
    }
    let alike: Vec<usize> =
        (0..names.len()).filter(|&index| names[index].eq_ignore_ascii_case(text)).collect();
    let cause = match alike[..] {
        [index] => return Ok(moves[index]),
        [a, b, ..] => format!("is ambiguous: {} or {}", names[a], names[b]),
        [] if moves.is_empty() => "cannot be played: the game is over".to_owned(),
        [] if moves.len() <= MOST_MOVES_LISTED => {
            format!("is not a legal move; choose from {}", names.join(" "))
        }
        [] => match nearest(text, &names) {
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
