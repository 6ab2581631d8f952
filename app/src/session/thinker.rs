use std::time::Duration;

use anyply_arena::{Player, PlayerError, Request};
use anyply_game_core::{Notation, Score};
use anyply_search::Report;

use super::{Session, Sitting, sealed};
use crate::Playable;

/// A [`Player`] with its game's type hidden. [`Session::player`] makes one.
pub trait Thinker: Send + sealed::Sealed {
    /// Chooses a move in any session of the game that it was made for, without playing it.
    fn think(
        &mut self,
        session: &dyn Session,
        request: &Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, PlayerError>;

    /// As [`Player::new_game`].
    fn new_game(&mut self, seed: u64);
}

/// A [`Report`] with its moves named.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: String,
    /// What it is worth to the side to move.
    pub score: Score,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<NamedLine>,
    /// Whether `score` is the game's exact value.
    pub proven: bool,
    /// The depth of the last search that was finished, in plies.
    pub depth: u32,
    /// The moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    is_searched: bool,
}

/// A move with the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedLine {
    /// What the first move is worth to the side that makes it.
    pub score: Score,
    /// The moves.
    pub moves: Vec<String>,
}

impl Analysis {
    fn of<G: Notation>(game: &G, report: &Report<G::Move>) -> Self {
        let named = |(score, moves)| NamedLine { score, moves: game.write_moves(moves) };
        Analysis {
            best: game.write_move(report.best),
            score: report.score,
            lines: report.lines().map(named).collect(),
            proven: report.proven,
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
            is_searched: report.is_searched(),
        }
    }

    /// Whether a search is behind the score. A random move or a book's has none.
    pub fn is_searched(&self) -> bool {
        self.is_searched
    }
}

pub(super) struct Seated<G>(pub Box<dyn Player<G>>);

impl<G> sealed::Sealed for Seated<G> {}

impl<G: Playable> Thinker for Seated<G> {
    fn think(
        &mut self,
        session: &dyn Session,
        request: &Request,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, PlayerError> {
        let Some(sitting) = Sitting::<G>::behind(session) else {
            return Err(PlayerError::Failed(format!("it does not play {}", session.name())));
        };
        let named = |report: &Report<G::Move>| Analysis::of(sitting.game(), report);
        let report =
            self.0.choose(sitting.record(), request, &mut |so_far| progress(&named(so_far)));
        Ok(named(&report?))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}
