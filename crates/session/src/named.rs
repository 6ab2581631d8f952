//! Moves, lines and search reports, with the moves as text.

use std::time::Duration;

use anyply_game_core::{Cell, Game, Notation, Score, Side};
use anyply_search::Report;

/// Who moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This side chooses a move.
    Side(Side),
    /// The dice are rolled for this side.
    Chance(Side),
}

impl Turn {
    pub(crate) fn of(game: &impl Game) -> Self {
        if game.is_chance() { Turn::Chance(game.turn()) } else { Turn::Side(game.turn()) }
    }

    /// The side that chooses, or that the dice are rolled for.
    pub fn side(self) -> Side {
        let (Turn::Side(side) | Turn::Chance(side)) = self;
        side
    }
}

/// A move or a roll, as a front end sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedMove {
    /// Its name, which [`Session::play`](crate::Session::play) reads.
    pub name: String,
    /// Who makes it.
    pub by: Turn,
    /// The cells of the picture that it touches.
    pub cells: Vec<Cell>,
    /// Other cells that make the same move, if any.
    #[doc(hidden)]
    pub other_cells: Vec<Cell>,
    /// For a roll, how likely it is beside the others.
    #[doc(hidden)]
    pub weight: Option<u32>,
}

/// A [`Report`] with its moves as text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: String,
    /// Its score, for the side to move.
    pub score: Score,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<NamedLine>,
    /// Whether `score` is the game's exact value.
    pub proven: bool,
    /// The depth of the last completed iteration, in plies.
    pub depth: u32,
    /// The nodes searched, counted as moves applied.
    pub nodes: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Which search was used, in a few words, if the player has several to choose from.
    pub algorithm: Option<&'static str>,
    is_searched: bool,
}

/// A principal variation: a move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedLine {
    /// The score of the first move, for the side that makes it.
    pub score: Score,
    /// The moves.
    pub moves: Vec<String>,
}

impl Analysis {
    /// `report`, of a search of `game`.
    #[doc(hidden)]
    pub fn of<G: Notation>(game: &G, report: &Report<G::Move>) -> Self {
        let mut lines =
            vec![NamedLine { score: report.score, moves: game.write_moves(&report.line) }];
        for line in &report.alternatives {
            lines.push(NamedLine { score: line.score, moves: game.write_moves(&line.moves) });
        }
        Analysis {
            best: game.write_move(report.best),
            score: report.score,
            lines,
            proven: report.proven,
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
            algorithm: report.algorithm,
            is_searched: report.is_searched(),
        }
    }

    /// Whether the score comes from a search. It does not for a random move or a book move.
    pub fn is_searched(&self) -> bool {
        self.is_searched
    }
}
