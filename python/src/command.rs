//! Runs the commands of `anyply-commands`, so that flags and results are named alike in Python.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_arena::{Player, PlayerSpec};
use anyply_commands::Error;
use anyply_commands::hosted::{self, Host};
use anyply_game_core::text;
use anyply_search::{Signal, lock};
use anyply_session::AnyGame;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::job::{Job, on_python_thread, value_error};
use crate::model::Model;
use crate::position::LATE_WARNINGS;
use crate::source::{Names, Source};

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

/// An `anyply._console.Console`, for the work of a job.
pub struct Console {
    job: Job,
    object: Arc<Py<PyAny>>,
    last_progress: Mutex<Instant>,
    /// The players that `model:index=N` names.
    models: Vec<Model>,
    /// What decides a match's games besides its arguments: each thing's name, and its fingerprint.
    #[expect(dead_code, reason = "a match cannot yet be told what it depends on")]
    fingerprints: Vec<(String, String)>,
}

impl Console {
    pub fn new(job: &Job, object: Py<PyAny>, models: Vec<Model>) -> Self {
        let last_progress = Mutex::new(Instant::now());
        let (job, object) = (job.clone(), Arc::new(object));
        Console { job, object, last_progress, models, fingerprints: Vec::new() }
    }

    fn tell(&self, method: &'static str, text: &str) {
        let (object, text) = (self.object.clone(), text.to_owned());
        self.job.tell(move |py| object.call_method1(py, method, (text,)).map(drop));
    }
}

impl Host for Console {
    fn output(&self, text: &str) {
        self.tell("output", text);
    }

    fn note(&self, note: &str) {
        self.tell("note", note);
    }

    fn warn(&self, warning: &str) {
        self.tell("warn", warning);
    }

    fn progress(&self, done: Option<f64>, line: &str) {
        let mut last = lock(&self.last_progress);
        if last.elapsed() >= PROGRESS_PERIOD {
            *last = Instant::now();
            let (object, line) = (self.object.clone(), line.to_owned());
            self.job.tell(move |py| object.call_method1(py, "progress", (done, line)).map(drop));
        }
    }

    fn read_line(&self) -> Option<String> {
        let object = self.object.clone();
        self.job.ask(move |py| object.call_method0(py, "read_line")?.extract(py))?
    }

    fn interrupt(&self) -> Signal {
        self.job.stop.clone()
    }

    fn player(&self, spec: &PlayerSpec) -> Option<Box<dyn Player<AnyGame>>> {
        let index = spec.get("index").filter(|_| spec.kind() == "model")?;
        Some(self.models.get(index.parse::<usize>().ok()?)?.player(&self.job))
    }
}

/// Runs `command`, which prints to `console`. Returns the error that it ended with, if any, the
/// moves of its game, and those moves by name.
#[pyfunction]
pub fn run(
    py: Python<'_>,
    command: String,
    mut game: Source,
    mut arguments: Vec<String>,
    models: Vec<Model>,
    fingerprints: Vec<(String, String)>,
    console: Py<PyAny>,
) -> PyResult<(Option<PyErr>, Vec<String>, Option<Names>)> {
    anyply_arena::around_jobs(on_python_thread);
    if let Source::Bundled { session, flags } = &mut game {
        session.set_position("").map_err(value_error)?;
        arguments.splice(..0, flags.drain(..));
    }
    Job::run(py, move |job| {
        let mut game = game.open(job)?;
        let console = Arc::new(Console { fingerprints, ..Console::new(job, console, models) });
        for model in &console.models {
            model.layout.position_of(&*game.session)?;
        }
        let wants_json = command != "play";
        let done =
            hosted::run(&command, &mut *game.session, &arguments, wants_json, console.clone());
        std::mem::take(&mut *lock(&LATE_WARNINGS)).iter().for_each(|text| console.warn(text));
        let error = done.err().map(|error| match error {
            Error::Input(cause) => value_error(cause),
            error => PyRuntimeError::new_err(error.to_string()),
        });
        let history = game.session.history().iter().map(|mv| mv.name.clone()).collect();
        Ok((error, history, game.close()))
    })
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
        let session = game.open(job)?.session;
        Ok((format!("{}{}", session.picture(), session.status()), session.drawing().svg()))
    })
}
