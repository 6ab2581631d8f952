//! How an operation talks to its caller while it runs.

use anyply_game_core::InputError;
use anyply_search::Signal;

/// Takes an operation's progress and warnings, and gives it the signal to stop.
pub trait Monitor: Sync {
    /// How the work goes, with the fraction that is `done` if that is known. This comes often, so
    /// `line` is called only if it will be shown.
    fn status(&self, _done: Option<f64>, _line: &dyn Fn() -> String) {}

    /// A step of the work is finished.
    fn note(&self, _note: &str) {}

    /// Something was repaired, or may not be what the user meant.
    fn warn(&self, _warning: &str) {}

    /// A bad record of a file was left out.
    fn skip(&self, error: &InputError) {
        self.warn(&error.to_string());
    }

    /// The signal that asks the operation to end soon.
    fn stop_signal(&self) -> Signal;
}

/// Ignores progress and warnings.
impl Monitor for Signal {
    fn stop_signal(&self) -> Signal {
        self.clone()
    }
}
