//! The `anyply` command and the page's server, with games that are written in Python.

use std::ffi::OsString;

use anyply_commands::{Invocation, exit_status, operations};
use anyply_session::{Error, Registry};
use pyo3::prelude::*;
use pyo3::types::PyCFunction;

use crate::console::Console;
use crate::job::{Job, on_python_thread};
use crate::operations::{raised, read};
use crate::source::{Opened, Source};

/// The games and commands of the `anyply` program.
fn program() -> Registry {
    #[cfg(feature = "chess")]
    return anyply_cli::registry();
    #[cfg(not(feature = "chess"))]
    anyply_bundled::registry(anyply_commands::Console::warning_sink)
}

/// What the `arguments` ask for, in JSON.
#[pyfunction]
pub fn invocation(arguments: Vec<OsString>) -> String {
    serde_json::json!(Invocation::of(&program(), &arguments)).to_string()
}

/// Runs a command line that may name one of `games`, and returns its exit status.
#[pyfunction]
pub fn command_line(py: Python<'_>, arguments: Vec<OsString>, games: Vec<Source>) -> PyResult<u8> {
    anyply_arena::around_jobs(on_python_thread);
    Job::run(py, move |job| {
        let games = open_all(games, job)?;
        let add = |all: Registry, game: &Opened| all.first_game(game.state.clone());
        Ok(exit_status(&games.iter().fold(program(), add), arguments))
    })
}

/// Serves the page for the `own` games and the `bundled` ones; with neither, for all bundled ones.
/// `on_ready` gets its address, and a function that stops it.
#[pyfunction]
pub fn serve(
    py: Python<'_>,
    own: Vec<Source>,
    bundled: Vec<String>,
    options: String,
    on_ready: Py<PyAny>,
) -> PyResult<()> {
    Job::run(py, move |job| {
        let (games, on_ready) = (open_all(own, job)?, std::sync::Arc::new(on_ready));
        let tell_ready = |url: &str| {
            let (url, stop, on_ready) = (url.to_owned(), job.stop.clone(), on_ready.clone());
            job.tell(move |py| {
                let stop = PyCFunction::new_closure(py, None, None, move |_, _| stop.raise())?;
                on_ready.call1(py, (url, stop)).map(drop)
            });
            Ok(())
        };
        let run = || -> Result<(), Error> {
            let mut registry = anyply_bundled::registry(Console::warning_sink);
            if games.len() + bundled.len() > 0 {
                registry = registry.only(&bundled)?;
            }
            let add = |all: Registry, game: &Opened| all.first_game(game.state.clone());
            let registry = games.iter().rev().fold(registry, add);
            operations::serve(&registry, &read(&options)?, &job.stop, &tell_ready)
        };
        run().map_err(raised)
    })
}

fn open_all(games: Vec<Source>, job: &Job) -> PyResult<Vec<Opened>> {
    games.into_iter().map(|game| game.open(job)).collect()
}
