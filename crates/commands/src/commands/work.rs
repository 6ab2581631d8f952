//! What the commands that run for minutes share: `FILE.unfinished`, which holds the work so far, a
//! plot in `FILE.svg`, and the rule for what these may replace.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyply_game_core::text;
use anyply_io::files::{
    self, cannot_write, check_replaceable, check_writable, make_folder, write_atomically,
};
use anyply_session::Error;

/// It also holds the [`Job::command`], unless version 0.1 made it.
const LOCK_FILE: &str = "lock";
const MAX_MINUTES: f64 = 1e6;
/// No plot or file of parameters is longer.
const MAX_TEXT_BYTES: u64 = 16 << 20;

/// How a job knows its own files.
pub(super) struct Job<'a> {
    /// Such as `training`.
    pub doing: &'a str,
    /// The command, with all that decides its result but its length and its threads.
    pub command: String,
    /// Says what the output holds, unless this kind of job wrote it for this game.
    pub check_result: &'a dyn Fn(&Path) -> Result<(), String>,
    /// Whether this kind of job drew this SVG, if it has a plot.
    pub is_own_plot: Option<&'a dyn Fn(&str) -> bool>,
    /// Whether this kind of job keeps a file of this name in its folder.
    pub is_own_file: fn(&str) -> bool,
}

impl Job<'_> {
    /// Says what `folder` holds, unless that is an earlier part of this very job.
    fn check_folder(&self, folder: &Path) -> Result<(), String> {
        let (names, command) = (files_in(folder), read_text(&folder.join(LOCK_FILE)));
        if !names.is_empty() && !command.is_empty() && command != self.command {
            let command = command.replace(char::is_control, " ");
            Err(format!("an unfinished run with other settings: `{command}`"))
        } else if let Some(name) = names.iter().find(|name| !(self.is_own_file)(name)) {
            Err(format!("{}, which is no part of this run", text::quote(name)))
        } else if folder.is_file() {
            Err("something other than this run".to_owned())
        } else {
            Ok(())
        }
    }
}

/// The unfinished work towards the file `out`. Other runs are kept out while this lasts.
pub(super) struct Work {
    out: PathBuf,
    lock: File,
}

impl Work {
    pub fn folder(out: &Path) -> PathBuf {
        out.with_added_extension("unfinished")
    }

    /// Fails now if the results could not be written in the end, or would replace other work.
    pub fn begin(out: &Path, job: &Job<'_>, forced: bool) -> Result<Self, Error> {
        if out.is_dir() {
            return Err(Error::Input(format!("--out: {} is a folder", out.display())));
        }
        let (plot, folder) = (plot_of(out), Work::folder(out));
        let other_plot = || "something other than this command's plot".to_owned();
        let resumable = job.check_folder(&folder);
        check_replaceable(out, forced, || (job.check_result)(out))?;
        if let Some(is_own) = job.is_own_plot {
            check_replaceable(&plot, forced, || {
                is_own(&read_text(&plot)).then_some(()).ok_or_else(other_plot)
            })?;
        }
        check_replaceable(&folder, forced, || resumable.clone())?;

        if folder.is_file() {
            fs::remove_file(&folder)?;
        }
        make_folder(&folder).map_err(|error| Error::Input(error.to_string()))?;
        check_writable(out)?;
        job.is_own_plot.map(|_| check_writable(&plot)).transpose()?;
        let path = folder.join(LOCK_FILE);
        let unwritable = |error| cannot_write(&path, &error);
        let lock = File::options().write(true).create(true).truncate(false).open(&path);
        let mut lock = lock.map_err(unwritable)?;
        if !files::lock(&lock) {
            let (doing, out) = (job.doing, out.display());
            let advice = "wait for it, or choose another --out";
            return Err(Error::Input(format!("another run is {doing} {out}; {advice}")));
        }
        if resumable.is_err() {
            for path in files_in(&folder).iter().map(|name| folder.join(name)) {
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
            }
        }
        if files_in(&folder).is_empty() {
            let command = job.command.as_bytes();
            lock.set_len(0).and_then(|()| lock.write_all(command)).map_err(unwritable)?;
        }
        Ok(Work { out: out.to_owned(), lock })
    }

    /// After a failure: removes the folder, if the run left nothing in it.
    pub fn tidy(&self) {
        let folder = Work::folder(&self.out);
        if files_in(&folder).is_empty() {
            let _ = fs::remove_file(folder.join(LOCK_FILE)).and_then(|()| fs::remove_dir(&folder));
        }
    }

    /// Writes the results, and removes the folder.
    pub fn finish(self, result: &[u8], plot: Option<io::Result<String>>) -> Result<(), Error> {
        write_atomically(&self.out, |file| file.write_all(result))?;
        if let Some(plot) = plot {
            write_atomically(plot_of(&self.out), |file| file.write_all(plot?.as_bytes()))?;
        }
        drop(self.lock);
        Ok(fs::remove_dir_all(Work::folder(&self.out))?)
    }
}

/// The names in `folder`, without its lock and hidden files.
fn files_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    names.filter(|name| name != LOCK_FILE && !name.starts_with('.')).collect()
}

/// Empty if `path` holds no text.
pub(super) fn read_text(path: &Path) -> String {
    let read = |file: File| io::read_to_string(file.take(MAX_TEXT_BYTES));
    File::open(path).and_then(read).unwrap_or_default()
}

/// The last part of `path`, which is the same from any working directory.
pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn plot_of(out: &Path) -> PathBuf {
    out.with_added_extension("svg")
}

/// How long a command runs.
#[derive(Clone, Copy, Debug)]
pub struct Minutes(pub Duration);

impl Default for Minutes {
    fn default() -> Self {
        Minutes(Duration::from_secs(5 * 60))
    }
}

impl FromStr for Minutes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let minutes = text.parse().ok().filter(|minutes| (0.0..=MAX_MINUTES).contains(minutes));
        minutes
            .map(|minutes: f64| Minutes(Duration::from_secs_f64(60.0 * minutes)))
            .ok_or("expected a number of minutes")
    }
}
