//! The alpha-beta engine, with the types of its evaluator and tactics erased.

use std::any::{Any, TypeId};
use std::sync::Arc;

use anyply_game_core::{Evaluator, Game, Tablebase, Tactics};
use anyply_search::{Engine, Limits, Params, Report, Search, SearchError};

/// An [`Engine`] with the types of its evaluator and tactics erased.
pub trait AnyEngine<G: Game>: Search<G> {
    /// See [`Engine::set_table`].
    fn set_table(&mut self, mib: usize) -> Result<(), SearchError>;

    /// Sets its threads, its tablebase and its parameters.
    fn configure(&mut self, threads: usize, tablebase: Option<Arc<dyn Tablebase<G>>>, _: Params);

    /// See [`Engine::search_among`].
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
    pub make: Inliner<G>,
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
