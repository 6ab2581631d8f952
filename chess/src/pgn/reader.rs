//! Finds where each game starts and ends, so that a bad one never spoils the next.

use std::io::{BufReader, Read};
use std::path::Path;

use anyply_game_core::{InputError, text};
use shakmaty::CastlingMode;

use super::tokens::{Placed, Token, Tokens};
use super::{MAX_GAME_BYTES, MAX_TAGS, MAX_TOKENS, PgnGame, movetext, writer, zstd};
use crate::Chess;
use crate::text::read_position;
use crate::warnings::Warnings;

/// The games of a PGN file, read one at a time.
///
/// Nothing is dropped in silence. A game that cannot be read gives an error that names its line,
/// and reading goes on with the next. Repairs are kept for [`take_warnings`](Self::take_warnings).
pub struct PgnReader<R = Box<dyn Read + Send>> {
    tokens: Tokens<R>,
    warnings: Warnings,
}

/// One game's tokens, before any move is looked at.
#[derive(Default)]
struct Draft {
    /// The line of the first token that is not a comment.
    first_line: Option<usize>,
    tags: Vec<(usize, String, String)>,
    movetext: Vec<Placed>,
    /// Whether anything but tags and comments has come.
    in_moves: bool,
    main_line_plies: usize,
    nesting: usize,
    bytes: usize,
    result: Option<(usize, &'static str)>,
    /// The first fault. After it, tokens are only followed to find the game's end.
    fault: Option<InputError>,
}

impl PgnReader {
    /// A reader of the file at `path`, which may be compressed with zstd.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        text::open_file(path.as_ref()).map(PgnReader::unpacking)
    }

    /// A reader of `source`, which may be compressed with zstd.
    pub fn unpacking(source: impl Read + Send + 'static) -> Self {
        PgnReader::new(zstd::unpacked(BufReader::new(source)))
    }
}

impl<R: Read> PgnReader<R> {
    /// A reader of `source`, which is text in any encoding that [`text::Lines`] reads.
    pub fn new(source: R) -> Self {
        PgnReader { tokens: Tokens::new(source), warnings: Warnings::default() }
    }

    /// What has been repaired or passed over since the last call, each with its line.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }

    fn read_draft(&mut self) -> Result<Draft, InputError> {
        let mut draft = Draft::default();
        while draft.result.is_none() || self.tokens.comment_follows() {
            while draft.first_line.is_none()
                && let Some((line, prose)) = self.tokens.take_prose()?
            {
                self.warnings.skipped(line, &prose);
            }
            match self.tokens.next()? {
                Some(placed) if draft.is_ended_by(&placed.1) => {
                    self.tokens.put_back(placed);
                    break;
                }
                Some((line, token)) => draft.add(line, token),
                None => break,
            }
        }
        Ok(draft)
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = Result<PgnGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_draft() {
            Ok(draft) => draft.finish(&mut self.warnings).transpose(),
            Err(error) => Some(Err(error)),
        }
    }
}

impl Draft {
    /// Whether `token` belongs to the next game, although this one has had no result.
    fn is_ended_by(&self, token: &Token) -> bool {
        match token {
            Token::Tag { name, after_blank_line, .. } => {
                let is_once_a_game =
                    name == "FEN" || writer::ROSTER.iter().any(|tag| tag.0 == name);
                let is_repeated = || self.tags.iter().any(|(_, known, _)| known == name);
                let is_heading = *after_blank_line && name == "Event" && !self.tags.is_empty();
                self.in_moves || is_heading || (is_once_a_game && is_repeated())
            }
            Token::Number(1) => self.nesting == 0 && self.main_line_plies >= 2,
            _ => false,
        }
    }

    fn add(&mut self, line: usize, token: Token) {
        if !matches!(token, Token::Comment(_)) {
            self.first_line.get_or_insert(line);
        }
        self.in_moves |= !matches!(token, Token::Comment(_) | Token::Tag { .. } | Token::Bad(_));
        match &token {
            Token::Bad(cause) => self.spoil(line, cause.clone()),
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
            self.spoil(line, format!("the game has over {} MiB of text", MAX_GAME_BYTES >> 20));
        }
        match token {
            Token::Tag { .. } if self.tags.len() == MAX_TAGS => {
                self.spoil(line, format!("the game has over {MAX_TAGS} tags"));
            }
            Token::Tag { name, value, .. } if self.bytes <= MAX_GAME_BYTES => {
                self.tags.push((line, name, value));
            }
            _ if self.fault.is_some() => {}
            _ if self.movetext.len() == MAX_TOKENS => {
                self.spoil(
                    line,
                    format!("the game has over {MAX_TOKENS} moves, marks and comments"),
                );
            }
            token => self.movetext.push((line, token)),
        }
    }

    fn spoil(&mut self, line: usize, cause: String) {
        self.fault.get_or_insert_with(|| InputError::new(format!("line {line}: {cause}")));
    }

    /// The game, or `None` if the file had no more.
    fn finish(self, warnings: &mut Warnings) -> Result<Option<PgnGame>, InputError> {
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
        let start = self.start(warnings)?;
        let main = movetext::read(&start, self.movetext, warnings)?;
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

    /// The position that the `Variant` and `FEN` tags give.
    fn start(&self, warnings: &mut Warnings) -> Result<Chess, InputError> {
        let tag = |name| self.tags.iter().find(|tag| tag.1 == name && !tag.2.trim().is_empty());
        let mode = match tag("Variant") {
            Some((line, _, name)) => castling_mode(name).ok_or_else(|| {
                let name = text::quote(name);
                InputError::new(format!("line {line}: the variant {name} is not chess or Chess960"))
            })?,
            None => CastlingMode::Standard,
        };
        let (line, fen) = match tag("FEN") {
            Some((line, _, fen)) => (*line, fen.as_str()),
            None if mode.is_standard() => return Ok(Chess::default()),
            None => (0, "startpos"),
        };
        let mut repairs = Vec::new();
        let start = read_position(fen, mode, &mut repairs);
        warnings.extend(line, repairs);
        start.map_err(|error| error.at(format_args!("line {line}: FEN")))
    }
}

pub(super) fn castling_mode(variant: &str) -> Option<CastlingMode> {
    let name = variant.to_lowercase().replace([' ', '-', '_'], "");
    if name.contains("960") || name.starts_with("fischer") || name.starts_with("freestyle") {
        return Some(CastlingMode::Chess960);
    }
    let standard = ["standard", "chess", "normal", "classical", "fromposition", "?"];
    standard.contains(&name.as_str()).then_some(CastlingMode::Standard)
}
