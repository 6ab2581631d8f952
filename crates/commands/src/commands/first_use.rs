//! The command and the operation `learn`.

use anyply_arena::PlayerSpec;
use anyply_search::Signal;
use anyply_session::{Error, Monitor, State, learning_cap};
use serde::Serialize;

use crate::console::Console;

/// Has `engine` learn a game now, in a few seconds, as it otherwise does before its first game
#[derive(clap::Args)]
#[command(after_help = "ANYPLY_CACHE names the folder for the result. ANYPLY_LEARN is the most \
seconds to take: 10 by default, and 0 for no learning.

Example:
  {program} learn {game}")]
pub(crate) struct Args {
    game: String,
}

/// The result of [`learn`].
#[derive(Default, Serialize)]
pub struct LearnResult {
    game: String,
    /// Whether `engine` plays with weights that it has learned by itself.
    learned: bool,
    positions: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    cut_short: bool,
    file: Option<String>,
    summary: String,
}

/// Passes on all but the note of what was learned, which is the result here.
struct WithoutNotes<'a>(&'a dyn Monitor);

impl Monitor for WithoutNotes<'_> {
    fn status(&self, done: Option<f64>, line: &dyn Fn() -> String) {
        self.0.status(done, line);
    }

    fn stop_signal(&self) -> Signal {
        self.0.stop_signal()
    }
}

/// Learns the game for `engine`, unless it has weights or is in the cache.
pub fn learn(state: &State, monitor: &dyn Monitor) -> Result<LearnResult, Error> {
    let game = state.name().to_owned();
    let Some(known) = state.learn_for(&[PlayerSpec::new("engine")], &WithoutNotes(monitor))? else {
        let summary = match learning_cap()?.is_zero() {
            true => "Learning is off, since ANYPLY_LEARN is 0.".to_owned(),
            false if state.general().is_some_and(|game| !game.profile().can_be_learned()) => {
                format!("The engine cannot learn {game}, which has neither a picture nor `facts`.")
            }
            false => format!("The engine is already trained for {game}."),
        };
        return Ok(LearnResult { game, summary, ..LearnResult::default() });
    };
    let [wins, draws, losses] = known.trial;
    Ok(LearnResult {
        learned: known.is_used(),
        positions: known.positions,
        wins,
        draws,
        losses,
        cut_short: known.cut_short_at.is_some(),
        file: known.file.as_ref().map(|file| file.display().to_string()),
        summary: known.summary(&game),
        game,
    })
}

pub(super) fn run(state: &State, console: &Console) -> Result<(), Error> {
    let result = learn(state, console)?;
    console.result(&result, || result.summary.clone())
}
