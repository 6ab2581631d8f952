//! The general games that were last asked for. Opening one samples it, reads its weights and perhaps
//! solves it, which is too much for each request.

use std::collections::VecDeque;
use std::sync::Mutex;

use anyply_game_core::InputError;
use anyply_search::lock;
use anyply_session::{Registry, State};

const KEPT: usize = 8;

/// Each at its start, the latest first.
#[derive(Default)]
pub struct OpenGames(Mutex<VecDeque<State>>);

impl OpenGames {
    /// A new game of `NAME` or `NAME:OPTIONS`.
    pub fn open(&self, registry: &Registry, game: &str) -> Result<State, InputError> {
        if let Some(state) = self.find(game) {
            return Ok(state);
        }
        let state = registry.session(game)?;
        if state.general().is_none() {
            return Ok(state);
        }
        // It may be known by another spelling.
        Ok(self.find(state.name()).unwrap_or_else(|| {
            let mut kept = lock(&self.0);
            kept.truncate(KEPT - 1);
            kept.push_front(state.clone());
            state
        }))
    }

    fn find(&self, name: &str) -> Option<State> {
        let mut kept = lock(&self.0);
        let place = kept.iter().position(|state| state.name() == name)?;
        let state = kept.remove(place)?;
        kept.push_front(state.clone());
        Some(state)
    }
}
