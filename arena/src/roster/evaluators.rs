//! A game's evaluators, by name.

use std::path::Path;
use std::sync::Arc;

use anyply_game_core::{AnyEvaluator, Evaluator, Game, InputError, Tactics};

use super::{Loader, Made, engine};
use crate::spec::{same_word, unknown};

type EngineMaker<G> = Arc<dyn Fn(engine::Settings<G>) -> Made<G> + Send + Sync>;

/// An evaluator of some type, from which players are made.
#[derive(Clone)]
pub(super) struct Source<G: Game> {
    erased: Arc<dyn Fn() -> AnyEvaluator<G> + Send + Sync>,
    /// Makes an engine that is compiled for this very type, and so can inline it.
    pub engine: Option<EngineMaker<G>>,
}

impl<G: Game> Source<G> {
    /// For an evaluator that is not worth compiling an engine for.
    pub fn plain(evaluator: impl Evaluator<G> + Clone + Sync) -> Self {
        Source { erased: Arc::new(move || AnyEvaluator::new(evaluator.clone())), engine: None }
    }

    pub fn inlined(evaluator: impl Evaluator<G> + Clone + Sync, tactics: impl Tactics<G>) -> Self {
        let plain = Self::plain(evaluator.clone());
        let engine = move |settings| engine::player(evaluator.clone(), tactics.clone(), settings);
        Source { engine: Some(Arc::new(engine)), ..plain }
    }

    pub fn erased(&self) -> AnyEvaluator<G> {
        (self.erased)()
    }
}

#[derive(Clone)]
pub(super) struct Evaluators<G: Game> {
    /// The first is the default.
    pub named: Vec<(&'static str, Source<G>)>,
    pub loader: Option<Loader<Source<G>>>,
}

impl<G: Game> Evaluators<G> {
    pub fn names(&self) -> Vec<&'static str> {
        self.named.iter().map(|&(name, _)| name).collect()
    }

    pub fn find(&self, name: Option<&str>) -> Result<Source<G>, InputError> {
        let Some(name) = name else { return Ok(self.named[0].1.clone()) };
        let looks_like_path = name.contains(['.', '/', '\\']);
        let named = self.named.iter().find(|(other, _)| !looks_like_path && same_word(other, name));
        let path = Path::new(name);
        match (named, &self.loader) {
            (Some((_, source)), _) => Ok(source.clone()),
            (None, Some(load)) if looks_like_path || path.is_file() => load(path),
            (None, _) => Err(unknown("evaluator", name, &self.names())),
        }
    }
}
