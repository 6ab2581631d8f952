//! Brings a Python object to a position, by the cheapest way: undoing moves, or copying a snapshot.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::intern;
use pyo3::prelude::*;

use super::moves::{ByDigest, MoveTable};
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
    pub moves: MoveTable,
    /// The digest and the words of the latest facts that seats have seen.
    pub facts: ByDigest<Arc<(u64, String)>>,
    /// The game's method that was called last.
    pub method: &'static str,
}

impl Driver {
    /// The root, and a driver there. The user's own object is never changed.
    pub fn start(hooks: &Hooks, job: &Job, py: Python<'_>) -> PyResult<(Arc<Node>, Driver)> {
        let root = Arc::new(Node::default());
        let copy = |game: &Py<PyAny>| {
            hooks.copy.call1(py, (game,)).inspect_err(|error| add_note(error, "copy", &[], py))
        };
        let snapshot = copy(&hooks.game)?;
        let game = copy(root.snapshot.get_or_init(|| snapshot))?;
        let (undos, path, moves, facts) = Default::default();
        Ok((
            root.clone(),
            Driver { job: job.clone(), game, at: root, undos, path, moves, facts, method: "copy" },
        ))
    }

    pub fn go_to<'py>(
        &mut self,
        target: &Arc<Node>,
        hooks: &Hooks,
        py: Python<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let undos = self.plan_undos(target);
        if let (Some(count), Some(undo)) = (undos, &hooks.undo) {
            self.method = "undo";
            for returned in self.undos.drain(self.undos.len() - count..).rev() {
                let (parent, mv) = self.at.parent.clone().expect("a move was applied");
                undo.call1(py, (&self.game, self.moves.object(mv), returned))?;
                self.at = parent;
            }
        } else if undos.is_none() {
            self.method = "copy";
            self.game = hooks.copy.call1(py, (self.plan_replay(target),))?;
            self.undos.clear();
        }
        let replayed = self.path.len();
        while let Some(node) = self.path.pop() {
            let (parent, mv) = node.parent.as_ref().expect("the root has a snapshot");
            // The target's siblings are likely to be wanted next.
            let is_fork = undos.is_none() && self.path.is_empty() && replayed > 1;
            if is_fork && (parent.was_replayed.swap(true, Relaxed) || replayed > LONG_REPLAY) {
                self.method = "copy";
                let _ = parent.snapshot.set(hooks.copy.call1(py, (&self.game,))?);
            }
            let mv = self.moves.object(*mv);
            (self.at, self.method) = (node, "apply");
            let returned = match &hooks.apply {
                Some(apply) => apply.call1(py, (&self.game, mv))?,
                None => self.game.call_method1(py, intern!(py, "apply"), (mv,))?,
            };
            self.undos.extend(hooks.undo.as_ref().map(|_| returned));
        }
        Ok(self.game.bind(py).clone())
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

    /// The nearest snapshot, from which `path` leads to `target`.
    fn plan_replay<'a>(&mut self, mut target: &'a Arc<Node>) -> &'a Py<PyAny> {
        self.path.clear();
        loop {
            if let Some(snapshot) = target.snapshot.get() {
                self.at = target.clone();
                return snapshot;
            }
            self.path.push(target.clone());
            target = &target.parent.as_ref().expect("the root has a snapshot").0;
        }
    }

    /// The move that the game knows as `object`.
    pub fn move_of(&mut self, object: Bound<'_, PyAny>, hooks: &Hooks) -> PyResult<Move> {
        let digest = digest_of(&object)?;
        if let Some(mv) = self.moves.find(digest) {
            return Ok(mv);
        }
        let listing = std::mem::replace(&mut self.method, "move_name");
        let name = hooks.move_name.bind(object.py()).call1((&object,))?.extract()?;
        self.method = listing;
        Ok(self.moves.add(digest, name, object.unbind()))
    }

    /// Tells in a note to `error` which method it came from, and in which position.
    pub fn add_note_to(&self, error: &PyErr, py: Python<'_>) {
        let mut names: Vec<_> = self.at.moves_back().map(|mv| self.moves.name(mv)).collect();
        names.reverse();
        add_note(error, self.method, &names, py);
    }
}

fn add_note(error: &PyErr, method: &str, moves: &[&str], py: Python<'_>) {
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
