//! Iterative deepening: a search to each depth in turn, so that there is always a best move.

use anyply_game_core::{Evaluator, Game, Rng, Score};

use super::{MoveOrder, Stopped, Table, Walk};
use crate::continuity::Continuity;
use crate::counts::Counter;
use crate::report::{refuse_dice, root_moves};
use crate::{Limits, Observer, Report, Search, SearchError};

/// Searches the root of a [`Walk`] to a depth, and returns its score. It is also given the score of
/// the iteration before, or at first the static evaluation.
pub type Iteration<G, E> = fn(&mut Walk<'_, G, E>, u32, Score) -> Result<Score, Stopped>;

/// Iterative deepening around an [`Iteration`], for games without dice. The [toolkit](super) has an
/// example.
///
/// It takes the iteration to be full-width: one that meets no horizon has proven its score.
#[doc(alias = "iterative deepening")]
pub struct Deepening<G: Game, E> {
    iteration: Iteration<G, E>,
    state: DepthFirst<E>,
}

impl<G: Game, E: Evaluator<G> + Clone> Deepening<G, E> {
    /// A search with no move ordering and no table.
    pub fn new(evaluator: E, iteration: Iteration<G, E>) -> Self {
        Deepening { iteration, state: DepthFirst::new(evaluator) }
    }

    /// Tries moves in this order, after the table's move.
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
    pub fn observe(
        &mut self,
        game: &G,
        depth: u32,
        limits: &Limits,
        observer: &mut dyn Observer<G>,
    ) -> Result<Report<G::Move>, SearchError> {
        refuse_dice::<G>("this search")?;
        let walk = self.state.walk(game, &limits.clone().depth(depth), Some(observer))?;
        Ok(walk.deepen(true, &mut |_| {}, &mut self.iteration))
    }
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for Deepening<G, E> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        refuse_dice::<G>("this search")?;
        Ok(self.state.walk(game, limits, None)?.deepen(false, progress, &mut self.iteration))
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.state.reset(seed);
    }

    fn advance(&mut self, _moves: &[G::Move]) {
        self.state.continuity.advance();
    }
}

/// What a depth-first search keeps from one position to the next.
pub(crate) struct DepthFirst<E> {
    evaluator: E,
    pub ordering: MoveOrder,
    table: Option<Table>,
    ties: Option<Rng>,
    counter: Option<Counter>,
    pub continuity: Continuity,
}

impl<E> DepthFirst<E> {
    pub fn new(evaluator: E) -> Self {
        let (ordering, continuity) = Default::default();
        DepthFirst { evaluator, ordering, table: None, ties: None, counter: None, continuity }
    }

    pub fn set_table(&mut self, mib: usize) -> Result<(), SearchError> {
        self.table = (mib > 0).then(|| Table::new(mib)).transpose()?;
        Ok(())
    }

    pub fn reset(&mut self, seed: Option<u64>) {
        self.table.iter_mut().for_each(Table::clear);
        self.ties = seed.map(Rng::new);
    }

    /// Starts a search of `game`.
    pub fn walk<'a, G: Game>(
        &'a mut self,
        game: &G,
        limits: &Limits,
        observer: Option<&'a mut dyn Observer<G>>,
    ) -> Result<Walk<'a, G, E>, SearchError>
    where
        E: Evaluator<G> + Clone,
    {
        let mut moves = root_moves(game)?;
        // Of several best moves, the first is played.
        self.ties.iter_mut().for_each(|rng| rng.shuffle(&mut moves));
        let keeps = self.continuity.begin(game, G::HISTORY_MATTERS);
        self.table.iter_mut().for_each(|table| table.next_search(keeps));
        let (evaluator, table) = (self.evaluator.clone(), self.table.as_ref());
        self.counter = limits.counts.clone().map(Counter::new);
        let observer =
            observer.or(self.counter.as_mut().map(|counter| counter as &mut dyn Observer<G>));
        Ok(Walk::new(game, evaluator, limits, moves, (self.ordering, table), observer))
    }
}
