//! The operations that the commands use too, so that options and results are named alike.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::Match;
use anyply_commands::operations::{self, AnalyseOptions, SolveOptions};
use anyply_game_core::text;
use anyply_session::{Error, State, Viewer};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::console::Console;
use crate::job::{Job, for_python, on_python_thread, value_error};
use crate::outcome::seat_of;
use crate::players::{Own, Table};
use crate::position::{View, drawings, view_of};
use crate::rules::Names;
use crate::source::Source;

pyo3::create_exception!(_native, InputError, PyValueError, "An operation refused its input.");

/// Runs `operation` with its `options` in JSON. Returns its result in JSON, and a Python game's
/// moves by name. `start` is where a Python game
/// began, for `analyse`.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    operation: String,
    game: Source,
    options: String,
    mut own: Own,
    console: Py<PyAny>,
    start: Option<Source>,
) -> PyResult<(String, Option<Names>)> {
    anyply_arena::around_jobs(on_python_thread);
    Job::run(py, move |job| {
        let (game, console) = (game.open(job)?, Console::new(job, console));
        console.adopt_thread();
        own.models.iter().try_for_each(|model| model.layout.position_of(&game.state).map(drop))?;
        if let Some(start) = start
            && let Ok(analysis) = read::<AnalyseOptions>(&options)
            && let Some(learner) = analysis.learner(&game.state)
        {
            let start = start.open(job)?;
            let recalled = start.state.learner().map(|earlier| learner.recall_from(earlier));
            recalled.transpose().map_err(value_error)?;
            start.close();
        }
        let variants = own.variants.drain(..).map(|variant| Ok(variant.open(job)?.state));
        let variants = variants.collect::<PyResult<_>>()?;
        let table = Arc::new(Table { own, namer: game.namer(), job: job.clone(), console });
        let result = dispatch(&operation, &game.state, variants, &options, &table);
        Ok((result.map_err(raised)?.to_string(), game.close()))
    })
}

/// The exception for an operation's error.
pub fn raised(error: Error) -> PyErr {
    match error {
        Error::Input(cause) => InputError::new_err(for_python(&cause)),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}

/// `tree` for the text of a textbook's `leaves`. Returns the search that `options` ask for, in JSON.
#[pyfunction]
pub fn exercise(
    py: Python<'_>,
    leaves: String,
    options: String,
    console: Py<PyAny>,
) -> PyResult<String> {
    Job::run(py, move |job| {
        let (options, console) = (read(&options).map_err(raised)?, Console::new(job, console));
        let found = operations::exercise("the tree", &mut leaves.as_bytes(), &options, &*console);
        let (searches, chosen) = found.map_err(raised)?;
        Ok(drawn(&searches[chosen], searches[chosen].svg()).to_string())
    })
}

/// A result with its picture.
fn drawn(result: &impl serde::Serialize, svg: String) -> Value {
    let mut object = json!(result);
    object["svg"] = svg.into();
    object
}

fn dispatch(
    operation: &str,
    state: &State,
    variants: Vec<State>,
    options: &str,
    table: &Arc<Table>,
) -> Result<Value, Error> {
    let monitor = &*table.console;
    Ok(match operation {
        "analyse" => {
            let started = Some(table.job.started);
            table.analyse(state, AnalyseOptions { started, ..read(options)? })?
        }
        "solve" => match read(options)? {
            options if state.general().is_some() => {
                json!(operations::equilibrium(state, &options, monitor)?)
            }
            options @ SolveOptions { mate: None, .. } => {
                json!(operations::solve(state, &options, monitor)?)
            }
            options => json!(operations::mates(state, &options, monitor)?),
        },
        "match" => table.run_match(state, &read(options)?)?,
        "learn" => json!(operations::learn(state, monitor)?),
        "train" => json!(operations::train(state, &read(options)?, monitor)?),
        "check" => json!(operations::check(state, &read(options)?, monitor)?),
        "play" => table.play(state, &read(options)?)?,
        "playtest" => table.playtest(&[vec![state.clone()], variants].concat(), &read(options)?)?,
        "compare" => {
            let (games, ignore) = (std::slice::from_ref(state), &mut |_: &_, _: &_| Ok(()));
            let comparison = operations::compare(games, &read(options)?, monitor, ignore)?;
            drawn(&comparison, comparison.svg()?)
        }
        "tree" => {
            let limits = anyply_search::Limits::new().stop_on(&table.job.stop);
            let tree = operations::tree(state, &read(options)?, &limits)?;
            drawn(&tree, tree.svg())
        }
        "review" => {
            let review = operations::review(state, &read(options)?, monitor)?;
            drawn(&review, review.svg()?)
        }
        "tune" => json!(operations::tune(state, &read(options)?, monitor)?),
        _ => return Err(Error::Input(format!("there is no operation {operation}"))),
    })
}

/// An error names the option as a flag, which the package turns into its keyword.
pub fn read<T: DeserializeOwned>(options: &str) -> Result<T, Error> {
    let options: Value =
        serde_json::from_str(options).map_err(|it| Error::Input(it.to_string()))?;
    serde_path_to_error::deserialize(options).map_err(|error| {
        let name = error.path().iter().next_back().map(ToString::to_string).unwrap_or_default();
        Error::Input(format!("--{}: {}", name.replace('_', "-"), error.inner()))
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

/// The game as `seat` knows it, or with `None`, as every seat does.
#[pyfunction]
pub fn view(py: Python<'_>, game: Source, seat: Option<i64>) -> PyResult<View> {
    Job::run(py, move |job| {
        let game = game.open(job)?;
        let seat = seat.map(|seat| seat_of(seat, game.state.seats().len())).transpose()?;
        let view = view_of(&game.state, seat.map_or(Viewer::Public, Viewer::Seat));
        game.close();
        Ok(view)
    })
}

/// The value of a number such as `20k`.
#[pyfunction]
pub fn count(number: &str) -> Option<u64> {
    text::count(number)
}

/// The games that a name with ranges stands for.
#[pyfunction]
pub fn variants(game: &str) -> PyResult<Vec<String>> {
    operations::variants(game).map_err(value_error)
}

/// The position as plain text, and as SVG.
#[pyfunction]
pub fn draw(py: Python<'_>, game: Source) -> PyResult<(String, String)> {
    Job::run(py, move |job| Ok(drawings(&game.open(job)?.state.view(Viewer::Referee))))
}
