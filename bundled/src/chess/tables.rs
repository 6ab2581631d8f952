//! The player's key `syzygy`.

use std::path::Path;

use anyply_chess::{Chess, ChessMove, Syzygy};
use anyply_session::prelude::*;

use crate::Warn;

/// Syzygy tables that tell the user about gaps in the set, and about damage that shows only in use.
pub struct Tables {
    syzygy: Syzygy,
    warn: Warn,
}

impl Tables {
    /// An error, unless every folder in `paths` can be used.
    pub(super) fn open(paths: &Path, warn: Warn) -> Result<Self, InputError> {
        Ok(Tables::new(Syzygy::open(&paths.to_string_lossy())?, warn))
    }

    /// Whatever can be used of `paths`, if there is anything. The rest gives warnings.
    pub fn open_usable(paths: &str, warn: Warn) -> Option<Self> {
        Some(Tables::new(Syzygy::open_usable(paths), warn)).filter(|it| it.syzygy.files() > 0)
    }

    fn new(syzygy: Syzygy, warn: Warn) -> Self {
        let tables = Tables { syzygy, warn };
        tables.report();
        tables
    }

    /// Passes on the warnings that have come up since the last call.
    pub fn report(&self) {
        self.syzygy.take_warnings().iter().for_each(|warning| (self.warn)(warning));
    }
}

impl Tablebase<Chess> for Tables {
    fn probe(&self, game: &Chess) -> Option<Score> {
        self.syzygy.probe(game)
    }

    fn best_moves(&self, game: &Chess, moves: &[ChessMove]) -> Option<(Score, Vec<ChessMove>)> {
        let best = self.syzygy.best_moves(game, moves);
        self.report();
        best
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.report();
    }
}
