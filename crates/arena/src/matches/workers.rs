//! Games that other processes or machines play. Each sets up the same [`Match`], and is told which
//! of its games to play.

use anyply_game_core::{InputError, Notation, text};
use serde::{Deserialize, Serialize};

use super::player_cache::PlayerCache;
use super::schedule::{Finished, Schedule};
use super::{Match, MatchError, PlayedGame};
use crate::Record;

/// Games are assigned one at a time, unless that makes more assignments than this.
const ENOUGH_ASSIGNMENTS: u64 = 512;
const MOST_GAMES_ASSIGNED: u64 = 16;

/// Some games of a match, for [`Match::play_assignment`].
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Assignment {
    /// What the worker's match must agree in.
    settings: serde_json::Value,
    /// Each game's index, and the moves of its opening.
    games: Vec<(u64, Vec<String>)>,
}

/// Takes any number of the assignments that are left, and returns the games of one that it has taken
/// now or before. It returns `None` once it has no more.
pub type Workers<'a> =
    dyn FnMut(&mut dyn Iterator<Item = Assignment>) -> Option<Vec<PlayedGame>> + 'a;

impl<G: Notation> Match<G> {
    /// Plays only these games, each as [`run`](Match::run) would, and saves nothing. It gives fewer
    /// if it is stopped.
    pub fn play_assignment(mut self, assigned: &Assignment) -> Result<Vec<PlayedGame>, MatchError> {
        let schedule = self.prepare()?;
        let settings = self.settings();
        let mut own = settings.as_object().into_iter().flatten();
        if let Some((name, value)) = own.find(|&(name, value)| assigned.settings[name] != *value) {
            let wanted = &assigned.settings[name];
            return Err(InputError::new(format!(
                "a worker has the {name} {value}, and not {wanted}; each needs the same files"
            ))
            .into());
        }
        let (mut cache, refusal) = PlayerCache::checked(&self.entrants);
        refusal.map_or(Ok(()), Err)?;
        let mut played = Vec::new();
        for (index, opening) in &assigned.games {
            let unknown = || InputError::new("a worker was assigned a game of another match");
            let slot = schedule.slot(*index).ok_or_else(unknown)?;
            let start = self.openings.start_of(self.referee.seed, slot.round);
            let moves = text::read_each(&start, opening)?;
            let game = self.play(&mut cache, slot, Record::with_moves(start, moves))?;
            played.extend(game.map(|(.., game)| game));
        }
        Ok(played)
    }

    /// The games that are not finished, of which there are `count`.
    pub(super) fn assignments(
        &self,
        schedule: &Schedule,
        finished: &Finished,
        count: u64,
    ) -> impl Iterator<Item = Assignment> {
        let size = count.div_ceil(ENOUGH_ASSIGNMENTS).min(MOST_GAMES_ASSIGNED) as usize;
        let named = |opening: Record<G>| opening.start().write_moves(opening.moves());
        let mut left = self.games_left(schedule, finished).map(move |it| (it.0.index, named(it.1)));
        let settings = self.settings();
        std::iter::from_fn(move || {
            let games = Vec::from_iter(left.by_ref().take(size));
            (!games.is_empty()).then(|| Assignment { settings: settings.clone(), games })
        })
    }
}
