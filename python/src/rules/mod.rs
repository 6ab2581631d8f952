//! A game that is written in Python.
//!
//! Searches move through a tree of [`Node`]s, which remember what Python has said. Only a new
//! question makes the [`Driver`] bring a Python object to that position.

mod copy;
mod digest;
mod driver;
mod game;
mod moves;
mod node;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use anyply_game_core::InputError;
use anyply_search::lock;
use anyply_session::{Entry, Registry, State};
use pyo3::prelude::*;

use crate::job::Job;
pub use copy::copy_object;
pub use digest::digest_of;
use driver::Driver;
use game::PythonGame;
use moves::Move;
pub use moves::Names;
use node::Node;

/// The newest positions stay in the tree, up to this many, with the moves that lead to them.
const REMEMBERED: usize = 1 << 16;

/// An `anyply._game.Hooks`: a game, and its optional methods as plain functions.
#[derive(FromPyObject)]
pub struct Hooks {
    game: Py<PyAny>,
    name: String,
    copy: Py<PyAny>,
    undo: Option<Py<PyAny>>,
    key: Option<Py<PyAny>>,
    chance: Option<Py<PyAny>>,
    evaluate: Option<Py<PyAny>>,
    features: Option<Py<PyAny>>,
    feature_count: usize,
    picture: Py<PyAny>,
    marks: [String; 2],
    markers: Option<Py<PyAny>>,
    counters: Option<Py<PyAny>>,
    cells: Option<Py<PyAny>>,
    move_name: Py<PyAny>,
    /// Whether faults in the rules are left for `check` to find.
    is_checked: bool,
}

pub struct Rules {
    hooks: Hooks,
    job: Job,
    root: Arc<Node>,
    /// Locked before the GIL is taken, and never after.
    driver: Mutex<Driver>,
    remembered: Mutex<VecDeque<Arc<Node>>>,
}

impl Rules {
    pub fn new(hooks: Hooks, job: &Job) -> PyResult<Arc<Self>> {
        let (root, driver) = job.call_user(|| Python::attach(|py| Driver::start(&hooks, py)))?;
        let (driver, remembered) = (Mutex::new(driver), Mutex::default());
        Ok(Arc::new(Rules { hooks, job: job.clone(), root, driver, remembered }))
    }

    pub fn session(self: &Arc<Self>) -> Result<State, InputError> {
        let registry = match self.hooks.chance {
            Some(_) => self.registry::<true>(),
            None => self.registry::<false>(),
        };
        registry.session(&self.hooks.name)
    }

    fn registry<const HAS_DICE: bool>(self: &Arc<Self>) -> Registry {
        let start = PythonGame::<HAS_DICE> { rules: self.clone(), node: self.root.clone() };
        let mut entry = Entry::new(&self.hooks.name, start).slow_rules();
        if self.hooks.evaluate.is_some() {
            entry = entry.evaluator(PythonGame::evaluate);
        }
        Registry::new().game(if self.hooks.features.is_some() { entry.learns() } else { entry })
    }

    /// The position after `mv`.
    fn child(&self, parent: &Arc<Node>, mv: Move) -> Arc<Node> {
        let (child, is_new) = parent.child(mv);
        if is_new {
            let mut remembered = lock(&self.remembered);
            if remembered.len() == REMEMBERED {
                remembered.pop_front();
            }
            remembered.push_back(child.clone());
        }
        child
    }

    /// Asks the game's `method` a `question` about the position of `node`. An exception ends the job.
    fn ask<T>(
        &self,
        node: &Arc<Node>,
        method: &'static str,
        question: impl FnOnce(&mut Driver, &Bound<'_, PyAny>) -> PyResult<T>,
    ) -> T {
        let mut driver = lock(&self.driver);
        self.job.give_up_if_unwanted();
        let answer = Python::attach(|py| {
            let answer = self.job.call_user(|| {
                let game = driver.go_to(node, &self.hooks, py)?;
                driver.method = method;
                question(&mut driver, &game)
            });
            answer.inspect_err(|error| driver.add_note_to(error, py))
        });
        answer.unwrap_or_else(|error| self.job.fail(error))
    }

    /// Returns the moves that have come up.
    pub fn close(&self) -> Names {
        let mut driver = lock(&self.driver);
        Python::attach(|_| {
            // With the GIL, objects are freed at once.
            lock(&self.remembered).clear();
            std::mem::take(&mut driver.moves).into_names()
        })
    }
}
