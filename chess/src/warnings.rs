use anyply_game_core::{InputError, text};

/// A reader keeps no more warnings than this for a caller who does not collect them.
const MAX_KEPT: usize = 20;

/// An error that names its line, as a warning does.
pub(crate) fn at_line(line: usize, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!("line {line}: {cause}"))
}

/// What a file's reader has repaired or skipped.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    kept: Vec<String>,
    dropped: usize,
}

impl Warnings {
    pub fn add(&mut self, line: usize, message: impl std::fmt::Display) {
        if self.kept.len() < MAX_KEPT {
            self.kept.push(format!("line {line}: {message}"));
        } else {
            self.dropped += 1;
        }
    }

    pub fn extend(&mut self, line: usize, messages: Vec<String>) {
        messages.into_iter().for_each(|message| self.add(line, message));
    }

    /// Notes text that is no part of any record.
    pub fn skipped(&mut self, line: usize, text: &str) {
        self.add(line, format_args!("skipped the text {}", text::quote(text.trim())));
    }

    pub fn take(&mut self) -> Vec<String> {
        let Warnings { mut kept, dropped } = std::mem::take(self);
        kept.extend((dropped > 0).then(|| format!("and {dropped} more warnings")));
        kept
    }
}
