//! A bundled game in progress.

use std::sync::LazyLock;

use anyply_arena::Record;
use anyply_game_core::{Game, Notation, Surface, Token, key_of};
use anyply_session::{Observation, Registry, State, Viewer};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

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

impl Position {
    /// The last position of `record`.
    pub fn of(record: &Record<State>) -> Self {
        Position { state: record.position().clone(), origin: record.start().position() }
    }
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

    /// The legal moves, or the possible rolls; none once the game is over.
    fn moves(&self) -> Vec<String> {
        let moves = if self.state.is_over() { Vec::new() } else { Game::legal_moves(&self.state) };
        moves.into_iter().map(|mv| self.state.write_move(mv)).collect()
    }

    /// Pairs of a roll and its probability, or `None` where a seat chooses.
    fn chance(&self) -> Option<Vec<(String, f64)>> {
        let rolls =
            (self.is_chance() && !self.state.is_over()).then(|| self.state.legal_moves())?;
        let weights = || rolls.iter().map(|roll| f64::from(roll.weight.unwrap_or(1)));
        let total: f64 = weights().sum();
        Some(
            rolls
                .iter()
                .zip(weights())
                .map(|(it, weight)| (it.name.clone(), weight / total))
                .collect(),
        )
    }

    /// A number that equal positions share. With secrets or other than two seats, those are the
    /// positions with the same moves.
    fn key(&self) -> u64 {
        key_of(&(self.state.key(), self.turn()))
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
    fn view<'py>(&self, py: Python<'py>, seat: Option<i64>) -> PyResult<Bound<'py, PyAny>> {
        let seat = seat.map(|seat| seat_of(seat, self.players())).transpose()?;
        view_of(&self.state, seat.map_or(Viewer::Public, Viewer::Seat)).into_pyobject(py)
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

    /// The same as `push`.
    #[pyo3(signature = (mv, /))]
    fn apply(&mut self, mv: &str) -> PyResult<()> {
        self.push(mv)
    }

    /// Takes the last move back, as a `Game` does. It need not be told which that was.
    #[pyo3(signature = (_move = None, _returned = None, /))]
    fn undo(&mut self, _move: Option<Py<PyAny>>, _returned: Option<Py<PyAny>>) -> PyResult<()> {
        self.pop().map(drop)
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        Position { state: self.state.clone(), origin: self.origin.clone() }
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: Py<PyAny>) -> Self {
        self.copy()
    }

    fn __eq__(&self, other: &Self) -> bool {
        (self.name(), self.key()) == (other.name(), other.key())
    }

    fn __hash__(&self) -> u64 {
        self.key()
    }

    /// Whether it is a general game, has chance moves, and has secrets.
    fn _kind(&self) -> (bool, bool, bool) {
        (self.state.general().is_some(), self.state.has_chance(), self.state.has_secrets())
    }

    /// The position before its history.
    fn _start(&self) -> Self {
        Position { state: self.state.rewound(0), origin: self.origin.clone() }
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
        self.state.view(Viewer::Referee).drawing().svg()
    }

    fn __str__(&self) -> String {
        plain(&self.state.view(Viewer::Referee))
    }

    fn __repr__(&self) -> String {
        format!("anyply.game({:?}, position={:?})", self.name(), self.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (self.name(), &self.origin, self.history());
        Ok((py.import("anyply")?.getattr("game")?, arguments).into_pyobject(py)?.into_any())
    }
}

fn plain(seen: &Observation) -> String {
    format!("{}{}", seen.plain(), seen.status)
}

/// As plain text, and as SVG.
pub fn drawings(seen: &Observation) -> (String, String) {
    (plain(seen), seen.drawing().svg())
}

/// Becomes an `anyply.View`.
pub struct View {
    seat: Option<usize>,
    turn: usize,
    seen: Observation,
}

pub fn view_of(state: &State, viewer: Viewer) -> View {
    let seat = if let Viewer::Seat(seat) = viewer { Some(seat.0) } else { None };
    View { seat, turn: state.turn().seat().0, seen: state.view(viewer) }
}

impl View {
    /// The named rows of a picture of cards.
    fn hands(&self) -> Vec<(&str, Vec<Option<&str>>)> {
        let (picture, mut hands) = (&self.seen.picture, Vec::<(&str, Vec<_>)>::new());
        let labels = picture.row_labels.iter().filter(|_| picture.surface == Surface::Cards);
        for (row, label) in labels.enumerate() {
            let cards = (0..picture.size().0).filter_map(|column| picture.token((column, row)));
            let cards =
                cards.map(|it| (it.symbol != Some(Token::CARD_BACK)).then_some(&it.text[..]));
            match hands.last_mut() {
                Some((_, hand)) if label.is_empty() => hand.extend(cards),
                _ => hands.push((label, cards.collect())),
            }
        }
        hands
    }
}

impl<'py> IntoPyObject<'py> for View {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Observation { history, legal_moves, .. } = &self.seen;
        py.import("anyply._view")?.getattr("View")?.call1((
            self.seat,
            Vec::from_iter(history.iter().map(|mv| mv.is_seen().then_some(&mv.name))),
            Vec::from_iter(history.iter().map(|mv| &mv.fact)),
            Vec::from_iter(legal_moves.iter().map(|mv| &mv.name)),
            self.hands().into_py_dict(py)?,
            self.turn,
            drawings(&self.seen),
        ))
    }
}
