//! Syzygy tablebases, for a player with `syzygy=FOLDER`.

use std::path::Path;

use anyply_chess::{Chess, ChessMove, Syzygy};
use anyply_session::prelude::*;

use crate::warn::{Warn, WarningSink};

/// Syzygy tablebases that warn of missing files, and of damage that is found only while probing.
pub struct Tablebases {
    syzygy: Syzygy,
    warn: WarningSink,
}

impl Tablebases {
    /// Opens the folders in `paths`. It is an error if any cannot be used.
    pub(super) fn open(paths: &Path, warn: Warn) -> Result<Self, InputError> {
        Ok(Tablebases::new(Syzygy::open(&paths.to_string_lossy())?, warn))
    }

    /// Opens the usable files in `paths`, and warns of the rest. `None` if there are none.
    pub fn open_usable(paths: &str, warn: Warn) -> Option<Self> {
        Some(Tablebases::new(Syzygy::open_usable(paths), warn)).filter(|it| it.syzygy.files() > 0)
    }

    fn new(syzygy: Syzygy, warn: Warn) -> Self {
        let tablebases = Tablebases { syzygy, warn: warn() };
        tablebases.report();
        tablebases
    }

    /// Reports the warnings that have arisen since the last call.
    pub fn report(&self) {
        self.syzygy.take_warnings().iter().for_each(|warning| (self.warn)(warning));
    }
}

impl Tablebase<Chess> for Tablebases {
    fn probe(&self, game: &Chess) -> Option<Score> {
        self.syzygy.probe(game)
    }

    fn best_moves(&self, game: &Chess, moves: &[ChessMove]) -> Option<(Score, Vec<ChessMove>)> {
        let best = self.syzygy.best_moves(game, moves);
        self.report();
        best
    }

    fn set_timed(&self, is_timed: bool) {
        self.syzygy.set_timed(is_timed);
    }

    fn distance(&self, game: &Chess) -> Option<u32> {
        self.syzygy.distance(game)
    }
}

impl Drop for Tablebases {
    fn drop(&mut self) {
        self.report();
    }
}
