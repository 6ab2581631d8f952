//! The kinds of player that every game has, and the keys that each takes.

use std::sync::Arc;
use std::time::Duration;

use anyply_game_core::{Evaluator, Game, InputError, Tactics};
use anyply_search::{
    Algorithm, BestFirst, Expectimax, Limits, Mcts, MoveOrder, SearchError, Solver, Textbook,
};

use super::{Made, Maker, Roster, engine};
use crate::{Keys, RandomPlayer, Searcher};

/// The nodes of a best-first search that has no limit.
const BEST_FIRST_NODES: u64 = 100_000;
const MOST_EXPLORATION: f64 = 100.0;

pub(super) fn built_in<G: Game, T: Tactics<G>>(tactics: T) -> Vec<(&'static str, Maker<G>)> {
    let textbook_kind =
        |algorithm| -> Maker<G> { Arc::new(move |roster, keys| textbook(algorithm, roster, keys)) };
    let for_engine = tactics.clone();
    vec![
        ("engine", Arc::new(move |roster, keys| engine::make(for_engine.clone(), roster, keys))),
        ("random", Arc::new(|_, _| Ok(Box::new(RandomPlayer::default())))),
        ("minimax", textbook_kind(Algorithm::Minimax)),
        ("alphabeta", textbook_kind(Algorithm::AlphaBeta)),
        ("negascout", textbook_kind(Algorithm::NegaScout)),
        ("expectimax", Arc::new(expectimax)),
        ("bestfirst", Arc::new(move |roster, keys| best_first(tactics.clone(), roster, keys))),
        ("mcts", Arc::new(mcts)),
        ("solver", Arc::new(|_, keys| solver(keys))),
    ]
}

/// Where a full-width search with no limit stops. The time is for games with very many moves.
fn full_width_fallback() -> Limits {
    Limits::new().depth(4).time(Duration::from_secs(5))
}

pub(super) fn refused(error: SearchError) -> InputError {
    InputError::new(error.to_string())
}

fn refuse_dice<G: Game>() -> Result<(), InputError> {
    match G::HAS_CHANCE {
        true => Err(InputError::new("it cannot take a game with dice; try engine or mcts")),
        false => Ok(()),
    }
}

fn textbook<G: Game>(algorithm: Algorithm, roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    const ORDERINGS: [(&str, MoveOrder); 3] =
        [("none", MoveOrder::Listed), ("hints", MoveOrder::Hints), ("eval", MoveOrder::Evaluation)];
    refuse_dice::<G>()?;
    let limits = keys.limits()?;
    let search = Textbook::new(algorithm, roster.styled(keys)?)
        .ordering(keys.choice("order", &ORDERINGS)?.unwrap_or_default())
        .table(keys.hash()?.unwrap_or(0))
        .map_err(refused)?;
    Ok(Box::new(Searcher::new(search).limits(limits).fallback(full_width_fallback())))
}

fn expectimax<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let player = Searcher::new(Expectimax::new(roster.styled(keys)?));
    Ok(Box::new(player.limits(keys.limits()?).fallback(full_width_fallback())))
}

fn best_first<G: Game>(tactics: impl Tactics<G>, roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    refuse_dice::<G>()?;
    let mut search = BestFirst::new(roster.styled(keys)?).tactics(tactics);
    if let Some(mib) = keys.hash()? {
        search = search.memory(mib).map_err(refused)?;
    }
    let fallback = Limits::new().nodes(BEST_FIRST_NODES);
    Ok(Box::new(Searcher::new(search).limits(keys.limits()?).fallback(fallback)))
}

fn mcts<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    if keys.text("eval")?.is_none() {
        return tree_search(Mcts::new(), keys);
    }
    let evaluator = roster.styled(keys)?;
    if keys.text("mate")?.is_some() {
        return Err(InputError::new("mcts cannot take 'mate': it counts every win alike"));
    }
    tree_search(Mcts::with_evaluator(evaluator), keys)
}

fn tree_search<G: Game, E: Evaluator<G> + Clone>(search: Mcts<G, E>, keys: &mut Keys) -> Made<G> {
    let mut search = search.threads(keys.threads()?.unwrap_or(1));
    if let Some(mib) = keys.hash()? {
        search = search.memory(mib).map_err(refused)?;
    }
    if let Some(constant) = keys.real("exploration", MOST_EXPLORATION)? {
        search = search.exploration(constant);
    }
    Ok(Box::new(Searcher::new(search).limits(keys.limits()?)))
}

fn solver<G: Game>(keys: &mut Keys) -> Made<G> {
    refuse_dice::<G>()?;
    let search = Solver::new(keys.hash()?.unwrap_or(Solver::DEFAULT_TABLE_MIB)).map_err(refused)?;
    let search = search.threads(keys.threads()?.unwrap_or(1));
    Ok(Box::new(Searcher::new(search).limits(keys.effort()?)))
}
