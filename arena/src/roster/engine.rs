//! The kind `engine`: the strongest search that a game can have.

use std::any::{Any, TypeId};
use std::sync::Arc;

use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError, NoTactics, Tablebase, Tactics};
use anyply_search::{Engine, Expectiminimax, Limits, Params, Report, Search, SearchError};

use super::evaluators::Source;
use super::guarded::Guarded;
use super::kinds::{level, refused};
use super::{Made, Roster, unaided};
use crate::players::{Misjudging, Style};
use crate::{Keys, Searcher};

/// An [`Engine`] with the types of its evaluator and tactics erased.
#[doc(hidden)]
pub trait AnyEngine<G: Game>: Search<G> {
    fn set_table(&mut self, mib: usize) -> Result<(), SearchError>;

    fn configure(&mut self, threads: usize, tablebase: Option<Arc<dyn Tablebase<G>>>, _: Params);

    fn search_among(
        &mut self,
        game: &G,
        moves: &[G::Move],
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError>;
}

impl<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>> AnyEngine<G> for Engine<G, E, T> {
    fn set_table(&mut self, mib: usize) -> Result<(), SearchError> {
        Engine::set_table(self, mib)
    }

    fn configure(&mut self, threads: usize, tables: Option<Arc<dyn Tablebase<G>>>, params: Params) {
        self.set_threads(threads);
        self.set_tablebase(tables);
        self.set_params(params);
    }

    fn search_among(
        &mut self,
        game: &G,
        moves: &[G::Move],
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        Engine::search_among(self, game, moves, limits, progress)
    }
}

/// Makes the engine that is compiled for one type of evaluator, if it is given one of that type.
type Inliner<G> = Arc<dyn Fn(&dyn Any) -> Option<Box<dyn AnyEngine<G>>> + Send + Sync>;

/// An engine that is compiled for one type of evaluator, so that it can inline it.
#[derive(Clone)]
pub(super) struct Inlined<G: Game> {
    pub tactics: TypeId,
    make: Inliner<G>,
}

impl<G: Game> Inlined<G> {
    pub fn of<E: Evaluator<G> + Clone, T: Tactics<G>>(_like: &E, tactics: T) -> Self {
        let make = move |evaluator: &dyn Any| {
            Some(boxed(evaluator.downcast_ref::<E>()?.clone(), tactics.clone()))
        };
        Inlined { tactics: TypeId::of::<T>(), make: Arc::new(make) }
    }
}

pub(super) fn boxed<G: Game>(
    evaluator: impl Evaluator<G> + Clone,
    tactics: impl Tactics<G>,
) -> Box<dyn AnyEngine<G>> {
    // A game with dice never gets this far, and the test spares it from compiling the engine.
    if G::HAS_CHANCE {
        unreachable!("the engine takes no dice")
    }
    Box::new(Engine::new(evaluator).tactics(tactics))
}

/// The fastest engine that there is for this evaluator.
pub(super) fn with_source<G: Game>(
    roster: &Roster<G>,
    source: &Source<G>,
    style: Option<Style>,
) -> Box<dyn AnyEngine<G>> {
    let fits =
        |inlined: &&Inlined<G>| style.is_none() && inlined.tactics == roster.tactics.type_of();
    let mut fitting = roster.evaluators.inlined.iter().filter(fits);
    let inlined = fitting.find_map(|inlined| (inlined.make)(source.as_any()));
    inlined.unwrap_or_else(|| roster.tactics.engine(roster.with_style(source, style)))
}

pub(super) fn make<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let depth_first =
        if G::HAS_CHANCE { with_dice(roster, keys)? } else { alpha_beta(roster, keys)? };
    if roster.evaluators.is_none(keys.text("eval")?) && !names_a_search(roster, keys)? {
        return unaided::make(roster, keys, depth_first);
    }
    Ok(depth_first)
}

/// Whether a key is given that only the depth-first search can honour.
fn names_a_search<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Result<bool, InputError> {
    let mut is_named = keys.text("depth")?.is_some() || keys.text("style")?.is_some();
    if G::HAS_CHANCE {
        return Ok(is_named || keys.text("star1")?.is_some());
    }
    if let Some((key, _)) = roster.tablebase_loader {
        is_named |= keys.text(key)?.is_some();
    }
    for &name in Params::NAMES {
        is_named |= keys.unlisted(name).is_some();
    }
    Ok(is_named || keys.text("tactics")?.is_some())
}

fn alpha_beta<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let (limits, level) = (keys.limits()?, level(keys)?);
    let (threads, hash) = (keys.threads()?.unwrap_or(1), keys.hash()?);
    let (tablebase, params) = (roster.tablebase(keys)?, params(keys)?);
    let (source, style) = roster.evaluator_and_style(keys)?;
    let mut engine = match keys.switch("tactics")?.unwrap_or(true) {
        true => with_source(roster, &source, style),
        false => boxed(roster.with_style(&source, style), NoTactics),
    };
    engine.configure(threads, tablebase, params);
    if let Some(mib) = hash {
        engine.set_table(mib).map_err(refused)?;
    }
    let is_as_asked = keys.text("eval")?.is_some()
        || roster.evaluators.is_none(None)
        || names_a_search(roster, keys)?;
    let search: Box<dyn Search<G>> =
        if is_as_asked { engine } else { Box::new(Guarded { engine, level }) };
    Ok(Box::new(Searcher::new(search).limits(limits).level(level).named("alpha-beta")))
}

fn with_dice<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let (level, limits) = (level(keys)?, keys.limits()?);
    let prunes = keys.switch("star1")?.unwrap_or(true);
    let mut evaluator = roster.styled(keys)?;
    if let Some(error) = level.dice_error() {
        evaluator = AnyEvaluator::new(Misjudging { evaluator, error });
    }
    let mut search = Expectiminimax::new(evaluator).pruning(prunes);
    if let Some(mib) = keys.hash()? {
        search = search.table(mib).map_err(refused)?;
    }
    let search: Box<dyn Search<G>> = Box::new(search);
    Ok(Box::new(Searcher::new(search).limits(limits).level(level).named("expectiminimax")))
}

fn params(keys: &mut Keys) -> Result<Params, InputError> {
    let mut params = Params::default();
    for &name in Params::NAMES {
        if let Some(value) = keys.unlisted(name) {
            params.set(name, value)?;
        }
    }
    Ok(params)
}
