//! A search's report, with its moves as text.

use std::time::Duration;

use anyply_game_core::{Notation, Score};
use anyply_search::{Line, Report};
use serde::Serialize;

use crate::json;
use crate::table_results::TableResult;

/// A [`Report`] with its moves as text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub best: String,
    /// Its score, for the side to move.
    #[serde(serialize_with = "json::score")]
    pub score: Score,
    /// In a general game, the seat's expected payoff after `best`, if that was estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<f64>,
    /// In a general game, how often the player chooses `best` here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// The expected play, starting with `best`.
    pub pv: Vec<String>,
    /// Whether `score` is the game's exact value.
    pub proven: bool,
    /// Which search was used, in a few words, if the player has several to choose from.
    pub algorithm: Option<&'static str>,
    /// The depth of the last completed iteration, in plies.
    pub depth: u32,
    /// The nodes searched, counted as moves applied.
    pub nodes: u64,
    /// The time spent.
    #[serde(rename = "seconds", serialize_with = "json::seconds")]
    pub elapsed: Duration,
    /// The best line, and then any others that were asked for.
    pub lines: Vec<NamedLine>,
    /// What a tablebase says of each move, best first, if the player has one with this position.
    pub table: Vec<TableResult>,
}

/// A principal variation: a move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NamedLine {
    /// The score of the first move, for the side that makes it.
    #[serde(serialize_with = "json::score")]
    pub score: Score,
    /// The moves.
    pub pv: Vec<String>,
    /// How often a tree search visited the first move. Its lines are in this order.
    pub visits: Option<u64>,
    /// In a general game, the seat's expected payoff after the move, if that was estimated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<f64>,
    /// In a general game, how often the player chooses the move here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
}

impl Analysis {
    /// `report`, of a search of `game`.
    pub(crate) fn of<G: Notation>(game: &G, report: &Report<G::Move>) -> Self {
        let Report { score, visits, payoff, probability, .. } = *report;
        let mut lines = vec![NamedLine {
            score,
            pv: game.write_moves(&report.line),
            visits,
            payoff,
            probability,
        }];
        for line in &report.alternatives {
            let Line { score, visits, payoff, probability, .. } = *line;
            lines.push(NamedLine {
                score,
                pv: game.write_moves(&line.moves),
                visits,
                payoff,
                probability,
            });
        }
        Analysis {
            best: game.write_move(report.best),
            score,
            payoff,
            probability,
            pv: lines[0].pv.clone(),
            proven: report.proven,
            algorithm: report.algorithm,
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
            lines,
            table: Vec::new(),
        }
    }

    /// Whether the score comes from a search. It does not for a random move or a book move.
    pub fn is_searched(&self) -> bool {
        self.depth > 0 || self.nodes > 0
    }
}
