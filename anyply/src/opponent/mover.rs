//! Finds the move in a game of two sides.

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::Game;
use anyply_search::{Limits, SearchError, Signal};

use super::error::OpponentError;
use super::worker::Answer;

pub(super) struct Question<G: Game> {
    pub game: G,
    /// The moves that are said to lead to `game` from the position of the question before.
    pub moves: Vec<G::Move>,
}

pub(super) struct Mover<G: Game> {
    player: Box<dyn Player<G>>,
    /// What the player searched for the last question. It keeps its table or tree for a record that
    /// extends this one.
    searched: Option<Record<G>>,
}

impl<G: Game> Mover<G> {
    pub fn new(player: Box<dyn Player<G>>) -> Self {
        Mover { player, searched: None }
    }

    pub fn run(
        &mut self,
        Question { game, moves }: Question<G>,
        stop: &Signal,
    ) -> Option<Answer<G::Move>> {
        let earlier = self.searched.take();
        if stop.is_raised() {
            return None;
        }
        let record = earlier.and_then(|record| continued(record, &moves, &game));
        Some(self.choose(record.unwrap_or_else(|| Record::new(game)), stop))
    }

    fn choose(&mut self, record: Record<G>, stop: &Signal) -> Result<G::Move, OpponentError> {
        // A search would play on in a game that is drawn by rule.
        if record.position().outcome().is_some() {
            return Err(OpponentError::GameOver);
        }
        if record.position().is_chance() {
            return Err(OpponentError::ChanceToMove);
        }
        let request = Request::new().limits(Limits::new().stop_on(stop));
        match self.player.choose(self.searched.insert(record), &request, &mut |_| {}) {
            Ok(report) => Ok(report.best),
            Err(PlayerError::Search(SearchError::GameOver)) => Err(OpponentError::no_move()),
            Err(error) => Err(OpponentError::Failed(error.to_string())),
        }
    }
}

/// `record` with `moves` played, if they are legal and lead to `game`.
fn continued<G: Game>(mut record: Record<G>, moves: &[G::Move], game: &G) -> Option<Record<G>> {
    for &mv in moves {
        if !record.position().legal_moves().contains(&mv) {
            return None;
        }
        record.play(mv);
    }
    // A key need not cover the board's size, or how a position was reached.
    let facts =
        |it: &G| (it.key(), it.rules_key(), it.idle_plies(), it.outcome(), it.legal_moves());
    (!moves.is_empty() && facts(record.position()) == facts(game)).then_some(record)
}
