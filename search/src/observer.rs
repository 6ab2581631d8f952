//! Callbacks for tracing a search.

use anyply_game_core::{Game, Score};

/// Receives each step of a [`Textbook`](crate::Textbook) or an
/// [`Expectiminimax`](crate::Expectiminimax) search, or of one that is built on
/// [`Deepening`](crate::toolkit::Deepening).
///
/// ```
/// use anyply_search::{Algorithm, Conclusion, Observer, Textbook, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// struct Cutoffs(u32);
///
/// impl<G: Game> Observer<G> for Cutoffs {
///     fn conclude(&mut self, _game: &G, conclusion: Conclusion) {
///         self.0 += u32::from(conclusion.score >= conclusion.beta);
///     }
/// }
///
/// let (mut search, mut counted) = (Textbook::new(Algorithm::AlphaBeta, Blind), Cutoffs(0));
/// search.observe(&TicTacToe::default(), 4, &Limits::new(), &mut counted)?;
/// assert!(counted.0 > 0);
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub trait Observer<G: Game> {
    /// `mv` is about to be applied to `before`.
    #[inline]
    fn apply(&mut self, _before: &G, _mv: G::Move) {}

    /// The search is done with `game`. This is not called where it is stopped, or where it only
    /// evaluates a move for ordering.
    #[inline]
    fn conclude(&mut self, _game: &G, _conclusion: Conclusion) {}

    /// The last move was taken back.
    #[inline]
    fn undo(&mut self) {}
}

/// The result of searching a position, for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// The lower edge of the window. A searched score at or below this is only an upper bound.
    pub alpha: Score,
    /// The upper edge of the window. A searched score at or above this is only a lower bound.
    pub beta: Score,
    /// The position's value.
    pub score: Score,
    /// Where that came from.
    pub source: Source,
}

/// Where a position's score came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The rules if the game is over, and otherwise the evaluator.
    Leaf,
    /// The transposition table.
    Table,
    /// Its moves: all of them, or those up to a cutoff.
    Moves,
}
