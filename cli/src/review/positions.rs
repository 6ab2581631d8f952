//! A game's positions, each with only as much history as the rules need. A search copies the
//! history that it is given, so passing all of it would make a review quadratic.

use anyply::prelude::*;
use anyply_arena::Record;
use anyply_chess::{Chess, ChessMove};

/// A position is given at least this many plies of history, and less than twice as many. No
/// earlier one can be repeated before the fifty-move rule has drawn the game.
const HISTORY_PLIES: usize = 100;

pub struct Positions {
    moves: Vec<ChessMove>,
    /// The position after each multiple of `HISTORY_PLIES`, without its history.
    snapshots: Vec<Chess>,
}

impl Positions {
    pub fn new(start: &Chess, moves: Vec<ChessMove>) -> Self {
        let mut snapshots = vec![start.clone()];
        for chunk in moves.chunks_exact(HISTORY_PLIES) {
            let mut game = snapshots[snapshots.len() - 1].clone();
            chunk.iter().for_each(|&mv| _ = game.apply(mv));
            // A game can run its counters past what a FEN may hold.
            snapshots.push(game.read_position(&game.fen(), &mut Vec::new()).unwrap_or(game));
        }
        Positions { moves, snapshots }
    }

    /// The game after this many plies.
    pub fn after(&self, plies: usize) -> Record<Chess> {
        let snapshot = (plies / HISTORY_PLIES).saturating_sub(1);
        let moves = &self.moves[snapshot * HISTORY_PLIES..plies];
        Record::with_moves(self.snapshots[snapshot].clone(), moves.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_history_gives_the_same_position_and_outcome() {
        for seed in 0..4 {
            let (start, mut rng) = (Chess::chess960(seed).unwrap(), Rng::new(seed.into()));
            let mut whole = Record::new(start.clone());
            let mut seen = vec![(start.fen(), start.outcome())];
            while whole.moves().len() < 900
                && let Some(mv) = rng.pick_move(whole.position(), &whole.position().legal_moves())
            {
                whole.play(mv);
                seen.push((whole.position().fen(), whole.position().outcome()));
            }
            let positions = Positions::new(&start, whole.moves().to_vec());
            for (plies, expected) in seen.into_iter().enumerate() {
                let record = positions.after(plies);
                assert_eq!((record.position().fen(), record.position().outcome()), expected);
                assert!(record.moves().len() < 2 * HISTORY_PLIES);
            }
        }
    }

    #[test]
    fn a_repetition_is_seen_across_a_snapshot() {
        let start = Chess::default();
        let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
        let moves = format!("{} e3 e6 {} d3 d6 {}", shuffle(24), shuffle(24), shuffle(2));
        let positions = Positions::new(&start, start.read_moves(&moves).unwrap());
        assert_eq!(positions.after(203).position().outcome(), None);
        assert_eq!(positions.after(204).position().ending(), Some("threefold repetition"));
    }
}
