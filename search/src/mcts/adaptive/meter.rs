//! Making moves within a search's limits.

use anyply_game_core::{Game, Moves, Outcome};

use crate::Limits;
use crate::toolkit::{Budget, Stopped};

/// Applies moves, and counts them against the limits.
pub(super) struct Meter {
    pub budget: Budget,
    pub nodes: u64,
    /// Whether there is a depth limit, which ends the search when the tree would outgrow it.
    pub ends_at_depth: bool,
}

impl Meter {
    pub fn new(limits: &Limits) -> Self {
        Meter { budget: Budget::new(limits), nodes: 0, ends_at_depth: limits.depth.is_some() }
    }

    #[inline]
    pub fn apply<G: Game>(&mut self, game: &mut G, mv: G::Move) -> Result<G::Undo, Stopped> {
        self.budget.check(self.nodes)?;
        self.nodes += 1;
        Ok(game.apply(mv))
    }

    /// How the game ends at once after `mv`, if it does.
    #[inline]
    pub fn outcome_after<G: Game>(
        &mut self,
        game: &mut G,
        mv: G::Move,
    ) -> Result<Option<Outcome>, Stopped> {
        let undo = self.apply(game, mv)?;
        let outcome = game.outcome();
        game.undo(mv, undo);
        Ok(outcome)
    }
}

/// Fills `moves` with those worth playing: none, if the game is over.
#[inline]
pub(super) fn list_moves<G: Game>(game: &G, moves: &mut Moves<G::Move>) {
    moves.clear();
    if G::HAS_CHANCE && game.is_chance() {
        game.moves(moves);
    } else if game.quick_outcome().is_none() {
        game.candidate_moves(moves);
    }
}
