use anyply_game_core::Game;
use anyply_search::{Clock, Limits, Report, SearchError};

use crate::Record;

/// Anything that chooses moves.
///
/// ```
/// use anyply_arena::{Player, PlayerError, Record, Request};
/// use anyply_search::prelude::*;
///
/// /// Plays whatever the game lists first.
/// struct Hasty;
///
/// impl<G: Game> Player<G> for Hasty {
///     fn choose(
///         &mut self,
///         record: &Record<G>,
///         _request: &Request,
///         _progress: &mut dyn FnMut(&Report<G::Move>),
///     ) -> Result<Report<G::Move>, PlayerError> {
///         let moves = record.position().legal_moves();
///         Ok(Report::new(*moves.first().ok_or(PlayerError::Resigned)?, Score::DRAW))
///     }
/// }
/// ```
pub trait Player<G: Game>: Send {
    /// Chooses a move in the record's last position, and may call `progress` on the way.
    /// The score of a report that is not [searched](Report::is_searched) means nothing.
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError>;

    /// Forgets earlier games. Every random choice from now on comes from `seed`, the choice between
    /// equal moves included. Until this is called, a search takes the first of its best moves.
    fn new_game(&mut self, _seed: u64) {}

    /// The outside program that it runs unless `cmd` names one, so that a match can record it.
    fn default_command(&self) -> Option<&'static str> {
        None
    }
}

impl<G: Game, P: Player<G> + ?Sized> Player<G> for Box<P> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        (**self).choose(record, request, progress)
    }

    fn new_game(&mut self, seed: u64) {
        (**self).new_game(seed);
    }

    fn default_command(&self) -> Option<&'static str> {
        (**self).default_command()
    }
}

/// What a [`Player`] is asked for, besides a move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The clock, the stop signals and any other limits. A player's own limits hold as well.
    pub limits: Limits,
    /// How many lines to report after the best one, if the player can.
    pub alternatives: usize,
    /// The other side's clock.
    pub opponent_clock: Option<Clock>,
    /// Whether a player with no limit at all goes on until it is stopped. Otherwise it takes a
    /// sensible one.
    #[doc(alias = "infinite")]
    pub endless: bool,
    /// Whether only the move is wanted, and not the play that is expected to follow it.
    pub is_brief: bool,
    pub(crate) is_timed: bool,
}

impl Request {
    /// For a benchmark. The search first clears its table, so that its time leaves out the
    /// milliseconds in which the system hands over new memory.
    pub fn timed(self) -> Self {
        Request { is_timed: true, ..self }
    }

    /// Asks for one move, within the player's own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds these limits to the player's own.
    pub fn limits(self, limits: Limits) -> Self {
        Request { limits, ..self }
    }

    /// Asks for the best `lines` moves, each with its line.
    #[doc(alias = "MultiPV")]
    pub fn lines(self, lines: usize) -> Self {
        Request { alternatives: lines.saturating_sub(1), ..self }
    }

    /// The limits for a player that has its `own`: the tighter of each, or those of `fallback` if
    /// nothing else would end the search.
    pub fn limits_for(&self, own: &Limits, fallback: &Limits) -> Limits {
        let limits = tighter(self.limits.clone(), own);
        if is_unlimited(&limits) && !self.endless { tighter(limits, fallback) } else { limits }
    }
}

/// Whether only a stop signal would end a search within `limits`.
pub(crate) fn is_unlimited(limits: &Limits) -> bool {
    matches!(limits, Limits { depth: None, nodes: None, time: None, clock: None, .. })
}

/// `limits` with the depth, nodes and time of `other`, where those are lower.
pub(crate) fn tighter(mut limits: Limits, other: &Limits) -> Limits {
    limits.depth = limits.depth.into_iter().chain(other.depth).min();
    limits.nodes = limits.nodes.into_iter().chain(other.nodes).min();
    limits.time = limits.time.into_iter().chain(other.time).min();
    limits
}

/// Why a player made no move. In a match it loses the game, unless the fault is not its own.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It gave up.
    #[error("resigned")]
    Resigned,
    /// Its search could not be made.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// It named this move, which is not legal.
    #[error("played the illegal move {0}")]
    IllegalMove(String),
    /// It gave no answer in the time that it had.
    #[error("{0}")]
    Unresponsive(String),
    /// It failed in some other way.
    #[error("{0}")]
    Failed(String),
    /// The system could not give it memory, a thread, a process or a file. That says nothing of the
    /// player, so a match stops and counts no result.
    #[error("{0}")]
    System(String),
    /// The protocol cannot tell it the position, the limits or a move, or cannot bring its answer
    /// back. That too stops a match, and counts no result.
    #[error("{0}")]
    Unsupported(String),
}
