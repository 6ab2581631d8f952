//! Finds where each game starts and ends, so that a bad one never affects the next.

use std::io::{BufReader, Read};
use std::path::Path;

use anyply_game_core::{InputError, text};

use super::PgnGame;
use super::raw_game::RawGame;
use crate::text::tags::is_unique_tag;
use crate::text::tokens::{Token, Tokens};
use crate::warnings::Warnings;
use crate::{PieceLetters, zstd};

/// This many tags are enough to tell a tag that is repeated from the start of another game.
const TAGS_LOOKED_AHEAD: usize = 16;

/// The games of a PGN file, read one at a time.
///
/// Nothing is silently dropped. A game that cannot be read gives an error that names its line, and
/// reading goes on with the next. Repairs are kept for [`take_warnings`](Self::take_warnings).
pub struct PgnReader<R = Box<dyn Read + Send>> {
    tokens: Tokens<R>,
    letters: PieceLetters,
    warnings: Warnings,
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
        let (letters, warnings) = Default::default();
        PgnReader { tokens: Tokens::new(source), letters, warnings }
    }

    /// The same reader, for a file whose moves have these piece letters.
    pub fn piece_letters(self, letters: PieceLetters) -> Self {
        PgnReader { letters, ..self }
    }

    /// What has been repaired or skipped since the last call, each with its line.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.take()
    }

    fn read_raw_game(&mut self) -> Result<RawGame, InputError> {
        let mut raw_game = RawGame::default();
        while raw_game.result.is_none() || self.tokens.comment_follows() {
            while raw_game.first_line.is_none()
                && let Some((line, prose)) = self.tokens.take_prose()?
            {
                self.warnings.skipped(line, &prose);
            }
            let Some((line, token)) = self.tokens.next()? else { break };
            if self.starts_next_game(&raw_game, &token)? {
                self.tokens.put_back((line, token));
                break;
            }
            raw_game.add(line, token);
        }
        Ok(raw_game)
    }

    /// Whether `token` belongs to the next game, although `raw_game` has had no result.
    fn starts_next_game(&mut self, raw_game: &RawGame, token: &Token) -> Result<bool, InputError> {
        let Token::Tag { name, value, after_blank_line } = token else {
            return Ok(*token == Token::Number { number: 1, is_reply: false }
                && raw_game.number != Some(0)
                && raw_game.nesting == 0
                && raw_game.main_line_plies >= 2);
        };
        let Some((_, first, _)) = raw_game.tags.first().filter(|_| !raw_game.in_moves) else {
            return Ok(raw_game.in_moves);
        };
        // What remains is a game without moves, whose tags run on into the next game's.
        let is_heading = name == "Event" || (name == first && is_unique_tag(name));
        let is_bare_position =
            || raw_game.tags.iter().all(|tag| tag.1 == "FEN" || tag.1 == "SetUp");
        if (is_heading && *after_blank_line)
            || (name == "FEN" && raw_game.differs(name, value) && is_bare_position())
        {
            return Ok(true);
        }
        if !is_heading || raw_game.tag(name).is_none() {
            return Ok(false);
        }
        let ahead = self.tokens.tags_ahead(TAGS_LOOKED_AHEAD)?;
        let is_repeated =
            |(other, _): &(String, String)| other != name && raw_game.tag(other).is_some();
        let players_follow =
            raw_game.tag("FEN").is_some() && ahead.iter().any(|tag| tag.0 == "White");
        Ok(ahead.iter().any(|(name, value)| raw_game.differs(name, value))
            || (raw_game.differs(name, value) && (ahead.iter().any(is_repeated) || players_follow)))
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = Result<PgnGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_raw_game() {
            Ok(raw_game) => raw_game.finish(&self.letters, &mut self.warnings).transpose(),
            Err(error) => Some(Err(error)),
        }
    }
}
