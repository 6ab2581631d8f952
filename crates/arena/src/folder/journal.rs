//! `match.jsonl`: a line that says which match this is, and then a line for each finished game.
//!
//! Lines are only ever appended, so a kill can do no worse than leave half of the last one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use anyply_io::files::{cannot_write, lock};
use serde::{Deserialize, Serialize};

use super::build;
use super::identity::Identity;
use super::played::PlayedGame;

pub(super) const FILE_NAME: &str = "match.jsonl";
/// Version 2 has any number of seats, and payoffs. Matches between two sides are still written as 1.
const VERSION: u32 = 2;
/// Room for a game of a million plies.
const MAX_LINE_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Header<I> {
    anyply_match: u32,
    #[serde(flatten)]
    identity: I,
}

#[derive(Serialize, Deserialize)]
struct GameLine<G> {
    #[serde(flatten)]
    game: G,
    /// The build that played it. Versions up to 0.1.1 did not record it.
    build: Option<String>,
}

pub(super) struct Journal {
    path: PathBuf,
    /// Locked for as long as it is open.
    reader: BufReader<File>,
    /// The number of whole lines read, and their length.
    lines: u64,
    bytes: u64,
}

impl Journal {
    /// Opens and locks the journal of `folder`, or makes an empty one.
    pub fn open(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(FILE_NAME);
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file =
            file.map_err(|error| InputError::new(cannot_write(&path, &error).to_string()))?;
        if !lock(&file) {
            let cause = "is in use by a match that is still running";
            return Err(InputError::new(format!("{} {cause}", folder.display())));
        }
        Ok(Journal { path, reader: BufReader::new(file), lines: 0, bytes: 0 })
    }

    /// Makes this the journal of the match with `identity`. If it holds anything else, it is left
    /// alone, and what it holds is returned.
    pub fn claim(&mut self, identity: &Identity) -> io::Result<Option<String>> {
        let anyply_match = if identity.seats.is_some() { VERSION } else { 1 };
        let (ours, line) = (line_of(&Header { anyply_match, identity })?, self.read_line()?);
        let has_games = !self.reader.fill_buf()?.is_empty();
        let held = match serde_json::from_slice::<Header<Identity>>(&line) {
            Ok(Header { anyply_match: 1..=VERSION, identity: old }) if has_games => {
                let change = identity.change_from(&old);
                return Ok(change.map(|change| format!("another match ({change})")));
            }
            Ok(Header { anyply_match: 1..=VERSION, .. }) => None,
            Ok(Header { anyply_match: version, .. }) => {
                Some(format!("a match in format {version}, and this program reads up to {VERSION}"))
            }
            Err(_) if ours.starts_with(&line) => None,
            Err(_) => Some(format!("a {FILE_NAME} that is not a match's")),
        };
        if held.is_none() {
            self.bytes = 0;
            self.drop_unread()?;
            self.write(&ours)?;
            self.bytes = self.reader.seek(SeekFrom::End(0))?;
        }
        Ok(held)
    }

    /// Reads every finished game, with whether this build played it, and prepares the file for
    /// appending.
    pub fn read_games(
        &mut self,
        each: &mut dyn FnMut(&PlayedGame, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        loop {
            let line = self.read_line()?;
            let is_last = !line.ends_with(b"\n");
            let result = match serde_json::from_slice::<GameLine<PlayedGame>>(&line) {
                Ok(GameLine { game, build }) => each(&game, build.as_deref() == Some(build::key())),
                Err(_) if is_last => return self.drop_unread(),
                Err(_) if line.trim_ascii().is_empty() => Ok(()),
                Err(error) => Err(io::Error::other(format!("this is no game: {error}"))),
            };
            result.map_err(|error| self.at_line(error))?;
            if is_last {
                return self.write(b"\n");
            }
        }
    }

    pub fn append(&mut self, game: &PlayedGame) -> io::Result<()> {
        self.write(&line_of(&GameLine { game, build: Some(build::key().to_owned()) })?)
    }

    /// Syncs the games so far to disk.
    pub fn sync(&self) -> io::Result<()> {
        self.reader.get_ref().sync_data().map_err(|error| cannot_write(&self.path, &error))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.reader.get_mut().write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    /// The next line with its end. Without one, it is the last, and may be empty or cut short.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.lines += 1;
        match (&mut self.reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(length) if (length as u64) < MAX_LINE_BYTES => {
                self.bytes += if line.ends_with(b"\n") { length as u64 } else { 0 };
                Ok(line)
            }
            Ok(_) => Err(self.at_line(io::Error::other("it is too long"))),
            Err(error) => Err(self.at_line(error)),
        }
    }

    fn at_line(&self, error: io::Error) -> io::Error {
        io::Error::other(format!("{}: line {}: {error}", self.path.display(), self.lines))
    }

    /// Truncates the file after its last complete line.
    fn drop_unread(&self) -> io::Result<()> {
        // On Windows, a file that is open for appending cannot be cut.
        let cut = File::options().write(true).open(&self.path).and_then(|f| f.set_len(self.bytes));
        cut.map_err(|error| cannot_write(&self.path, &error))
    }
}

fn line_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}
