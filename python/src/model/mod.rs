//! Search and self-play with a value and policy function that is written in Python.

mod encoding;
mod search;
mod selfplay;

use std::sync::Arc;

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::Game;
use anyply_search::Report;
use anyply_session::{MoveId, State};
use pyo3::prelude::*;

use crate::job::Job;
pub use encoding::Encoding;
use encoding::Layout;
pub use selfplay::self_play;

/// An `anyply.Model`.
#[derive(Clone)]
pub struct Model {
    /// Takes boards as bytes, and returns their values and their logits as bytes.
    rate: Arc<Py<PyAny>>,
    pub layout: Arc<Layout>,
    simulations: u32,
    batch: usize,
}

impl FromPyObject<'_, '_> for Model {
    type Error = PyErr;

    fn extract(model: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let encoding = model.getattr("encoding")?.getattr("_native")?;
        Ok(Model {
            rate: Arc::new(model.getattr("_rate")?.unbind()),
            layout: encoding.cast::<Encoding>()?.get().0.clone(),
            simulations: model.getattr("simulations")?.extract()?,
            batch: model.getattr("batch")?.extract()?,
        })
    }
}

impl Model {
    pub fn player(&self, job: &Job) -> Box<dyn Player<State>> {
        Box::new(ModelPlayer(self.clone(), job.clone()))
    }
}

struct ModelPlayer(Model, Job);

impl Player<State> for ModelPlayer {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        _: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let mut report = self.0.search(&record.position().without_history(), request, &self.1)?;
        report.algorithm = Some("Monte Carlo tree search with a model");
        Ok(report)
    }
}

/// Whether a side has a move to choose.
fn is_choice(game: &State) -> bool {
    game.outcome().is_none() && !game.is_chance() && !Game::legal_moves(game).is_empty()
}
