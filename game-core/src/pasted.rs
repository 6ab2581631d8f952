//! Positions and lists of moves as people paste them, with the trimmings that come along.

use crate::Notation;
use crate::text::{letters, trim, words};

const LABELS: [&str; 8] =
    ["position", "pos", "board", "moves", "move", "game", "line", "transcript"];
const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];

/// `text` without a label or a link before it, or a `# comment` on any line, and with typographic
/// dashes, dots and digits made plain.
///
/// ```
/// use anyply_game_core::text::bare;
///
/// assert_eq!(bare("Position: x.o/.x./… # a fork"), "x.o/.x./...");
/// assert_eq!(bare("https://example.org/?size=7&pos=４４５３"), "4453");
/// ```
pub fn bare(text: &str) -> String {
    let text = text.lines().map(without_comment).collect::<Vec<_>>().join("\n");
    let text = trim(&text);
    let is_link = text.contains("://") || text.starts_with("www.");
    let mut pieces = text.split(|c| is_link && "?&#".contains(c));
    let labelled = pieces.find_map(|piece| {
        let (label, rest) = piece.split_once([':', '='])?;
        LABELS.contains(&&letters(label)[..]).then_some(rest)
    });
    let plain = |c: char| match c {
        '‐'..='―' | '−' => '-',
        // The full-width forms lie in the order of ASCII.
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    };
    trim(labelled.unwrap_or(text)).replace('…', "...").chars().map(plain).collect()
}

fn without_comment(line: &str) -> &str {
    let starts_word = |at: usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    line.match_indices('#').find(|&(at, _)| starts_word(at)).map_or(line, |(at, _)| &line[..at])
}

/// The names in a list of moves, for a game whose names have only letters and digits. Besides what
/// [`bare`] leaves out, brackets, move numbers and a last full stop go, and dashes and bars part.
///
/// ```
/// use anyply_game_core::text::move_words;
///
/// assert_eq!(move_words("[1. f5-d6 2.c3 | d3.]"), ["f5", "d6", "c3", "d3"]);
/// assert_eq!(move_words("f5 # the usual\nd6"), ["f5", "d6"]);
/// ```
pub fn move_words(text: &str) -> Vec<String> {
    let text = bare(text);
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    let list = BRACKETS.iter().find_map(inside).unwrap_or(&text).trim_end();
    let (mut names, mut number) = (Vec::new(), 0u64);
    for mut word in words(list.strip_suffix('.').unwrap_or(list)) {
        // Moves may be numbers too, so only those that count up from 1 are passed over.
        if let Some((digits, rest)) = word.split_once(['.', ')'])
            && let Ok(next) = digits.parse()
            && (next == number + 1 || (next == number && rest.starts_with('.')))
        {
            (number, word) = (next, rest.trim_start_matches('.'));
        }
        // A word that starts with a dash is a pass, or a negative number.
        let parts_at =
            |c| "/|".contains(c) || (c == '-' && (word == "-" || !word.starts_with('-')));
        names.extend(word.split(parts_at).filter(|name| !name.is_empty()).map(String::from));
    }
    names
}

/// Whether a line at the top of a file, which could not be read, is a heading and not a position or
/// a list of moves gone wrong. `start` is a new game.
#[doc(hidden)]
pub fn is_title(start: &impl Notation, line: &str) -> bool {
    const SHORTEST_WORD: usize = 3;
    const LONGEST_NUMBER: usize = 4;
    let line = bare(line);
    let is_prose = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() >= SHORTEST_WORD
            && word.contains(|c: char| c.is_alphabetic() && !"xXoObBwW".contains(c))
    };
    let is_data = |word: &str| {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        let is_board = word.contains('/') && word.contains(char::is_alphabetic);
        let is_square = matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]);
        let is_move = !is_number && start.read_move(word).is_ok();
        is_board || is_square || is_move || (is_number && word.len() > LONGEST_NUMBER)
    };
    let first = words(&line).find(|word| word.contains(char::is_alphanumeric));
    let starts_prose = |first: &str| {
        is_prose(first)
            || (first.chars().all(char::is_alphabetic)
                && first.len() > 1
                && words(&line).any(is_prose))
    };
    first.map_or(!line.contains(['/', '.']), starts_prose) && !words(&line).any(is_data)
}
