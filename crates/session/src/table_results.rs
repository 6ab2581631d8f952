//! What a tablebase says of each move.

use anyply_game_core::{Notation, Score, Tablebase};

/// A move's result for the side that makes it.
#[derive(Clone, Debug)]
pub struct TableResult {
    /// The move's name.
    pub name: String,
    /// A known win or loss, a draw, or a win on the spot.
    pub score: Score,
    /// The [`Tablebase::distance`] of the position after it, unless that is drawn or over.
    pub distance: Option<u32>,
    /// Whether the move itself resets the game's counter.
    pub is_zeroing: bool,
}

impl TableResult {
    /// `win`, `draw` or `loss`.
    pub fn result(&self) -> &'static str {
        crate::json::result_name(self.score.cmp(&Score::DRAW))
    }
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
