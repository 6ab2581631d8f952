//! Reading files in which some records may be bad: each bad one is reported, and the good ones are
//! still used.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyply::prelude::*;
use anyply::{Console, Error};
use anyply_bundled::chess::{PIECE_LETTERS, is_pgn};
use anyply_chess::PieceLetters;
use anyply_chess::pgn::{PgnGame, PgnReader};
use anyply_session::{LoadedGame, State};

/// A file's format is told from at most this many bytes.
const HEAD_BYTES: usize = 1 << 16;
/// The most in a file that is not PGN, which is read whole.
const MAX_LIST_MIB: u32 = 256;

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

/// A game or its error, or `None` at the end of the file, with the warnings up to there.
type Record = (Option<Result<PgnGame, InputError>>, Vec<String>);
/// Gives the next record each time it is called.
type Reader = Box<dyn FnMut() -> Record>;

/// The good chess games of a file, or of standard input if its name is `-`.
pub struct Games<'a> {
    registry: &'a Registry,
    reader: Reader,
    read_ahead: VecDeque<Record>,
    pub report: FileReport<'a>,
}

impl<'a> Games<'a> {
    pub fn open(
        path: &'a Path,
        registry: &'a Registry,
        console: &'a Console,
    ) -> Result<Self, InputError> {
        let source: Box<dyn Read + Send> = match path == Path::new("-") {
            true => Box::new(console.input()),
            false => Box::new(text::open_file(path)?),
        };
        let reader = reader(source, registry).map_err(|error| error.at(path.display()))?;
        let report = FileReport::new(path, "games", console);
        Ok(Games { registry, reader, read_ahead: VecDeque::new(), report })
    }

    /// Shows the games to `is_enough` until it says so, before any is taken.
    pub fn preview(
        &mut self,
        mut is_enough: impl FnMut(&PgnGame) -> bool,
    ) -> Result<(), InputError> {
        // A file may be too large to hold, and a pipe cannot be read twice.
        let path = self.report.path;
        let is_file = path != Path::new("-") && path.is_file();
        let mut again =
            is_file.then(|| reader(Box::new(text::open_file(path)?), self.registry)).transpose()?;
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

impl Iterator for Games<'_> {
    type Item = PgnGame;

    fn next(&mut self) -> Option<PgnGame> {
        loop {
            let (game, warnings) = self.read_ahead.pop_front().unwrap_or_else(&mut self.reader);
            self.report.warn(warnings);
            if let Some(game) = self.report.check(game?) {
                return Some(game);
            }
        }
    }
}

/// Reads the games that every other command finds in `source`, with their annotations.
fn reader(source: Box<dyn Read + Send>, registry: &Registry) -> Result<Reader, InputError> {
    let (letters, mut source) =
        (piece_letters(registry)?, BufReader::with_capacity(HEAD_BYTES, source));
    let head = source.fill_buf().map_err(|error| InputError::new(error.to_string()))?;
    if is_pgn(head, &letters) {
        let mut games = PgnReader::unpacking(source).piece_letters(letters);
        return Ok(Box::new(move || (games.next(), games.take_warnings())));
    }
    let lines = text::Lines::new(source).up_to_mib(MAX_LIST_MIB).map(|line| Ok(line?.1));
    let lines = lines.collect::<Result<Vec<String>, InputError>>()?;
    let chess: State = registry.session("chess")?;
    let mut games = chess.read_games(Box::new(Cursor::new(lines.join("\n"))));
    Ok(Box::new(move || match games.next() {
        Some(Ok(game)) => (Some(as_pgn(&game, &lines, &letters)), game.warnings),
        other => (other.and_then(Result::err).map(Err), Vec::new()),
    }))
}

/// A game from a file of these `lines`, with the result and annotations on its line.
fn as_pgn(
    loaded: &LoadedGame,
    lines: &[String],
    letters: &PieceLetters,
) -> Result<PgnGame, InputError> {
    let saved = loaded.state.save(&loaded.details);
    let bare = PgnReader::new(saved.as_bytes()).next().expect("a saved game is a record")?;
    let line = lines.get(loaded.line.saturating_sub(1)).map_or("", String::as_str);
    let noted = PgnReader::new(line.as_bytes()).piece_letters(letters.clone()).flatten().next();
    let is_same = |it: &PgnGame| it.start == bare.start && it.main_line() == bare.main_line();
    let mut game = noted.filter(is_same).unwrap_or(bare);
    game.line = loaded.line;
    Ok(game)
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
