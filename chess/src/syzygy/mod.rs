//! Syzygy endgame tables. WDL files give the result, and DTZ files the distance to the next capture,
//! pawn move or mate, which is what the fifty-move rule counts.

mod checksum;
mod files;
mod handles;
#[cfg(not(any(unix, windows)))]
mod no_files;
mod root;

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyply_game_core::{InputError, Score, Tablebase};
use shakmaty_syzygy::{Metric, ProbeError, SyzygyError, Wdl};

use crate::{Chess, ChessMove};

type Tablebases = shakmaty_syzygy::Tablebase<shakmaty::Chess>;

/// A set of Syzygy endgame tables.
///
/// ```
/// use anyply_chess::Syzygy;
///
/// let tables = Syzygy::open_usable("no/such/folder");
/// assert_eq!(tables.max_pieces(), 0);
/// assert!(tables.take_warnings()[0].contains("no/such/folder"));
/// ```
#[derive(Debug)]
pub struct Syzygy {
    tables: Tablebases,
    filesystem: handles::PooledFiles,
    files: usize,
    diagnostics: Mutex<Diagnostics>,
}

#[derive(Debug, Default)]
struct Diagnostics {
    warnings: Vec<String>,
    /// The files that have failed while in use, each of which is reported once.
    damaged: BTreeSet<String>,
}

impl Syzygy {
    /// Opens the tables in a list of folders or files, separated by `;` or, except on Windows, by
    /// `:`. A folder or file that cannot be used is an error.
    pub fn open(paths: &str) -> Result<Self, InputError> {
        let found = files::load(paths);
        Err(InputError::new(match &found.faults[..] {
            [] if found.names.is_empty() => "no folder of Syzygy tables is named".to_owned(),
            [] => return Ok(Syzygy::new(found)),
            [fault] => fault.clone(),
            [fault, more @ ..] => format!("{fault} (and {} more)", more.len()),
        }))
    }

    /// Like [`open`](Self::open), but whatever cannot be used is left out with a warning.
    /// An empty list, or UCI's `<empty>`, gives no tables and no warning.
    pub fn open_usable(paths: &str) -> Self {
        Syzygy::new(files::load(paths))
    }

    fn new(found: files::Found) -> Self {
        let warnings = found.faults.iter().cloned().chain(found.gaps()).collect();
        let diagnostics = Mutex::new(Diagnostics { warnings, ..Diagnostics::default() });
        let files::Found { tables, filesystem, names, .. } = found;
        Syzygy { tables, filesystem, files: names.len(), diagnostics }
    }

    /// The files that were left out, are missing from the set, or have turned out to be damaged
    /// since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.diagnostics().warnings)
    }

    /// The number of files in use.
    pub fn files(&self) -> usize {
        self.files
    }

    /// The most pieces in any table, kings included; 0 without tables.
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    /// The plies to the next capture, pawn move or mate with best play: positive if the side to move
    /// wins, and 0 in a draw. Beyond ±100 the fifty-move rule draws. It may be one too small.
    #[doc(alias = "DTZ")]
    pub fn distance_to_zeroing(&self, game: &Chess) -> Option<i32> {
        let dtz = self.covers(game).then(|| self.tables.probe_dtz(&game.to_shakmaty()))?;
        self.noting_damage(dtz).map(|dtz| dtz.ignore_rounding().0)
    }

    #[inline]
    fn covers(&self, game: &Chess) -> bool {
        let position = game.position();
        position.board.occupied().count() <= self.max_pieces() && position.castling.is_empty()
    }

    /// The result if the fifty-move count were 0.
    fn probe_wdl(&self, game: &Chess) -> Option<Wdl> {
        self.noting_damage(self.tables.probe_wdl_after_zeroing(&game.to_shakmaty()))
    }

    fn diagnostics(&self) -> MutexGuard<'_, Diagnostics> {
        self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn noting_damage<T>(&self, probe: Result<T, SyzygyError>) -> Option<T> {
        if let Err(SyzygyError::ProbeFailed { metric, material, error }) = &probe {
            let extension = if *metric == Metric::Wdl { files::WDL } else { files::DTZ };
            let file = format!("{material}.{extension}");
            let mut diagnostics = self.diagnostics();
            if diagnostics.damaged.insert(file.clone()) {
                diagnostics.warnings.push(match &**error {
                    ProbeError::Read { error } => format!("cannot read {file}: {error}"),
                    _ => format!("{file} is damaged"),
                });
            }
        }
        probe.ok()
    }
}

impl Tablebase<Chess> for Syzygy {
    /// Answers only straight after a capture or pawn move. Later, the WDL tables cannot tell whether
    /// the fifty-move rule comes first, and a search enters the tables by such a move anyway.
    #[inline]
    fn probe(&self, game: &Chess) -> Option<Score> {
        if game.position().halfmoves != 0 || !self.covers(game) {
            return None;
        }
        self.probe_wdl(game).map(score_of)
    }

    fn best_moves(&self, game: &Chess, moves: &[ChessMove]) -> Option<(Score, Vec<ChessMove>)> {
        self.covers(game).then(|| root::best_moves(self, game, moves))?
    }

    /// A table's checksum is verified before its first use, or in a timed search by another thread
    /// meanwhile. Tables of up to four pieces are verified when they are opened.
    fn set_timed(&self, is_timed: bool) {
        self.filesystem.is_timed.store(is_timed, Relaxed);
    }

    fn distance(&self, game: &Chess) -> Option<u32> {
        self.distance_to_zeroing(game).map(i32::unsigned_abs).filter(|&plies| plies > 0)
    }
}

fn score_of(result: Wdl) -> Score {
    match result {
        Wdl::Win => Score::known_win(0),
        Wdl::Loss => -Score::known_win(0),
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => Score::DRAW,
    }
}
