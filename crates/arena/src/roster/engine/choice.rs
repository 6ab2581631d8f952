//! Which search and which evaluator `engine` takes.

use anyply_game_core::Game;
use anyply_search::{GameProfile, Limits};

use super::settings::{SearchKind, Settings};
use crate::{LearnedSearch, Level, Request, Roster};

/// With more moves a turn than this, alpha-beta sees too little for the points scored to guide it.
const MAX_WIDTH_FOR_POINTS: usize = 12;
/// Under this many nodes, a search of slow rules has [`Thrift`]. Under the second number, it has
/// so few playouts that any hint about moves is a gain.
const FEW_NODES: u64 = 100_000;
const FEWEST_NODES: u64 = 2_000;
/// With more moves a turn than this, a look for wins pays however few the nodes.
const MAX_WIDTH_FOR_LIGHT_PLAYOUTS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Choice {
    pub search: SearchKind,
    pub evaluation: Evaluation,
    pub thrift: Option<Thrift>,
}

/// How a search makes the most of few nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Thrift {
    /// Alpha-beta reduces late moves, and has a table that is quick to clear.
    Reductions,
    /// Playouts do not look for wins.
    LightPlayouts,
    /// Nor do they prefer any move. The tree explores more, and the solver comes later.
    RandomPlayouts,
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
/// The `profile` is asked for only if it decides. With slow rules, a second table goes by the budget.
pub(super) fn choose<G: Game>(
    settings: &Settings<G>,
    request: &Request,
    roster: &Roster<G>,
    profile: &mut dyn FnMut() -> Option<GameProfile>,
) -> Choice {
    use Evaluation::{Evaluator, Playouts, Points, Weights};
    use SearchKind::{BestFirst, DepthFirst, MonteCarlo};

    let to_depth = (request.limits.depth.is_some() || settings.has_depth_or_style)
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
    let search = settings.search.unwrap_or(search);

    let limits = request.limits_for(&settings.limits, &Limits::new());
    let is_limited = limits.nodes.is_some() || limits.time.is_some() || limits.clock.is_some();
    let pace = roster.pace.as_ref().filter(|_| is_full && is_limited).map(|pace| pace());
    let thrift = pace.and_then(|pace| match (search, pace.nodes_within(&limits)) {
        (_, FEW_NODES..) | (BestFirst, _) => None,
        (DepthFirst, _) => (evaluation == Evaluator && !to_depth).then_some(Thrift::Reductions),
        (MonteCarlo, _) if pace.width > MAX_WIDTH_FOR_LIGHT_PLAYOUTS => None,
        (MonteCarlo, FEWEST_NODES..) if pace.repeats_moves => Some(Thrift::RandomPlayouts),
        (MonteCarlo, _) => Some(Thrift::LightPlayouts),
    });
    Choice { search, evaluation, thrift }
}

/// As much of the game's profile as [`choose`] needs.
pub(in crate::roster) fn sample_profile<G: Game>(start: &G) -> GameProfile {
    GameProfile::sample(start, G::moves, &|so_far| so_far.width > MAX_WIDTH_FOR_POINTS)
}
