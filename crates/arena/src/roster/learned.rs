//! Evaluators that come with the search that suits them.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError};
use anyply_search::{Guided, Params, Search};

use super::common::refused;
use super::evaluators::Source;
use super::{Made, Roster};
use crate::players::Dispatcher;
use crate::{Keys, Player, Searcher};

/// What a search keeps of its tree, unless `hash` says otherwise.
const TREE_MIB: usize = 64;

pub(super) type Found<G> = Result<Option<Learned<G>>, InputError>;
pub(super) type LearnedLoader<G> = Arc<dyn Fn(&Path) -> Found<G> + Send + Sync>;
pub(super) type Shipped<G> = Arc<dyn Fn() -> Found<G> + Send + Sync>;

/// The search that `engine` takes with a learned evaluator.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnedSearch {
    BestFirst,
    DepthFirst,
    /// The evaluator was no gain, so the engine plays as it does without.
    Untrained,
}

#[doc(hidden)]
pub struct Learned<G: Game> {
    pub(super) source: Source<G>,
    pub(super) search: LearnedSearch,
}

impl<G: Game> Learned<G> {
    pub fn new(evaluator: impl Evaluator<G> + Clone + Sync, search: LearnedSearch) -> Self {
        Learned { source: Arc::new(evaluator), search }
    }
}

impl<G: Game> Roster<G> {
    /// Says how to read `eval=FILE` before the usual loader is tried. `None` leaves it to that one.
    #[doc(hidden)]
    pub fn learned_loader(mut self, load: LearnedLoader<G>) -> Self {
        self.evaluators.learned_loader = Some(load);
        self
    }

    /// The evaluator that orders the solver's moves: the one of this name or in this file, or else
    /// the game's own weights. `none` is none.
    #[doc(hidden)]
    pub fn solver_guide(&self, name: Option<&str>) -> Result<Option<AnyEvaluator<G>>, InputError> {
        let source = match name {
            None => self.evaluators.find_learned(None)?.map(|learned| learned.source),
            Some(_) if self.evaluators.is_none(name) => None,
            Some(_) => Some(self.evaluators.find(name)?),
        };
        Ok(source.map(|source| source.erased()))
    }

    /// Gives the game the evaluator `learned`, which is that of `engine` at full strength.
    #[doc(hidden)]
    pub fn shipped(mut self, load: Shipped<G>) -> Self {
        self.evaluators.shipped = Some(load);
        self
    }
}

/// `to_depth` is the player for requests that have a depth.
pub(super) fn best_first<G: Game>(
    source: &Source<G>,
    keys: &mut Keys,
    params: &Params,
    to_depth: Box<dyn Player<G>>,
) -> Made<G> {
    let search = Guided::new(source.erased()).params(params).threads(keys.threads()?.unwrap_or(1));
    let search = search.memory(keys.hash()?.unwrap_or(TREE_MIB)).map_err(refused)?;
    let searcher = Searcher::new(Box::new(search) as Box<dyn Search<G>>).limits(keys.limits()?);
    let usual = Box::new(searcher.named("best-first search with a learned evaluator"));
    Ok(Box::new(Dispatcher { usual, scoring: None, to_depth, takes_scoring: None }))
}
