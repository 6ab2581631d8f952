//! Collects one game's tokens within the limits, and builds the game from them.

use anyply_game_core::{InputError, text};
use shakmaty::CastlingMode;

use super::{MAX_GAME_BYTES, PgnGame, movetext};
use crate::text::read_position;
use crate::text::spelling::is_dash;
use crate::text::tags::is_unique_tag;
use crate::text::tokens::{LocatedToken, Token};
use crate::warnings::{Warnings, at_line};
use crate::{Chess, PieceLetters};

/// The most numbers, moves, marks and comments in one game.
const MAX_TOKENS: usize = 500_000;
const MAX_TAGS: usize = 1_000;

/// One game's tokens, before any move is looked at.
#[derive(Default)]
pub(super) struct RawGame {
    /// The line of the first token that is not a comment.
    pub first_line: Option<usize>,
    pub tags: Vec<(usize, String, String)>,
    movetext: Vec<LocatedToken>,
    /// Whether anything but tags and comments has come.
    pub in_moves: bool,
    pub main_line_plies: usize,
    /// The latest move number of the main line.
    pub number: Option<u32>,
    pub nesting: usize,
    bytes: usize,
    pub result: Option<(usize, &'static str)>,
    /// The first error. After it, tokens are read only to find the game's end.
    fault: Option<InputError>,
}

impl RawGame {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.1 == name).map(|tag| &tag.2[..])
    }

    /// Whether the game has this tag already, with another value, and cannot have both.
    pub fn differs(&self, name: &str, value: &str) -> bool {
        is_unique_tag(name) && self.tag(name).is_some_and(|known| known != value)
    }

    pub fn add(&mut self, line: usize, token: Token) {
        if !matches!(token, Token::Comment(_)) {
            self.first_line.get_or_insert(line);
        }
        self.in_moves |= !matches!(token, Token::Comment(_) | Token::Tag { .. } | Token::Bad(_));
        match &token {
            Token::Bad(cause) => self.fail(line, cause.clone()),
            Token::Number { number, .. } if self.nesting == 0 => self.number = Some(*number),
            Token::Open => self.nesting += 1,
            Token::Close => self.nesting = self.nesting.saturating_sub(1),
            Token::Result(result) if self.nesting == 0 => {
                return self.result = Some((line, result));
            }
            Token::Word(word) => {
                self.main_line_plies += usize::from(self.nesting == 0);
                self.bytes += word.len();
            }
            Token::Comment(comment) => self.bytes += comment.len(),
            Token::Tag { name, value, .. } => self.bytes += name.len() + value.len(),
            _ => {}
        }
        if self.bytes > MAX_GAME_BYTES {
            self.fail(line, format!("the game has over {} MiB of text", MAX_GAME_BYTES >> 20));
        }
        match token {
            Token::Tag { .. } if self.tags.len() == MAX_TAGS => {
                self.fail(line, format!("the game has over {MAX_TAGS} tags"));
            }
            Token::Tag { name, value, .. } if self.bytes <= MAX_GAME_BYTES => {
                self.tags.push((line, name, value));
            }
            _ if self.fault.is_some() => {}
            _ if self.movetext.len() == MAX_TOKENS => {
                let cause = format!("the game has over {MAX_TOKENS} moves, marks and comments");
                self.fail(line, cause);
            }
            token => self.movetext.push((line, token)),
        }
    }

    fn fail(&mut self, line: usize, cause: String) {
        self.fault.get_or_insert_with(|| at_line(line, cause));
    }

    /// The game, or `None` if the file had no more.
    pub fn finish(
        mut self,
        letters: &PieceLetters,
        warnings: &mut Warnings,
    ) -> Result<Option<PgnGame>, InputError> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let Some(line) = self.first_line else {
            for (line, token) in &self.movetext {
                if let Token::Comment(comment) = token {
                    warnings.skipped(*line, comment);
                }
            }
            return Ok(None);
        };
        self.drop_repeated_tags(warnings)?;
        self.drop_odd_result();
        let start = self.start(warnings)?;
        let main = movetext::read(&start, self.movetext, letters, warnings)?;
        let tags = self.tags.into_iter().map(|(_, name, value)| (name, value)).collect();
        let mut game = PgnGame { tags, start, comments: main.comments, moves: main.moves, line };
        match (game.result(), self.result) {
            (_, None | Some((_, "*"))) => {}
            ("*", Some((_, result))) => game.set_tag("Result", result),
            (tag, Some((line, result))) if tag != result => warnings.add(
                line,
                format_args!("the game ends in {result}, but its Result tag says {tag}"),
            ),
            _ => {}
        }
        Ok(Some(game))
    }

    /// Keeps the first known value of each tag that a game has once.
    fn drop_repeated_tags(&mut self, warnings: &mut Warnings) -> Result<(), InputError> {
        for (line, name, value) in std::mem::take(&mut self.tags) {
            let earlier = self.tags.iter_mut().find(|tag| tag.1 == name && is_unique_tag(&name));
            match earlier {
                None => self.tags.push((line, name, value)),
                Some(tag) if is_unknown(&tag.2) => *tag = (line, name, value),
                Some(tag) if is_unknown(&value) || tag.2 == value => {}
                Some(_) if name == "FEN" || name == "Variant" => {
                    return Err(at_line(line, format!("the game has two {name} tags that differ")));
                }
                Some(_) => {
                    let value = text::quote(&value);
                    warnings.add(line, format_args!("skipped a second {name} tag, {value}"));
                }
            }
        }
        Ok(())
    }

    /// The moves may end in a result that the standard lacks, such as `0-0` when both sides
    /// forfeit. Only the `Result` tag tells that from castling.
    fn drop_odd_result(&mut self) {
        let plain = |text: &str| text.trim().replace(is_dash, "-");
        let Some(result) = self.tag("Result").map(plain).filter(|_| self.result.is_none()) else {
            return;
        };
        let tokens = self.movetext.iter().map(|(_, token)| token).enumerate();
        let mut last = tokens.rev().filter(|(_, token)| !matches!(token, Token::Comment(_)));
        if let Some((index, Token::Word(word))) = last.next()
            && plain(word) == result
            && !matches!(last.next(), Some((_, Token::Number { .. })))
        {
            self.movetext.remove(index);
        }
    }

    /// The position that the `Variant` and `FEN` tags give.
    fn start(&self, warnings: &mut Warnings) -> Result<Chess, InputError> {
        let tag = |name| self.tags.iter().find(|tag| tag.1 == name && !tag.2.trim().is_empty());
        let mode = match tag("Variant") {
            Some((line, _, name)) => castling_mode(name).ok_or_else(|| {
                at_line(
                    *line,
                    format!("the variant {} is not chess or Chess960", text::quote(name)),
                )
            })?,
            None => CastlingMode::Standard,
        };
        let (line, fen) = match tag("FEN") {
            Some((line, _, fen)) => (*line, fen.as_str()),
            None if mode.is_standard() => return Ok(Chess::default()),
            None => (0, "startpos"),
        };
        let mut repairs = Vec::new();
        let start = read_position(fen, mode, &PieceLetters::default(), &mut repairs);
        warnings.extend(line, repairs);
        start.map_err(|error| error.at(format_args!("line {line}: FEN")))
    }
}

/// Whether a tag's value is a placeholder, as `?` and `????.??.??` are.
fn is_unknown(value: &str) -> bool {
    value.chars().all(|c| "?.* ".contains(c))
}

pub(super) fn castling_mode(variant: &str) -> Option<CastlingMode> {
    let name = variant.to_lowercase().replace([' ', '-', '_'], "");
    let shuffled = ["fischer", "freestyle", "frc", "dfrc", "wild/fr", "chess9lx"];
    if name.contains("960") || shuffled.iter().any(|start| name.starts_with(start)) {
        return Some(CastlingMode::Chess960);
    }
    let standard = ["standard", "chess", "normal", "classical", "fromposition", "?"];
    standard.contains(&name.as_str()).then_some(CastlingMode::Standard)
}
