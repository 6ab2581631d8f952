//! Splits PGN into tokens. Every character becomes part of one, if only of an error.

use std::fmt;
use std::io::Read;

use anyply_game_core::InputError;
use anyply_game_core::text::{self, Lines};

use super::symbols::{self, MAX_SAMPLE_BYTES, starts_game, starts_moves};
use super::tags;

/// The longest comment.
pub const MAX_COMMENT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Tag {
        name: String,
        value: String,
        after_blank_line: bool,
    },
    Number {
        number: u32,
        is_reply: bool,
    },
    /// What should be a move.
    Word(String),
    Glyph(u8),
    Comment(String),
    Open,
    Close,
    Result(&'static str),
    /// Text that makes its game invalid, and why.
    Bad(String),
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Tag { name, value, .. } => write!(f, "[{name} {value:?}]"),
            Token::Number { number, is_reply: false } => write!(f, "{number}."),
            Token::Number { number, is_reply: true } => write!(f, "{number}..."),
            Token::Glyph(glyph) => write!(f, "${glyph}"),
            Token::Open => f.write_str("("),
            Token::Close => f.write_str(")"),
            Token::Result(result) => f.write_str(result),
            Token::Word(text) | Token::Comment(text) | Token::Bad(text) => f.write_str(text),
        }
    }
}

/// A token and the number of the line where it starts.
pub(crate) type LocatedToken = (usize, Token);

#[derive(Debug)]
pub(crate) struct Tokens<R> {
    lines: Lines<R>,
    line: String,
    number: usize,
    /// The bytes of `line` before this have been read.
    used: usize,
    after_blank_line: bool,
    /// Tokens that come before the rest of the line, the next one last.
    waiting: Vec<LocatedToken>,
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        let (lines, line, waiting) = (Lines::new(source), String::new(), Vec::new());
        Tokens { lines, line, number: 0, used: 0, after_blank_line: false, waiting }
    }

    /// The next token. An error means that the source can be read no further.
    pub fn next(&mut self) -> Result<Option<LocatedToken>, InputError> {
        while self.waiting.is_empty() && self.skip_gaps()? {
            let number = self.number;
            if let Some(token) = self.read_token()? {
                return Ok(Some((number, token)));
            }
        }
        Ok(self.waiting.pop())
    }

    pub fn put_back(&mut self, token: LocatedToken) {
        self.waiting.push(token);
    }

    /// The names and values of the tags that come next, up to `most`. They are still to be taken.
    pub fn tags_ahead(&mut self, most: usize) -> Result<Vec<(String, String)>, InputError> {
        let (mut taken, mut tags) = (Vec::new(), Vec::new());
        while tags.len() < most
            && (!self.waiting.is_empty() || (self.skip_gaps()? && self.rest().starts_with('[')))
            && let Some(located) = self.next()?
        {
            taken.push(located);
            let Some((_, Token::Tag { name, value, .. })) = taken.last() else { break };
            tags.push((name.clone(), value.clone()));
        }
        self.waiting.extend(taken.into_iter().rev());
        Ok(tags)
    }

    /// Whether a comment comes next, on the same line.
    pub fn comment_follows(&self) -> bool {
        self.rest().trim_start().starts_with(['{', ';'])
    }

    /// Between games: takes the rest of the line, if it is a title or other prose.
    pub fn take_prose(&mut self) -> Result<Option<(usize, String)>, InputError> {
        if !self.waiting.is_empty() || !self.skip_gaps()? {
            return Ok(None);
        }
        if self.rest().starts_with(['[', '{', ';']) || starts_moves(self.rest()) {
            return Ok(None);
        }
        let length = self.rest().find("[Event ").unwrap_or(self.rest().len());
        Ok(Some((self.number, self.take(length).to_owned())))
    }

    fn rest(&self) -> &str {
        &self.line[self.used..]
    }

    fn take(&mut self, length: usize) -> &str {
        self.used += length;
        &self.line[self.used - length..self.used]
    }

    fn next_line(&mut self) -> Result<bool, InputError> {
        let Some((number, line)) = self.lines.next().transpose()? else { return Ok(false) };
        self.after_blank_line = self.line.trim().is_empty();
        (self.number, self.line, self.used) = (number, line, 0);
        Ok(true)
    }

    /// Moves to the start of the next token, and says whether there is one.
    fn skip_gaps(&mut self) -> Result<bool, InputError> {
        loop {
            self.used = self.line.len() - self.rest().trim_start_matches(is_gap).len();
            // The standard reserves lines that start with % for other programs.
            let is_escape = self.used == 0 && self.line.starts_with('%');
            if !self.rest().is_empty() && !is_escape {
                return Ok(true);
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    fn read_token(&mut self) -> Result<Option<Token>, InputError> {
        let rest = self.rest();
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => return self.read_comment().map(Some),
            b';' => (Token::Comment(rest[1..].trim().to_owned()), rest.len()),
            b'(' if symbols::bracketed_suffix(rest).is_none() => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b'}' => (Token::Bad("this } closes no comment".to_owned()), 1),
            b']' => (Token::Bad("this ] closes no tag".to_owned()), 1),
            b'[' => match tags::read(rest) {
                Some((name, value, length)) => {
                    let after_blank_line = self.after_blank_line && self.used == 0;
                    (Token::Tag { name, value, after_blank_line }, length)
                }
                None => {
                    let cause = "is not a tag, which looks like [White \"Name\"]";
                    (Token::Bad(format!("{} {cause}", text::quote(rest))), rest.len())
                }
            },
            _ if let Some((glyph, length)) = symbols::glyph(rest) => (Token::Glyph(glyph), length),
            _ if let Some((result, length)) = symbols::result(rest) => {
                (Token::Result(result), length)
            }
            _ if let Some((number, length)) = symbols::move_number(rest) => {
                (Token::Number { number, is_reply: symbols::is_reply(rest) }, length)
            }
            _ => return Ok(self.read_word()),
        };
        self.used += length;
        Ok(Some(token))
    }

    /// Reads a move, and leaves the marks that follow it waiting as glyphs.
    fn read_word(&mut self) -> Option<Token> {
        let (number, length) = (self.number, word_length(self.rest()));
        let (name, glyphs) = symbols::split_marks(self.take(length));
        let word = (!name.is_empty()).then(|| Token::Word(name.to_owned()));
        self.waiting.extend(glyphs.into_iter().rev().map(|glyph| (number, Token::Glyph(glyph))));
        word
    }

    /// Reads up to the closing brace. The next game's first tag shows that there is none.
    fn read_comment(&mut self) -> Result<Token, InputError> {
        self.used += 1;
        let mut comment = String::new();
        loop {
            let end = self.rest().find('}');
            let part = self.take(end.unwrap_or(self.rest().len()));
            if !part.trim().is_empty() && comment.trim_end().len() <= MAX_COMMENT_BYTES {
                comment.extend([part.trim(), " "]);
            }
            if end.is_some() {
                self.used += 1;
                break;
            }
            if !self.next_line()? || starts_game(&self.line) {
                return Ok(Token::Bad("the comment that starts with { is never closed".to_owned()));
            }
        }
        Ok(match comment.trim() {
            comment if comment.len() > MAX_COMMENT_BYTES => {
                Token::Bad(format!("the comment is longer than {} MiB", MAX_COMMENT_BYTES >> 20))
            }
            comment => Token::Comment(comment.to_owned()),
        })
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '“' | '”' | '`' | '\u{200b}' | '\u{1a}')
}

fn word_length(rest: &str) -> usize {
    // Words may touch for a whole line, so the first is looked for in a sample.
    let sample = &rest[..rest.floor_char_boundary(MAX_SAMPLE_BYTES)];
    let length = length_to_gap(sample);
    let whole = || if length < sample.len() { length } else { length_to_gap(rest) };
    symbols::touching_move(&sample[..length]).unwrap_or_else(whole)
}

fn length_to_gap(rest: &str) -> usize {
    let is_end =
        |c: char| is_gap(c) || matches!(c, '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$' | '*');
    let mut length = usize::from(rest.starts_with('$'));
    loop {
        length += rest[length..].find(is_end).unwrap_or(rest.len() - length);
        match symbols::bracketed_suffix(&rest[length..]) {
            Some(suffix) => length += suffix,
            None => return length,
        }
    }
}
