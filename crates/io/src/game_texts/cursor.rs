use super::record::GameText;
use crate::InputError;
use crate::lines::MAX_LINE_BYTES;
use crate::words::trim;

const MAX_TAGS: usize = 1_000;
const MAX_PROPERTIES: usize = 100_000;

/// A numbered line, or the error that ends the file.
pub(super) trait Source: Iterator<Item = Result<(usize, String), InputError>> {}

impl<I: Iterator<Item = Result<(usize, String), InputError>>> Source for I {}

/// A place in a file. It reads a line only when asked, since someone may be typing them.
pub(super) struct Cursor<I> {
    /// `None` once the file has ended, or is to be read no further.
    lines: Option<I>,
    /// What ended the file early.
    pub error: Option<InputError>,
    pub number: usize,
    line: String,
    /// The bytes of `line` before this have been taken.
    used: usize,
    /// The bytes taken since the record started.
    taken: usize,
}

impl<I: Source> Cursor<I> {
    pub fn new(lines: I) -> Self {
        Cursor {
            lines: Some(lines),
            error: None,
            number: 0,
            line: String::new(),
            used: 0,
            taken: 0,
        }
    }

    /// Returns the line's number.
    pub fn start_record(&mut self) -> usize {
        self.taken = 0;
        self.number
    }

    pub fn rest(&self) -> &str {
        &self.line[self.used..]
    }

    pub fn is_at_line_start(&self) -> bool {
        self.used == 0
    }

    pub fn take(&mut self, length: usize) -> &str {
        (self.used, self.taken) = (self.used + length, self.taken + length);
        &self.line[self.used - length..self.used]
    }

    pub fn take_line(&mut self) -> &str {
        self.take(self.rest().len())
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn next_line(&mut self) -> bool {
        (self.line, self.used) = (String::new(), 0);
        while self.line.is_empty() {
            match self.lines.as_mut().and_then(Iterator::next) {
                Some(Ok((number, line))) => (self.number, self.line) = (number, trim(&line).into()),
                end => {
                    self.lines = None;
                    self.error = self.error.take().or(end.and_then(Result::err));
                    return false;
                }
            }
        }
        true
    }

    /// Moves past spaces and comment lines, and says whether anything follows.
    pub fn skip_gaps(&mut self) -> bool {
        if !self.is_at_line_start() {
            let is_gap = |c: char| c.is_whitespace() || ",;.\"".contains(c);
            self.used = self.line.len() - self.rest().trim_start_matches(is_gap).len();
        }
        while self.rest().is_empty() || self.rest().starts_with(['#', '%']) {
            if !self.next_line() {
                return false;
            }
        }
        true
    }

    pub fn is_within_limits(&self, game: &GameText) -> bool {
        self.taken <= MAX_LINE_BYTES
            && game.tags.len() <= MAX_TAGS
            && game.properties.as_ref().is_none_or(|all| all.len() <= MAX_PROPERTIES)
    }

    /// A record that is too large ends the file.
    pub fn check_limits(&mut self, game: &GameText) -> Result<(), InputError> {
        if self.is_within_limits(game) {
            return Ok(());
        }
        (self.lines, self.error, self.used) = (None, None, self.line.len());
        let (line, mib) = (game.line, MAX_LINE_BYTES >> 20);
        Err(InputError::new(format!(
            "line {line}: the game has over {MAX_TAGS} tags, {MAX_PROPERTIES} properties or {mib} MiB; the rest is not read"
        )))
    }
}
