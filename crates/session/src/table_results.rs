//! What a tablebase says of each move.

use anyply_game_core::{Notation, Score, Tablebase};
use serde::Serialize;

use crate::json;

/// A move's result for the side that makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TableResult {
    /// The move's name.
    #[serde(rename = "move")]
    pub name: String,
    /// A known win or loss, a draw, or a win on the spot.
    #[serde(rename = "result", serialize_with = "json::result")]
    pub score: Score,
    /// The [`Tablebase::distance`] of the position after it, unless that is drawn or over.
    pub distance: Option<u32>,
    /// Whether the move itself resets the game's counter.
    #[serde(skip)]
    pub is_zeroing: bool,
}

/// Best first: the quickest wins, and the slowest losses. Empty if the tables lack any move.
pub(crate) fn table_results<G: Notation>(game: &G, tables: &dyn Tablebase<G>) -> Vec<TableResult> {
    let result = |mv| {
        let (mut score, _) = tables.best_moves(game, &[mv])?;
        let mut after = game.clone();
        after.apply(mv);
        let distance =
            tables.distance(&after).filter(|_| score.is_decisive() && after.outcome().is_none());
        after.outcome().into_iter().for_each(|outcome| score = Score::of(outcome, game.turn(), 1));
        let is_zeroing = after.idle_plies() == 0;
        Some(TableResult { name: game.write_move(mv), score, distance, is_zeroing })
    };
    let mut results =
        game.legal_moves().into_iter().map(result).collect::<Option<Vec<_>>>().unwrap_or_default();
    results.sort_by_key(|result| {
        let plies = i64::from(result.distance.filter(|_| !result.is_zeroing).unwrap_or(0));
        (-result.score, if result.score.is_win() { plies } else { -plies })
    });
    results
}
