//! Reads the moves of a position, or its rolls and their odds.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use super::{Driver, Hooks, Move};
use crate::job::value_error;

/// The weights of a position's rolls add up to about this, in a game of two sides.
const ALL_ODDS: f64 = 720_720.0;
/// The same in other games, where an equilibrium is only as exact as the odds of a deck.
const ALL_FINE_ODDS: f64 = 1024.0 * ALL_ODDS;
/// Keeps a `moves` or `picture` that never ends from filling the memory.
pub const MAX_ITEMS: usize = 100_000;

#[derive(Default)]
pub struct Choices {
    pub moves: Vec<Move>,
    /// The odds of each roll; empty where a seat chooses, and a single one if all are alike.
    weights: Vec<u32>,
}

impl Choices {
    pub const NONE: &Choices = &Choices { moves: Vec::new(), weights: Vec::new() };

    pub fn ask(game: &Bound<'_, PyAny>, driver: &mut Driver, hooks: &Hooks) -> PyResult<Self> {
        let (py, mut moves, mut odds) = (game.py(), Vec::new(), Vec::new());
        let is_general = hooks.general.is_some();
        let mut add = |object, probability: Option<f64>, driver: &mut Driver| -> PyResult<()> {
            let mv = driver.move_of(object, hooks)?;
            // A hand or a deck may hold equal cards, which are one move.
            match is_general.then(|| driver.moves.earlier_place(mv, &moves)).flatten() {
                Some(place) => probability.into_iter().for_each(|more| odds[place] += more),
                None => {
                    moves.push(mv);
                    odds.extend(probability);
                }
            }
            Ok(())
        };
        let rolls = rolls_of(game, hooks)?;
        for pair in &rolls {
            let (roll, probability): (_, f64) = pair.extract().map_err(|_| {
                let wanted = "pairs of a roll and its probability";
                PyTypeError::new_err(format!("`chance` must give {wanted}, not {pair:?}"))
            })?;
            if !(0.0..f64::INFINITY).contains(&probability) {
                let cause = format_args!("`chance` gave the probability {probability}");
                return Err(value_error(cause));
            }
            if probability > 0.0 {
                add(roll, Some(probability), driver)?;
            }
        }
        if rolls.is_empty() {
            driver.method = "moves";
            for mv in items(&game.call_method0(intern!(py, "moves"))?, "moves")? {
                add(mv, None, driver)?;
            }
        }
        if moves.is_empty() && !hooks.is_checked {
            let cause =
                "there are no moves, but `outcome` is None: end the game here, or list a pass";
            return Err(value_error(cause));
        }
        let scale = if is_general { ALL_FINE_ODDS } else { ALL_ODDS } / odds.iter().sum::<f64>();
        if odds.iter().all(|&it| it == odds[0]) {
            odds.truncate(1);
        }
        let weights = odds.iter().map(|odds| ((odds * scale).round() as u32).max(1)).collect();
        Ok(Choices { moves, weights })
    }

    pub fn is_chance(&self) -> bool {
        !self.weights.is_empty()
    }

    pub fn weight(&self, roll: Move) -> u32 {
        let place = || self.moves.iter().position(|&mv| mv == roll);
        let place = if self.weights.len() > 1 { place() } else { Some(0) };
        place.and_then(|place| self.weights.get(place)).map_or(1, |&weight| weight)
    }
}

/// The pairs that `chance` gives; none where a seat chooses.
fn rolls_of<'py>(game: &Bound<'py, PyAny>, hooks: &Hooks) -> PyResult<Vec<Bound<'py, PyAny>>> {
    if !hooks.has_chance {
        return Ok(Vec::new());
    }
    let rolls = game.call_method0(intern!(game.py(), "chance"))?;
    if !rolls.is_truthy()? {
        return Ok(Vec::new());
    }
    pairs(&rolls, "chance")
}

/// The items that `method` has `returned`, which for a mapping are pairs.
pub fn pairs<'py>(returned: &Bound<'py, PyAny>, method: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match as_mapping(returned) {
        Some(mapping) => items(mapping.items()?.as_any(), method),
        None => items(returned, method),
    }
}

pub fn as_mapping<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyMapping>> {
    // Asking whether a list is a mapping is slow.
    (!value.is_exact_instance_of::<pyo3::types::PyList>()).then(|| value.cast().ok())?
}

/// The items that `method` has `returned`.
pub fn items<'py>(returned: &Bound<'py, PyAny>, method: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let items = returned.try_iter().map_err(|_| {
        PyTypeError::new_err(format!("`{method}` must return an iterable, not {returned:?}"))
    })?;
    let items = items.take(MAX_ITEMS + 1).collect::<PyResult<Vec<_>>>()?;
    let too_many = || value_error(format_args!("`{method}` gave more than {MAX_ITEMS} items"));
    (items.len() <= MAX_ITEMS).then_some(items).ok_or_else(too_many)
}
