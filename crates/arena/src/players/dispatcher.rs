use anyply_game_core::{Game, Rng};
use anyply_search::Report;

use crate::{Player, PlayerError, Record, Request};

/// The moves of a random game from which [`keeps_a_narrow_score`] judges.
const PROBED_PLIES: usize = 40;
/// With more moves a turn than this, alpha-beta sees too little for the score to guide it.
const NARROW: usize = 12;

/// An engine with several searches. It takes the one that suits the game and the request.
pub(crate) struct Dispatcher<G: Game> {
    pub usual: Box<dyn Player<G>>,
    /// Alpha-beta that judges by the points scored so far, for a game with no evaluator and no dice.
    pub scoring: Option<Box<dyn Player<G>>>,
    /// For a request with a depth, which only a depth-first search can honour.
    pub to_depth: Box<dyn Player<G>>,
    /// Whether `scoring` suits this game, once that has been probed.
    pub takes_scoring: Option<bool>,
}

impl<G: Game> Player<G> for Dispatcher<G> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let probe = || keeps_a_narrow_score(record.position());
        if request.limits.depth.is_some() {
            self.to_depth.choose(record, request, progress)
        } else if let Some(scoring) = &mut self.scoring
            && *self.takes_scoring.get_or_insert_with(probe)
        {
            scoring.choose(record, request, progress)
        } else {
            self.usual.choose(record, request, progress)
        }
    }

    fn new_game(&mut self, seed: u64) {
        self.takes_scoring = None;
        self.usual.new_game(seed);
        self.to_depth.new_game(seed);
        if let Some(scoring) = &mut self.scoring {
            scoring.new_game(seed);
        }
    }
}

/// Whether points are [settled](Game::settled_lead) as play goes on, with few moves to choose from.
fn keeps_a_narrow_score<G: Game>(start: &G) -> bool {
    let (mut game, mut rng, mut has_scored) = (start.clone(), Rng::new(0), false);
    for _ in 0..PROBED_PLIES {
        let moves = game.legal_moves();
        if moves.len() > NARROW {
            return false;
        }
        let Some(mv) = rng.pick_move(&game, &moves) else { break };
        has_scored |= game.settled_lead() != 0;
        game.apply(mv);
    }
    has_scored
}
