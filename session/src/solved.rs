use std::time::Duration;

use anyply_game_core::{Game, Notation, Outcome, Score};
use anyply_search::Solution;

/// A [`Solution`] with its move as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The exact value, if it was proven.
    pub score: Option<Score>,
    /// The value is at least this.
    pub lower: Score,
    /// The value is at most this.
    pub upper: Score,
    /// The best move, or else the most promising.
    pub best: Option<String>,
    /// The nodes searched, counted as moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Whether the score is a draw that is also a margin of 0.
    pub is_zero_margin: bool,
}

impl Solved {
    pub(crate) fn of<G: Notation>(game: &G, solution: &Solution<G::Move>) -> Self {
        let &Solution { score, lower, upper, best, nodes, elapsed, .. } = solution;
        let best = best.map(|mv| game.write_move(mv));
        let is_zero_margin = score == Some(Score::DRAW) && ends_in_margin(game.clone());
        Solved { score, lower, upper, best, nodes, elapsed, is_zero_margin }
    }
}

/// Whether the game is scored by margin. All its endings are of one kind, so any playout will tell.
fn ends_in_margin<G: Game>(mut game: G) -> bool {
    for _ in 0..Score::MAX_PLIES {
        match (game.outcome(), game.legal_moves().first()) {
            (None, Some(&mv)) => drop(game.apply(mv)),
            (outcome, _) => return matches!(outcome, Some(Outcome::Margin(_))),
        }
    }
    false
}
