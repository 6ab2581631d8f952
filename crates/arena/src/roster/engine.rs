//! The kind `engine`: the strongest search that a game can have.

use std::path::Path;

use anyply_game_core::{AnyEvaluator, Game, InputError, NoTactics};
use anyply_search::{Expectiminimax, Params, Search};

use super::any_engine::{AnyEngine, Inlined, boxed};
use super::common::{level, refused};
use super::evaluators::Source;
use super::guarded::Guarded;
use super::{LearnedSearch, Made, Roster, learned, unaided};
use crate::players::{Misjudging, Style};
use crate::{Keys, Level, Searcher, read_params};

impl<G: Game> Roster<G> {
    /// The search of the kind `engine`, with the evaluator of this name or in this file, for a
    /// protocol that changes its settings between searches. The game must have no dice.
    #[doc(hidden)]
    pub fn engine(&self, evaluator: Option<&str>) -> Result<Box<dyn AnyEngine<G>>, InputError> {
        Ok(with_source(self, &self.evaluators.find(evaluator)?, None))
    }
}

/// The fastest engine that there is for this evaluator.
fn with_source<G: Game>(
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
    let (evaluators, mut eval) = (&roster.evaluators, keys.text("eval")?);
    let is_free = !names_a_search(roster, keys)?;
    let is_full_strength = is_free && level(keys)? == Level::FULL;
    // With dice, depth cannot make up for a poorer evaluator, so the levels need the best to rise.
    let is_dice_level = is_free && G::HAS_CHANCE && !is_full_strength;
    let mut learned = match eval.is_some() || is_full_strength || is_dice_level {
        true => evaluators.find_learned(eval)?,
        false => None,
    };
    if learned.take_if(|learned| is_free && learned.search == LearnedSearch::Untrained).is_some() {
        eval = None;
    }
    // A request with a depth gets the game's usual evaluator, unless another is asked for.
    let source = match &learned {
        Some(learned)
            if eval.is_some() || is_dice_level || learned.search == LearnedSearch::DepthFirst =>
        {
            learned.source.clone()
        }
        _ => evaluators.find(eval.or(evaluators.name_for(level(keys)?)))?,
    };
    let params = params::<G>(keys)?;
    let is_guarded = is_free && eval.is_none() && !evaluators.is_none(None);
    let depth_first = match G::HAS_CHANCE {
        true => with_dice(roster, keys, &source)?,
        false => alpha_beta(roster, keys, &source, &params, is_guarded)?,
    };
    match learned {
        Some(learned) if is_full_strength && learned.search == LearnedSearch::BestFirst => {
            learned::best_first(&learned.source, keys, &params, depth_first)
        }
        None if is_free && evaluators.is_none(eval) => {
            unaided::make(roster, keys, &params, depth_first)
        }
        _ => Ok(depth_first),
    }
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
    for &name in Params::NAMES.iter().filter(|name| !Params::is_for_trees(name)) {
        is_named |= keys.unlisted(name).is_some();
    }
    Ok(is_named || keys.text("tactics")?.is_some())
}

fn alpha_beta<G: Game>(
    roster: &Roster<G>,
    keys: &mut Keys,
    source: &Source<G>,
    params: &Params,
    is_guarded: bool,
) -> Made<G> {
    let (limits, level) = (keys.limits()?, level(keys)?);
    let (threads, hash) = (keys.threads()?.unwrap_or(1), keys.hash()?);
    let tablebase = roster.tablebase(keys)?;
    let style = Style::read(keys)?;
    let mut engine = match keys.switch("tactics")?.unwrap_or(true) {
        true => with_source(roster, source, style),
        false => boxed(roster.with_style(source, style), NoTactics),
    };
    engine.configure(threads, tablebase, params.clone());
    if let Some(mib) = hash {
        engine.set_table(mib).map_err(refused)?;
    }
    let search: Box<dyn Search<G>> =
        if is_guarded { Box::new(Guarded { engine, level, lines: 1 }) } else { engine };
    Ok(Box::new(Searcher::new(search).limits(limits).level(level).named("alpha-beta")))
}

fn with_dice<G: Game>(roster: &Roster<G>, keys: &mut Keys, source: &Source<G>) -> Made<G> {
    let (level, limits) = (level(keys)?, keys.limits()?);
    let prunes = keys.switch("star1")?.unwrap_or(true);
    let mut evaluator = roster.with_style(source, Style::read(keys)?);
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

/// Those of the file `params`, and then those that are keys of their own.
fn params<G: Game>(keys: &mut Keys) -> Result<Params, InputError> {
    let file = keys.text("params")?.map(|path| read_params(Path::new(path)));
    let mut params = file.transpose()?.unwrap_or_default();
    for &name in Params::NAMES.iter().filter(|name| !G::HAS_CHANCE || Params::is_for_trees(name)) {
        if let Some(value) = keys.unlisted(name) {
            params.set(name, value)?;
        }
    }
    Ok(params)
}
