//! Writes the game to its file.

use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use anyply_io::files::{check_replaceable, new_temporary, write_atomically};
use anyply_session::{Details, Turn};

use super::{Defeat, GameLoop, Step, TIME_FORFEIT};

impl GameLoop<'_> {
    pub(super) fn save_as(&mut self, name: &str, may_replace: bool) -> Step {
        let named = (!name.is_empty()).then(|| PathBuf::from(name));
        let Some(file) = named.or(self.file.clone()) else {
            return self.reject("save needs the name of a file");
        };
        let may_replace = may_replace || self.file.as_ref() == Some(&file);
        if check_replaceable(&file, may_replace, || Err(String::new())).is_err() {
            return self.reject(format_args!("{name} exists already; save! replaces it"));
        }
        if let Err(error) = self.save_to(&file) {
            return self.reject(error);
        }
        self.say(format_args!("Saved to {}", file.display()))?;
        self.file = Some(file);
        Ok(Continue(()))
    }

    pub(super) fn save_to(&self, path: &Path) -> std::io::Result<()> {
        let mut details = Details::default();
        for seat in self.state.seats() {
            details.set_player(seat, self.players.spec(seat).to_string());
        }
        details.seed = Some(self.seed);
        match self.state.general() {
            Some(_) => details.forfeit = self.loser.map(|(seat, _)| seat),
            None => details.result = self.loser.and(self.outcome()),
        }
        let text = match &self.clocks {
            None => self.state.save(&details),
            Some(clocks) => {
                let mut tree = clocks.annotated(&self.state);
                if let Some((_, Defeat::Time { .. })) = self.loser {
                    tree.tags.push((TIME_FORFEIT.0.into(), TIME_FORFEIT.1.into()));
                }
                let saved = self.state.save_tree(&details, &tree, &mut Vec::new());
                saved.map_err(std::io::Error::other)?
            }
        };
        write_atomically(path, |file| file.write_all(text.as_bytes()))
    }

    /// Saves after a change. A failure, such as a full disk, only warns: the game can be saved
    /// elsewhere.
    pub(super) fn autosave(&mut self) {
        if let Some(Err(error)) = self.file.as_ref().map(|file| self.save_to(file)) {
            self.console.warn(format_args!("{error}; the game is no longer being saved"));
            self.file = None;
        }
    }

    /// Any other game can go on from the position that is printed at the end. This one would be
    /// lost, unless a host is given it back.
    pub(super) fn save_unfinished_secrets(&mut self) {
        let by_human = |by| matches!(by, Turn::Seat(seat) if self.players.is_human(seat));
        let has_begun = self.state.history().iter().any(|mv| by_human(mv.by));
        if has_begun && self.is_hiding() && self.file.is_none() && !self.console.is_hosted() {
            match new_temporary(self.state.file_extension()) {
                Ok(file) => self.file = Some(file),
                Err(error) => self.console.warn(format_args!("the game is not saved: {error}")),
            }
            self.autosave();
        }
    }
}
