//! Which search and which evaluator `engine` takes.

use anyply_game_core::Game;
use anyply_search::GameProfile;

use super::settings::{SearchKind, Settings};
use crate::{LearnedSearch, Level};

/// With more moves a turn than this, alpha-beta sees too little for the points scored to guide it.
const MAX_WIDTH_FOR_POINTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub search: SearchKind,
    pub evaluation: Evaluation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evaluation {
    /// [`Settings::weights`].
    Weights,
    /// [`Settings::evaluator`].
    Evaluator,
    /// The [points scored](Game::settled_lead) so far.
    Points,
    /// Random games.
    Playouts,
}

/// The first row that fits. The key `search` then replaces the search, and leaves the evaluator.
/// The `profile` is asked for only if it decides.
pub(super) fn choose<G: Game>(
    settings: &Settings<G>,
    request_has_depth: bool,
    profile: &mut dyn FnMut() -> Option<GameProfile>,
) -> Choice {
    use Evaluation::{Evaluator, Playouts, Points, Weights};
    use SearchKind::{BestFirst, DepthFirst, MonteCarlo};

    let to_depth = (request_has_depth || settings.has_depth_or_style)
        && settings.search.is_none_or(|search| search == DepthFirst);
    // A search to a depth is the same whatever has been learned on first use.
    let weights = settings.weights.as_ref().filter(|_| !(to_depth && settings.awaits_weights));
    let trained_for = weights.map(|weights| weights.search);
    let (is_full, is_named) = (settings.level == Level::FULL, settings.names_evaluator);
    let mut can_play_for_points =
        || profile().is_some_and(|game| game.keeps_score && game.width <= MAX_WIDTH_FOR_POINTS);

    let (search, evaluation) = match trained_for {
        _ if settings.search == Some(MonteCarlo) => (MonteCarlo, Playouts),
        // With dice, a level must misjudge the positions that it averages, and not only its moves.
        Some(LearnedSearch::BestFirst) if (is_full || !G::HAS_CHANCE) && !to_depth => {
            (BestFirst, Weights)
        }
        Some(LearnedSearch::DepthFirst) => (DepthFirst, Weights),
        Some(_) if is_named || !is_full || !to_depth => (DepthFirst, Weights),
        _ if settings.evaluator.is_some() => (DepthFirst, Evaluator),
        _ if to_depth => (DepthFirst, Playouts),
        _ if !G::HAS_CHANCE && can_play_for_points() => (DepthFirst, Points),
        _ => (MonteCarlo, Playouts),
    };
    Choice { search: settings.search.unwrap_or(search), evaluation }
}

/// As much of the game's profile as [`choose`] needs.
pub(in crate::roster) fn sample_profile<G: Game>(start: &G) -> GameProfile {
    GameProfile::sample(start, G::moves, &|so_far| so_far.width > MAX_WIDTH_FOR_POINTS)
}
