//! The kind `engine`: the strongest search that a game can have. `settings.rs` reads its keys,
//! `choice.rs` chooses the search and the evaluator, and `searches.rs` makes them.

mod choice;
mod pace;
mod proof_assisted;
mod searches;
mod settings;

use anyply_game_core::{Game, InputError};
use anyply_search::{GameProfile, Report, correct_blunder};

use super::{Made, Roster};
use crate::{Keys, Player, PlayerError, Record, Request};
pub(super) use choice::sample_profile;
use choice::{Choice, choose};
pub(super) use pace::Pace;
use settings::Settings;

/// The blunder check sees the engine's move and the reply.
const BLUNDER_PLIES: u32 = 2;

pub(super) fn make<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> Made<G> {
    let mut settings = Settings::read(roster, keys)?;
    keys.refuse_others()?;
    check_untrained(roster, &mut settings)?;
    settings.take_up_weights(roster);
    let choice = choose(&settings, &Request::new(), roster, &mut || roster.profile());
    let searches = vec![(choice, searches::make(roster, &settings, choice)?)];
    Ok(Box::new(EnginePlayer {
        roster: roster.clone(),
        settings,
        searches,
        profile: None,
        seed: None,
    }))
}

/// False also if the keys are wrong, so that the error need not wait for the learning.
pub(super) fn awaits_weights<G: Game>(roster: &Roster<G>, keys: &mut Keys) -> bool {
    let Ok(mut settings) = Settings::read(roster, keys) else { return false };
    check_untrained(roster, &mut settings).is_ok() && settings.awaits_weights
}

/// Checks the keys against the search that `engine` takes before it has learned by itself.
fn check_untrained<G: Game>(
    roster: &Roster<G>,
    settings: &mut Settings<G>,
) -> Result<(), InputError> {
    let search = choose(settings, &Request::new(), roster, &mut || roster.profile()).search;
    settings.hold_to(search);
    settings.refuse_keys_unused_by(search)
}

struct EnginePlayer<G: Game> {
    roster: Roster<G>,
    settings: Settings<G>,
    /// Those made so far. A request with a depth may need another than the first.
    searches: Vec<(Choice, Box<dyn Player<G>>)>,
    /// That of the current game, if the roster does not know its start.
    profile: Option<GameProfile>,
    seed: Option<u64>,
}

impl<G: Game> EnginePlayer<G> {
    fn search_for(
        &mut self,
        start: &G,
        request: &Request,
    ) -> Result<&mut dyn Player<G>, PlayerError> {
        if self.settings.take_up_weights(&self.roster) {
            self.searches.clear();
        }
        let choice = choose(&self.settings, request, &self.roster, &mut || {
            let own = || Some(*self.profile.get_or_insert_with(|| sample_profile(start)));
            self.roster.profile().or_else(own)
        });
        let index = self.searches.iter().position(|&(made, _)| made == choice);
        let index = index.unwrap_or(self.searches.len());
        if index == self.searches.len() {
            // The keys have been checked, so only memory can be lacking.
            let mut search = searches::make(&self.roster, &self.settings, choice)
                .map_err(|error| PlayerError::System(error.to_string()))?;
            self.seed.into_iter().for_each(|seed| search.new_game(seed));
            self.searches.push((choice, search));
        }
        Ok(&mut *self.searches[index].1)
    }
}

impl<G: Game> Player<G> for EnginePlayer<G> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let search = self.search_for(record.start(), request)?;
        let mut report = search.choose(record, request, progress)?;
        let Settings { level, limits, style, .. } = &self.settings;
        let depths = [limits.depth, request.limits.depth].into_iter().flatten();
        let plies = depths.fold(level.lookahead().min(BLUNDER_PLIES), u32::min);
        let prices_mates = style.is_some_and(|style| style.prices_mates());
        if !prices_mates && correct_blunder(record.position(), &mut report, plies) {
            progress(&report);
        }
        Ok(report)
    }

    fn new_game(&mut self, seed: u64) {
        (self.seed, self.profile) = (Some(seed), None);
        self.searches.iter_mut().for_each(|(_, search)| search.new_game(seed));
    }
}
