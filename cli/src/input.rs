//! Reading files in which some records may be bad: each bad one is reported, and the good ones are
//! still used.

use std::path::Path;

use anyply::prelude::*;
use anyply::{Console, Error};
use anyply_bundled::chess::PIECE_LETTERS;
use anyply_chess::PieceLetters;
use anyply_chess::pgn::{PgnGame, PgnReader};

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
    pub fn new(path: &'a Path, records: &'static str, console: &'a Console) -> Self {
        FileReport { path, console, records, good: 0, bad: 0 }
    }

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

/// The good games of a PGN file, or of standard input if its name is `-`.
pub struct Games<'a> {
    reader: PgnReader,
    pub report: FileReport<'a>,
}

impl<'a> Games<'a> {
    pub fn open(path: &'a Path, console: &'a Console) -> Result<Self, InputError> {
        let is_stdin = path == Path::new("-");
        let reader =
            if is_stdin { PgnReader::unpacking(console.input()) } else { PgnReader::open(path)? };
        Ok(Games { reader, report: FileReport::new(path, "games", console) })
    }

    pub fn piece_letters(self, letters: PieceLetters) -> Self {
        Games { reader: self.reader.piece_letters(letters), ..self }
    }

    /// The number in the file of the last game that was read, counting from 1.
    pub fn number(&self) -> usize {
        self.report.good + self.report.bad
    }
}

impl Iterator for Games<'_> {
    type Item = PgnGame;

    fn next(&mut self) -> Option<PgnGame> {
        loop {
            let game = self.reader.next();
            self.report.warn(self.reader.take_warnings());
            if let Some(game) = self.report.check(game?) {
                return Some(game);
            }
        }
    }
}

/// The letters that `--piece-letters` chose.
pub fn piece_letters(registry: &Registry) -> Result<PieceLetters, InputError> {
    registry.flag(PIECE_LETTERS.name).map_or(Ok(PieceLetters::default()), str::parse)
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
