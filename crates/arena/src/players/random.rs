use anyply_game_core::{Game, Rng, Score};
use anyply_search::{Report, SearchError};

use crate::{Player, PlayerError, Record, Request};

/// Plays any legal move, each as likely as the next.
#[derive(Clone, Debug)]
pub struct RandomPlayer(Rng);

impl Default for RandomPlayer {
    fn default() -> Self {
        RandomPlayer(Rng::new(0))
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    fn choose(
        &mut self,
        record: &Record<G>,
        _request: &Request,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        random_move(record.position(), &mut self.0)
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }
}

pub(super) fn random_move<G: Game>(
    game: &G,
    rng: &mut Rng,
) -> Result<Report<G::Move>, PlayerError> {
    match rng.pick_move(game, &game.legal_moves()) {
        None => Err(SearchError::GameOver.into()),
        Some(_) if game.is_chance() => Err(SearchError::ChanceToMove.into()),
        Some(mv) => Ok(Report::new(mv, Score::DRAW)),
    }
}
