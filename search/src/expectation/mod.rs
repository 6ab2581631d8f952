//! Expectiminimax and expectimax: depth-first searches that average over the dice, or over the
//! opponent's moves.

mod node;
mod scale;
mod table;

use anyply_game_core::{Evaluator, Game};

use crate::toolkit::DepthFirst;
use crate::{Limits, Observer, Report, Search, SearchError};
use node::Averaging;
use scale::Scale;
use table::Table;

/// Minimax for games with dice: a chance node is worth the average of its rolls.
///
/// It averages [utilities](anyply_game_core::Score::utility), so it plays for the best odds of
/// winning. In a game of margins it averages points, and its score is the
/// [expected margin](anyply_game_core::Score::expected_margin); the evaluator should then estimate
/// the final lead in the same unit.
///
/// Star1 pruning and a table save work and never change the value. A move and the roll that follows
/// it count as one ply of depth, and the reported line ends at the first roll.
///
/// ```
/// use anyply_search::{Expectiminimax, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// // Without dice, it is minimax.
/// let report = Expectiminimax::new(Blind).search(&TicTacToe::default(), &Limits::new())?;
/// assert_eq!((report.score, report.proven), (Score::DRAW, true));
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub struct Expectiminimax<E> {
    state: DepthFirst<E>,
    prunes: bool,
    table_mib: usize,
    table: Option<Table>,
}

impl<E> Expectiminimax<E> {
    const DEFAULT_TABLE_MIB: usize = 8;

    /// A search with pruning and a table of 8 MiB.
    pub fn new(evaluator: E) -> Self {
        let table_mib = Self::DEFAULT_TABLE_MIB;
        Expectiminimax { state: DepthFirst::new(evaluator), prunes: true, table_mib, table: None }
    }

    /// Uses a transposition table of `mib` MiB, or none if `mib` is 0.
    pub fn table(self, mib: usize) -> Result<Self, SearchError> {
        let table = (mib > 0).then(|| Table::new(mib)).transpose()?;
        Ok(Expectiminimax { table_mib: mib, table, ..self })
    }

    /// Whether to use alpha-beta and Star1 pruning. Turn it off to see what that saves.
    pub fn pruning(self, prunes: bool) -> Self {
        Expectiminimax { prunes, ..self }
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
        if self.table.is_none() && self.table_mib > 0 {
            self.table = Some(Table::new(self.table_mib)?);
        }
        let skips_deepening = observer.is_some() || limits.is_only_depth();
        let limits = &limits.running();
        let walk = self.state.walk(game, limits, observer)?;
        let search =
            Averaging::new(Scale::of(game, limits), None, self.prunes, self.table.as_mut());
        Ok(search.deepen(walk, skips_deepening, progress))
    }
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for Expectiminimax<E> {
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
}

/// Expects the opponent to move at random, and so averages over its moves as over the dice.
///
/// It sets traps that minimax would not bother with, and walks into those of a careful opponent.
/// Its score is not the game's value, so it is never reported as proven.
///
/// ```
/// use anyply_search::{Expectimax, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// let report = Expectimax::new(Blind).search(&TicTacToe::default(), &Limits::new())?;
/// assert!(report.score.utility() > 0.99);
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub struct Expectimax<E> {
    state: DepthFirst<E>,
}

impl<E> Expectimax<E> {
    /// A search that evaluates its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Expectimax { state: DepthFirst::new(evaluator) }
    }
}

impl<G: Game, E: Evaluator<G> + Clone> Search<G> for Expectimax<E> {
    fn search_with(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (skips_deepening, limits) = (limits.is_only_depth(), &limits.running());
        let walk = self.state.walk(game, limits, None)?;
        let search = Averaging::new(Scale::of(game, limits), Some(!game.turn()), true, None);
        Ok(search.deepen(walk, skips_deepening, progress))
    }

    fn reset(&mut self, seed: Option<u64>) {
        self.state.reset(seed);
    }
}
