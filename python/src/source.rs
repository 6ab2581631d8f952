//! What a function is given as its game.

use std::sync::Arc;

use anyply_session::State;
use pyo3::prelude::*;

use crate::job::Job;
use crate::position::Position;
use crate::rules::{Hooks, Names, Rules};

pub enum Source {
    Bundled(State),
    Python(Box<Hooks>),
}

pub struct Opened {
    pub state: State,
    rules: Option<Arc<Rules>>,
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(game: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let Ok(position) = game.cast::<Position>() else {
            return game.extract().map(|hooks| Source::Python(Box::new(hooks)));
        };
        let position = position.try_borrow()?;
        Ok(Source::Bundled(position.state.clone()))
    }
}

impl Source {
    pub fn open(self, job: &Job) -> PyResult<Opened> {
        match self {
            Source::Bundled(state) => Ok(Opened { state, rules: None }),
            Source::Python(hooks) => {
                let rules = Rules::new(*hooks, job)?;
                Ok(Opened { state: rules.session()?, rules: Some(rules) })
            }
        }
    }
}

impl Opened {
    /// Returns `None` for a bundled game, whose moves are their names.
    pub fn close(self) -> Option<Names> {
        self.rules.map(|rules| rules.close())
    }
}
