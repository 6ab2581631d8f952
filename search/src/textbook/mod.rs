//! Minimax, alpha-beta and NegaScout as the textbooks give them: lessons, and oracles for tests.

mod aids;
mod algorithms;

use anyply_game_core::{Evaluator, Game, Rng, Score};

use crate::continuity::Continuity;
use crate::deepening::Walk;
use crate::report::{refuse_dice, root_moves};
use crate::table::Table;
use crate::{Limits, Observer, Report, Search, SearchError};
use aids::Aids;
pub use aids::MoveOrder;

/// The textbook algorithms. At the same depth they all find the same score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Looks at every line.
    Minimax,
    /// Skips lines that cannot matter.
    AlphaBeta,
    /// Alpha-beta with null windows after the first move.
    NegaScout,
}

/// A full-width search by one of the textbook [`Algorithm`]s, for games without dice.
///
/// ```
/// use anyply_search::{Algorithm, MoveOrder, Textbook, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// let mut search = Textbook::new(Algorithm::AlphaBeta, Blind).ordering(MoveOrder::Hints);
/// let report = search.search(&TicTacToe::default(), &Limits::new().depth(9))?;
/// assert_eq!(report.score, Score::DRAW);
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub struct Textbook<E> {
    algorithm: Algorithm,
    evaluator: E,
    ordering: MoveOrder,
    table: Option<Table>,
    ties: Option<Rng>,
    continuity: Continuity,
}

impl<E> Textbook<E> {
    /// The bare algorithm, with no ordering and no table.
    pub fn new(algorithm: Algorithm, evaluator: E) -> Self {
        Textbook {
            algorithm,
            evaluator,
            ordering: MoveOrder::Listed,
            table: None,
            ties: None,
            continuity: Continuity::default(),
        }
    }

    /// Tries moves in this order.
    pub fn ordering(self, ordering: MoveOrder) -> Self {
        Textbook { ordering, ..self }
    }

    /// Remembers positions in a table of `mib` MiB, or with 0 in none.
    pub fn table(self, mib: usize) -> Result<Self, SearchError> {
        Ok(Textbook { table: (mib > 0).then(|| Table::new(mib)).transpose()?, ..self })
    }

    /// Searches straight to `depth`, and tells `observer` each step. If `limits` end it sooner, the
    /// report has a depth of 0.
    pub fn observe<G: Game>(
        &mut self,
        game: &G,
        depth: u32,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Result<Report<G::Move>, SearchError>
    where
        E: Evaluator<G> + Clone,
    {
        self.walk(game, &limits.clone().depth(depth), true, &mut |_| {}, observer)
    }

    fn walk<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
        goes_straight: bool,
        progress: &mut dyn FnMut(&Report<G::Move>),
        observer: impl Observer<G>,
    ) -> Result<Report<G::Move>, SearchError>
    where
        E: Evaluator<G> + Clone,
    {
        refuse_dice::<G>(match self.algorithm {
            Algorithm::Minimax => "minimax",
            Algorithm::AlphaBeta => "alpha-beta",
            Algorithm::NegaScout => "NegaScout",
        })?;
        let moves = root_moves(game)?;
        let walk =
            Walk::new(game, self.evaluator.clone(), limits, moves, self.ties.as_mut(), observer);
        let keeps = self.continuity.begin(game, G::HISTORY_MATTERS);
        self.table.iter_mut().for_each(|table| table.next_search(keeps));
        let aids =
            &mut Aids { ordering: self.ordering, table: self.table.as_ref(), ranked: Vec::new() };
        let everything = (-Score::INFINITE, Score::INFINITE);
        Ok(walk.deepen(goes_straight, progress, |walk, depth| match self.algorithm {
            Algorithm::Minimax => algorithms::minimax(walk, aids, depth),
            Algorithm::AlphaBeta => algorithms::alpha_beta(walk, aids, depth, everything),
            Algorithm::NegaScout => algorithms::negascout(walk, aids, depth, everything),
        }))
    }
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for Textbook<E> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.walk(game, limits, limits.is_only_depth(), progress, ())
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.table.iter_mut().for_each(Table::clear);
        self.ties = seed.map(Rng::new);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.continuity.advance();
    }
}
