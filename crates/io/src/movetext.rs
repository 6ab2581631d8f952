//! The markup that PGN and PDN put around moves, whatever the game.

use crate::InputError;
use crate::words::{quote, trim};

const QUOTES: [char; 4] = ['"', '“', '”', '„'];
const MAX_TAG_NAME_BYTES: usize = 64;
/// A tag's closing bracket is looked for among this many, which keeps the time linear.
const MAX_TAG_BRACKETS: usize = 8;

#[derive(Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Space,
    /// A comment, a numeric annotation glyph, or any part of a variation.
    Annotation,
    Tag(&'a str, String),
    /// The position in PDN's `/FEN "..."/`.
    Setup(&'a str),
    /// `12.`, or `12...` before a reply.
    Number {
        number: u64,
        is_reply: bool,
    },
    Word(&'a str),
}

/// Splits text into tokens. It may be given a line at a time.
#[derive(Default)]
pub(crate) struct Scanner {
    pub in_comment: bool,
    pub nesting: usize,
}

impl Scanner {
    /// The token that `text` starts with, and its length.
    pub fn token<'a>(&mut self, text: &'a str) -> Option<(Token<'a>, usize)> {
        let first = text.chars().next()?;
        let up_to = |rest: &str| text.len() - rest.len();
        let in_variation = self.nesting > 0;
        let (token, length) = match first {
            _ if self.in_comment || first == '{' => {
                let end = text.find('}');
                self.in_comment = end.is_none();
                (Token::Annotation, end.map_or(text.len(), |end| end + 1))
            }
            _ if first.is_whitespace() => (Token::Space, up_to(text.trim_start())),
            '%' | '#' => (Token::Space, text.find('\n').unwrap_or(text.len())),
            '(' => {
                self.nesting += 1;
                (Token::Annotation, 1)
            }
            ')' if in_variation => {
                self.nesting -= 1;
                (Token::Annotation, 1)
            }
            '$' if let (1.., rest) = digits(&text[1..]) => (Token::Annotation, up_to(rest)),
            _ if let Some((name, value, rest)) = tag(text) => {
                return Some((Token::Tag(name, value), up_to(rest)));
            }
            _ if let Some(setup) = text.strip_prefix("/FEN") => {
                let (position, rest) = setup.split_once('/').unwrap_or((setup, ""));
                (Token::Setup(trim(position)), up_to(rest))
            }
            _ if !in_variation && let Some((number, rest)) = numbered(text) => {
                let length = up_to(rest);
                let is_reply = text[..length].ends_with("..")
                    || text[..length].ends_with('…')
                    || rest.trim_start().starts_with(['.', '…']);
                (Token::Number { number, is_reply }, length)
            }
            _ => {
                let ends = |c: char| c.is_whitespace() || "{}()[$,;".contains(c);
                let rest = text[first.len_utf8()..].trim_start_matches(|c| !ends(c));
                let length = up_to(rest.trim_start_matches([',', ';']));
                (Token::Word(&text[..length]), length)
            }
        };
        Some((if in_variation { Token::Annotation } else { token }, length))
    }
}

/// The first token of `text`.
pub(crate) fn first_token(text: &str) -> Option<Token<'_>> {
    Scanner::default().token(text).map(|(token, _)| token)
}

/// How many digits `text` starts with, and what follows them.
fn digits(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text.len() - rest.len(), rest)
}

/// The number in `12.`, `12)` or `12...f5`, and what follows it.
pub(crate) fn numbered(text: &str) -> Option<(u64, &str)> {
    let (length, rest) = digits(text);
    let rest = rest.strip_prefix(['.', '…', ')'])?.trim_start_matches(['.', '…']);
    Some((text[..length].parse().ok()?, rest))
}

/// The name and value of the tag that `text` starts with, and what follows it.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let inside = text.strip_prefix('[')?;
    let sample = &inside[..inside.floor_char_boundary(MAX_TAG_NAME_BYTES)];
    let name_end = if inside.starts_with("FEN ") { "FEN".len() } else { sample.find(QUOTES)? };
    let (name, rest) = (inside[..name_end].trim(), &inside[name_end..]);
    if !name.starts_with(char::is_alphabetic) || name.contains([',', ']']) {
        return None;
    }
    // A value may hold brackets, and may lack its last quote.
    let mut ends = Vec::new();
    for (at, found) in rest.match_indices([']', '\n']).take(MAX_TAG_BRACKETS) {
        if rest[..at].trim_end().ends_with(QUOTES) {
            ends = vec![at];
            break;
        }
        ends.push(at);
        if found == "\n" || rest[at + 1..].trim_start().starts_with('[') {
            break;
        }
    }
    let end = ends.first().copied().unwrap_or(rest.len());
    let value = rest[..end].trim();
    let quoted = value.strip_prefix('"').and_then(|value| value.strip_suffix('"'));
    let value = quoted.unwrap_or(trim(value)).trim().replace("\\\"", "\"");
    Some((name, value, rest.get(end + 1..).unwrap_or_default()))
}

/// The tags that `text` starts with, and what follows them.
pub(crate) fn split_tags(text: &str) -> (Vec<(String, String)>, &str) {
    let (mut scanner, mut tags, mut rest, mut after) = (Scanner::default(), Vec::new(), text, text);
    while let Some((token, length)) = scanner.token(rest) {
        rest = &rest[length..];
        match token {
            Token::Tag(name, value) => tags.push((name.to_owned(), value)),
            Token::Setup(position) => tags.push(("FEN".to_owned(), position.to_owned())),
            Token::Space | Token::Annotation => continue,
            Token::Number { .. } | Token::Word(_) => break,
        }
        after = rest;
    }
    (tags, after)
}

/// Whether `word` is a result in any game, or is the one that a `Result` tag gives.
pub(crate) fn is_result(word: &str, tagged: Option<&str>) -> bool {
    let plain = word.replace(['–', '—', '−'], "-");
    ["*", "1-0", "0-1", "1/2-1/2", "½-½"].contains(&&plain[..]) || Some(word) == tagged
}

/// The moves of `text`, without comments, variations, marks or the result. Their numbers stay, and
/// are counted from 1.
pub(crate) fn main_line(text: &str, result: Option<&str>) -> Result<String, InputError> {
    let (mut scanner, mut line, mut rest) = (Scanner::default(), String::new(), text);
    let mut first_number = None;
    while let Some((token, length)) = scanner.token(rest) {
        let written;
        (written, rest) = rest.split_at(length);
        match token {
            Token::Space | Token::Annotation => line.push(' '),
            // A last `3.` may be a move and a full stop.
            Token::Number { .. } if rest.trim_start().is_empty() => line += written,
            Token::Number { number, is_reply } => {
                let number = number.saturating_sub(*first_number.get_or_insert(number));
                let dots = if is_reply { "..." } else { "." };
                line += &format!("{}{dots} ", number.saturating_add(1));
            }
            Token::Word(word) if word.chars().all(|c| ".…".contains(c)) => {}
            Token::Word(word) => {
                first_number.get_or_insert(1);
                line += word.trim_end_matches(['!', '?']);
            }
            Token::Tag(..) | Token::Setup(_) => {
                return Err(InputError::new(format!("{} stands among the moves", quote(written))));
            }
        }
    }
    if scanner.in_comment {
        return Err(InputError::new("the comment that starts with { is never closed"));
    }
    if scanner.nesting > 0 {
        return Err(InputError::new("the variation that starts with ( is never closed"));
    }
    let (before, last) = split_last_word(&line);
    if !is_result(last, result) {
        return Ok(line.trim().to_owned());
    }
    let (earlier, last) = split_last_word(before);
    Ok(if matches!(numbered(last), Some((_, ""))) { earlier } else { before }.trim().to_owned())
}

fn split_last_word(text: &str) -> (&str, &str) {
    text.trim_end().rsplit_once(' ').unwrap_or(("", text.trim_end()))
}
