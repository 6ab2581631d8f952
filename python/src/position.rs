//! A bundled game in progress.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use anyply_search::lock;
use anyply_session::{Registry, Session, Turn};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::job::value_error;
use crate::outcome::Outcome;

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    anyply_bundled::registry(|warning| _ = lock(&LATE_WARNINGS).insert(warning.to_owned()))
});
/// Problems that searches have met, and that the next command to end will report.
pub static LATE_WARNINGS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

/// The names of the bundled games.
#[pyfunction]
pub fn games() -> Vec<String> {
    REGISTRY.games().map(|info| info.name.clone()).collect()
}

/// A bundled game in progress, as `anyply.game` makes it. Moves are strings.
#[pyclass(module = "anyply")]
pub struct Position {
    session: Box<dyn Session>,
    /// The text of the position that the history starts from; blank for the usual start.
    origin: String,
}

impl Position {
    pub fn fork(&self) -> Box<dyn Session> {
        self.session.fork()
    }

    /// The flags that lead a command from a new game to here.
    pub fn flags(&self) -> Vec<String> {
        let flags = [("position", self.origin.clone()), ("moves", self.history().join(" "))];
        let given = flags.into_iter().filter(|(_, text)| !text.is_empty());
        given.map(|(flag, text)| format!("--{flag}={text}")).collect()
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        Ok(Position {
            session: REGISTRY.session(name).map_err(value_error)?,
            origin: String::new(),
        })
    }

    /// The game and its options, such as `hex:7`.
    #[getter]
    fn name(&self) -> &str {
        self.session.name()
    }

    /// The side to move, 0 or 1; with dice, the side that rolls.
    fn turn(&self) -> usize {
        self.session.turn().side().index()
    }

    /// Whether the dice move next. `legal_moves` then lists the rolls.
    fn is_chance(&self) -> bool {
        matches!(self.session.turn(), Turn::Chance(_))
    }

    /// The legal moves. A game that is drawn by rule may still have some.
    fn legal_moves(&self) -> Vec<String> {
        self.session.legal_moves().into_iter().map(|mv| mv.name).collect()
    }

    /// The moves that have been pushed.
    fn history(&self) -> Vec<String> {
        self.session.history().iter().map(|mv| mv.name.clone()).collect()
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome> {
        self.session.outcome().map(Outcome)
    }

    /// The position as text, which `anyply.game` reads. In chess it is FEN.
    fn position(&self) -> String {
        self.session.position()
    }

    /// Plays a move. An illegal one raises `ValueError`.
    #[pyo3(signature = (mv, /))]
    fn push(&mut self, mv: &str) -> PyResult<()> {
        self.session.play_typed(mv).map_err(value_error)
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let (last, earlier) = (self.session.history().split_last())
            .ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        let (name, plies) = (last.name.clone(), earlier.len());
        self.session.rewind(plies);
        Ok(name)
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        Position { session: self.fork(), origin: self.origin.clone() }
    }

    /// Starts again from `position`, and plays `moves`. Returns a warning for each repair.
    fn _set_up(&mut self, position: &str, moves: &str) -> PyResult<Vec<String>> {
        let mut session = self.fork();
        let warnings = session.set_position(position).map_err(|e| value_error(e.at("position")))?;
        session.play_all(moves).map_err(|error| value_error(error.at("moves")))?;
        *self = Position { session, origin: position.trim().to_owned() };
        Ok(warnings)
    }

    fn _repr_svg_(&self) -> String {
        self.session.drawing().svg()
    }

    fn __str__(&self) -> String {
        format!("{}{}", self.session.picture(), self.session.status())
    }

    fn __repr__(&self) -> String {
        format!("anyply.game({:?}, position={:?})", self.name(), self.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.name(), &self.origin, self.history());
        Ok((py.import("anyply")?.getattr("game")?, arguments).into_pyobject(py)?.into_any())
    }
}
