use std::sync::Arc;

use anyply_game_core::{Book, Game, Rng, Score};
use anyply_search::Report;

use super::random::random_move;
use crate::{Player, PlayerError, Record, Request};

/// A player that sometimes moves at random, or from a book, without being asked.
pub(crate) struct Modified<G: Game> {
    pub player: Box<dyn Player<G>>,
    /// The chance of a random move.
    pub epsilon: f64,
    pub book: Option<Arc<dyn Book<G>>>,
    /// A search that puts its own price on a mate proves nothing about the game.
    pub can_prove: bool,
    pub rng: Rng,
}

impl<G: Game> Player<G> for Modified<G> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let game = record.position();
        if self.rng.fraction() < self.epsilon {
            return random_move(game, &mut self.rng);
        }
        let entries = self.book.as_ref().map(|book| book.entries(game)).unwrap_or_default();
        if let Some((mv, _)) = self.rng.weighted(&entries, |(_, weight)| weight) {
            return Ok(Report::new(mv, Score::DRAW));
        }
        let mut report = self.player.choose(record, request, progress)?;
        report.proven &= self.can_prove;
        Ok(report)
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
        self.player.new_game(self.rng.bits());
    }

    fn default_command(&self) -> Option<&'static str> {
        self.player.default_command()
    }
}
