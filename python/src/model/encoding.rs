//! Positions as planes of numbers, and moves as indices.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use anyply_game_core::{Game, InputError, Notation, Rng, View};
use anyply_network::board::{Board, Reader};
use anyply_session::{MoveId, State, TrainingSetup};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use super::is_choice;
use crate::job::{Job, value_error};
use crate::rules::Names;
use crate::source::Source;

/// Moves are looked for in this many positions of random games. Users' models depend on what is
/// found, so neither this nor the seed may change.
const SURVEYED_POSITIONS: usize = 10_000;
/// After so many, slow rules are asked only for the cells of a move that is new.
const FULLY_ASKED_POSITIONS: usize = 1_000;
const MAX_SURVEYED_PLIES: usize = 400;
const MAX_ACTIONS: usize = 1 << 20;

/// The version of a pickled layout.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Layout {
    game: String,
    board: Board,
    /// One for each state of a cell, and one for the side to move.
    planes: usize,
    /// How many of a move's cells give its index: none, the last, or the first and the last.
    cells_a_move: u32,
    /// The moves that have no cells. Their indices come next, and then one for any other move.
    named: Vec<String>,
}

impl Layout {
    fn survey(state: &State) -> Result<Self, InputError> {
        state.two_sided()?;
        let (start, mut rng) = (state.new_game(), Rng::new(0));
        let board = match state.info().has_slow_rules {
            true => Board::survey_tokens(&start)?,
            false => Board::clone(&*TrainingSetup::new(state)?.board()?),
        };
        let (mut game, mut plies) = (start.clone(), 0);
        let (mut named, mut cells_a_move) = (BTreeSet::new(), 0);
        let (is_slow, mut seen) = (state.info().has_slow_rules, HashSet::new());
        for position in 0..SURVEYED_POSITIONS {
            let (moves, is_choice) = (Game::legal_moves(&game), is_choice(&game));
            for &mv in moves.iter().filter(|_| is_choice) {
                if is_slow && !seen.insert(game.write_move(mv)) && position >= FULLY_ASKED_POSITIONS
                {
                    continue;
                }
                let cells = game.cells(mv).len().min(2) as u32;
                cells_a_move = cells_a_move.max(cells);
                named.extend((cells == 0).then(|| game.write_move(mv)));
            }
            let goes_on = game.outcome().is_none() && plies < MAX_SURVEYED_PLIES;
            match rng.pick_move(&game, &moves).filter(|_| goes_on) {
                Some(mv) => (_, plies) = (game.apply(mv), plies + 1),
                None => (game, plies) = (start.clone(), 0),
            }
        }
        let planes = (0..board.cells()).map(|cell| board.states(cell)).max().unwrap_or(1) + 1;
        let game = state.name().to_owned();
        let layout =
            Layout { game, board, planes, cells_a_move, named: named.into_iter().collect() };
        let too_many = || InputError::new(format!("the game has over {MAX_ACTIONS} actions"));
        (layout.actions() <= MAX_ACTIONS).then_some(layout).ok_or_else(too_many)
    }

    /// The position of `state`, if that is of the game that was surveyed.
    pub fn position_of(&self, state: &State) -> PyResult<State> {
        state.two_sided().map_err(value_error)?;
        let (own, given) = (&self.game, state.name());
        let cause =
            || value_error(format_args!("the encoding is for another game: {own}, not {given}"));
        (own == given).then(|| state.without_history()).ok_or_else(cause)
    }

    fn actions_with_cells(&self) -> usize {
        if self.cells_a_move == 0 { 0 } else { self.board.cells().pow(self.cells_a_move) }
    }

    pub fn actions(&self) -> usize {
        self.actions_with_cells() + self.named.len() + 1
    }

    pub fn action(&self, game: &State, mv: MoveId) -> usize {
        let cells: Vec<_> =
            game.cells(mv).into_iter().flat_map(|at| self.board.index(at)).collect();
        match (cells.first().zip(cells.last()), self.cells_a_move) {
            (Some((_, &to)), 1) => to,
            (Some((&from, &to)), 2) => from * self.board.cells() + to,
            _ => {
                let place = self.named.binary_search(&game.write_move(mv));
                self.actions_with_cells() + place.unwrap_or(self.named.len())
            }
        }
    }

    /// Adds the planes of `game` to `boards`.
    pub fn encode(&self, game: &State, boards: &mut Vec<f32>) {
        let (first, cells) = (boards.len(), self.board.cells());
        boards.resize(first + (self.planes - 1) * cells, 0.0);
        for (cell, &state) in
            Reader::default().read(&self.board, &game.picture()).iter().enumerate()
        {
            boards[first + usize::from(state) * cells + cell] = 1.0;
        }
        boards.resize(first + self.planes * cells, game.turn().seat().0 as f32);
    }
}

/// The native part of `anyply.Encoding`.
#[pyclass(frozen)]
pub struct Encoding(pub Arc<Layout>);

type Encoded = (Vec<u8>, Vec<(String, usize)>, Option<Names>);

#[pymethods]
impl Encoding {
    #[new]
    fn new(py: Python<'_>, game: Source) -> PyResult<Self> {
        let survey = move |job: &Job| Layout::survey(&game.open(job)?.state).map_err(value_error);
        Ok(Encoding(Arc::new(Job::run(py, survey)?)))
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&(FORMAT, &*self.0)).map_err(value_error)
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        match serde_json::from_str(text) {
            Ok((FORMAT, layout)) => Ok(Encoding(Arc::new(layout))),
            _ => Err(value_error("this encoding is damaged, or from a later version of anyply")),
        }
    }

    #[getter]
    fn shape(&self) -> (usize, usize, usize) {
        (self.0.planes, self.0.board.rows, self.0.board.columns)
    }

    #[getter]
    fn actions(&self) -> usize {
        self.0.actions()
    }

    /// The planes of a position, the index of each legal move, and those moves by name.
    fn encode(&self, py: Python<'_>, game: Source) -> PyResult<Encoded> {
        let layout = self.0.clone();
        Job::run(py, move |job| {
            let (game, mut board) = (game.open(job)?, Vec::new());
            let position = layout.position_of(&game.state)?;
            layout.encode(&position, &mut board);
            let action = |mv| (position.write_move(mv), layout.action(&position, mv));
            let actions = Game::legal_moves(&position).into_iter().map(action).collect();
            Ok((bytemuck::cast_slice(&board).to_vec(), actions, game.close()))
        })
    }
}
