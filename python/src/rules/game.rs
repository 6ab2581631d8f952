//! The traits of a game of two sides, answered by Python.

use std::sync::Arc;

use anyply_game_core::{
    Cell, FeatureSet, Features, Game, Moves, Notation, Outcome, Picture, Score, Side, View, key_of,
};
use anyply_search::lock;
use pyo3::intern;
use pyo3::prelude::*;

use super::choices::{Choices, items};
use super::node::Status;
use super::{Driver, HasPayoffs, Hooks, Move, Node, Rules, digest_of};
use crate::job::value_error;
use crate::outcome::{self, side_of};

#[derive(Clone)]
pub struct PythonGame<const HAS_DICE: bool> {
    pub rules: Arc<Rules>,
    pub node: Arc<Node>,
}

impl<const HAS_DICE: bool> PythonGame<HAS_DICE> {
    fn status(&self) -> Status {
        *self.rules.known(&self.node, &self.node.status, "outcome", status_of)
    }

    pub fn choices(&self) -> &Choices {
        if self.status().outcome.is_some() {
            return Choices::NONE;
        }
        self.rules.known(&self.node, &self.node.choices, "chance", |driver, game| {
            Choices::ask(game, driver, &self.rules.hooks)
        })
    }

    pub fn evaluate(&self) -> Score {
        let Some(evaluate) = &self.rules.hooks.evaluate else { return Score::DRAW };
        *self.rules.known(&self.node, &self.node.score, "evaluate", |_, game| {
            let value: f64 = evaluate.bind(game.py()).call1((game,))?.extract()?;
            let not_a_number = || value_error("`evaluate` returned nan");
            (!value.is_nan()).then(|| Score::new(value.round() as i32)).ok_or_else(not_a_number)
        })
    }
}

fn status_of(driver: &mut Driver, game: &Bound<'_, PyAny>) -> PyResult<Status> {
    let py = game.py();
    let outcome = outcome::Outcome::ask(game)?.map(|outcome| {
        let cause = "`outcome` gave payoffs, in a game that was taken for one of two sides";
        outcome.of_two_sides()?.ok_or_else(|| HasPayoffs::new_err(cause))
    });
    let outcome = outcome.transpose()?;
    driver.method = "turn";
    let returned = game.call_method0(intern!(py, "turn"))?;
    let turn = returned.extract().and_then(side_of);
    let turn =
        turn.map_err(|_| value_error(format!("`turn` must return 0 or 1, not {returned:?}")))?;
    Ok(Status { turn, outcome })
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
        *self.rules.known(&self.node, &self.node.key, "key", |_, game| {
            Ok(key_of(&(digest_of(&key.bind(game.py()).call1((game,))?)?, turn)))
        })
    }

    fn is_chance(&self) -> bool {
        HAS_DICE && self.choices().is_chance()
    }

    fn weight(&self, roll: Move) -> u32 {
        self.choices().weight(roll)
    }
}

impl<const HAS_DICE: bool> Notation for PythonGame<HAS_DICE> {
    fn write_move(&self, mv: Move) -> String {
        lock(&self.rules.driver).moves.name(mv).to_owned()
    }
}

impl<const HAS_DICE: bool> View for PythonGame<HAS_DICE> {
    fn picture(&self) -> Picture {
        self.rules.picture(&self.node, None, self.rules.hands(&self.node, None))
    }

    fn cells(&self, mv: Move) -> Vec<Cell> {
        self.rules.cells(&self.node, mv)
    }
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
