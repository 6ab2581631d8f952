//! The kinds of player that every game has, and the keys that each takes.

use std::sync::Arc;
use std::time::Duration;

use anyply_game_core::{Evaluator, Game, InputError, NoTactics, Tablebase, Tactics};
use anyply_search::{Algorithm, Limits, Ordering, SearchError, Textbook};

use super::{Made, Maker, Roster};
use crate::{Keys, Level, RandomPlayer, Searcher};

/// Where a full-width search with no limit stops. The time is for games with very many moves.
fn full_width_fallback() -> Limits {
    Limits::new().depth(4).time(Duration::from_secs(5))
}

pub(super) fn built_in<G: Game, T: Tactics<G>>(tactics: T) -> Vec<(&'static str, Maker<G>)> {
    let textbook_kind =
        |algorithm| -> Maker<G> { Arc::new(move |roster, keys| textbook(algorithm, roster, keys)) };
    vec![
        ("engine", Arc::new(move |roster, keys| engine(tactics.clone(), roster, keys))),
        ("random", Arc::new(|_, _| Ok(Box::new(RandomPlayer::default())))),
        ("minimax", textbook_kind(Algorithm::Minimax)),
        ("alphabeta", textbook_kind(Algorithm::AlphaBeta)),
        ("negascout", textbook_kind(Algorithm::NegaScout)),
    ]
}

fn refused(error: SearchError) -> InputError {
    InputError::new(error.to_string())
}

fn refuse_dice<G: Game>() -> Result<(), InputError> {
    match G::HAS_CHANCE {
        true => Err(InputError::new("it cannot take a game with dice; try engine or mcts")),
        false => Ok(()),
    }
}

fn textbook<G: Game>(algorithm: Algorithm, roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    const ORDERINGS: [(&str, Ordering); 3] =
        [("none", Ordering::Listed), ("hints", Ordering::Hints), ("eval", Ordering::Evaluation)];
    refuse_dice::<G>()?;
    let limits = keys.limits()?;
    let mut search = Textbook::new(algorithm, roster.styled(keys)?)
        .ordering(keys.choice("order", &ORDERINGS)?.unwrap_or_default());
    if let Some(mib) = keys.hash()?.filter(|&mib| mib > 0) {
        search = search.table(mib).map_err(refused)?;
    }
    Ok(Box::new(Searcher::new(search).limits(limits).fallback(full_width_fallback())))
}

/// All that an engine is made from, except what its type depends on.
#[allow(dead_code)]
pub(super) struct EngineSettings<G: Game> {
    limits: Limits,
    level: Level,
    threads: Option<usize>,
    hash: Option<usize>,
    tablebase: Option<Arc<dyn Tablebase<G>>>,
}

fn engine<G: Game, T: Tactics<G>>(tactics: T, roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let level = keys.count("level", 1..=Level::FULL.number().into())?;
    let settings = EngineSettings {
        limits: keys.limits()?,
        level: level.and_then(|number| Level::new(number as u8)).unwrap_or(Level::FULL),
        threads: keys.threads()?,
        hash: keys.hash()?,
        tablebase: roster.tablebase(keys)?,
    };
    let (source, style) = roster.judge(keys)?;
    let evaluator = roster.dress(&source, style);
    match (keys.switch("tactics")?.unwrap_or(true), &source.engine, style) {
        (false, ..) => engine_player(evaluator, NoTactics, settings),
        (true, Some(inlined), None) => inlined(settings),
        (true, ..) => engine_player(evaluator, tactics, settings),
    }
}

pub(super) fn engine_player<G: Game, E: Evaluator<G> + Clone, T: Tactics<G>>(
    evaluator: E,
    _tactics: T,
    settings: EngineSettings<G>,
) -> Made<G> {
    let search = Textbook::new(Algorithm::NegaScout, evaluator).ordering(Ordering::Hints);
    let player = Searcher::new(search).limits(settings.limits);
    Ok(Box::new(player.with_lines(|_, _| {}, settings.level)))
}
