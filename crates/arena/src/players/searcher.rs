use std::time::Duration;

use anyply_game_core::{Game, Rng, key_of};
use anyply_search::time::Instant;
use anyply_search::{Limits, Report, Search};

use crate::{Level, Player, PlayerError, Record, Request};

/// Makes a [`Player`] of any [`Search`].
///
/// ```
/// use anyply_arena::{Player, Record, Request, Searcher};
/// use anyply_search::{Algorithm, Textbook, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// let search = Textbook::new(Algorithm::AlphaBeta, Blind);
/// let mut player = Searcher::new(search).limits(Limits::new().depth(2));
/// let report = player.choose(&Record::new(TicTacToe::default()), &Request::new(), &mut |_| {})?;
/// assert_eq!(report.depth, 2);
/// # Ok::<(), anyply_arena::PlayerError>(())
/// ```
pub struct Searcher<S> {
    search: S,
    own: Limits,
    fallback: Limits,
    level: Level,
    algorithm: Option<&'static str>,
    rng: Rng,
    /// The length and the [`line_key`] of the last record that was searched.
    last_line: Option<(usize, u64)>,
}

impl<S> Searcher<S> {
    const FALLBACK_TIME: Duration = Duration::from_secs(1);

    /// A player that thinks for a second a move, unless it has a clock or other limits.
    pub fn new(search: S) -> Self {
        Searcher {
            search,
            own: Limits::new(),
            fallback: Limits::new().time(Self::FALLBACK_TIME),
            level: Level::FULL,
            algorithm: None,
            rng: Rng::new(0),
            last_line: None,
        }
    }

    /// Never passes this depth, these nodes or this time.
    pub fn limits(self, own: Limits) -> Self {
        Searcher { own, ..self }
    }

    /// Takes these limits when it has no others.
    pub fn fallback(self, fallback: Limits) -> Self {
        Searcher { fallback, ..self }
    }

    pub(crate) fn level(self, level: Level) -> Self {
        Searcher { level, ..self }
    }

    /// Says in each report that this [`algorithm`](Report::algorithm) made it.
    pub(crate) fn named(self, algorithm: &'static str) -> Self {
        Searcher { algorithm: Some(algorithm), ..self }
    }

    /// The limits for a position with this many `moves`.
    fn limits_among(&self, level: Level, moves: usize, request: &Request) -> Limits {
        if !level.needs_time_limit(moves) {
            return request.limits_for(&level.limit(self.own.clone()), &self.fallback);
        }
        level.limit_among(moves, request.limits_for(&self.own, &self.fallback))
    }
}

impl<G: Game, S: Search<G>> Player<G> for Searcher<S> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        if request.is_timed {
            self.search.reset(None);
        }
        let (game, lines) = (record.position(), request.alternatives.saturating_add(1));
        let (moves, started, algorithm) =
            (game.legal_moves().len(), Instant::now(), self.algorithm);
        let plies = record.moves().len();
        if let Some((before, key)) = self.last_line.replace((plies, line_key(record, plies)))
            && before < plies
            && key == line_key(record, before)
        {
            self.search.advance(&record.moves()[before..]);
        }
        let named = |mut report: Report<G::Move>| {
            report.algorithm = report.algorithm.or(algorithm);
            report
        };
        let progress = &mut |report: &Report<G::Move>| progress(&named(report.clone()));
        let own_level = self.level;
        let mut search = |level: Level| {
            self.search.want_lines(lines.max(level.lines()));
            let limits = self.limits_among(level, moves, request);
            // A second search gets only the time that the first has left.
            let limits = if level == own_level { limits } else { limits.started_at(started) };
            self.search.search_with(game, &limits, progress).map(named)
        };
        let first = search(own_level)?;
        let mut report = match own_level.to_finish(game, first.score) {
            Some(level) => search(level)?,
            None => own_level.choose(first, &mut self.rng),
        };
        report.alternatives.truncate(request.alternatives);
        Ok(report)
    }

    fn new_game(&mut self, seed: u64) {
        (self.rng, self.last_line) = (Rng::new(seed), None);
        self.search.reset(Some(self.rng.bits()));
    }
}

/// A key of the record's start and its first `plies` moves.
fn line_key<G: Game>(record: &Record<G>, plies: usize) -> u64 {
    key_of(&(record.start().key(), &record.moves()[..plies]))
}
