//! Splits a file into games: one to a line, or several lines each as in PGN.

use std::iter::Peekable;

use crate::InputError;
use crate::lines::MAX_LINE_BYTES;
use crate::pasted::{is_result, numbered, tag};
use crate::words::trim;

/// The most tags in one game.
const MAX_TAGS: usize = 1_000;

/// One game of a file, not yet parsed.
#[derive(Debug, Default)]
pub struct GameText {
    /// The line where it starts.
    pub line: usize,
    tags: Vec<(String, String)>,
    /// Its moves, with whatever stands among them.
    pub text: String,
}

impl GameText {
    /// The value of a tag, whose name may be in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| &value[..])
    }

    /// Whether it has any tag.
    pub fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// Whether it has tags or numbered moves.
    pub fn is_pgn(&self) -> bool {
        self.has_tags() || first_number(&self.text) == Some(1)
    }

    /// Its moves, without the result after them.
    pub fn moves(&self) -> &str {
        let is_over = |last: &str| is_result(last) || Some(last) == self.tag("Result");
        let (before, last) = self.text.rsplit_once(char::is_whitespace).unwrap_or(("", &self.text));
        if self.has_tags() && is_over(last) { before } else { &self.text }
    }
}

/// The games in the [records](crate::lines::Lines::records) of a file.
pub fn game_texts(
    records: impl Iterator<Item = Result<(usize, String), InputError>>,
) -> impl Iterator<Item = Result<GameText, InputError>> {
    let mut records = records.peekable();
    std::iter::from_fn(move || Some(records.next()?.and_then(|first| gather(first, &mut records))))
}

fn gather(
    (line, first): (usize, String),
    records: &mut Peekable<impl Iterator<Item = Result<(usize, String), InputError>>>,
) -> Result<GameText, InputError> {
    let mut game = GameText { line, ..GameText::default() };
    let (mut last, mut bytes) = (first, 0);
    loop {
        bytes += last.len();
        let is_within_limits = bytes <= MAX_LINE_BYTES && game.tags.len() <= MAX_TAGS;
        let mut rest = &last[..];
        while let Some((name, value, after)) = tag(rest) {
            if is_within_limits {
                game.tags.push((name.to_owned(), value.to_owned()));
            }
            rest = after;
        }
        if is_within_limits && !rest.is_empty() {
            game.text.extend([if game.text.is_empty() { "" } else { "\n" }, rest]);
        }
        let is_in_moves = !rest.is_empty();
        let is_same_game = |next: &str| match (game.tags.is_empty(), tag(next)) {
            (_, Some(_)) => !is_in_moves,
            (false, None) => !is_in_moves || first_number(next) != Some(1),
            (true, None) => game.is_pgn() && continues(&last, next),
        };
        match records.next_if(|next| next.as_ref().is_ok_and(|(_, next)| is_same_game(next))) {
            Some(next) => last = next?.1,
            None if is_within_limits && game.tags.len() <= MAX_TAGS => return Ok(game),
            None => {
                let mib = MAX_LINE_BYTES >> 20;
                let cause = format!("line {line}: the game has over {MAX_TAGS} tags or {mib} MiB");
                return Err(InputError::new(cause));
            }
        }
    }
}

fn first_number(text: &str) -> Option<u64> {
    numbered(trim(text.split_whitespace().next()?)).map(|(number, _)| number)
}

/// Whether `next` has more of the numbered moves in `line`. In `1. 4453` and `2. 3344` it is the
/// games that are numbered.
fn continues(line: &str, next: &str) -> bool {
    let words = || line.split_whitespace();
    let numbers = words().filter_map(numbered).count();
    let moves = words().filter(|word| numbered(word).is_none_or(|(_, mv)| !mv.is_empty())).count();
    let is_wrapped = numbers > 1 && !words().next_back().is_some_and(is_result);
    match first_number(next) {
        Some(1) => false,
        Some(_) => is_wrapped || moves == 2,
        // A line may also break between a number's two moves.
        None => is_wrapped && next.split_whitespace().filter_map(numbered).any(|(n, _)| n > 1),
    }
}
