//! All that a roster does with a game's tactics, whose type it does not know.

use std::any::TypeId;

use anyply_game_core::conformance::Check;
use anyply_game_core::{AnyEvaluator, Game, Tactics};
use anyply_search::{BestFirst, Search, SearchError};

use super::any_engine::{self, AnyEngine};
use crate::players::{Style, Styled};

pub(super) trait AnyTactics<G: Game>: Send + Sync {
    fn type_of(&self) -> TypeId;
    fn engine(&self, evaluator: AnyEvaluator<G>) -> Box<dyn AnyEngine<G>>;
    fn best_first(
        &self,
        evaluator: AnyEvaluator<G>,
        mib: Option<usize>,
    ) -> Result<Box<dyn Search<G>>, SearchError>;
    fn styled(&self, evaluator: AnyEvaluator<G>, style: Style) -> AnyEvaluator<G>;
    fn add_to(&self, check: Check<G>) -> Check<G>;
}

impl<G: Game, T: Tactics<G>> AnyTactics<G> for T {
    fn type_of(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn engine(&self, evaluator: AnyEvaluator<G>) -> Box<dyn AnyEngine<G>> {
        any_engine::boxed(evaluator, self.clone())
    }

    fn best_first(
        &self,
        evaluator: AnyEvaluator<G>,
        mib: Option<usize>,
    ) -> Result<Box<dyn Search<G>>, SearchError> {
        if cfg!(target_os = "unknown") {
            unreachable!("a browser has no such kind of player");
        }
        let search = BestFirst::new(evaluator).tactics(self.clone());
        Ok(Box::new(if let Some(mib) = mib { search.memory(mib)? } else { search }))
    }

    fn styled(&self, evaluator: AnyEvaluator<G>, style: Style) -> AnyEvaluator<G> {
        AnyEvaluator::new(Styled::new(evaluator, self.clone(), style))
    }

    fn add_to(&self, check: Check<G>) -> Check<G> {
        if cfg!(target_os = "unknown") { check } else { check.tactics(self.clone()) }
    }
}
