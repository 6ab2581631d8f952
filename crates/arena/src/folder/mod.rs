//! A match's folder. Only the journal is ever read: the other files are made from it. So a failure
//! to write one of those is only a warning. On Windows, a viewer that holds one open causes such a
//! failure.

mod export;
mod games_csv;
mod journal;
#[cfg_attr(target_arch = "wasm32", path = "no_plot.rs")]
mod plot;

use std::collections::BTreeSet;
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
    /// The CSV file, and then the games in their own format if they have one.
    exports: Vec<Export>,
    plot: Plot,
    plotted: Instant,
    /// The failures that have been warned of.
    failures: BTreeSet<String>,
}

impl Folder {
    /// Creates the folder, or resumes it if it holds the match with this `identity`.
    pub fn open(
        path: &Path,
        identity: Identity,
        extension: Option<&str>,
        standings: &mut Standings,
        replay: &mut Replay,
    ) -> Result<Self, MatchError> {
        let mut journal = Journal::open(path, identity, &mut standings.warnings)?;
        // The program may have been killed between two files, so all are regenerated.
        let export = |extension| Export::new(path, &format!("games.{extension}"));
        let mut exports: Vec<_> = ["csv"].into_iter().chain(extension).map(export).collect();
        exports[0].append(&games_csv::header()?);
        let (mut plot, mut failed_games) = (Plot::default(), BTreeSet::new());
        journal.read_games(&mut |game| {
            if game.is_system_failure() {
                failed_games.insert(game.number);
                return Ok(());
            }
            failed_games.remove(&game.number);
            append(&mut exports, game, &replay(game, standings)?)?;
            plot.observe(standings);
            Ok(())
        })?;
        if !failed_games.is_empty() {
            let (count, cause) =
                (failed_games.len(), "were failures of the machine, and do not count");
            standings
                .warnings
                .push(format!("{count} of the forfeits in {} {cause}", path.display()));
        }
        let (path, plotted, failures) = (path.to_owned(), Instant::now(), BTreeSet::new());
        let mut folder = Folder { path, journal, exports, plot, plotted, failures };
        folder.publish(standings);
        Ok(folder)
    }

    /// Saves a game, which `standings` counts already. `record` is the game in its own format.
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
            let advice = "no game is lost, and resuming the match makes this file again";
            standings.warnings.push(format!("{error}; {advice}"));
        }
    }
}

fn append(exports: &mut [Export], game: &PlayedGame, record: &str) -> io::Result<()> {
    for (export, bytes) in exports.iter_mut().zip([&games_csv::row(game)?[..], record.as_bytes()]) {
        export.append(bytes);
    }
    Ok(())
}
