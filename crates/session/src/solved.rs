//! What the solver found, with its moves as text.

use std::cmp::Ordering;
use std::time::Duration;

use anyply_game_core::{Game, Notation, Outcome, Score};
use anyply_search::Solution;

/// [`Mates`](anyply_search::Mates) with their moves as text.
#[derive(Clone, Debug)]
pub struct NamedMates {
    /// For each move that wins in time: that move, and the play that can follow it.
    pub lines: Vec<Vec<String>>,
    /// Whether every other move is proven not to.
    pub is_complete: bool,
    /// The moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
}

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
    /// As [`Solution::result`].
    pub result: Option<Ordering>,
    /// As [`Solution::line`].
    pub line: Vec<String>,
    /// As [`Solution::settled_moves`].
    pub settled_moves: (usize, usize),
    /// As [`Solution::proof_numbers`].
    pub proof_numbers: Option<(u64, u64)>,
    /// How full the table is, in thousandths.
    pub table_permille: u32,
    /// The nodes searched, counted as moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Whether the score is a draw that is also a margin of 0.
    pub is_zero_margin: bool,
}

impl Solved {
    pub(crate) fn of<G: Notation>(game: &G, solution: &Solution<G::Move>) -> Self {
        Solved {
            score: solution.score,
            lower: solution.lower,
            upper: solution.upper,
            best: solution.best.map(|mv| game.write_move(mv)),
            result: solution.result(),
            line: game.write_moves(&solution.line),
            settled_moves: solution.settled_moves,
            proof_numbers: solution.proof_numbers,
            table_permille: solution.table_permille,
            nodes: solution.nodes,
            elapsed: solution.elapsed,
            is_zero_margin: solution.score == Some(Score::DRAW) && ends_in_margin(game.clone()),
        }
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
