//! A game's positions, each with only its latest moves. A player is handed a copy of the record, so
//! passing all of it would make a review quadratic.

use anyply_arena::Record;
use anyply_session::{MoveId, State};

/// A position is given at least this many plies of history, and less than twice as many. An outside
/// program needs them to see repetitions; a position of our own remembers what its rules need.
const HISTORY_PLIES: usize = 100;

pub struct Positions {
    pub moves: Vec<MoveId>,
    /// The position after each multiple of `HISTORY_PLIES`.
    snapshots: Vec<State>,
}

impl Positions {
    pub fn new(game: &State) -> Self {
        let record = game.record();
        let (moves, mut snapshots) = (record.moves().to_vec(), vec![record.start().clone()]);
        for chunk in moves.chunks_exact(HISTORY_PLIES) {
            let mut game = snapshots[snapshots.len() - 1].clone();
            chunk.iter().for_each(|&mv| game.play_move(mv));
            snapshots.push(game.without_history());
        }
        Positions { moves, snapshots }
    }

    /// The game after this many plies.
    pub fn after(&self, plies: usize) -> Record<State> {
        let snapshot = (plies / HISTORY_PLIES).saturating_sub(1);
        let moves = &self.moves[snapshot * HISTORY_PLIES..plies];
        Record::with_moves(self.snapshots[snapshot].clone(), moves.iter().copied())
    }
}
