//! Decides whether a search may reuse its table or tree from the previous search.

use std::any::TypeId;

use anyply_game_core::Game;

/// A key says nothing of the board's size or of how a position was reached. So scores and proofs
/// carry over to the next search only if it is known to be of the same game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Continuity {
    /// The type and the [`Game::rules_key`] of the last game searched.
    rules: Option<(TypeId, Option<u64>)>,
    has_advanced: bool,
}

impl Continuity {
    /// See [`Search::advance`](crate::Search::advance).
    pub fn advance(&mut self) {
        self.has_advanced = true;
    }

    /// Starts a search of `game`, and returns whether earlier results are still valid. With
    /// `needs_same_line`, the same rules are not enough: it must be the same game, continued.
    pub fn begin<G: Game>(&mut self, game: &G, needs_same_line: bool) -> bool {
        let rules = Some((TypeId::of::<G>(), game.rules_key()));
        let last = std::mem::replace(self, Continuity { rules, has_advanced: false });
        last.rules == rules && (last.has_advanced || game.rules_key().is_some() && !needs_same_line)
    }
}
