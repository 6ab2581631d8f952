//! Reading files in which some records may be bad: each bad one is reported, and the good ones are
//! still used.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use anyply_game_core::{InputError, text};
use anyply_session::Error;

use crate::console::Console;

/// Reports a file's warnings and errors, and counts its good and bad records.
pub struct FileReport<'a> {
    path: &'a Path,
    console: &'a Console,
    /// What the file's records are called, in the plural.
    records: &'static str,
    good: usize,
    bad: usize,
}

impl<'a> FileReport<'a> {
    /// For the file at `path`.
    pub fn new(path: &'a Path, records: &'static str, console: &'a Console) -> Self {
        FileReport { path, console, records, good: 0, bad: 0 }
    }

    /// Shows each warning, with the file's name.
    pub fn warn(&self, warnings: Vec<String>) {
        for warning in warnings {
            self.console.warn(format_args!("{}: {warning}", self.path.display()));
        }
    }

    /// The record, if it is good.
    pub fn check<T>(&mut self, record: Result<T, InputError>) -> Option<T> {
        *if record.is_ok() { &mut self.good } else { &mut self.bad } += 1;
        record.map_err(|error| self.console.error(error.at(self.path.display()))).ok()
    }

    /// An error, unless the file had records and all of them were good.
    pub fn status(&self) -> Result<(), Error> {
        let FileReport { records, good, bad, .. } = self;
        let path = self.path.display();
        match (good, bad) {
            (0, 0) => Err(Error::Input(format!("{path} holds no {records}"))),
            (_, 0) => Ok(()),
            _ => Err(Error::Input(format!("{path}: {bad} of {} {records} left out", good + bad))),
        }
    }
}

/// A game or its error, or `None` at the end of the file, with the warnings up to there.
type Record<T> = (Option<Result<T, InputError>>, Vec<String>);
/// Gives the next record each time it is called.
pub type Reader<T> = Box<dyn FnMut() -> Record<T>>;
/// Starts to read a file.
pub type Open<'a, T> = &'a dyn Fn(Box<dyn Read + Send>) -> Result<Reader<T>, InputError>;

/// The good games of a file.
pub struct Games<'a, T> {
    open: Open<'a, T>,
    reader: Reader<T>,
    read_ahead: VecDeque<Record<T>>,
    /// What has been read so far.
    pub report: FileReport<'a>,
}

impl<'a, T> Games<'a, T> {
    /// Those at `path`, or of standard input if that is `-`.
    pub fn open(
        path: &'a Path,
        open: Open<'a, T>,
        console: &'a Console,
    ) -> Result<Self, InputError> {
        let source: Box<dyn Read + Send> = match path == Path::new("-") {
            true => Box::new(console.input()),
            false => Box::new(text::open_file(path)?),
        };
        let reader = open(source).map_err(|error| error.at(path.display()))?;
        let report = FileReport::new(path, "games", console);
        Ok(Games { open, reader, read_ahead: VecDeque::new(), report })
    }

    /// Shows the games to `is_enough` until it says so, before any is taken.
    pub fn preview(&mut self, mut is_enough: impl FnMut(&T) -> bool) -> Result<(), InputError> {
        // A file may be too large to hold, and a pipe cannot be read twice.
        let path = self.report.path;
        let is_file = path != Path::new("-") && path.is_file();
        let mut again =
            is_file.then(|| (self.open)(Box::new(text::open_file(path)?))).transpose()?;
        loop {
            let record = again.as_mut().unwrap_or(&mut self.reader)();
            let is_last = record.0.as_ref().is_none_or(|it| it.as_ref().is_ok_and(&mut is_enough));
            self.read_ahead.extend((!is_file).then_some(record));
            if is_last {
                return Ok(());
            }
        }
    }

    /// The number in the file of the last game that was read, counting from 1.
    pub fn number(&self) -> usize {
        self.report.good + self.report.bad
    }
}

impl<T> Iterator for Games<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        loop {
            let (game, warnings) = self.read_ahead.pop_front().unwrap_or_else(&mut self.reader);
            self.report.warn(warnings);
            if let Some(game) = self.report.check(game?) {
                return Some(game);
            }
        }
    }
}

/// Refuses to write over a file that is being read: what is left out of the output would be lost.
pub fn check_not_input(input: &Path, output: &Path) -> Result<(), Error> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(read), Ok(written)) if read == written => {
            Err(Error::Input(format!("{} is the input; write to another file", output.display())))
        }
        _ => Ok(()),
    }
}

/// A user's text, made safe to show on one line.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
