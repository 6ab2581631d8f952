//! Where a call's progress and warnings go.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_bundled::WarningSink;
use anyply_commands::Host;
use anyply_search::{Signal, lock};
use anyply_session::Monitor;
use pyo3::prelude::*;

use crate::job::{Job, for_python};

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

thread_local! {
    /// The console of the call that this thread works for.
    static CURRENT: RefCell<Option<Arc<Console>>> = const { RefCell::new(None) };
}

/// An `anyply._console.Console`, for the work of a job.
pub struct Console {
    job: Job,
    object: Arc<Py<PyAny>>,
    last_progress: Mutex<Instant>,
}

impl Console {
    pub fn new(job: &Job, object: Py<PyAny>) -> Arc<Self> {
        let last_progress = Mutex::new(Instant::now());
        Arc::new(Console { job: job.clone(), object: Arc::new(object), last_progress })
    }

    /// Gives this console the warnings of the players that this thread makes.
    pub fn adopt_thread(self: &Arc<Self>) {
        CURRENT.set(Some(self.clone()));
    }

    /// For a player that is being made.
    pub fn warning_sink() -> WarningSink {
        let console = CURRENT.with_borrow(Option::clone);
        Arc::new(move |warning| console.iter().for_each(|console| console.warn(warning)))
    }

    fn tell(&self, method: &'static str, text: &str) {
        let (object, text) = (self.object.clone(), for_python(text));
        self.job.tell(move |py| object.call_method1(py, method, (text,)).map(drop));
    }
}

impl Monitor for Console {
    fn status(&self, done: Option<f64>, line: &dyn Fn() -> String) {
        let mut last = lock(&self.last_progress);
        if last.elapsed() >= PROGRESS_PERIOD {
            *last = Instant::now();
            let (object, line) = (self.object.clone(), line());
            self.job.tell(move |py| object.call_method1(py, "progress", (done, line)).map(drop));
        }
    }

    fn note(&self, note: &str) {
        self.tell("note", note);
    }

    fn warn(&self, warning: &str) {
        self.tell("warn", warning);
    }

    fn stop_signal(&self) -> Signal {
        self.job.stop.clone()
    }
}

impl Host for Console {
    fn output(&self, text: &str) {
        self.tell("output", text);
    }

    fn read_line(&self) -> Option<String> {
        let object = self.object.clone();
        self.job.ask(move |py| object.call_method0(py, "read_line")?.extract(py))?
    }
}
