//! Lets a game's players use what self-play has learned: from a file, or shipped with the game.

use std::sync::{Arc, OnceLock};

use anyply_arena::{Learned, LearnedSearch, Roster};
use anyply_game_core::{InputError, View};
use anyply_network::board::Board;
use anyply_network::patterns::PatternEvaluator;
use anyply_network::{Recipe, Weights};

/// `roster` for the game that weights files know by this `name`. Of the `shipped` files, it takes
/// the one for that game.
pub(crate) fn with_learned<G: View>(
    roster: Roster<G>,
    name: &str,
    start: &G,
    shipped: &[&'static [u8]],
) -> Roster<G> {
    let (game, own_start, plain) = (name.to_owned(), start.clone(), roster.clone());
    let own_plain = plain.clone();
    let roster = roster.starting_at(start.clone()).learned_loader(Arc::new(move |path| {
        if !Weights::is_at(path) {
            return Ok(None);
        }
        let weights = Weights::open(path, &game)?;
        check_board(&weights, &own_start).map_err(|error| error.at(path.display()))?;
        // The usual loader reads the model over the game's own features.
        let learned = (weights.recipe != Recipe::Features).then(|| learned(weights, &own_plain));
        learned.transpose().map_err(|error| error.at(path.display()))
    }));
    #[cfg_attr(target_os = "unknown", expect(unused_variables))]
    let Some(&bytes) = shipped.iter().find(|bytes| Weights::may_be_for(bytes, name)) else {
        return roster;
    };
    let (game, start, weights) = (name.to_owned(), start.clone(), OnceLock::new());
    roster.shipped(Arc::new(move || {
        #[cfg(target_os = "unknown")]
        let Some(bytes) = anyply_io::hosted::weights(&game)? else { return Ok(None) };
        let weights = weights.get_or_init(|| Weights::from_bytes(bytes, &game)).clone()?;
        check_board(&weights, &start).is_ok().then(|| learned(weights, &plain)).transpose()
    }))
}

/// Gives `roster` the weights in `file`, which must be for the game `name` that begins at `start`.
pub fn with_weights<G: View>(
    roster: Roster<G>,
    name: &str,
    start: &G,
    file: &[u8],
) -> Result<Roster<G>, InputError> {
    let weights = Weights::from_bytes(file, name)?;
    check_board(&weights, start)?;
    with_ready_weights(roster, weights)
}

pub(crate) fn with_ready_weights<G: View>(
    roster: Roster<G>,
    weights: Weights,
) -> Result<Roster<G>, InputError> {
    let learned = learned(weights, &roster)?;
    Ok(roster.shipped(Arc::new(move || Ok(Some(learned.clone())))))
}

/// The name in a file stays the same when the rules are edited, so the picture is checked too.
pub(crate) fn check_board(weights: &Weights, start: &impl View) -> Result<(), InputError> {
    let (board, picture) = (&weights.patterns.encoder.board, start.picture());
    let size = (board.columns, board.rows);
    // A board is as large as its picture ever grows, which takes a survey to find.
    let grows_to_size = || Board::survey(start).map(|own| (own.columns, own.rows) == size);
    let cause =
        "these weights were trained on another picture, of another size or with other tokens";
    let fits = board.knows(&picture) && (picture.size() == size || grows_to_size()?);
    fits.then_some(()).ok_or_else(|| InputError::new(cause))
}

/// The evaluator of `weights`, which takes its inputs from `roster`.
pub(crate) fn learned<G: View>(
    weights: Weights,
    roster: &Roster<G>,
) -> Result<Learned<G>, InputError> {
    let search = match weights.recipe {
        Recipe::BestFirst | Recipe::Features => LearnedSearch::BestFirst,
        Recipe::DepthFirst => LearnedSearch::DepthFirst,
        Recipe::Untrained => LearnedSearch::Untrained,
    };
    // A game's evaluator may be costly to make.
    let inputs = if weights.patterns.encoder.board.inputs().is_empty() {
        Vec::new()
    } else {
        roster.inputs()
    };
    Ok(Learned::new(PatternEvaluator::new(weights.patterns, &inputs)?, search))
}
