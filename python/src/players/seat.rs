//! A player that is written in Python.

use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::{Notation, Score};
use anyply_search::{Clock, Report};
use anyply_session::{MoveId, State, Viewer};
use pyo3::prelude::*;

use super::{Table, Thinker};
use crate::job::Job;
use crate::position::{Position, view_of};
use crate::rules::Names;
use crate::source::Namer;

/// An `anyply._entry.Seat`. It is called on the caller's thread, where Ctrl-C arrives.
pub struct Seat {
    object: Arc<Py<PyAny>>,
    namer: Namer,
    job: Job,
}

/// A clock in Python: the seconds that are left, those of the increment, and the moves to go.
pub type PlainClock = (f64, f64, Option<u32>);

/// The keys of an `anyply._entry.Question`.
#[derive(IntoPyObject)]
struct Question {
    clock: Option<PlainClock>,
    /// The names of the moves.
    legal: Vec<String>,
    /// Of a bundled game. With secrets, a player is given only the view that comes with it.
    position: Option<Position>,
    /// The moves that lead a Python game here, and its own objects for them.
    line: String,
    objects: Option<Names>,
}

#[derive(FromPyObject)]
enum Answer {
    /// The move's name, and the search that found it.
    Move(String, Option<Py<Thinker>>),
    Fault {
        kind: String,
        detail: String,
    },
}

pub fn clock_of((remaining, increment, moves_to_go): PlainClock) -> Clock {
    let time = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
    moves_to_go.into_iter().fold(Clock::new(time(remaining), time(increment)), Clock::moves_to_go)
}

impl Seat {
    pub fn new(entry: &Py<PyAny>, table: &Table) -> Self {
        let (entry, job) = (Python::attach(|py| entry.clone_ref(py)), table.job.clone());
        let object =
            job.ask(move |py| entry.call_method0(py, "sit")).unwrap_or_else(|| job.give_up());
        Seat { object: Arc::new(object), namer: table.namer.clone(), job }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let object = self.object.clone();
        self.job.tell(move |py| object.call_method0(py, "leave").map(drop));
    }
}

impl Player<State> for Seat {
    fn choose(
        &mut self,
        record: &Record<State>,
        request: &Request,
        _: &mut dyn FnMut(&Report<MoveId>),
    ) -> Result<Report<MoveId>, PlayerError> {
        let state = record.position();
        if self.job.stop.is_raised() {
            return Err(PlayerError::Resigned);
        }
        let (is_bundled, seat) = (self.namer.is_bundled(), Viewer::Seat(state.turn().seat()));
        let plain =
            |it: Clock| (it.remaining.as_secs_f64(), it.increment.as_secs_f64(), it.moves_to_go);
        let question = Question {
            clock: request.limits.clock.map(plain),
            legal: state.legal_moves().into_iter().map(|mv| mv.name).collect(),
            position: is_bundled.then(|| Position::of(record)),
            line: if is_bundled { String::new() } else { state.position() },
            objects: self.namer.names(),
        };
        let may_hide = if is_bundled { state.has_secrets() } else { state.general().is_some() };
        let (view, object) = (may_hide.then(|| view_of(state, seat)), self.object.clone());
        let answer = self.job.ask(move |py| {
            object.bind(py).call_method1("choose", (question, view))?.extract::<Answer>()
        });
        match answer.unwrap_or_else(|| self.job.give_up()) {
            Answer::Move(name, thinker) => {
                let mv = state.read_move(&name).map_err(|_| PlayerError::IllegalMove(name))?;
                let mut report = Report::new(mv, Score::DRAW);
                if let Some(found) = thinker.and_then(|it| it.get().latest()) {
                    (report.score, report.depth, report.nodes) =
                        (found.score, found.depth, found.nodes);
                    report.elapsed = found.elapsed;
                }
                Ok(report)
            }
            Answer::Fault { kind, detail } => Err(match &kind[..] {
                "illegal" => PlayerError::IllegalMove(detail),
                "late" => PlayerError::Unresponsive(detail),
                _ => PlayerError::Failed(detail),
            }),
        }
    }

    fn new_game(&mut self, seed: u64) {
        let object = self.object.clone();
        self.job.ask(move |py| object.call_method1(py, "new_game", (seed,)).map(drop));
    }
}
