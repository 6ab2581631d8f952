//! The search of an `anyply.Engine`, between its calls.

use std::sync::Mutex;

use anyply_arena::Player;
use anyply_commands::operations::{self, AnalyseOptions, Analysis};
use anyply_search::lock;
use anyply_session::{Error, Monitor, State};
use pyo3::prelude::*;

/// Holds a player with its table and its tree. A call takes it out, and only one that succeeds
/// puts it back.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Thinker(Mutex<Held>);

#[derive(Default)]
struct Held {
    player: Option<Box<dyn Player<State>>>,
    latest: Option<Analysis>,
}

#[pymethods]
impl Thinker {
    #[new]
    fn new() -> Self {
        Self::default()
    }
}

impl Thinker {
    pub fn analyse(
        &self,
        state: &State,
        options: &AnalyseOptions,
        monitor: &dyn Monitor,
    ) -> Result<Analysis, Error> {
        let mut player = lock(&self.0).player.take();
        let analysis =
            operations::analyse_again(state, &mut player, options, monitor, &mut |_| {})?;
        // A search that was interrupted fails the call all the same.
        if !monitor.stop_signal().is_raised() {
            *lock(&self.0) = Held { player, latest: Some(analysis.clone()) };
        }
        Ok(analysis)
    }

    /// What its last search found.
    pub(super) fn latest(&self) -> Option<Analysis> {
        lock(&self.0).latest.take()
    }
}
