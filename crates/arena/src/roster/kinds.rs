//! The kinds of player that every game has, and the keys that each takes.

use std::sync::Arc;
use std::time::Duration;

use anyply_game_core::{AnyEvaluator, Blind, Game, InputError};
use anyply_search::toolkit::{Deepening, Iteration};
use anyply_search::{
    AdaptiveMcts, Algorithm, Expectimax, Expectiminimax, Limits, Mcts, MoveOrder, Search,
    SearchError, Solver, Techniques, Textbook,
};

use super::{Made, Maker, Roster, engine};
use crate::{Keys, Level, RandomPlayer, Searcher};

/// The nodes of a best-first search that has no limit.
const BEST_FIRST_NODES: u64 = 100_000;
const MOST_EXPLORATION: f64 = 100.0;
const MOST_LOOKAHEAD: u64 = 12;
/// The table of a depth-first search of the user's own, which may well need one.
const OWN_TABLE_MIB: usize = 16;

impl<G: Game> Roster<G> {
    /// Adds a [`kind`](Roster::kind) for a search of your own. `make` is given the evaluator that
    /// `eval` and `style` describe, and `depth`, `nodes`, `time` and `level` are handled too.
    pub fn search<S: Search<G> + 'static>(
        self,
        name: &'static str,
        make: impl Fn(AnyEvaluator<G>, &mut Keys) -> Result<S, InputError> + Send + Sync + 'static,
    ) -> Self {
        let maker = move |roster: &Roster<G>, keys: &mut Keys| -> Made<G> {
            let (limits, level) = (keys.limits()?, Level::read(keys)?);
            let search: Box<dyn Search<G>> = Box::new(make(roster.styled(keys)?, keys)?);
            Ok(Box::new(Searcher::new(search).limits(limits).level(level)))
        };
        self.with_kind(name, Arc::new(maker))
    }

    /// Adds a [`search`](Roster::search) that is written with the
    /// [toolkit](anyply_search::toolkit). It also takes `order` and `hash`, which are `hints` and
    /// 16 MiB unless given. `compare` and the explorer show it beside the textbook searches.
    pub fn depth_first(self, name: &'static str, iteration: Iteration<G, AnyEvaluator<G>>) -> Self {
        let mut roster =
            self.search(name, move |evaluator, keys| deepening(iteration, evaluator, keys));
        roster.iterations.push((name, iteration));
        roster
    }
}

pub(super) fn built_in<G: Game>() -> Vec<(&'static str, Maker<G>)> {
    // Plain functions share one type, and so one copy of the code that calls them.
    let kind =
        |name, make: fn(&Roster<G>, &mut Keys) -> Made<G>| (name, Arc::new(make) as Maker<G>);
    vec![
        kind("engine", engine::make),
        kind("random", |_, _| Ok(Box::new(RandomPlayer::default()))),
        kind("minimax", |roster, keys| textbook(Algorithm::Minimax, roster, keys)),
        kind("alphabeta", |roster, keys| textbook(Algorithm::AlphaBeta, roster, keys)),
        kind("negascout", |roster, keys| textbook(Algorithm::NegaScout, roster, keys)),
        // The page does not offer these three, and a static site should not have to carry them.
        #[cfg(not(target_os = "unknown"))]
        kind("expectiminimax", expectiminimax),
        #[cfg(not(target_os = "unknown"))]
        kind("expectimax", expectimax),
        #[cfg(not(target_os = "unknown"))]
        kind("bestfirst", best_first),
        kind("mcts", mcts),
        kind("solver", |_, keys| solver(keys)),
    ]
}

/// The player for a search that thinks for the usual time when it has no limit.
fn searcher<G: Game>(search: Box<dyn Search<G>>, limits: Limits) -> Made<G> {
    Ok(Box::new(Searcher::new(search).limits(limits)))
}

/// The player for a search that otherwise stops at depth 4. The time is for very wide games.
fn full_width<G: Game>(search: Box<dyn Search<G>>, limits: Limits) -> Made<G> {
    let fallback = Limits::new().depth(4).time(Duration::from_secs(5));
    Ok(Box::new(Searcher::new(search).limits(limits).fallback(fallback)))
}

/// The key `order`.
fn ordering(keys: &mut Keys) -> Result<Option<MoveOrder>, InputError> {
    use MoveOrder::{Evaluation, Hints, Listed};
    keys.choice("order", &[("none", Listed), ("hints", Hints), ("eval", Evaluation)])
}

fn refused(error: SearchError) -> InputError {
    InputError::new(error.to_string())
}

fn dice_refused() -> InputError {
    InputError::new("it cannot take a game with dice; try engine, expectiminimax or mcts")
}

fn textbook<G: Game>(algorithm: Algorithm, roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    if G::HAS_CHANCE {
        return Err(dice_refused());
    }
    let limits = keys.limits()?;
    let search = Textbook::new(algorithm, roster.styled(keys)?)
        .ordering(ordering(keys)?.unwrap_or_default())
        .table(keys.hash()?.unwrap_or(0))
        .map_err(refused)?;
    full_width(Box::new(search), limits)
}

fn deepening<G: Game>(
    iteration: Iteration<G, AnyEvaluator<G>>,
    evaluator: AnyEvaluator<G>,
    keys: &mut Keys,
) -> Result<Deepening<G, AnyEvaluator<G>>, InputError> {
    if G::HAS_CHANCE {
        return Err(dice_refused());
    }
    Deepening::new(evaluator, iteration)
        .ordering(ordering(keys)?.unwrap_or(MoveOrder::Hints))
        .table(keys.hash()?.unwrap_or(OWN_TABLE_MIB))
        .map_err(refused)
}

#[cfg_attr(target_os = "unknown", expect(dead_code))]
fn expectiminimax<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let search = Expectiminimax::new(roster.styled(keys)?)
        .pruning(keys.switch("star1")?.unwrap_or(false))
        .table(keys.hash()?.unwrap_or(0))
        .map_err(refused)?;
    full_width(Box::new(search), keys.limits()?)
}

#[cfg_attr(target_os = "unknown", expect(dead_code))]
fn expectimax<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let search = Box::new(Expectimax::new(roster.styled(keys)?));
    full_width(search, keys.limits()?)
}

#[cfg_attr(target_os = "unknown", expect(dead_code))]
fn best_first<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    if G::HAS_CHANCE {
        return Err(dice_refused());
    }
    let search = roster.tactics.best_first(roster.styled(keys)?, keys.hash()?).map_err(refused)?;
    let player = Searcher::new(search).limits(keys.limits()?);
    Ok(Box::new(player.fallback(Limits::new().nodes(BEST_FIRST_NODES))))
}

fn mcts<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let eval = keys.text("eval")?.filter(|&name| !roster.evaluators.is_none(Some(name)));
    let techniques = techniques(keys)?;
    if techniques != Techniques::NONE {
        if eval.is_some() {
            return Err(InputError::new(
                "mcts cannot take 'eval' with a key that improves its playouts",
            ));
        }
        let mut search =
            AdaptiveMcts::new().techniques(techniques).threads(keys.threads()?.unwrap_or(1));
        if let Some(mib) = keys.hash()? {
            search = search.memory(mib).map_err(refused)?;
        }
        return searcher(Box::new(search), keys.limits()?);
    }
    let mut search = match eval {
        None => Mcts::with_evaluator(AnyEvaluator::new(Blind)).rollouts(),
        Some(_) => Mcts::with_evaluator(roster.styled(keys)?),
    };
    if eval.is_some() && keys.text("mate")?.is_some() {
        return Err(InputError::new("mcts cannot take 'mate': it counts every win alike"));
    }
    search = search.threads(keys.threads()?.unwrap_or(1));
    if let Some(mib) = keys.hash()? {
        search = search.memory(mib).map_err(refused)?;
    }
    if let Some(constant) = keys.real("exploration", MOST_EXPLORATION)? {
        search = search.exploration(constant);
    }
    searcher(Box::new(search), keys.limits()?)
}

/// The keys that improve on plain UCT.
fn techniques(keys: &mut Keys) -> Result<Techniques, InputError> {
    let mut techniques = Techniques::NONE;
    for (key, technique) in [
        ("rave", &mut techniques.rave),
        ("mast", &mut techniques.mast),
        ("decisive", &mut techniques.decisive),
        ("cutoff", &mut techniques.cutoff),
        ("solver", &mut techniques.solver),
    ] {
        *technique = keys.switch(key)?.unwrap_or(false);
    }
    techniques.lookahead = keys.count("lookahead", 0..=MOST_LOOKAHEAD)?.unwrap_or(0) as u32;
    Ok(techniques)
}

fn solver<G: Game>(keys: &mut Keys) -> Made<G> {
    if G::HAS_CHANCE {
        return Err(dice_refused());
    }
    let search = Solver::new(keys.hash()?.unwrap_or(Solver::DEFAULT_TABLE_MIB)).map_err(refused)?;
    let search = search.threads(keys.threads()?.unwrap_or(1));
    searcher(Box::new(search), keys.effort()?)
}
