//! Rules in machine code, over one array of numbers. Only a move's name, and an error, need Python.

mod functions;
mod picture;

use anyply_game_core::{Moves, Outcome, Score, Side, mix};
use anyply_search::lock;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::choices::NO_MOVES;
use super::digest::digest_of_int;
use super::driver::add_note;
use super::{Move, Rules};
use crate::job::{Job, value_error};
use functions::{Fault, Function};
pub use functions::{Functions, claim_exception};

/// A clone has room for this many moves, as most are about to play a game out; but for no more
/// than this many numbers.
const RESERVED_PLIES: usize = 64;
const RESERVED_NUMBERS: usize = 1 << 14;

/// A position. A move copies the state, so the rules need no `undo`.
pub struct Array {
    /// Those of the positions since it was cloned, and then its own.
    frames: Vec<i32>,
    frame_size: usize,
    /// Each move from the start, and the status before it.
    line: Vec<(Move, Status)>,
    pub status: Status,
    pub has_priority: bool,
}

/// What every search asks of a position, and so is worked out with each move.
#[derive(Clone, Copy, Default)]
pub struct Status {
    pub turn: Side,
    pub outcome: Option<Outcome>,
    pub is_chance: bool,
}

impl Clone for Array {
    fn clone(&self) -> Self {
        let mut frames = Vec::with_capacity(RESERVED_NUMBERS.min(RESERVED_PLIES * self.frame_size));
        frames.extend_from_slice(&self.frames[self.top()..]);
        let mut line = Vec::with_capacity(self.line.len() + RESERVED_PLIES);
        line.extend_from_slice(&self.line);
        Array { frames, line, ..*self }
    }
}

impl Array {
    pub fn start(rules: &Rules) -> Self {
        let (frames, functions) = ([&rules.hooks.numbers[..], &[0]].concat(), rules.functions());
        let (frame_size, has_priority) = (frames.len(), functions.has(Function::Priority));
        let mut start =
            Array { frames, frame_size, line: Vec::new(), status: Status::default(), has_priority };
        start.read_status(functions).unwrap_or_else(|fault| start.fail(rules, fault));
        start
    }

    /// Where its own frame begins.
    #[inline]
    fn top(&self) -> usize {
        self.frames.len() - self.frame_size
    }

    #[inline]
    fn state(&self) -> &[i32] {
        &self.frames[self.top()..self.frames.len() - 1]
    }

    pub fn moves(&self, rules: &Rules, out: &mut Moves<Move>) {
        if self.status.outcome.is_some() {
            return;
        }
        let listed = rules.functions().query(Function::Moves, self.state(), 0, |_, _, moves| {
            out.extend(moves.iter().copied().map(Move::of_number));
        });
        listed.unwrap_or_else(|fault| self.fail(rules, fault));
        if out.is_empty() && !rules.hooks.is_checked {
            self.raise(rules, Function::Moves, value_error(NO_MOVES));
        }
    }

    pub fn apply(&mut self, rules: &Rules, mv: Move) {
        let (functions, top) = (rules.functions(), self.frames.len());
        self.frames.extend_from_within(self.top()..);
        if let Err(fault) = functions.call(Function::Apply, &mut self.frames[top..], mv.number()) {
            self.frames.truncate(top);
            let error = functions.error(fault, self.state());
            self.line.push((mv, self.status));
            self.raise(rules, Function::Apply, error);
        }
        self.line.push((mv, self.status));
        self.read_status(functions).unwrap_or_else(|fault| self.fail(rules, fault));
    }

    #[inline(always)]
    fn read_status(&mut self, functions: &Functions) -> Result<(), Fault> {
        let top = self.top();
        let frame = &mut self.frames[top..];
        let outcome = match functions.call(Function::Outcome, frame, 0)? {
            -1 => None,
            _ if functions.has(Function::Margin) => {
                Some(Outcome::Margin(functions.call(Function::Margin, frame, 0)?))
            }
            winner => {
                Some(Side::BOTH.get(winner as usize).map_or(Outcome::Draw, |&it| Outcome::Win(it)))
            }
        };
        let turn = Side::BOTH[functions.call(Function::Turn, frame, 0)? as usize];
        let may_roll = outcome.is_none() && functions.has(Function::Chance);
        let is_chance = may_roll && functions.call(Function::Chance, frame, 0)? != 0;
        self.status = Status { turn, outcome, is_chance };
        Ok(())
    }

    #[inline]
    pub fn undo(&mut self, rules: &Rules) {
        self.status = self.line.pop().expect("a move was applied").1;
        self.frames.truncate(self.top());
        if self.frames.is_empty() {
            self.replay(rules);
        }
    }

    /// Works out the states that a clone left behind.
    #[cold]
    fn replay(&mut self, rules: &Rules) {
        let line = std::mem::replace(self, Array::start(rules)).line;
        line.into_iter().for_each(|(mv, _)| self.apply(rules, mv));
    }

    /// A sum, so that the processor can mix several words at once.
    pub fn key(&self) -> u64 {
        let (pairs, last) = self.state().as_chunks();
        let pairs = pairs.iter().copied().chain(last.iter().map(|&number| [number, 0]));
        let words = pairs.map(bytemuck::cast::<[i32; 2], u64>);
        (1..).zip(words).fold(0, |sum, (place, word)| sum.wrapping_add(mix(word ^ mix(place))))
    }

    pub fn evaluate(&self, rules: &Rules) -> Score {
        Score::new(self.number(rules, Function::Evaluate, 0))
    }

    pub fn weight(&self, rules: &Rules, roll: Move) -> u32 {
        match self.status.is_chance && rules.functions().has(Function::Weight) {
            true => self.number(rules, Function::Weight, roll.number()) as u32,
            false => 1,
        }
    }

    pub fn priority(&self, rules: &Rules, mv: Move) -> i16 {
        if self.status.is_chance {
            return 0;
        }
        let priority = self.number(rules, Function::Priority, mv.number());
        priority.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    #[inline(always)]
    fn number(&self, rules: &Rules, function: Function, mv: i32) -> i32 {
        let returned = rules.functions().query(function, self.state(), mv, |it, _, _| it);
        returned.unwrap_or_else(|fault| self.fail(rules, fault))
    }

    #[cold]
    fn fail(&self, rules: &Rules, fault: Fault) -> ! {
        self.raise(rules, fault.function, rules.functions().error(fault, self.state()))
    }

    /// Ends the job with an `error` of this `function`.
    #[cold]
    fn raise(&self, rules: &Rules, function: Function, error: PyErr) -> ! {
        let names = Vec::from_iter(self.line.iter().map(|it| rules.name_of_number(it.0.number())));
        let names = Vec::from_iter(names.iter().map(String::as_str));
        Python::attach(|py| add_note(&error, function.name(), &names, py));
        let job = lock(&rules.driver).job.clone();
        job.fail(error)
    }
}

impl Rules {
    #[inline(always)]
    fn functions(&self) -> &Functions {
        self.hooks.compiled.as_ref().expect("the rules are compiled").get()
    }

    /// The name of a compiled move. Python is asked once.
    pub(super) fn name_of_number(&self, number: i32) -> String {
        let mut driver = lock(&self.driver);
        let mv = driver.moves.find(digest_of_int(number.into())).unwrap_or_else(|| {
            let named = Job::call_user_at(driver.job.nesting, || {
                Python::attach(|py| driver.move_of(&PyInt::new(py, number), &self.hooks))
            });
            named.unwrap_or_else(|error| driver.job.fail(error))
        });
        driver.moves.name(mv).to_owned()
    }
}
