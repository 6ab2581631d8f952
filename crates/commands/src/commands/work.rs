//! What the commands that run for minutes share: `FILE.unfinished`, which holds the work so far, and
//! a plot in `FILE.svg`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyply_io::files::{self, cannot_write, check_writable, make_folder, write_atomically};

use crate::Error;

const LOCK_FILE: &str = "lock";
const MAX_MINUTES: f64 = 1e6;

/// The unfinished work towards the file `out`. Other runs are kept out while this lasts.
pub(super) struct Work {
    out: PathBuf,
    lock: File,
}

impl Work {
    pub fn folder(out: &Path) -> PathBuf {
        out.with_added_extension("unfinished")
    }

    /// Fails now if the results could not be written in the end. `doing` is for a message.
    pub fn begin(out: &Path, doing: &str) -> Result<Self, Error> {
        if out.is_dir() {
            return Err(Error::Input(format!("--out: {} is a folder", out.display())));
        }
        let folder = Work::folder(out);
        make_folder(&folder).map_err(|error| Error::Input(error.to_string()))?;
        check_writable(out).and_then(|()| check_writable(&plot_of(out))).map_err(failed)?;
        let path = folder.join(LOCK_FILE);
        let lock = File::create(&path).map_err(|error| failed(cannot_write(&path, &error)))?;
        if !files::lock(&lock) {
            let advice = "wait for it, or choose another --out";
            return Err(Error::Input(format!(
                "another run is {doing} {}; {advice}",
                out.display()
            )));
        }
        Ok(Work { out: out.to_owned(), lock })
    }

    /// After a failure: removes the folder, if the run left nothing in it.
    pub fn tidy(&self) {
        let folder = Work::folder(&self.out);
        let _ = fs::remove_file(folder.join(LOCK_FILE)).and_then(|()| fs::remove_dir(&folder));
    }

    /// Writes the results, and removes the folder.
    pub fn finish(self, result: &[u8], plot: io::Result<String>) -> Result<(), Error> {
        write_atomically(&self.out, |file| file.write_all(result)).map_err(failed)?;
        write_atomically(plot_of(&self.out), |file| file.write_all(plot?.as_bytes()))
            .map_err(failed)?;
        drop(self.lock);
        fs::remove_dir_all(Work::folder(&self.out)).map_err(failed)
    }
}

fn plot_of(out: &Path) -> PathBuf {
    out.with_added_extension("svg")
}

fn failed(error: io::Error) -> Error {
    Error::Failed(error.to_string())
}

pub(super) fn read_minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse().ok().filter(|minutes| (0.0..=MAX_MINUTES).contains(minutes));
    minutes
        .map(|minutes: f64| Duration::from_secs_f64(60.0 * minutes))
        .ok_or("expected a number of minutes")
}
