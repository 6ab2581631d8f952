//! Keeps a match's folder and its plot up to date with the standings.

use std::io;
use std::time::{Duration, Instant};

use super::plot::Plot;
use crate::Standings;
use crate::folder::{Folder, PlayedGame};

const PERIOD: Duration = Duration::from_secs(10);

pub(super) struct Saver {
    pub folder: Folder,
    pub plot: Plot,
    /// `None` until the first new game, which is saved at once.
    pub saved: Option<Instant>,
}

impl Saver {
    /// Adds a game, which `standings` counts already. `record` is the game in its own format.
    pub fn add(
        &mut self,
        game: &PlayedGame,
        record: &str,
        standings: &mut Standings,
    ) -> io::Result<()> {
        self.folder.add(game, record)?;
        self.plot.observe(standings);
        if self.saved.is_none_or(|saved| saved.elapsed() >= PERIOD) {
            self.save(standings)?;
        }
        Ok(())
    }

    pub fn save(&mut self, standings: &mut Standings) -> io::Result<()> {
        self.saved = Some(Instant::now());
        self.folder.save(self.plot.draw(standings))?;
        standings.warnings.append(&mut self.folder.warnings);
        Ok(())
    }
}
