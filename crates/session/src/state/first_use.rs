//! What the players of a [`State`] learn by themselves.

use std::sync::Arc;

use anyply_arena::PlayerSpec;
use anyply_game_core::InputError;

use super::{Shape, State};
use crate::error::Error;
use crate::first_use::{Knowledge, Learner, LearningTask};
use crate::monitor::Monitor;

impl State {
    /// The game's learner, if any of `players` plays by what that finds.
    pub fn learner_for(&self, players: &[PlayerSpec]) -> Option<&Arc<Learner>> {
        players.iter().find_map(|spec| match self.position.shape() {
            Shape::TwoSided(game) => game.learner_for(spec),
            Shape::General(game) => game.learner_for(spec),
        })
    }

    /// The game's learner, if a plain `engine` plays by what that finds.
    pub fn learner(&self) -> Option<&Arc<Learner>> {
        self.learner_for(&[PlayerSpec::new("engine")])
    }

    /// Learns the game if any of `players` has a use for that, and it is not in the cache. The
    /// players of this state and its copies then take up the result.
    pub fn learn_for(
        &self,
        players: &[PlayerSpec],
        monitor: &dyn Monitor,
    ) -> Result<Option<Arc<Knowledge>>, Error> {
        let Some(learner) = self.learner_for(players) else { return Ok(None) };
        let knowledge = LearningTask::start(learner)?.wait(self.name(), monitor);
        knowledge.map(Some).ok_or_else(|| Error::Failed("interrupted while learning".to_owned()))
    }

    /// For a single search, which cannot wait: gives `player` what has been learned. If that is
    /// nothing yet, it returns a warning, the first time in this process.
    pub fn recall_for(&self, player: &PlayerSpec) -> Result<Option<String>, InputError> {
        let Some(learner) = self.learner_for(std::slice::from_ref(player)) else { return Ok(None) };
        let is_news = learner.recall()?.is_none() && learner.is_first_warning();
        let advice = "`learn` does that in a few seconds";
        Ok(is_news.then(|| {
            format!("engine has not learned {} yet, and plays without; {advice}", self.name())
        }))
    }
}
