//! The operation `review`.

use anyply_session::{Error, Monitor, State};

use super::analysis::{self, ReviewedMove};
use super::game::AnnotatedGame;
use crate::analyst::{Analyst, AnalystOptions};

const DEFAULT_MS: u32 = 200;

/// A game, with what was found of each move.
pub struct Review {
    pub(super) game: AnnotatedGame,
    pub(super) moves: Vec<ReviewedMove>,
}

/// Scores each move that led to `state`, and marks the mistakes.
pub fn review(
    state: &State,
    options: &AnalystOptions,
    monitor: &dyn Monitor,
) -> Result<Review, Error> {
    state.two_sided()?;
    if state.plies() == 0 {
        return Err(Error::Input("the game has no moves to review; give them with --moves".into()));
    }
    let (mut analyst, _) = analyst(state, options, monitor)?;
    let progress = |done: usize| {
        let share = done as f64 / state.plies() as f64;
        monitor.status(Some(share), &|| format!("{done} moves scored"));
    };
    let scores = analysis::search(state, &mut analyst, progress)?;
    Ok(Review { game: AnnotatedGame::of(state), moves: analysis::reviews(state, &scores)? })
}

/// The player, once it has learned `game`, and a text that identifies what it has learned.
pub(super) fn analyst(
    game: &State,
    options: &AnalystOptions,
    monitor: &dyn Monitor,
) -> Result<(Analyst<State>, Option<String>), Error> {
    let analyst = options.build(DEFAULT_MS, &monitor.stop_signal(), |spec| game.player(spec))?;
    let learned = game.learn_for(std::slice::from_ref(&analyst.spec), monitor)?;
    Ok((analyst, learned.and_then(|it| it.identity())))
}
