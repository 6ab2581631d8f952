//! What `engine` learns of a game while the page has it open.

use anyply_game_core::InputError;
use anyply_session::LearningStatus::{Done, Learning, Waiting};
use serde::{Deserialize, Serialize};

use super::players::Site;

/// The body of a [`learn`] request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LearnRequest {
    game: String,
}

/// The answer to [`learn`]. `progress` is from 0 to 1, until the learning has ended.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LearnStatus {
    progress: Option<f64>,
    text: String,
}

/// Starts to learn the game if it needs that, and says how far that is. It never waits.
pub fn learn(site: &Site, request: LearnRequest) -> Result<LearnStatus, InputError> {
    let state = site.open(&request.game)?;
    let status = state.learner().map(|learner| site.learning.ask_for(learner)).transpose()?;
    let meanwhile = |doing| format!("The engine {doing}, and plays without weights until then.");
    let (progress, text) = match status {
        None => (None, String::new()),
        Some(Waiting) => (Some(0.0), meanwhile("will learn this game after another")),
        Some(Learning(done)) => (Some(done), meanwhile("needs a few seconds to learn this game")),
        Some(Done(knowledge)) => (None, knowledge.findings("this game")),
    };
    Ok(LearnStatus { progress, text })
}
