//! Search and self-play with a value and policy function that is written in Python.

mod encoding;
mod search;
mod selfplay;

use std::sync::Arc;

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::Game;
use anyply_search::{Limits, Report};
use anyply_session::json::analysis_json;
use anyply_session::{Analysis, AnyGame};
use pyo3::prelude::*;

use crate::job::{Job, value_error};
use crate::source::{Names, Source};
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
    pub fn player(&self, job: &Job) -> Box<dyn Player<AnyGame>> {
        Box::new(ModelPlayer(self.clone(), job.clone()))
    }
}

struct ModelPlayer(Model, Job);

impl Player<AnyGame> for ModelPlayer {
    fn choose(
        &mut self,
        record: &Record<AnyGame>,
        request: &Request,
        _: &mut dyn FnMut(&Report<usize>),
    ) -> Result<Report<usize>, PlayerError> {
        Ok(self.0.search(record.position(), &request.limits, &self.1)?)
    }
}

/// What `analyse` prints as JSON, for a model, and the game's moves by name.
#[pyfunction]
pub fn analyse_with_model(
    py: Python<'_>,
    game: Source,
    model: Model,
) -> PyResult<(String, Option<Names>)> {
    Job::run(py, move |job| {
        let game = game.open(job)?;
        let position = model.layout.position_of(&*game.session)?;
        let limits = Limits::new().stop_on(&job.stop);
        let mut report = model.search(&position, &limits, job).map_err(value_error)?;
        (report.proven, report.algorithm) = (false, Some("Monte Carlo tree search with a model"));
        let json = analysis_json(&Analysis::of(&position, &report), &[]);
        Ok((json.to_string(), game.close()))
    })
}

/// Whether a side has a move to choose.
fn is_choice(game: &AnyGame) -> bool {
    game.outcome().is_none() && !game.is_chance() && !game.legal_moves().is_empty()
}
