//! A match's folder. Only the journal is ever read: the other files are made from it. So a failure
//! to write one of those is only a warning. On Windows, a viewer that holds one open is enough.

mod export;
mod journal;
mod plot;
mod table;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyply_game_core::InputError;

use crate::{MatchError, PlayedGame, Standings, write_atomically};
use export::Export;
pub(crate) use journal::Identity;
use journal::Journal;
use plot::Plot;

const PLOT_FILE: &str = "score.svg";
const PLOT_PERIOD: Duration = Duration::from_secs(10);

/// Counts a game that the journal holds, and returns it in the game's own format.
type Replay<'a> = dyn FnMut(&PlayedGame, &mut Standings) -> Result<String, InputError> + 'a;

pub(crate) struct Folder {
    path: PathBuf,
    journal: Journal,
    /// The table, and then the games in their own format if they have one.
    exports: Vec<Export>,
    plot: Plot,
    plotted: Instant,
    /// The failures that have been warned of.
    failures: BTreeSet<String>,
}

impl Folder {
    /// Makes the folder, or else takes it over if it holds the match with this `identity`.
    pub fn open(
        path: &Path,
        identity: Identity,
        extension: Option<&str>,
        standings: &mut Standings,
        replay: &mut Replay,
    ) -> Result<Self, MatchError> {
        let mut journal = Journal::open(path, identity, &mut standings.warnings)?;
        // A kill may have come between two files, so they are all made again.
        let export = |extension| Export::new(path, &format!("games.{extension}"));
        let mut exports: Vec<_> = ["csv"].into_iter().chain(extension).map(export).collect();
        exports[0].append(&table::header()?);
        let (mut plot, mut void_games) = (Plot::default(), BTreeSet::new());
        journal.read_games(&mut |game| {
            if game.is_void() {
                void_games.insert(game.number);
                return Ok(());
            }
            void_games.remove(&game.number);
            append(&mut exports, game, &replay(game, standings)?)?;
            plot.observe(standings);
            Ok(())
        })?;
        if !void_games.is_empty() {
            let (count, cause) =
                (void_games.len(), "were failures of the machine, and do not count");
            standings
                .warnings
                .push(format!("{count} of the forfeits in {} {cause}", path.display()));
        }
        let (path, plotted, failures) = (path.to_owned(), Instant::now(), BTreeSet::new());
        let mut folder = Folder { path, journal, exports, plot, plotted, failures };
        folder.publish(standings);
        Ok(folder)
    }

    /// Keeps a game, which `standings` counts already. `record` is the game in its own format.
    pub fn add(
        &mut self,
        game: &PlayedGame,
        record: &str,
        standings: &mut Standings,
    ) -> io::Result<()> {
        self.journal.append(game)?;
        append(&mut self.exports, game, record)?;
        self.plot.observe(standings);
        if standings.played == standings.resumed + 1 || self.plotted.elapsed() >= PLOT_PERIOD {
            self.save(standings)?;
        }
        Ok(())
    }

    pub fn close(mut self, standings: &mut Standings) -> io::Result<()> {
        self.save(standings)
    }

    fn save(&mut self, standings: &mut Standings) -> io::Result<()> {
        self.plotted = Instant::now();
        self.journal.sync()?;
        self.publish(standings);
        let draw = |file: &mut dyn io::Write| file.write_all(self.plot.draw(standings)?.as_bytes());
        let drawn = write_atomically(self.path.join(PLOT_FILE), draw);
        self.warn_of(drawn, standings);
        Ok(())
    }

    fn publish(&mut self, standings: &mut Standings) {
        for export in std::mem::take(&mut self.exports) {
            let (export, published) = export.publish();
            self.exports.push(export);
            self.warn_of(published, standings);
        }
    }

    fn warn_of(&mut self, written: io::Result<()>, standings: &mut Standings) {
        let Err(error) = written else { return };
        if self.failures.insert(error.to_string()) {
            let comfort = "no game is lost, and resuming the match makes this file again";
            standings.warnings.push(format!("{error}; {comfort}"));
        }
    }
}

fn append(exports: &mut [Export], game: &PlayedGame, record: &str) -> io::Result<()> {
    for (export, bytes) in exports.iter_mut().zip([&table::row(game)?[..], record.as_bytes()]) {
        export.append(bytes);
    }
    Ok(())
}

/// Whether `folder` holds anything but hidden files, such as a desktop leaves.
fn has_files(folder: &Path) -> io::Result<bool> {
    let mut entries = fs::read_dir(folder)?.flatten();
    Ok(entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")))
}
