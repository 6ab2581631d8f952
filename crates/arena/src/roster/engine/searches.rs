//! Makes the search that was chosen.

use std::sync::Arc;

use anyply_game_core::{AnyEvaluator, Game, InputError, NoTactics, Playouts, Score};
use anyply_search::{
    AdaptiveMcts, Expectiminimax, Search, SearchError, Techniques, UnboundedMinimax,
};

use super::choice::{Choice, Evaluation, Thrift};
use super::proof_assisted::ProofAssisted;
use super::settings::{SearchKind, Settings};
use crate::players::Misjudging;
use crate::roster::evaluators::Source;
use crate::roster::{Made, any_engine};
use crate::{Roster, Searcher};

/// What a settled point is worth, in the evaluator's unit.
const POINT: i32 = 100;
/// What best-first search keeps of its tree, unless `hash` says otherwise.
const TREE_MIB: usize = 64;
/// The table of a search with few nodes: one huge page.
const SMALL_TABLE_MIB: usize = 2;
/// By how much more [`Thrift::RandomPlayouts`] explores.
const MORE_EXPLORATION: f32 = 1.6;

type MadeSearch<G> = Result<Box<dyn Search<G>>, SearchError>;

pub(super) fn make<G: Game>(roster: &Roster<G>, settings: &Settings<G>, choice: Choice) -> Made<G> {
    let source = source(settings, choice.evaluation);
    let thrift = choice.thrift;
    let (search, name) = match (choice.search, choice.evaluation) {
        (SearchKind::DepthFirst, _) if G::HAS_CHANCE => {
            (expectiminimax(roster, settings, &source, thrift), "expectiminimax")
        }
        (SearchKind::DepthFirst, Evaluation::Points) => {
            (alpha_beta(roster, settings, &source, thrift), "alpha-beta on the points scored")
        }
        (SearchKind::DepthFirst, _) => {
            (alpha_beta(roster, settings, &source, thrift), "alpha-beta")
        }
        (SearchKind::BestFirst, Evaluation::Weights) => {
            (best_first(settings, &source), "best-first search with a learned evaluator")
        }
        (SearchKind::BestFirst, _) => (best_first(settings, &source), "best-first search"),
        (SearchKind::MonteCarlo, _) => (monte_carlo(settings, thrift), "Monte Carlo tree search"),
    };
    let search = search.map_err(|error| InputError::new(error.to_string()))?;
    let (searcher, level) =
        (Searcher::new(search).limits(settings.limits.clone()).named(name), settings.level);
    Ok(Box::new(match choice.search {
        SearchKind::DepthFirst => searcher.level(level),
        SearchKind::BestFirst => {
            searcher.level(level.for_best_first()).fallback(level.usual_time())
        }
        // It is held back by its playouts.
        SearchKind::MonteCarlo => searcher.fallback(level.usual_time()),
    }))
}

fn source<G: Game>(settings: &Settings<G>, evaluation: Evaluation) -> Source<G> {
    match (evaluation, &settings.weights, &settings.evaluator) {
        (Evaluation::Weights, Some(weights), _) => weights.source.clone(),
        (Evaluation::Evaluator, _, Some(evaluator)) => evaluator.clone(),
        (Evaluation::Points, ..) => {
            Arc::new(|game: &G| Score::new(game.settled_lead().saturating_mul(POINT)))
        }
        _ => Arc::new(Playouts::default()),
    }
}

fn alpha_beta<G: Game>(
    roster: &Roster<G>,
    settings: &Settings<G>,
    source: &Source<G>,
    thrift: Option<Thrift>,
) -> MadeSearch<G> {
    let mut engine = match (settings.prunes, thrift.and(roster.reducing_engine)) {
        (true, Some(reducing)) => reducing(source.erased()),
        (true, None) => roster.engine_for(source, settings.style),
        (false, _) => any_engine::boxed(roster.with_style(source, settings.style), NoTactics),
    };
    engine.configure(settings.threads, settings.tablebase.clone(), settings.params.clone());
    if let Some(mib) = settings.hash.or(thrift.map(|_| SMALL_TABLE_MIB)) {
        engine.set_table(mib)?;
    }
    // A proof knows nothing of a style.
    if settings.style.is_some() {
        return Ok(engine);
    }
    let pace = thrift.and(roster.pace.as_ref()).map(|pace| pace());
    Ok(Box::new(ProofAssisted { engine, level: settings.level, lines: 1, pace }))
}

fn expectiminimax<G: Game>(
    roster: &Roster<G>,
    settings: &Settings<G>,
    source: &Source<G>,
    thrift: Option<Thrift>,
) -> MadeSearch<G> {
    let mut evaluator = roster.with_style(source, settings.style);
    if let Some(error) = settings.level.dice_error() {
        evaluator = AnyEvaluator::new(Misjudging { evaluator, error });
    }
    let search = Expectiminimax::new(evaluator).pruning(settings.prunes);
    let hash = settings.hash.or(thrift.map(|_| SMALL_TABLE_MIB));
    Ok(Box::new(if let Some(mib) = hash { search.table(mib)? } else { search }))
}

fn best_first<G: Game>(settings: &Settings<G>, source: &Source<G>) -> MadeSearch<G> {
    let search =
        UnboundedMinimax::new(source.erased()).params(&settings.params).threads(settings.threads);
    Ok(Box::new(search.memory(settings.hash.unwrap_or(TREE_MIB))?))
}

fn monte_carlo<G: Game>(settings: &Settings<G>, thrift: Option<Thrift>) -> MadeSearch<G> {
    let mut techniques = Techniques::ALL;
    techniques.lookahead = settings.level.lookahead();
    techniques.skips_wins = thrift.is_some();
    let is_random = thrift == Some(Thrift::RandomPlayouts);
    (techniques.mast, techniques.rave, techniques.solves_late) =
        (!is_random, !is_random, is_random);
    let search = AdaptiveMcts::new()
        .techniques(techniques)
        .params(&settings.params)
        .exploring(if is_random { MORE_EXPLORATION } else { 1.0 })
        .threads(settings.threads)
        .playouts(settings.level.playouts());
    Ok(Box::new(if let Some(mib) = settings.hash { search.memory(mib)? } else { search }))
}
