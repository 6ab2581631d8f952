//! Brings a Python object to a position, by the cheapest way: undoing moves, or going back to a
//! snapshot.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyply_game_core::KeyMap;
use pyo3::intern;
use pyo3::prelude::*;

use super::checkpoint::{Attributes, Checkpoint, Snapshot};
use super::moves::MoveTable;
use super::raw::call_method;
use super::{Hooks, Move, Node, digest_of};
use crate::job::Job;

/// A copy is taken to cost less than undoing more moves than this.
const MOST_UNDOS: usize = 8;
/// Replaying this many moves is taken to cost more than a copy.
const LONG_REPLAY: usize = 12;

pub struct Driver {
    pub job: Job,
    game: Py<PyAny>,
    /// The position of `game`, or the one that it failed to reach.
    at: Arc<Node>,
    /// What `apply` returned for each move since `game` was copied, if it can undo them.
    undos: Vec<Py<PyAny>>,
    /// The positions to go through, the last first.
    path: Vec<Arc<Node>>,
    /// Those of `game` at the last checkpoint. `None` if it must be copied instead.
    attributes: Option<Attributes>,
    /// For how many positions in a row it has gone one move further, as in a playout.
    pub run: usize,
    /// Where the last long run of a game of two sides ended, once it has left that.
    pub playout_end: Option<Arc<Node>>,
    /// The depth of the last position that was evaluated, unless moves were wanted there since.
    pub horizon: Option<usize>,
    /// How often it has been asked.
    pub questions: usize,
    pub moves: MoveTable,
    /// The digest and the words of the latest facts that seats have seen.
    pub facts: KeyMap<Arc<(u64, String)>>,
    /// The game's method that was called last.
    pub method: &'static str,
}

impl Driver {
    /// The root, and a driver there. The user's own object is never changed.
    pub fn start(hooks: &Hooks, job: &Job, py: Python<'_>) -> PyResult<(Arc<Node>, Driver)> {
        let noted = |error: &PyErr| add_note(error, "copy", &[], py);
        let mut driver = Driver {
            job: job.clone(),
            game: hooks.copy.call1(py, (&hooks.game,)).inspect_err(noted)?,
            at: Arc::default(),
            undos: Vec::new(),
            path: Vec::new(),
            attributes: hooks.takes_checkpoints.then(Attributes::default),
            run: 0,
            playout_end: None,
            horizon: None,
            questions: 0,
            moves: MoveTable::default(),
            facts: KeyMap::default(),
            method: "copy",
        };
        let root = driver.at.clone();
        driver.take_snapshot(&root, hooks, py).inspect_err(noted)?;
        Ok((root, driver))
    }

    pub fn go_to<'py>(
        &mut self,
        target: &Arc<Node>,
        hooks: &Hooks,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let undos = self.plan_undos(target);
        match undos {
            Some(count) => (0..count).try_for_each(|_| self.undo(hooks, py))?,
            None => self.go_to_snapshot(target, hooks, py)?,
        }
        let replayed = self.path.len();
        self.run = if undos == Some(0) { self.run + replayed } else { 0 };
        while let Some(node) = self.path.pop() {
            let (parent, mv) = node.parent.as_ref().expect("the root has a snapshot");
            // The target's siblings are likely to be wanted next. A copy is dear, so it waits for
            // more evidence than a checkpoint does.
            let is_fork = undos.is_none() && self.path.is_empty() && replayed > 1;
            let is_worth_it = || self.attributes.is_some() || replayed > LONG_REPLAY;
            if is_fork && (is_worth_it() || parent.was_replayed.swap(true, Relaxed)) {
                self.take_snapshot(parent, hooks, py)?;
            }
            let mv = self.moves.object(*mv);
            (self.at, self.method) = (node, "apply");
            let returned = match &hooks.apply {
                Some(apply) => apply.bind(py).call1((&self.game, mv))?,
                None => call_method(self.game.bind(py), intern!(py, "apply"), &[mv])?,
            };
            if hooks.undo_arguments.is_some() {
                self.undos.push(returned.unbind());
            }
        }
        Ok(self.game.bind(py).clone())
    }

    fn undo(&mut self, hooks: &Hooks, py: Python<'_>) -> PyResult<()> {
        self.method = "undo";
        let last = self.at.parent.clone().zip(self.undos.pop());
        let ((parent, mv), returned) = last.expect("a move was applied");
        let arguments = &[self.moves.object(mv), &returned][..hooks.undo_arguments.unwrap_or(0)];
        call_method(self.game.bind(py), intern!(py, "undo"), arguments)?;
        returned.drop_ref(py);
        self.at = parent;
        Ok(())
    }

    /// `node` is the position of the game.
    fn take_snapshot(&mut self, node: &Node, hooks: &Hooks, py: Python<'_>) -> PyResult<()> {
        self.method = "copy";
        let game = self.game.bind(py);
        let checkpoint = self.attributes.as_mut().map(|names| Checkpoint::take(game, names));
        let snapshot = match checkpoint.transpose()?.flatten() {
            Some(checkpoint) => Snapshot::Checkpoint(checkpoint),
            None => {
                self.attributes = None;
                Snapshot::Copy(hooks.copy.call1(py, (game,))?)
            }
        };
        let _ = node.snapshot.set(Box::new(snapshot));
        Ok(())
    }

    /// Goes to the nearest snapshot, from which `path` leads to `target`.
    fn go_to_snapshot(
        &mut self,
        mut target: &Arc<Node>,
        hooks: &Hooks,
        py: Python<'_>,
    ) -> PyResult<()> {
        self.path.clear();
        self.undos.clear();
        let snapshot = loop {
            if let Some(snapshot) = target.snapshot.get() {
                break &**snapshot;
            }
            self.path.push(target.clone());
            target = &target.parent.as_ref().expect("the root has a snapshot").0;
        };
        self.method = "copy";
        let left = std::mem::replace(&mut self.at, target.clone());
        self.playout_end = (self.run > MOST_UNDOS && hooks.general.is_none()).then_some(left);
        let game = match snapshot {
            Snapshot::Checkpoint(it) => it.restore(self.game.bind(py).clone())?.unbind(),
            Snapshot::Copy(game) => hooks.copy.call1(py, (game,))?,
        };
        std::mem::replace(&mut self.game, game).drop_ref(py);
        Ok(())
    }

    /// How many moves to undo before `path` leads to `target`, if there are few enough.
    fn plan_undos(&mut self, target: &Arc<Node>) -> Option<usize> {
        let (mut from, mut to, mut undos) = (&self.at, target, 0);
        self.path.clear();
        while !Arc::ptr_eq(from, to) {
            if from.depth < to.depth {
                self.path.push(to.clone());
                to = &to.parent.as_ref()?.0;
            } else if undos < MOST_UNDOS.min(self.undos.len()) {
                (from, undos) = (&from.parent.as_ref()?.0, undos + 1);
            } else {
                return None;
            }
        }
        Some(undos)
    }

    /// The move that the game knows as `object`.
    #[inline]
    pub fn move_of(&mut self, object: &Bound<'_, PyAny>, hooks: &Hooks) -> PyResult<Move> {
        let known = self.moves.find_address(object.as_ptr().addr());
        known.map_or_else(|| self.move_by_value(object, hooks), Ok)
    }

    fn move_by_value(&mut self, object: &Bound<'_, PyAny>, hooks: &Hooks) -> PyResult<Move> {
        let digest = digest_of(object)?;
        if let Some(mv) = self.moves.find(digest) {
            return Ok(mv);
        }
        let listing = std::mem::replace(&mut self.method, "move_name");
        let name = hooks.move_name.bind(object.py()).call1((object,))?.extract()?;
        self.method = listing;
        Ok(self.moves.add(digest, name, object.clone().unbind()))
    }

    /// Tells in a note to `error` which method it came from, and in which position.
    pub fn add_note_to(&self, error: &PyErr, py: Python<'_>) {
        let mut names: Vec<_> = self.at.moves_back().map(|mv| self.moves.name(mv)).collect();
        names.reverse();
        add_note(error, self.method, &names, py);
    }
}

pub fn add_note(error: &PyErr, method: &str, moves: &[&str], py: Python<'_>) {
    let place = match moves {
        [] => "in the starting position".to_owned(),
        moves => format!("after these moves: {}", moves.join(" ")),
    };
    let note = format!("anyply had called `{method}` {place}");
    let notes = error.value(py).getattr("__notes__");
    // An error from a nested call has been here before.
    if !notes.and_then(|notes| notes.contains(&note)).unwrap_or(false) {
        let _ = error.value(py).call_method1("add_note", (note,));
    }
}
