//! A game that is written in Python.
//!
//! Searches move through a tree of [`Node`]s, which remember what Python has said. Only a new
//! question makes the [`Driver`] bring a Python object to that position. Compiled rules need neither.

mod answers;
mod checkpoint;
mod choices;
mod collections;
mod compiled;
mod copy;
mod digest;
mod driver;
mod game;
mod general;
mod interpreted;
mod moves;
mod node;
mod picture;
mod raw;
mod record;
mod sights;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyply_arena::Roster;
use anyply_search::lock;
use anyply_session::{Entry, MoveId, Registry, State};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::job::{Job, value_error};
pub use compiled::{Functions, claim_exception};
pub use copy::copy_object;
pub use digest::digest_of;
use driver::Driver;
use game::PythonGame;
use general::{GeneralHooks, PythonTable};
use interpreted::Line;
use moves::Move;
pub use moves::Names;
use node::Node;
pub use sights::Survey;

pyo3::create_exception!(_native, Reopen, PyValueError, "The game was misjudged, so try again.");
pyo3::create_exception!(_native, HasPayoffs, Reopen, "The game is not one of two sides after all.");

/// The newest positions that are worth it stay in the tree, up to this many, with the moves that lead to them.
const REMEMBERED: usize = 1 << 16;
/// Searches come back to every position within so many plies of the root.
const REMEMBERED_PLIES: usize = 3;
/// Rules that take this long for an answer are worth remembering at every position. One answer in
/// so many is timed.
const SLOW_ANSWER: Duration = Duration::from_micros(20);
const TIMING_PERIOD: usize = 64;
/// An error lists up to so many legal moves.
const LISTED_MOVES: usize = 20;

/// An `anyply._game.Hooks`: a game, and its optional methods as plain functions.
#[derive(FromPyObject)]
pub struct Hooks {
    game: Py<PyAny>,
    name: String,
    /// What a game has that is not one of two sides with nothing hidden.
    general: Option<GeneralHooks>,
    compiled: Option<Py<Functions>>,
    /// The state of a compiled game.
    numbers: Vec<i32>,
    copy: Py<PyAny>,
    /// Whether its attributes are all its state, and are set in the usual way.
    takes_checkpoints: bool,
    /// Takes the place of the game's own method.
    apply: Option<Py<PyAny>>,
    /// How many of the move, and of what `apply` returned, its `undo` takes, if it has one.
    undo_arguments: Option<usize>,
    has_key: bool,
    has_chance: bool,
    /// The `evaluator`, but watched for scores that rounding would wipe out.
    evaluate: Option<Py<PyAny>>,
    evaluator: Option<Py<PyAny>>,
    features: Option<Py<PyAny>>,
    feature_count: usize,
    picture: Py<PyAny>,
    marks: Vec<String>,
    markers: Option<Py<PyAny>>,
    counters: Option<Py<PyAny>>,
    hands: Option<Py<PyAny>>,
    cells: Option<Py<PyAny>>,
    move_name: Py<PyAny>,
    /// Whether faults in the rules are left for `check` to find.
    is_checked: bool,
}

pub struct Rules {
    hooks: Hooks,
    root: Arc<Node>,
    /// Locked before the GIL is taken, and never after.
    driver: Mutex<Driver>,
    remembered: Mutex<VecDeque<Arc<Node>>>,
    /// The end of the last playout. Its nodes are used again, from there back.
    spare: Mutex<Option<Arc<Node>>>,
    /// Whether the last answer that was timed was slow.
    is_slow: AtomicBool,
    /// Whether `evaluate` has given a score beyond 1, and so needs no more watching.
    has_whole_scores: AtomicBool,
}

impl Rules {
    pub fn new(hooks: Hooks, job: &Job) -> PyResult<Arc<Self>> {
        let (root, driver) =
            job.call_user(|| Python::attach(|py| Driver::start(&hooks, job, py)))?;
        let (driver, remembered) = (Mutex::new(driver), Mutex::default());
        let (spare, is_slow, has_whole_scores) = Default::default();
        Ok(Arc::new(Rules { hooks, root, driver, remembered, spare, is_slow, has_whole_scores }))
    }

    /// Has an earlier call's rules work for this `job`.
    pub fn work_for(&self, job: &Job) {
        lock(&self.driver).job = job.clone();
    }

    /// The start.
    pub fn session(self: &Arc<Self>) -> PyResult<State> {
        let registry = match self.hooks {
            Hooks { general: Some(_), .. } => {
                let start = PythonTable { rules: self.clone(), node: self.root.clone() };
                Registry::new().game(Entry::general(&self.hooks.name, start).slow_rules())
            }
            Hooks { has_chance: true, .. } => self.registry::<true>(),
            Hooks { has_chance: false, .. } => self.registry::<false>(),
        };
        registry.session(&self.hooks.name).map_err(value_error)
    }

    /// The start, which is `state`, after these `moves`.
    pub fn played(self: &Arc<Self>, mut state: State, moves: &[Py<PyAny>]) -> PyResult<State> {
        let mut node = self.root.clone();
        for (number, object) in (1..).zip(moves) {
            let (place, mv) = self.find_move(&node, object, number)?;
            node.make_busy();
            state.play_move(MoveId(place));
            node = self.child(&node, mv, true);
        }
        if self.hooks.general.is_some() {
            PythonTable { rules: self.clone(), node }.survey_history();
        }
        Ok(state)
    }

    /// The legal move that is `object`, or that has it as its name, and its place among them.
    fn find_move(
        self: &Arc<Self>,
        node: &Arc<Node>,
        object: &Py<PyAny>,
        number: usize,
    ) -> PyResult<(usize, Move)> {
        let (rules, node) = (self.clone(), node.clone());
        let legal = match self.hooks.general {
            Some(_) => PythonTable { rules, node }.choices().moves.clone(),
            None => Line::at(node).choices(self).moves.clone(),
        };
        let table = &lock(&self.driver).moves;
        Python::attach(|py| {
            let (object, places) = (object.bind(py), legal.iter().copied().enumerate());
            let (digest, name) = (digest_of(object)?, object.extract::<&str>().ok());
            let found = places.clone().find(|&(_, mv)| table.digest(mv) == digest);
            let named = || places.clone().find(|&(_, mv)| Some(table.name(mv)) == name);
            found.or_else(named).ok_or_else(|| {
                let listed = legal.iter().take(LISTED_MOVES);
                let listed = Vec::from_iter(listed.map(|&mv| table.object(mv).bind(py)));
                let why = match legal.len() {
                    0 => "the game is over".to_owned(),
                    1..=LISTED_MOVES => format!("the legal moves are {listed:?}"),
                    _ => format!("among the legal moves are {listed:?}"),
                };
                value_error(format_args!("move {number}, {object:?}, is illegal: {why}"))
            })
        })
    }

    fn registry<const HAS_DICE: bool>(self: &Arc<Self>) -> Registry {
        let mut entry = Entry::new(&self.hooks.name, PythonGame::<HAS_DICE>::start(self));
        if self.hooks.compiled.is_none() {
            entry = entry.slow_rules().roster(Roster::default().reducing_if_slow());
        }
        if self.hooks.evaluate.is_some() {
            entry = entry.evaluator(PythonGame::evaluate);
        }
        Registry::new().game(if self.hooks.features.is_some() { entry.learns() } else { entry })
    }

    /// The position after `mv`. Most are met once, and remembering those costs more than quick
    /// rules do, so they are forgotten unless one `insists`.
    #[inline]
    fn child(&self, parent: &Arc<Node>, mv: Move, insists: bool) -> Arc<Node> {
        let is_near_root = parent.depth < REMEMBERED_PLIES;
        match insists || is_near_root || parent.is_busy() || self.is_slow.load(Relaxed) {
            true => self.remembered_child(parent, mv),
            false => parent.passing_child(mv, &mut lock(&self.spare)),
        }
    }

    fn remembered_child(&self, parent: &Arc<Node>, mv: Move) -> Arc<Node> {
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

    /// What `answer` holds, which Python is asked for the first time.
    fn known<'a, T>(
        &self,
        node: &Arc<Node>,
        answer: &'a OnceLock<T>,
        method: &'static str,
        question: impl FnOnce(&mut Driver, &Bound<'_, PyAny>) -> PyResult<T>,
    ) -> &'a T {
        answer.get_or_init(|| self.ask(node, method, question))
    }

    /// Asks the game's `method` a `question` about the position of `node`. An exception ends the job.
    fn ask<T>(
        &self,
        node: &Arc<Node>,
        method: &'static str,
        question: impl FnOnce(&mut Driver, &Bound<'_, PyAny>) -> PyResult<T>,
    ) -> T {
        let mut driver = lock(&self.driver);
        driver.job.give_up_if_unwanted();
        let answer = Python::attach(|py| {
            let started = driver.questions.is_multiple_of(TIMING_PERIOD).then(Instant::now);
            driver.questions += 1;
            let answer = Job::call_user_at(driver.job.nesting, || {
                let game = driver.go_to(node, &self.hooks, py)?;
                driver.method = method;
                question(&mut driver, &game)
            });
            if let Some(end) = driver.playout_end.take() {
                *lock(&self.spare) = Some(end);
            }
            if let Some(started) = started {
                self.is_slow.store(started.elapsed() > SLOW_ANSWER, Relaxed);
            }
            answer.inspect_err(|error| driver.add_note_to(error, py))
        });
        answer.unwrap_or_else(|error| driver.job.fail(error))
    }

    /// The moves that have come up.
    pub fn names(&self) -> Names {
        let driver = lock(&self.driver);
        Python::attach(|py| driver.moves.names(py))
    }

    /// Returns the moves that have come up.
    pub fn close(&self) -> Names {
        let driver = lock(&self.driver);
        Python::attach(|py| {
            // With the GIL, objects are freed at once.
            lock(&self.remembered).clear();
            lock(&self.spare).take();
            driver.moves.names(py)
        })
    }
}
