//! The traits of a game, answered by Python.

use std::sync::{Arc, OnceLock};

use anyply_game_core::{
    Cell, FeatureSet, Features, Game, Moves, Notation, Outcome, Picture, Score, Side, Token, View,
    key_of,
};
use anyply_search::lock;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

use super::node::{Choices, Status};
use super::{Driver, Hooks, Move, Node, Rules, digest_of};
use crate::job::value_error;
use crate::outcome::{self, side_of};

/// The weights of a position's rolls add up to about this.
const ALL_ODDS: f64 = 720_720.0;
/// Keeps a `moves` or `picture` that never ends from filling the memory.
const MAX_ITEMS: usize = 100_000;

#[derive(Clone)]
pub struct PythonGame<const HAS_DICE: bool> {
    pub rules: Arc<Rules>,
    pub node: Arc<Node>,
}

impl<const HAS_DICE: bool> PythonGame<HAS_DICE> {
    /// What `answer` holds, which Python is asked for the first time.
    fn known<'a, T>(
        &self,
        answer: &'a OnceLock<T>,
        method: &'static str,
        question: impl FnOnce(&mut Driver, &Bound<'_, PyAny>) -> PyResult<T>,
    ) -> &'a T {
        answer.get_or_init(|| self.rules.ask(&self.node, method, question))
    }

    fn status(&self) -> Status {
        *self.known(&self.node.status, "outcome", status_of)
    }

    fn choices(&self) -> &Choices {
        static NONE: Choices = Choices { moves: Vec::new(), weights: Vec::new() };
        if self.status().outcome.is_some() {
            return &NONE;
        }
        self.known(&self.node.choices, "chance", |driver, game| {
            choices_of(game, driver, &self.rules.hooks)
        })
    }

    /// The items that an optional `method` gives, each as `read` takes it.
    fn listed<T>(
        &self,
        hook: Option<&Py<PyAny>>,
        method: &'static str,
        read: fn(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Vec<T> {
        let Some(hook) = hook else { return Vec::new() };
        self.rules.ask(&self.node, method, |_, game| match hook.bind(game.py()).call1((game,))? {
            returned if returned.is_none() => Ok(Vec::new()),
            returned => items(&returned, method)?.iter().map(read).collect(),
        })
    }

    pub fn evaluate(&self) -> Score {
        let Some(evaluate) = &self.rules.hooks.evaluate else { return Score::DRAW };
        *self.known(&self.node.score, "evaluate", |_, game| {
            let value: f64 = evaluate.bind(game.py()).call1((game,))?.extract()?;
            let not_a_number = || value_error("`evaluate` returned nan");
            (!value.is_nan()).then(|| Score::new(value.round() as i32)).ok_or_else(not_a_number)
        })
    }
}

fn status_of(driver: &mut Driver, game: &Bound<'_, PyAny>) -> PyResult<Status> {
    let py = game.py();
    let returned = game.call_method0(intern!(py, "outcome"))?;
    let outcome = returned.extract::<Option<outcome::Outcome>>().map_err(|_| {
        let wanted = "None, anyply.win(side), anyply.DRAW or anyply.margin(lead)";
        PyTypeError::new_err(format!("`outcome` must return {wanted}, not {returned:?}"))
    })?;
    driver.method = "turn";
    let returned = game.call_method0(intern!(py, "turn"))?;
    let turn = returned.extract().and_then(side_of);
    let turn =
        turn.map_err(|_| value_error(format!("`turn` must return 0 or 1, not {returned:?}")))?;
    Ok(Status { turn, outcome: outcome.map(|outcome| outcome.0) })
}

/// The items that `method` has `returned`.
fn items<'py>(returned: &Bound<'py, PyAny>, method: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let items = returned.try_iter().map_err(|_| {
        PyTypeError::new_err(format!("`{method}` must return an iterable, not {returned:?}"))
    })?;
    let items = items.take(MAX_ITEMS + 1).collect::<PyResult<Vec<_>>>()?;
    let too_many = || value_error(format_args!("`{method}` gave more than {MAX_ITEMS} items"));
    (items.len() <= MAX_ITEMS).then_some(items).ok_or_else(too_many)
}

fn choices_of(game: &Bound<'_, PyAny>, driver: &mut Driver, hooks: &Hooks) -> PyResult<Choices> {
    let (py, mut choices) = (game.py(), Choices::default());
    let rolls = hooks.chance.as_ref().map(|chance| chance.bind(py).call1((game,))).transpose()?;
    if let Some(rolls) = rolls.filter(|rolls| !rolls.is_none()) {
        let mut odds = Vec::new();
        for pair in items(&rolls, "chance")? {
            let (roll, probability): (_, f64) = pair.extract()?;
            if !(0.0..f64::INFINITY).contains(&probability) {
                return Err(value_error(format_args!(
                    "`chance` gave the probability {probability}"
                )));
            }
            if probability > 0.0 {
                choices.moves.push(driver.move_of(roll, hooks)?);
                odds.push(probability);
            }
        }
        let scale = ALL_ODDS / odds.iter().sum::<f64>();
        choices.weights = odds.iter().map(|odds| ((odds * scale).round() as u32).max(1)).collect();
    } else {
        driver.method = "moves";
        for mv in items(&game.call_method0(intern!(py, "moves"))?, "moves")? {
            choices.moves.push(driver.move_of(mv, hooks)?);
        }
    }
    if choices.moves.is_empty() && !hooks.is_checked {
        let cause = "there are no moves, but `outcome` is None: end the game here, or list a pass";
        return Err(value_error(cause));
    }
    Ok(choices)
}

impl<const HAS_DICE: bool> Game for PythonGame<HAS_DICE> {
    type Move = Move;
    type Undo = ();

    const HAS_CHANCE: bool = HAS_DICE;

    fn turn(&self) -> Side {
        self.status().turn
    }

    fn moves(&self, out: &mut Moves<Move>) {
        out.extend(self.choices().moves.iter().copied());
    }

    fn apply(&mut self, mv: Move) {
        self.node = self.rules.child(&self.node, mv);
    }

    fn undo(&mut self, _: Move, (): ()) {
        self.node = self.node.parent.as_ref().expect("a move was applied").0.clone();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.status().outcome
    }

    fn key(&self) -> u64 {
        let Some(key) = &self.rules.hooks.key else { return self.node.line_key };
        let turn = self.turn();
        *self.known(&self.node.key, "key", |_, game| {
            Ok(key_of(&(digest_of(&key.bind(game.py()).call1((game,))?)?, turn)))
        })
    }

    fn is_chance(&self) -> bool {
        HAS_DICE && !self.choices().weights.is_empty()
    }

    fn weight(&self, roll: Move) -> u32 {
        let Choices { moves, weights } = self.choices();
        moves.iter().zip(weights).find(|&(&mv, _)| mv == roll).map_or(1, |(_, &weight)| weight)
    }
}

impl<const HAS_DICE: bool> Notation for PythonGame<HAS_DICE> {
    fn write_move(&self, mv: Move) -> String {
        lock(&self.rules.driver).moves.name(mv).to_owned()
    }
}

impl<const HAS_DICE: bool> View for PythonGame<HAS_DICE> {
    fn picture(&self) -> Picture {
        let Hooks { picture, marks, markers, counters, .. } = &self.rules.hooks;
        let rows = self.rules.ask(&self.node, "picture", |_, game| {
            let token = |cell: &Bound<'_, PyAny>| match cell.is_none() {
                true => Ok(None),
                false => Ok(token_of(cell.str()?.to_str()?, marks)),
            };
            let row = |row| items(row, "picture")?.iter().map(token).collect::<PyResult<Vec<_>>>();
            let rows = items(&picture.bind(game.py()).call1((game,))?, "picture")?;
            rows.iter().map(row).collect::<PyResult<Vec<_>>>()
        });
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0).max(1);
        if columns * rows.len() > MAX_ITEMS {
            self.rules.job.fail(value_error(format_args!("a picture has over {MAX_ITEMS} cells")));
        }
        let picture = Picture::new(columns, rows.len().max(1), |(column, row)| {
            rows.get(row)?.get(column)?.clone()
        });
        let picture = picture.markers(self.listed(markers.as_ref(), "picture_markers", marker_of));
        let counters = self.listed(counters.as_ref(), "picture_counters", counter_of).into_iter();
        counters.fold(picture, |picture, (name, side, value)| picture.counter(name, side, value))
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        let Some(cells) = &self.rules.hooks.cells else { return Vec::new() };
        self.rules.ask(&self.node, "cells", |driver, game| {
            let cells = cells.bind(game.py()).call1((game, driver.moves.object(mv)))?;
            let cell =
                |cell: &Bound<'_, PyAny>| cell.extract().map(|[row, column]: [_; 2]| (column, row));
            items(&cells, "cells")?.iter().map(cell).collect()
        })
    }
}

fn marker_of(item: &Bound<'_, PyAny>) -> PyResult<Cell> {
    item.extract().map(|[row, column]: [usize; 2]| (column, row)).map_err(|_| {
        value_error(format!("`picture_markers` must give (row, column) from 0, not {item:?}"))
    })
}

fn counter_of(item: &Bound<'_, PyAny>) -> PyResult<(String, Option<Side>, i32)> {
    let read = || -> PyResult<_> {
        let (name, side, value): (String, Option<i64>, i32) = item.extract()?;
        Ok((name, side.map(side_of).transpose()?, value))
    };
    read().map_err(|_| {
        let wanted = "tuples of a name, a side (0, 1 or None) and a whole number of 32 bits";
        value_error(format!("`picture_counters` must give {wanted}, not {item:?}"))
    })
}

fn token_of(text: &str, marks: &[String; 2]) -> Option<Token> {
    let is_mark = |text: &str, side: &Side| marks[side.index()].eq_ignore_ascii_case(text);
    let side = Side::BOTH.into_iter().find(|side| is_mark(text, side));
    // On a board whose marks are numbers, 0 is an empty cell.
    let is_zero = || text == "0" && marks[0].parse::<i64>().is_ok();
    let is_empty = side.is_none() && (matches!(text.trim(), "" | "." | "-" | "_") || is_zero());
    (!is_empty).then(|| Token::new(side, text))
}

impl<const HAS_DICE: bool> Features for PythonGame<HAS_DICE> {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new(&self.rules.hooks.name, "python", self.rules.hooks.feature_count)
    }

    fn features(&self, mut add: impl FnMut(Side, usize)) {
        let Hooks { features: Some(features), feature_count, .. } = &self.rules.hooks else {
            return;
        };
        let feature = |pair: &Bound<'_, PyAny>| {
            let (side, number): (i64, usize) = pair.extract()?;
            let cause =
                || value_error(format_args!("feature {number} is not below `feature_count`"));
            (number < *feature_count).then_some((side_of(side)?, number)).ok_or_else(cause)
        };
        let features: Vec<_> = self.rules.ask(&self.node, "features", |_, game| {
            let pairs = items(&features.bind(game.py()).call1((game,))?, "features")?;
            pairs.iter().map(feature).collect()
        });
        features.into_iter().for_each(|(side, number)| add(side, number));
    }
}
