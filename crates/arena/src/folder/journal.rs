//! `match.jsonl`: a line that says which match this is, and then a line for each finished game.
//!
//! Lines are only ever appended, so a kill can do no worse than leave half of the last one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{MatchError, PlayedGame};
use anyply_io::files::cannot_write;

const FILE_NAME: &str = "match.jsonl";
const VERSION: u32 = 1;
/// Room for a game of a million plies.
const MAX_LINE_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    anyply_match: u32,
    #[serde(default)]
    settings: Value,
    /// Absent if no player is an outside program, and from the folders of version 0.1.0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    programs: Programs,
}

/// For each player, a hash of each file of its outside program.
pub(crate) type Programs = BTreeMap<String, BTreeMap<String, String>>;

/// All that must be the same for games to belong to one match.
pub(crate) struct Identity {
    pub settings: Value,
    pub programs: Programs,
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
    pub fn open(
        folder: &Path,
        identity: Identity,
        warnings: &mut Vec<String>,
    ) -> Result<Self, MatchError> {
        let refuse = |why: &str| InputError::new(format!("{} {why}", folder.display()));
        let unusable = |error: io::Error| refuse(&format!("cannot hold a match: {error}"));
        let path = folder.join(FILE_NAME);
        fs::create_dir_all(folder).map_err(unusable)?;
        if !path.exists() && has_files(folder).map_err(unusable)? {
            return Err(refuse("holds other files; choose a new or empty folder").into());
        }
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file = file.map_err(unusable)?;
        // Some file systems have no locks, and a match can do without.
        if !anyply_io::files::lock(&file) {
            return Err(refuse("is in use by a match that is still running").into());
        }
        let mut journal = Journal { path, reader: BufReader::new(file), lines: 0, bytes: 0 };
        let Identity { settings, programs } = identity;
        let ours = Header { anyply_match: VERSION, settings, programs };
        let line = journal.read_line()?;
        if !line.ends_with(b"\n") && line_of(&ours)?.starts_with(&line) {
            journal.drop_unread()?;
            journal.append(&ours)?;
            journal.bytes = journal.reader.seek(SeekFrom::End(0))?;
            return Ok(journal);
        }
        let problem = match serde_json::from_slice::<Header>(&line) {
            Ok(Header { anyply_match: VERSION, settings, programs }) => {
                let difference = difference(&settings, &ours.settings);
                let Some(difference) = difference.or(changed_file(&programs, &ours.programs))
                else {
                    if programs.is_empty() && !ours.programs.is_empty() {
                        let caveat = "is too old to tell whether an outside program has changed";
                        warnings.push(format!("{} {caveat}", folder.display()));
                    }
                    return Ok(journal);
                };
                format!("holds another match: {difference}; choose another folder")
            }
            Ok(Header { anyply_match: version, .. }) => {
                format!("holds a match in format {version}, and this program reads {VERSION}")
            }
            Err(_) => format!("holds a {FILE_NAME} that is not a match's"),
        };
        Err(refuse(&problem).into())
    }

    /// Reads every finished game, and prepares the file for appending.
    pub fn read_games(
        &mut self,
        each: &mut dyn FnMut(&PlayedGame) -> Result<(), MatchError>,
    ) -> Result<(), MatchError> {
        loop {
            let line = self.read_line()?;
            let game = serde_json::from_slice::<PlayedGame>(&line);
            let is_last = !line.ends_with(b"\n");
            let result = match game {
                Ok(game) => each(&game),
                Err(_) if is_last => return Ok(self.drop_unread()?),
                Err(_) if line.trim_ascii().is_empty() => Ok(()),
                Err(error) => Err(InputError::new(format!("this is no game: {error}")).into()),
            };
            if let Err(MatchError::Input(error)) = result {
                return Err(error
                    .at(format!("{}: line {}", self.path.display(), self.lines))
                    .into());
            }
            result?;
            if is_last {
                return Ok(self.write(b"\n")?);
            }
        }
    }

    pub fn append(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.write(&line_of(value)?)
    }

    /// Syncs the games so far to disk.
    pub fn sync(&self) -> io::Result<()> {
        self.reader.get_ref().sync_data().map_err(|error| cannot_write(&self.path, &error))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.reader.get_mut().write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    /// The next line with its end. Without one, it is the last, and may be empty or cut short.
    fn read_line(&mut self) -> Result<Vec<u8>, InputError> {
        let mut line = Vec::new();
        self.lines += 1;
        let problem = match (&mut self.reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
            Ok(length) if (length as u64) < MAX_LINE_BYTES => {
                self.bytes += if line.ends_with(b"\n") { length as u64 } else { 0 };
                return Ok(line);
            }
            Ok(_) => format!("line {} is too long", self.lines),
            Err(error) => error.to_string(),
        };
        Err(InputError::new(format!("cannot read {}: {problem}", self.path.display())))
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

/// The first setting that differs, in words.
fn difference(theirs: &Value, ours: &Value) -> Option<String> {
    let (name, value) = ours.as_object()?.iter().find(|(name, value)| theirs[name] != **value)?;
    Some(format!("{} was {}, and is now {value}", name.replace('_', " "), theirs[name]))
}

/// Describes the first recorded file that has changed or gone. A file that is only in `ours` was
/// not there when the match began, so the program itself has written it.
fn changed_file(theirs: &Programs, ours: &Programs) -> Option<String> {
    theirs.iter().find_map(|(player, files)| {
        let now = |name| ours.get(player)?.get(name);
        let (name, _) = files.iter().find(|&(name, key)| now(name) != Some(key))?;
        let file = if name == "cmd" { "program".to_owned() } else { format!("file {name}") };
        Some(format!("the {file} of {player} has changed"))
    })
}

/// Whether `folder` holds anything but hidden files, such as a desktop leaves.
fn has_files(folder: &Path) -> io::Result<bool> {
    let mut entries = fs::read_dir(folder)?.flatten();
    Ok(entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")))
}
