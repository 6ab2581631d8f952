//! Minimax, alpha-beta and NegaScout as textbooks give them, for teaching and as test oracles.

mod algorithms;
mod minimal;

use anyply_game_core::{Evaluator, Game, Score};

use crate::report::refuse_dice;
use crate::toolkit::DepthFirst;
use crate::{Limits, MoveOrder, Observer, Report, Search, SearchError};

/// The textbook algorithms. At the same depth they all find the same score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Looks at every line.
    Minimax,
    /// Skips lines that cannot matter.
    AlphaBeta,
    /// Alpha-beta with null windows after the first move.
    #[doc(alias = "PVS")]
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
    state: DepthFirst<E>,
}

impl<E> Textbook<E> {
    /// The bare algorithm, with no ordering and no table.
    pub fn new(algorithm: Algorithm, evaluator: E) -> Self {
        Textbook { algorithm, state: DepthFirst::new(evaluator) }
    }

    /// Tries moves in this order.
    pub fn ordering(mut self, ordering: MoveOrder) -> Self {
        self.state.ordering = ordering;
        self
    }

    /// Uses a transposition table of `mib` MiB, or none if `mib` is 0.
    pub fn table(mut self, mib: usize) -> Result<Self, SearchError> {
        self.state.set_table(mib).map(|()| self)
    }

    /// Searches to `depth` without iterative deepening, and reports each step to `observer`. If
    /// `limits` end it sooner, the report has a depth of 0.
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
        self.walk(game, &limits.clone().depth(depth), &mut |_| {}, Some(observer))
    }

    /// The nodes of the minimal tree of alpha-beta to `depth`, unless `limits` end the count. The
    /// search must have no table.
    pub fn minimal_tree<G: Game>(&mut self, game: &G, depth: u32, limits: &Limits) -> Option<u64>
    where
        E: Evaluator<G> + Clone,
    {
        refuse_dice::<G>("alpha-beta").ok()?;
        let (mut walk, mut nodes) = (self.state.walk(game, limits, None).ok()?, 0);
        minimal::minimal_tree(&mut walk, depth, (-Score::INFINITE, Score::INFINITE), &mut nodes)
            .ok()?;
        Some(nodes)
    }

    fn walk<'a, G: Game>(
        &'a mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
        observer: Option<&'a mut dyn Observer<G>>,
    ) -> Result<Report<G::Move>, SearchError>
    where
        E: Evaluator<G> + Clone,
    {
        refuse_dice::<G>(match self.algorithm {
            Algorithm::Minimax => "minimax",
            Algorithm::AlphaBeta => "alpha-beta",
            Algorithm::NegaScout => "NegaScout",
        })?;
        let (algorithm, full_window) = (self.algorithm, (-Score::INFINITE, Score::INFINITE));
        let skips_deepening = observer.is_some() || limits.is_only_depth();
        let walk = self.state.walk(game, limits, observer)?;
        Ok(walk.deepen(skips_deepening, progress, &mut |walk, depth, _| match algorithm {
            Algorithm::Minimax => algorithms::minimax(walk, depth),
            Algorithm::AlphaBeta => algorithms::alpha_beta(walk, depth, full_window),
            Algorithm::NegaScout => algorithms::negascout(walk, depth, full_window),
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
        self.walk(game, limits, progress, None)
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.state.reset(seed);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.state.continuity.advance();
    }
}
