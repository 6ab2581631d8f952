//! The kind `engine`: the strongest search that a game can have.

use anyply_game_core::{AnyEvaluator, Game, InputError, NoTactics};
use anyply_search::{Expectiminimax, Params, Search};

use super::any_engine::{AnyEngine, Inlined, boxed};
use super::common::{level, refused};
use super::evaluators::Source;
use super::guarded::Guarded;
use super::{Made, Roster, unaided};
use crate::players::{Misjudging, Style};
use crate::{Keys, Searcher};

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
