//! A match's folder. Only the journal is ever read: the other files are made from it.

mod journal;
mod plot;
mod table;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyply_game_core::InputError;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::files::cannot_write;
use crate::{MatchError, PlayedGame, Standings, write_atomically};
use journal::Journal;
use plot::Plot;

const PLOT_FILE: &str = "score.svg";
const PLOT_PERIOD: Duration = Duration::from_secs(10);

/// Counts a game that the journal holds, and returns it in the game's own format.
type Replay<'a> = dyn FnMut(&PlayedGame, &mut Standings) -> Result<String, InputError> + 'a;

pub(crate) struct Folder {
    path: PathBuf,
    journal: Journal,
    table: Export,
    records: Option<Export>,
    plot: Plot,
    plotted: Instant,
}

/// A file that grows by a game at a time.
struct Export {
    path: PathBuf,
    file: File,
}

impl Folder {
    /// Makes the folder, or else takes it over if it holds the match with this `identity`.
    pub fn open(
        path: &Path,
        identity: Value,
        extension: Option<&str>,
        standings: &mut Standings,
        replay: &mut Replay,
    ) -> Result<Self, MatchError> {
        let mut journal = Journal::open(path, identity)?;
        // A kill may have come between two files, so they are all made again.
        let draft = || {
            let draft = tempfile::Builder::new().make_in(path, |name| File::create_new(name));
            draft.map_err(|error| cannot_write(path, error))
        };
        let (mut table, mut records, mut plot) = (draft()?, draft()?, Plot::default());
        table.write_all(&table::header()?)?;
        journal.read_games(&mut |game| {
            records.write_all(replay(game, standings)?.as_bytes())?;
            table.write_all(&table::row(game)?)?;
            plot.observe(standings);
            Ok(())
        })?;
        let export = |draft, extension| Export::new(draft, path.join(format!("games.{extension}")));
        Ok(Folder {
            path: path.to_owned(),
            journal,
            table: export(table, "csv")?,
            records: extension.map(|extension| export(records, extension)).transpose()?,
            plot,
            plotted: Instant::now(),
        })
    }

    /// Keeps a game, which `standings` counts already. `record` is the game in its own format.
    pub fn add(
        &mut self,
        game: &PlayedGame,
        record: &str,
        standings: &Standings,
    ) -> io::Result<()> {
        self.journal.append(game)?;
        self.table.append(&table::row(game)?)?;
        self.records.as_mut().map(|records| records.append(record.as_bytes())).transpose()?;
        self.plot.observe(standings);
        if standings.played == standings.resumed + 1 || self.plotted.elapsed() >= PLOT_PERIOD {
            self.save(standings)?;
        }
        Ok(())
    }

    pub fn close(mut self, standings: &Standings) -> io::Result<()> {
        self.save(standings)
    }

    fn save(&mut self, standings: &Standings) -> io::Result<()> {
        self.plotted = Instant::now();
        self.journal.sync()?;
        let svg = self.plot.draw(standings)?;
        write_atomically(self.path.join(PLOT_FILE), |file| file.write_all(svg.as_bytes()))
    }
}

impl Export {
    fn new(draft: NamedTempFile, path: PathBuf) -> io::Result<Self> {
        let file = draft.persist(&path).map_err(|error| cannot_write(&path, error.error))?;
        Ok(Export { path, file })
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).map_err(|error| cannot_write(&self.path, error))
    }
}

/// Whether `folder` holds anything but hidden files, such as a desktop leaves.
fn has_files(folder: &Path) -> io::Result<bool> {
    let mut entries = fs::read_dir(folder)?.flatten();
    Ok(entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")))
}
