//! The kind `engine` where it has nothing but the rules.

use anyply_game_core::{AnyEvaluator, Game, InputError, Score};
use anyply_search::{AdaptiveMcts, Params, Search, Techniques};

use super::common::{level, refused};
use super::{Made, Roster};
use crate::players::Dispatcher;
use crate::{Keys, Player, Searcher};

/// What a settled point is worth, in the evaluator's unit.
const POINT: i32 = 100;

/// `to_depth` is the player for requests that have a depth.
pub(super) fn make<G: Game>(
    roster: &Roster<G>,
    keys: &mut Keys,
    params: &Params,
    to_depth: Box<dyn Player<G>>,
) -> Made<G> {
    let (limits, level) = (keys.limits()?, level(keys)?);
    let mut techniques = Techniques::ALL;
    techniques.lookahead = level.lookahead();
    let search: Box<dyn Search<G>> =
        Box::new(adaptive(techniques, keys)?.params(params).playouts(level.playouts()));
    let usual = Box::new(Searcher::new(search).limits(limits).named("Monte Carlo tree search"));
    let scoring = if G::HAS_CHANCE { None } else { Some(scoring(roster, keys, params)?) };
    Ok(Box::new(Dispatcher { usual, scoring, to_depth, takes_scoring: None }))
}

/// The search with these `techniques`, and the keys `threads` and `hash`.
pub(super) fn adaptive<G: Game>(
    techniques: Techniques,
    keys: &mut Keys,
) -> Result<AdaptiveMcts<G>, InputError> {
    let search = AdaptiveMcts::new().techniques(techniques).threads(keys.threads()?.unwrap_or(1));
    match keys.hash()? {
        Some(mib) => search.memory(mib).map_err(refused),
        None => Ok(search),
    }
}

fn scoring<G: Game>(roster: &Roster<G>, keys: &mut Keys, params: &Params) -> Made<G> {
    let points = |game: &G| Score::new(game.settled_lead().saturating_mul(POINT));
    let mut engine = roster.tactics.engine(AnyEvaluator::new(points));
    engine.configure(keys.threads()?.unwrap_or(1), None, params.clone());
    if let Some(mib) = keys.hash()? {
        engine.set_table(mib).map_err(refused)?;
    }
    let searcher = Searcher::new(engine as Box<dyn Search<G>>).limits(keys.limits()?);
    Ok(Box::new(searcher.level(level(keys)?).named("alpha-beta on the points scored")))
}
