//! The operations that the commands use too, so that options and results are named alike.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Match, PlayerSpec, Players};
use anyply_commands::operations::{self, AnalyseOptions, SolveOptions};
use anyply_game_core::text;
use anyply_session::{Error, State, Viewer};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::console::Console;
use crate::job::{Job, for_python, on_python_thread, value_error};
use crate::model::Model;
use crate::position::View;
use crate::rules::Names;
use crate::source::Source;

pyo3::create_exception!(_native, InputError, PyValueError, "An operation refused its input.");

/// Runs `operation` with its `options` in JSON. Returns its result in JSON, and a Python game's
/// moves by name. The player `model:index=N` is one of `models`. `start` is where a Python game
/// began, for `analyse`.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    operation: String,
    game: Source,
    options: String,
    models: Vec<Model>,
    console: Py<PyAny>,
    start: Option<Source>,
) -> PyResult<(String, Option<Names>)> {
    anyply_arena::around_jobs(on_python_thread);
    Job::run(py, move |job| {
        let (game, console) = (game.open(job)?, Console::new(job, console));
        console.adopt_thread();
        models.iter().try_for_each(|model| model.layout.position_of(&game.state).map(drop))?;
        if let Some(start) = start
            && let Ok(analysis) = read::<AnalyseOptions>(&options)
            && let Some(learner) = analysis.learner(&game.state)
        {
            let start = start.open(job)?;
            let recalled = start.state.learner().map(|earlier| learner.recall_from(earlier));
            recalled.transpose().map_err(value_error)?;
            start.close();
        }
        let result = dispatch(&operation, &game.state, &options, models, job, &console);
        let result = result.map_err(|error| match error {
            Error::Input(cause) => InputError::new_err(for_python(&cause)),
            error => PyRuntimeError::new_err(error.to_string()),
        })?;
        Ok((result.to_string(), game.close()))
    })
}

fn dispatch(
    operation: &str,
    state: &State,
    options: &str,
    models: Vec<Model>,
    job: &Job,
    console: &Arc<Console>,
) -> Result<Value, Error> {
    let monitor = &**console;
    Ok(match (operation, models.first()) {
        ("analyse", None) => {
            json!(operations::analyse(state, &read(options)?, monitor, &mut |_| {})?)
        }
        ("analyse", Some(model)) => {
            let player = &mut model.player(job);
            json!(operations::analyse_by(state, player, &read(options)?, monitor, &mut |_| {})?)
        }
        ("solve", _) => match read(options)? {
            options if state.general().is_some() => {
                json!(operations::equilibrium(state, &options, monitor)?)
            }
            options @ SolveOptions { mate: None, .. } => {
                json!(operations::solve(state, &options, monitor)?)
            }
            options => json!(operations::mates(state, &options, monitor)?),
        },
        ("match", _) => {
            let players = players(state, models, job, console);
            json!(operations::run_match(state, &read(options)?, players, monitor)?)
        }
        ("learn", _) => json!(operations::learn(state, monitor)?),
        ("train", _) => json!(operations::train(state, &read(options)?, monitor)?),
        ("check", _) => json!(operations::check(state, &read(options)?, monitor)?),
        ("play", _) => {
            let played = operations::play(state.clone(), &read(options)?, console.clone())?;
            // A notebook shows what is returned, so an unfinished game keeps its secrets.
            let is_secret = played.has_secrets() && !played.is_over();
            let moves = if is_secret { &[] } else { played.history() };
            json!({ "moves": Vec::from_iter(moves.iter().map(|mv| &mv.name)) })
        }
        _ => return Err(Error::Input(format!("there is no operation {operation}"))),
    })
}

/// An error names the option as a flag, which the package turns into its keyword.
fn read<T: DeserializeOwned>(options: &str) -> Result<T, Error> {
    let options: Value =
        serde_json::from_str(options).map_err(|it| Error::Input(it.to_string()))?;
    serde_path_to_error::deserialize(options).map_err(|error| {
        let name = error.path().iter().next_back().map(ToString::to_string).unwrap_or_default();
        Error::Input(format!("--{}: {}", name.replace('_', "-"), error.inner()))
    })
}

fn players(state: &State, models: Vec<Model>, job: &Job, console: &Arc<Console>) -> Players<State> {
    let (usual, job, console) = (state.players(), job.clone(), console.clone());
    Arc::new(move |spec: &PlayerSpec| {
        console.adopt_thread();
        let index = spec.get("index").filter(|_| spec.kind() == "model");
        let model = index.and_then(|index| models.get(index.parse::<usize>().ok()?));
        model.map_or_else(|| usual(spec), |model| Ok(model.player(&job)))
    })
}

/// Names this module's file, by which a match's folder tells one build from another.
#[pyfunction]
pub fn set_library(path: PathBuf) {
    Match::<State>::set_library(&path);
}

/// The seconds in a time such as `2.5s` or `10min`. A bare number counts `unit` seconds.
#[pyfunction]
pub fn seconds(time: &str, unit: u64) -> Option<f64> {
    text::duration(time, Duration::from_secs(unit)).map(|time| time.as_secs_f64())
}

/// The position as plain text, and as SVG.
#[pyfunction]
pub fn draw(py: Python<'_>, game: Source) -> PyResult<(String, String)> {
    Job::run(py, move |job| {
        let seen = View(game.open(job)?.state.view(Viewer::Referee));
        Ok((seen.__str__(), seen._repr_svg_()))
    })
}
