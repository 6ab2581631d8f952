//! Watching a search at work.

use anyply_game_core::{Game, Score};

/// Is told each step of a [`Textbook`](crate::Textbook) or an
/// [`Expectiminimax`](crate::Expectiminimax) search, or of one that is built on
/// [`Deepening`](crate::toolkit::Deepening).
///
/// ```
/// use anyply_search::{Algorithm, Conclusion, Observer, Textbook, prelude::*};
/// use anyply_tictactoe::TicTacToe;
///
/// struct Refutations(u32);
///
/// impl<G: Game> Observer<G> for Refutations {
///     fn conclude(&mut self, _game: &G, conclusion: Conclusion) {
///         self.0 += u32::from(conclusion.score >= conclusion.beta);
///     }
/// }
///
/// let (mut search, mut counted) = (Textbook::new(Algorithm::AlphaBeta, Blind), Refutations(0));
/// search.observe(&TicTacToe::default(), 4, &Limits::new(), &mut counted)?;
/// assert!(counted.0 > 0);
/// # Ok::<(), anyply_search::SearchError>(())
/// ```
pub trait Observer<G: Game> {
    /// `mv` is about to be applied to `before`.
    #[inline]
    fn apply(&mut self, _before: &G, _mv: G::Move) {}

    /// The search is done with `game`. This is not called where it is stopped, or where it only
    /// glances at a move in order to rank it.
    #[inline]
    fn conclude(&mut self, _game: &G, _conclusion: Conclusion) {}

    /// The last move was taken back.
    #[inline]
    fn undo(&mut self) {}
}

/// Nobody.
impl<G: Game> Observer<G> for () {}

impl<G: Game> Observer<G> for &mut dyn Observer<G> {
    fn apply(&mut self, before: &G, mv: G::Move) {
        (**self).apply(before, mv);
    }

    fn conclude(&mut self, game: &G, conclusion: Conclusion) {
        (**self).conclude(game, conclusion);
    }

    fn undo(&mut self) {
        (**self).undo();
    }
}

/// What a search made of a position, for the side to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// What the mover was sure of elsewhere. A searched score at or below this is only an upper bound.
    pub alpha: Score,
    /// What the opponent could avoid. A searched score at or above this is only a lower bound.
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
    /// The table, which had it from an earlier visit.
    Table,
    /// Its moves: all of them, or those up to a cut-off.
    Moves,
}
