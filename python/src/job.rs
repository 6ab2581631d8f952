//! Runs work on its own thread. The calling thread waits without the GIL, watches for Ctrl-C, and
//! runs whatever Python the work asks it to.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_search::{STACK_BYTES, Signal, lock};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// How soon Ctrl-C is noticed.
const POLL_PERIOD: Duration = Duration::from_millis(20);
/// How long stopped work may take to save what it has. After that, the caller waits no longer.
const GRACE: Duration = Duration::from_secs(2);
/// How deep calls of anyply may nest, through a user's code that it calls. Each takes a thread.
const MAX_NESTING: u32 = 8;
const ENDLESS_NESTING: &str = "anyply calls your code, which calls anyply, without end; \
    `str(self)` does that in `key`, `picture`, `turn`, `outcome` or `moves`, unless the class has \
    its own `__str__`";

thread_local! {
    /// The nesting of the job for which this thread runs Python.
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

type Call = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The work's link to its caller.
#[derive(Clone)]
pub struct Job {
    /// `None` says that the work has ended.
    calls: Sender<Option<Call>>,
    /// The first exception, which the caller will get.
    error: Arc<Mutex<Option<PyErr>>>,
    /// Asks the work to end soon.
    pub stop: Signal,
    /// Says that nothing more of the work is wanted.
    given_up: Signal,
    /// One more than that of the job whose Python code started this one.
    pub nesting: u32,
    pub started: Instant,
}

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(for_python(&cause.to_string()))
}

/// `message` without the advice that only the program's users can follow.
pub fn for_python(message: &str) -> String {
    message.replace("name another language with --piece-letters", "write the pieces in English")
}

/// Runs `work` on a thread that Python knows. Otherwise each call into Python would first have to
/// set the thread up.
pub fn on_python_thread(work: &mut (dyn FnMut() + Send)) {
    Python::attach(|py| py.detach(work));
}

impl Job {
    pub fn run<T: Send + 'static>(
        py: Python<'_>,
        work: impl FnOnce(&Job) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let nesting = NESTING.get() + 1;
        if nesting > MAX_NESTING {
            return Err(value_error(ENDLESS_NESTING));
        }
        let ((calls, mut waiting), (results, result)) = (channel(), channel());
        let (stop, given_up) = (Signal::new(), Signal::new());
        let job =
            Job { calls, error: Arc::default(), stop, given_up, nesting, started: Instant::now() };
        let (own, mut work) = (job.clone(), Some(work));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            on_python_thread(&mut || {
                let done = work.take().map(|work| catch_unwind(AssertUnwindSafe(|| work(&own))));
                let _ = results.send(done.and_then(Result::ok));
            });
            let _ = own.calls.send(None);
        })?;
        let mut stopped_at = None;
        while stopped_at.is_none_or(|at: Instant| at.elapsed() < GRACE) {
            let waiting = &mut waiting;
            let called = match py.detach(move || waiting.recv_timeout(POLL_PERIOD)) {
                Ok(None) => break,
                Ok(Some(call)) => job.call_user(|| call(py)),
                Err(_) => Ok(()),
            };
            if let Err(error) = called.and_then(|()| py.check_signals()) {
                job.interrupt(error);
            }
            stopped_at = stopped_at.or_else(|| job.stop.is_raised().then(Instant::now));
        }
        job.given_up.raise();
        let error = lock(&job.error).take();
        let panicked = || Err(PyRuntimeError::new_err("anyply panicked; please report this"));
        error.map_or_else(|| result.try_recv().ok().flatten().unwrap_or_else(panicked), Err)
    }

    /// Runs a user's Python code on this thread, so that a job which it starts counts as nested.
    pub fn call_user<T>(&self, call: impl FnOnce() -> T) -> T {
        Self::call_user_at(self.nesting, call)
    }

    /// The same, for the job with this `nesting`.
    pub fn call_user_at<T>(nesting: u32, call: impl FnOnce() -> T) -> T {
        let outer = NESTING.replace(nesting);
        let returned = call();
        NESTING.set(outer);
        returned
    }

    /// Has the caller's thread run `call`, without waiting for it.
    pub fn tell(&self, call: impl FnOnce(Python<'_>) -> PyResult<()> + Send + 'static) {
        let _ = self.calls.send(Some(Box::new(call)));
    }

    /// Has the caller's thread run `call`. `None` means that it raised an exception, which stops
    /// the job.
    pub fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let ((answers, answer), job) = (channel(), self.clone());
        self.tell(move |py| {
            // The job is stopped before the work hears that there is no answer.
            let _ = answers.send(call(py).map_err(|error| job.interrupt(error)).ok());
            Ok(())
        });
        answer.recv().ok().flatten()
    }

    fn interrupt(&self, error: PyErr) {
        lock(&self.error).get_or_insert(error);
        self.stop.raise();
    }

    /// Ends the work with this exception.
    pub fn fail(&self, error: PyErr) -> ! {
        self.interrupt(error);
        self.give_up()
    }

    /// Leaves the work by unwinding, since a game's methods cannot return errors. Unlike a panic,
    /// this prints nothing.
    pub fn give_up(&self) -> ! {
        self.given_up.raise();
        resume_unwind(Box::new("a Python exception"))
    }

    pub fn give_up_if_unwanted(&self) {
        if self.given_up.is_raised() {
            self.give_up();
        }
    }
}
