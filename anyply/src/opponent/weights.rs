//! Weights that are built into a program.

use std::sync::Arc;

use anyply_arena::{Learned, LearnedSearch, Roster};
use anyply_game_core::{InputError, View};
use anyply_network::board::Board;
use anyply_network::patterns::PatternEvaluator;
use anyply_network::{Recipe, Weights};

/// Gives `roster` the weights in `file`, unless they are for another game.
pub(super) fn add_to<G: View>(
    roster: Roster<G>,
    name: &str,
    start: &G,
    file: &[u8],
) -> Result<Roster<G>, InputError> {
    let weights = Weights::from_bytes(file, name).map_err(|error| error.at("weights"))?;
    if !is_board_of(&weights.patterns.encoder.board, start)? {
        let cause = "these were trained on a board of another size, or with other tokens";
        return Err(InputError::new(cause).at("weights"));
    }
    Ok(roster.shipped(Arc::new(move || Ok(Some(learned(weights.clone()))))))
}

/// The name in a file is only the caller's word for what `start` is, so the picture is checked too.
fn is_board_of(board: &Board, start: &impl View) -> Result<bool, InputError> {
    let (picture, size) = (start.picture(), (board.columns, board.rows));
    // A board is as large as its picture ever grows, which takes a survey to find.
    let grows_to_size = || Board::survey(start).map(|own| (own.columns, own.rows) == size);
    Ok(board.knows(&picture) && (picture.size() == size || grows_to_size()?))
}

fn learned<G: View>(weights: Weights) -> Learned<G> {
    let search = match weights.recipe {
        Recipe::BestFirst | Recipe::Features => LearnedSearch::BestFirst,
        Recipe::DepthFirst => LearnedSearch::DepthFirst,
        Recipe::Untrained => LearnedSearch::Untrained,
    };
    Learned::new(PatternEvaluator::new(weights.patterns), search)
}
