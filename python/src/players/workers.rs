//! Hands a match's games, or a playtest's rounds, to an `anyply._workers.Workers`.

use std::sync::Arc;

use anyply_commands::operations::{RoundWorker, Workers};
use pyo3::prelude::*;
use serde_json::json;

use crate::job::{Job, value_error};

pub fn of(workers: &Py<PyAny>, job: &Job) -> Box<Workers<'static>> {
    let (workers, job) = (Arc::new(Python::attach(|py| workers.clone_ref(py))), job.clone());
    // How many more assignments they take now.
    let mut room = None;
    Box::new(move |learned, left| {
        if room.is_none() {
            let (workers, learned) = (workers.clone(), learned.to_vec());
            room = job.ask(move |py| workers.call_method1(py, "start", (learned,))?.extract(py));
        }
        let assignments = Vec::from_iter(left.take(room?).map(|it| json!(it).to_string()));
        room = Some(1);
        let workers = workers.clone();
        job.ask(move |py| {
            let games: Option<String> =
                workers.call_method1(py, "exchange", (assignments,))?.extract(py)?;
            games.map(|games| serde_json::from_str(&games).map_err(value_error)).transpose()
        })?
    })
}

/// Each job's thread waits for its own round.
pub fn of_rounds<'a>(workers: &'a [Py<PyAny>], job: &'a Job) -> Option<Box<RoundWorker<'a>>> {
    let play = |game: usize, learned: &[u8], assignment: String| {
        let played = Python::attach(|py| {
            workers[game].call_method1(py, "play", (learned, assignment))?.extract::<String>(py)
        });
        Ok(played.unwrap_or_else(|error| job.fail(error)))
    };
    (!workers.is_empty()).then(|| Box::new(play) as _)
}
