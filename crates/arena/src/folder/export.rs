//! A file that is regenerated from the journal, and then appended to a game at a time.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use anyply_io::files::{cannot_write, draft_in, publish};

pub(super) struct Export {
    path: PathBuf,
    state: State,
}

enum State {
    /// Written under a temporary name until it can replace the old file.
    Temporary(NamedTempFile),
    InPlace(File),
    /// A write failed, so nothing more is added.
    Failed(io::Error),
}

impl Export {
    pub fn new(folder: &Path, name: &str) -> Self {
        let state = draft_in(folder).map_or_else(State::Failed, State::Temporary);
        Export { path: folder.join(name), state }
    }

    /// Adds to the file. [`publish`](Export::publish) reports a failure.
    pub fn append(&mut self, bytes: &[u8]) {
        let written = match &mut self.state {
            State::Temporary(draft) => draft.as_file_mut().write_all(bytes),
            State::InPlace(file) => file.write_all(bytes),
            State::Failed(_) => return,
        };
        if let Err(error) = written {
            self.state = State::Failed(error);
        }
    }

    /// Renames the file into place, if it is not there yet. After an error, this may be tried
    /// again.
    pub fn publish(mut self) -> (Self, io::Result<()>) {
        let (state, result) = match self.state {
            State::Temporary(draft) => match publish(draft, &self.path) {
                Ok(file) => (State::InPlace(file), Ok(())),
                Err(refusal) => {
                    (State::Temporary(refusal.file), Err(cannot_write(&self.path, &refusal.error)))
                }
            },
            State::InPlace(file) => (State::InPlace(file), Ok(())),
            State::Failed(error) => {
                let failure = cannot_write(&self.path, &error);
                (State::Failed(error), Err(failure))
            }
        };
        self.state = state;
        (self, result)
    }
}
