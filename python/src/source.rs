//! What a function is given as its game.

use std::sync::{Arc, Mutex};

use anyply_search::lock;
use anyply_session::State;
use pyo3::prelude::*;

use crate::job::Job;
use crate::position::Position;
use crate::rules::{Hooks, Names, Rules};

/// A game is not kept once it has had more different moves than this.
const MOST_KEPT_MOVES: usize = 20_000;

pub enum Source {
    Bundled(State),
    Python { hooks: Box<Hooks>, moves: Vec<Py<PyAny>>, kept: Option<Py<Kept>> },
}

/// Holds a Python game from one call to the next, with what its engines have found out about it. A
/// call takes it out, and only one that succeeds puts it back.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Kept(Mutex<Option<Start>>);

#[pymethods]
impl Kept {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __bool__(&self) -> bool {
        lock(&self.0).is_some()
    }
}

struct Start {
    rules: Arc<Rules>,
    state: State,
}

pub struct Opened {
    pub state: State,
    python: Option<(Start, Option<Py<Kept>>)>,
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(game: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(position) = game.cast::<Position>() else {
            let (moves, kept) =
                (game.getattr("moves")?.extract()?, game.getattr("kept")?.extract()?);
            return Ok(Source::Python { hooks: Box::new(game.extract()?), moves, kept });
        };
        let position = position.try_borrow()?;
        Ok(Source::Bundled(position.state.clone()))
    }
}

impl Source {
    pub fn open(self, job: &Job) -> PyResult<Opened> {
        let (hooks, moves, kept) = match self {
            Source::Bundled(state) => return Ok(Opened { state, python: None }),
            Source::Python { hooks, moves, kept } => (hooks, moves, kept),
        };
        let start = match kept.as_ref().and_then(|kept| lock(&kept.get().0).take()) {
            Some(start) => {
                start.rules.work_for(job);
                start
            }
            None => {
                let rules = Rules::new(*hooks, job)?;
                Start { state: rules.session()?, rules }
            }
        };
        let state = start.rules.played(start.state.clone(), &moves)?;
        Ok(Opened { state, python: Some((start, kept)) })
    }
}

/// Gives a Python game's own moves by their names, while work goes on.
#[derive(Clone)]
pub struct Namer(Option<Arc<Rules>>);

impl Namer {
    pub fn is_bundled(&self) -> bool {
        self.0.is_none()
    }

    /// Those that have come up so far.
    pub fn names(&self) -> Option<Names> {
        self.0.as_ref().map(|rules| rules.names())
    }
}

impl Opened {
    pub fn namer(&self) -> Namer {
        Namer(self.python.as_ref().map(|(start, _)| start.rules.clone()))
    }

    /// Returns `None` for a bundled game, whose moves are their names.
    pub fn close(self) -> Option<Names> {
        let (start, kept) = self.python?;
        let names = start.rules.close();
        if let Some(kept) = kept.filter(|_| names.len() <= MOST_KEPT_MOVES) {
            // What it replaces may hold Python objects, so the lock is let go first.
            let _replaced = lock(&kept.get().0).replace(start);
        }
        Some(names)
    }
}
