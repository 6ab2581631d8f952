//! The kind `engine`: the strongest search that a game can have.

use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, InputError, NoTactics, Tablebase, Tactics};
use anyply_search::{Engine, Expectiminimax, Limits, Params};

use super::kinds::refused;
use super::{Made, Roster};
use crate::{Keys, Level, Searcher};

/// All that an engine is made from, except what its type depends on.
pub(super) struct Settings<G: Game> {
    limits: Limits,
    level: Level,
    threads: usize,
    hash: Option<usize>,
    tablebase: Option<Arc<dyn Tablebase<G>>>,
    params: Params,
}

pub(super) fn make<G: Game>(
    tactics: impl Tactics<G>,
    roster: &Roster<G>,
    keys: &mut Keys,
) -> Made<G> {
    if G::HAS_CHANCE {
        return with_dice(roster, keys);
    }
    let settings = Settings {
        limits: keys.limits()?,
        level: level(keys)?,
        threads: keys.threads()?.unwrap_or(1),
        hash: keys.hash()?,
        tablebase: roster.tablebase(keys)?,
        params: params(keys)?,
    };
    let (source, style) = roster.judge(keys)?;
    match (keys.switch("tactics")?.unwrap_or(true), &source.engine, style) {
        (false, ..) => player(roster.dress(&source, style), NoTactics, settings),
        (true, Some(inlined), None) => inlined(settings),
        (true, ..) => player(roster.dress(&source, style), tactics, settings),
    }
}

pub(super) fn player<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(
    evaluator: E,
    tactics: T,
    settings: Settings<G>,
) -> Made<G> {
    let mut engine = Engine::new(evaluator).tactics(tactics);
    engine.set_threads(settings.threads);
    engine.set_tablebase(settings.tablebase);
    engine.set_params(settings.params);
    if let Some(mib) = settings.hash {
        engine.set_table(mib).map_err(refused)?;
    }
    let player = Searcher::new(engine).limits(settings.limits);
    Ok(Box::new(player.with_lines(Engine::set_lines, settings.level)))
}

fn with_dice<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let limits = level(keys)?.limit(keys.limits()?);
    let prunes = keys.switch("star1")?.unwrap_or(true);
    let mut search = Expectiminimax::new(roster.styled(keys)?).pruning(prunes);
    if let Some(mib) = keys.hash()? {
        search = search.table(mib).map_err(refused)?;
    }
    Ok(Box::new(Searcher::new(search).limits(limits)))
}

fn level(keys: &mut Keys) -> Result<Level, InputError> {
    let number = keys.count("level", 1..=Level::FULL.number().into())?;
    Ok(number.and_then(|number| Level::new(number as u8)).unwrap_or(Level::FULL))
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
