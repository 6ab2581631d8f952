//! Evaluators that come with the search that suits them.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError};

use super::Roster;
use super::evaluators::Source;

pub(super) type Found<G> = Result<Option<Learned<G>>, InputError>;
pub(super) type LearnedLoader<G> = Arc<dyn Fn(&Path) -> Found<G> + Send + Sync>;
pub(super) type Shipped<G> = Arc<dyn Fn() -> Found<G> + Send + Sync>;

/// The search that `engine` takes with a learned evaluator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LearnedSearch {
    /// Unbounded best-first minimax.
    BestFirst,
    /// Alpha-beta, or expectiminimax with dice.
    DepthFirst,
    /// The evaluator was no gain, so the engine plays as it does without.
    Untrained,
}

/// An evaluator from self-play, with the search that did best with it.
pub struct Learned<G: Game> {
    pub(super) source: Source<G>,
    pub(super) search: LearnedSearch,
}

impl<G: Game> Learned<G> {
    /// `evaluator`, for this `search`.
    pub fn new(evaluator: impl Evaluator<G> + Clone + Sync, search: LearnedSearch) -> Self {
        Learned { source: Arc::new(evaluator), search }
    }
}

impl<G: Game> Roster<G> {
    /// Says how to read `eval=FILE` before the usual loader is tried. `None` leaves it to that one.
    pub fn learned_loader(mut self, load: LearnedLoader<G>) -> Self {
        self.evaluators.learned_loader = Some(load);
        self
    }

    /// The evaluator that orders the solver's moves: the one of this name or in this file, or else
    /// the game's own weights. `none` is none.
    pub fn solver_guide(&self, name: Option<&str>) -> Result<Option<AnyEvaluator<G>>, InputError> {
        let source = match name {
            None => self.evaluators.find_learned(None)?.map(|learned| learned.source),
            Some(_) if self.evaluators.is_none(name) => None,
            Some(_) => Some(self.evaluators.find(name)?),
        };
        Ok(source.map(|source| source.erased()))
    }

    /// Gives the game the evaluator `learned`, which is that of `engine` at full strength.
    pub fn shipped(mut self, load: Shipped<G>) -> Self {
        self.evaluators.shipped = Some(load);
        self
    }
}
