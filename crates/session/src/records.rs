//! Going through a file of games or positions in which some records may be bad.

use std::io::Read;
use std::path::Path;

use anyply_game_core::{InputError, text};

use crate::error::Error;
use crate::monitor::Monitor;
use crate::state::{LoadedGame, LoadedGames, State};

/// A large collection may need thousands of repairs, which change no move.
const MAX_WARNINGS: usize = 20;

/// The good records of a file. Each bad one goes to the monitor, and is counted.
pub struct Records<'a> {
    games: LoadedGames,
    /// The file's name, for messages.
    name: String,
    monitor: &'a dyn Monitor,
    /// The warnings so far, without their lines.
    warned: Vec<String>,
    /// How many records have been left out.
    pub bad: usize,
}

impl<'a> Records<'a> {
    /// The records of `game` in the file at `path`.
    pub fn open(game: &State, path: &Path, monitor: &'a dyn Monitor) -> Result<Self, InputError> {
        Ok(Self::new(game, path.display().to_string(), Box::new(text::open_file(path)?), monitor))
    }

    /// The records of `game` in `file`, which messages call `name`.
    pub fn new(
        game: &State,
        name: String,
        file: Box<dyn Read + Send>,
        monitor: &'a dyn Monitor,
    ) -> Self {
        Records { games: game.read_games(file), name, monitor, warned: Vec::new(), bad: 0 }
    }

    /// Reports a record that the caller cannot use.
    pub fn leave_out(&mut self, error: InputError) {
        self.bad += 1;
        self.monitor.skip(&error.at(&self.name));
    }

    /// Warns of something in the file, at most twice if many lines need the same repair.
    pub fn warn(&mut self, warning: &str) {
        let placed = warning.split_once(": ").filter(|(place, _)| place.starts_with("line "));
        let repair = placed.map_or(warning, |(_, repair)| repair);
        let times = self.warned.iter().filter(|said| *said == repair).count();
        if self.warned.len() > MAX_WARNINGS || times > usize::from(placed.is_some()) {
            return;
        }
        self.warned.push(repair.to_owned());
        let warning = match placed {
            _ if self.warned.len() > MAX_WARNINGS => "further repairs are not shown".to_owned(),
            Some((place, _)) if times > 0 => format!("{place}, and lines like it: {repair}"),
            _ => warning.to_owned(),
        };
        self.monitor.warn(&format!("{}: {warning}", self.name));
    }
}

impl Iterator for Records<'_> {
    type Item = LoadedGame;

    fn next(&mut self) -> Option<LoadedGame> {
        loop {
            match self.games.next()? {
                Ok(game) => {
                    game.warnings.iter().for_each(|warning| self.warn(warning));
                    return Some(game);
                }
                Err(error) => self.leave_out(error),
            }
        }
    }
}

/// The error that a command ends with, once it has used the good records of a file.
pub fn fail_on_bad_records(count: usize) -> Result<(), Error> {
    match count {
        0 => Ok(()),
        _ => {
            Err(Error::Input(format!("records that could not be used, and were left out: {count}")))
        }
    }
}
