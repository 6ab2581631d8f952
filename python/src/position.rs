//! A bundled game in progress.

use std::sync::LazyLock;

use anyply_session::{Observation, Registry, State, Viewer};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::console::Console;
use crate::job::value_error;
use crate::outcome::{Ending, Outcome, seat_of};

static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| anyply_bundled::registry(Console::warning_sink));

/// The names of the bundled games.
#[pyfunction]
pub fn games() -> Vec<String> {
    REGISTRY.games().map(|info| info.name.clone()).collect()
}

/// A bundled game in progress, as `anyply.game` makes it. Moves are strings.
#[pyclass(module = "anyply")]
pub struct Position {
    pub state: State,
    /// The text of the position that the history starts from; blank for the usual start.
    origin: String,
}

#[pymethods]
impl Position {
    #[new]
    fn new(name: &str) -> PyResult<Self> {
        Ok(Position { state: REGISTRY.session(name).map_err(value_error)?, origin: String::new() })
    }

    /// The game and its options, such as `hex:7`.
    #[getter]
    fn name(&self) -> &str {
        self.state.name()
    }

    /// The number of seats.
    #[getter]
    fn players(&self) -> usize {
        self.state.seats().len()
    }

    /// The seat to move, from 0; with dice or cards, the seat that they are for.
    fn turn(&self) -> usize {
        self.state.turn().seat().0
    }

    /// Whether dice are rolled or a card is dealt next. `legal_moves` then lists what may come.
    fn is_chance(&self) -> bool {
        self.state.turn().is_chance()
    }

    /// The legal moves. A game that is drawn by rule may still have some.
    fn legal_moves(&self) -> Vec<String> {
        self.state.legal_moves().into_iter().map(|mv| mv.name).collect()
    }

    /// The moves that have been pushed, secrets and all.
    fn history(&self) -> Vec<String> {
        self.state.history().iter().map(|mv| mv.name.clone()).collect()
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome> {
        match self.state.general() {
            Some(_) => self.state.payoffs().map(|payoffs| Outcome(Ending::Payoffs(payoffs))),
            None => self.state.outcome().map(Outcome::from),
        }
    }

    /// What each seat gets, or `None` while the game goes on.
    fn payoffs(&self) -> Option<Vec<f64>> {
        self.state.payoffs().map(|payoffs| payoffs.0)
    }

    /// The game as `seat` knows it, or with `None`, as every seat does.
    fn view(&self, seat: Option<i64>) -> PyResult<View> {
        let seat = seat.map(|seat| seat_of(seat, self.players())).transpose()?;
        Ok(View(self.state.view(seat.map_or(Viewer::Public, Viewer::Seat))))
    }

    /// The position as text, which `anyply.game` reads. In chess it is FEN.
    fn position(&self) -> String {
        self.state.position()
    }

    /// Plays a move. An illegal one raises `ValueError`.
    #[pyo3(signature = (mv, /))]
    fn push(&mut self, mv: &str) -> PyResult<()> {
        self.state.play_typed(mv).map_err(value_error)
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let (last, earlier) = (self.state.history().split_last())
            .ok_or_else(|| PyIndexError::new_err("there is no move to take back"))?;
        let (name, plies) = (last.name.clone(), earlier.len());
        self.state.rewind(plies);
        Ok(name)
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        Position { state: self.state.clone(), origin: self.origin.clone() }
    }

    /// Starts again from `position`, and plays `moves`. Returns a warning for each repair.
    fn _set_up(&mut self, position: &str, moves: &str) -> PyResult<Vec<String>> {
        let mut state = self.state.clone();
        let mut warnings =
            state.set_position(position).map_err(|e| value_error(e.at("position")))?;
        warnings.extend(state.play_all(moves).map_err(|error| value_error(error.at("moves")))?);
        *self = Position { state, origin: position.trim().to_owned() };
        Ok(warnings)
    }

    /// Plays a list of moves. Returns a warning for each repair.
    fn _play(&mut self, moves: &str) -> PyResult<Vec<String>> {
        self.state.play_all(moves).map_err(|error| value_error(error.at("moves")))
    }

    fn _repr_svg_(&self) -> String {
        View(self.state.view(Viewer::Referee))._repr_svg_()
    }

    fn __str__(&self) -> String {
        View(self.state.view(Viewer::Referee)).__str__()
    }

    fn __repr__(&self) -> String {
        format!("anyply.game({:?}, position={:?})", self.name(), self.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.name(), &self.origin, self.history());
        Ok((py.import("anyply")?.getattr("game")?, arguments).into_pyobject(py)?.into_any())
    }
}

/// A game as one seat knows it. It prints as text, and draws itself in Jupyter.
#[pyclass(frozen, module = "anyply")]
pub struct View(pub Observation);

#[pymethods]
impl View {
    /// Each move so far, or `None` for one that the seat did not see.
    #[getter]
    fn history(&self) -> Vec<Option<&str>> {
        self.0.history.iter().map(|mv| mv.is_seen().then_some(&mv.name[..])).collect()
    }

    /// For each move, what else the seat learned from it, if anything.
    #[getter]
    fn facts(&self) -> Vec<Option<&str>> {
        self.0.history.iter().map(|mv| mv.fact.as_deref()).collect()
    }

    /// The seat's legal moves, if it is to move.
    #[getter]
    fn legal_moves(&self) -> Vec<&str> {
        self.0.legal_moves.iter().map(|mv| &mv.name[..]).collect()
    }

    pub fn _repr_svg_(&self) -> String {
        self.0.drawing().svg()
    }

    pub fn __str__(&self) -> String {
        format!("{}{}", self.0.plain(), self.0.status)
    }
}
