//! Finds where each game starts and ends, so that a bad one never spoils the next.

use std::io::{BufReader, Read};
use std::path::Path;

use anyply_game_core::{InputError, text};

use super::draft::{Draft, is_once_a_game};
use super::tokens::{Token, Tokens};
use super::{PgnGame, zstd};
use crate::PieceLetters;
use crate::warnings::Warnings;

/// So many tags are enough to tell a tag that is repeated from the start of another game.
const TAGS_LOOKED_AHEAD: usize = 16;

/// The games of a PGN file, read one at a time.
///
/// Nothing is dropped in silence. A game that cannot be read gives an error that names its line,
/// and reading goes on with the next. Repairs are kept for [`take_warnings`](Self::take_warnings).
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
            let Some((line, token)) = self.tokens.next()? else { break };
            if self.starts_next_game(&draft, &token)? {
                self.tokens.put_back((line, token));
                break;
            }
            draft.add(line, token);
        }
        Ok(draft)
    }

    /// Whether `token` belongs to the next game, although `draft` has had no result.
    fn starts_next_game(&mut self, draft: &Draft, token: &Token) -> Result<bool, InputError> {
        let Token::Tag { name, value, after_blank_line } = token else {
            return Ok(*token == Token::Number(1)
                && draft.nesting == 0
                && draft.main_line_plies >= 2);
        };
        let Some((_, first, _)) = draft.tags.first().filter(|_| !draft.in_moves) else {
            return Ok(draft.in_moves);
        };
        // What remains is a game without moves, whose tags run on into the next game's.
        let is_heading = name == "Event" || (name == first && is_once_a_game(name));
        let is_bare_position = || draft.tags.iter().all(|tag| tag.1 == "FEN" || tag.1 == "SetUp");
        if (is_heading && *after_blank_line)
            || (name == "FEN" && draft.differs(name, value) && is_bare_position())
        {
            return Ok(true);
        }
        if !is_heading || draft.tag(name).is_none() {
            return Ok(false);
        }
        let ahead = self.tokens.tags_ahead(TAGS_LOOKED_AHEAD)?;
        let is_repeated =
            |(other, _): &(String, String)| other != name && draft.tag(other).is_some();
        let players_follow = draft.tag("FEN").is_some() && ahead.iter().any(|tag| tag.0 == "White");
        Ok(ahead.iter().any(|(name, value)| draft.differs(name, value))
            || (draft.differs(name, value) && (ahead.iter().any(is_repeated) || players_follow)))
    }
}

impl<R: Read> Iterator for PgnReader<R> {
    type Item = Result<PgnGame, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_draft() {
            Ok(draft) => draft.finish(&self.letters, &mut self.warnings).transpose(),
            Err(error) => Some(Err(error)),
        }
    }
}
