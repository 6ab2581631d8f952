//! Reads the moves of a position, or its rolls and their odds.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::answers::Choices;
use super::collections::{MAX_ITEMS, items, pairs};
use super::raw::item_address;
use super::{Driver, Hooks, Move};
use crate::job::value_error;

/// The weights of a position's rolls add up to about this, in a game of two sides.
const ALL_ODDS: f64 = 720_720.0;
/// The same in other games, where an equilibrium is only as exact as the odds of a deck.
const ALL_FINE_ODDS: f64 = 1024.0 * ALL_ODDS;
pub const NO_MOVES: &str =
    "there are no moves, but `outcome` says that the game goes on: end it here, or list a pass";

impl Choices {
    pub fn ask(game: &Bound<'_, PyAny>, driver: &mut Driver, hooks: &Hooks) -> PyResult<Self> {
        driver.method = "chance";
        let rolls = rolls_of(game, hooks)?;
        let choices = match rolls.is_empty() {
            true => Choices { moves: moves_of(game, driver, hooks)?, weights: Vec::new() },
            false => Choices::of_rolls(&rolls, driver, hooks)?,
        };
        let is_stuck = choices.moves.is_empty() && !hooks.is_checked;
        if is_stuck { Err(value_error(NO_MOVES)) } else { Ok(choices) }
    }

    fn of_rolls(rolls: &[Bound<'_, PyAny>], driver: &mut Driver, hooks: &Hooks) -> PyResult<Self> {
        let (mut moves, mut odds) = (Vec::new(), Vec::<f64>::new());
        let is_general = hooks.general.is_some();
        for pair in rolls {
            let (roll, probability): (Bound<'_, PyAny>, f64) = pair.extract().map_err(|_| {
                let wanted = "pairs of a roll and its probability";
                PyTypeError::new_err(format!("`chance` must give {wanted}, not {pair:?}"))
            })?;
            if !(0.0..f64::INFINITY).contains(&probability) {
                let cause = format_args!("`chance` gave the probability {probability}");
                return Err(value_error(cause));
            }
            if probability > 0.0 {
                let roll = driver.move_of(&roll, hooks)?;
                // A deck may hold equal cards, which are one roll.
                match is_general.then(|| driver.moves.earlier_place(roll, &moves)).flatten() {
                    Some(place) => odds[place] += probability,
                    None => {
                        moves.push(roll);
                        odds.push(probability);
                    }
                }
            }
        }
        let scale = if is_general { ALL_FINE_ODDS } else { ALL_ODDS } / odds.iter().sum::<f64>();
        if odds.iter().all(|&it| it == odds[0]) {
            odds.truncate(1);
        }
        let weights = odds.iter().map(|odds| ((odds * scale).round() as u32).max(1)).collect();
        Ok(Choices { moves, weights })
    }
}

fn moves_of(game: &Bound<'_, PyAny>, driver: &mut Driver, hooks: &Hooks) -> PyResult<Vec<Move>> {
    driver.method = "moves";
    let list = match game.call_method0(intern!(game.py(), "moves"))?.cast_into_exact::<PyList>() {
        Ok(list) if list.len() <= MAX_ITEMS => list,
        Ok(list) => PyList::new(game.py(), items(&list, "moves")?)?,
        Err(other) => PyList::new(game.py(), items(&other.into_inner(), "moves")?)?,
    };
    let count = list.len();
    let mut moves = Vec::with_capacity(count);
    for place in 0..count {
        let mv = match driver.moves.find_address(item_address(&list, place)?) {
            Some(known) => known,
            None => driver.move_of(&list.get_item(place)?, hooks)?,
        };
        // A hand may hold equal cards, which are one move.
        if hooks.general.is_none() || driver.moves.earlier_place(mv, &moves).is_none() {
            moves.push(mv);
        }
    }
    Ok(moves)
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
