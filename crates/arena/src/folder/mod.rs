//! A match's folder. Only the journal is ever read: the other files are made from it. So a failure
//! to write one of those is only a warning. On Windows, a viewer that holds one open causes such a
//! failure.

mod build;
mod export;
mod games_csv;
mod identity;
mod journal;
mod played;

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyply_game_core::InputError;
use anyply_io::files::{check_replaceable, make_folder, write_atomically};

pub(crate) use build::set_library;
use export::Export;
pub(crate) use identity::{Identity, NamedKeys};
use journal::Journal;
pub use played::{Ending, GameResult, PlayedGame, Ply};

/// The name of each export, before its extension.
const GAMES: &str = "games.";
const PLOT_FILE: &str = "score.svg";

pub(crate) struct Folder {
    path: PathBuf,
    journal: Journal,
    /// The CSV file, and then the games in their own format if they have one.
    exports: Vec<Export>,
    /// The number of its games that this build did not play.
    pub foreign_games: u64,
    /// Those that have not been taken yet.
    pub warnings: Vec<String>,
    /// The failures that have been warned of.
    failures: BTreeSet<String>,
}

impl Folder {
    /// Whether `path` holds a match.
    pub fn exists(path: &Path) -> bool {
        path.join(journal::FILE_NAME).exists()
    }

    /// Creates the folder, or opens it if it holds the match with this `identity`. If it is `forced`
    /// and holds anything else, the files in the way are moved aside.
    pub fn open(
        path: &Path,
        identity: &Identity,
        extension: Option<&str>,
        forced: bool,
    ) -> Result<Self, InputError> {
        let mut warnings = Vec::new();
        let mut make_room = |held: &str| {
            check_replaceable(path, forced, || Err(held.to_owned()))?;
            let moved = set_aside(path).map_err(refusal)?;
            warnings.extend(moved.map(|to| format!("the old files are now in {}", to.display())));
            Ok::<_, InputError>(())
        };
        make_folder(path).map_err(refusal)?;
        if !Self::exists(path) {
            make_room("other files")?;
        }
        let mut journal = Journal::open(path)?;
        while let Some(held) = journal.claim(identity).map_err(refusal)? {
            make_room(&held)?;
            journal = Journal::open(path)?;
        }
        // The program may have been killed between two files, so all are regenerated.
        let export = |extension| Export::new(path, &format!("{GAMES}{extension}"));
        let mut exports: Vec<_> = ["csv"].into_iter().chain(extension).map(export).collect();
        exports[0].append(games_csv::header(identity.seats).as_bytes());
        let (path, failures) = (path.to_owned(), BTreeSet::new());
        Ok(Folder { path, journal, exports, foreign_games: 0, warnings, failures })
    }

    /// Hands each saved game to `replay`, which returns it in the game's own format.
    pub fn resume(
        &mut self,
        replay: &mut dyn FnMut(&PlayedGame) -> Result<String, InputError>,
    ) -> Result<(), InputError> {
        let mut failed_games = BTreeSet::new();
        let read = self.journal.read_games(&mut |game, is_by_this_build| {
            if game.is_system_failure() {
                failed_games.insert(game.number);
                return Ok(());
            }
            failed_games.remove(&game.number);
            self.foreign_games += u64::from(!is_by_this_build);
            append(&mut self.exports, game, &replay(game).map_err(io::Error::other)?)
        });
        read.map_err(refusal)?;
        if !failed_games.is_empty() {
            let (count, path) = (failed_games.len(), self.path.display());
            let cause = "were failures of the machine, and do not count";
            self.warnings.push(format!("{count} of the forfeits in {path} {cause}"));
        }
        self.publish();
        Ok(())
    }

    /// Adds a game. `record` is the game in its own format.
    pub fn add(&mut self, game: &PlayedGame, record: &str) -> io::Result<()> {
        self.journal.append(game)?;
        append(&mut self.exports, game, record)
    }

    /// Syncs the games to disk, and replaces the plot.
    pub fn save(&mut self, plot: io::Result<String>) -> io::Result<()> {
        self.journal.sync()?;
        self.publish();
        let draw = |file: &mut dyn io::Write| file.write_all(plot?.as_bytes());
        self.warn_of(write_atomically(self.path.join(PLOT_FILE), draw));
        Ok(())
    }

    fn publish(&mut self) {
        for export in std::mem::take(&mut self.exports) {
            let (export, published) = export.publish();
            self.exports.push(export);
            self.warn_of(published);
        }
    }

    fn warn_of(&mut self, written: io::Result<()>) {
        let Err(error) = written else { return };
        if self.failures.insert(error.to_string()) {
            let advice = "no game is lost, and resuming the match makes this file again";
            self.warnings.push(format!("{error}; {advice}"));
        }
    }
}

fn refusal(error: io::Error) -> InputError {
    InputError::new(error.to_string())
}

/// Moves the files that a match would replace into a new subfolder, which is returned if there are any.
fn set_aside(folder: &Path) -> io::Result<Option<PathBuf>> {
    let names = fs::read_dir(folder)?.flatten().filter_map(|it| it.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|it| it.starts_with(GAMES) || it == PLOT_FILE).collect();
    // The journal goes last, so that an interrupted move leaves the old match whole.
    names.extend(folder.join(journal::FILE_NAME).exists().then(|| journal::FILE_NAME.to_owned()));
    let mut subfolders = (1u64..).map(|number| folder.join(format!("earlier-{number}")));
    let subfolder = subfolders.find(|path| !path.exists()).filter(|_| !names.is_empty());
    if let Some(subfolder) = &subfolder {
        make_folder(subfolder)?;
        names.iter().try_for_each(|name| fs::rename(folder.join(name), subfolder.join(name)))?;
    }
    Ok(subfolder)
}

fn append(exports: &mut [Export], game: &PlayedGame, record: &str) -> io::Result<()> {
    for (export, bytes) in exports.iter_mut().zip([&games_csv::row(game)?[..], record.as_bytes()]) {
        export.append(bytes);
    }
    Ok(())
}
