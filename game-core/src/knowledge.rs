use crate::{Game, Score};

/// Moves that are known to be worth playing, usually in the opening.
pub trait Book<G: Game>: Send + Sync {
    /// The legal moves listed for this position, each with its weight. Empty out of book.
    fn entries(&self, game: &G) -> Vec<(G::Move, u32)>;
}

/// Exact results, usually of endings.
pub trait Tablebase<G: Game>: Send + Sync {
    /// The result for the side to move, if it is known: a draw, or [`Score::known_win`] at 0 plies
    /// or its negative. It is asked at every node, so it should decline quickly.
    fn probe(&self, game: &G) -> Option<Score>;

    /// The result at the root of a search, and those of `moves` that keep it and make progress.
    fn best_moves(&self, game: &G, moves: &[G::Move]) -> Option<(Score, Vec<G::Move>)>;

    /// Says whether the search that follows is timed, and so cannot wait for a file to be verified.
    fn set_timed(&self, _is_timed: bool) {}

    /// In a won or lost position, the plies with best play until the game ends or a move is made
    /// that resets its counter, if the tables tell. It is only for display.
    #[doc(alias = "DTZ")]
    fn distance(&self, _game: &G) -> Option<u32> {
        None
    }
}
