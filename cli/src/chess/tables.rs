//! The player's key `syzygy`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyply_app::prelude::*;
use anyply_chess::{Chess, ChessMove, Syzygy};

/// Syzygy tables that tell the user about gaps in the set, and about damage that shows only in use.
pub struct Tables(Syzygy);

impl Tables {
    pub fn open(paths: &Path) -> Result<Self, InputError> {
        Syzygy::open(&paths.to_string_lossy()).map(Tables).inspect(Tables::report)
    }

    fn report(&self) {
        // A match opens the same tables for every player that it makes.
        static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        for warning in self.0.take_warnings() {
            if REPORTED.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.clone()) {
                // There is nowhere left to report that stderr is closed.
                let _ = writeln!(io::stderr(), "warning: {warning}");
            }
        }
    }
}

impl Tablebase<Chess> for Tables {
    fn probe(&self, game: &Chess) -> Option<Score> {
        self.0.probe(game)
    }

    fn best_moves(&self, game: &Chess, moves: &[ChessMove]) -> Option<(Score, Vec<ChessMove>)> {
        let best = self.0.best_moves(game, moves);
        self.report();
        best
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        self.report();
    }
}
