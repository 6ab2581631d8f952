//! A game's positions, each with only as much of its past as the rules can see. A search copies
//! the past that it is given, so the whole of it would make a review quadratic.

use anyply_app::prelude::*;
use anyply_arena::Record;
use anyply_chess::{Chess, ChessMove};

/// A position is given at least this many plies of its past, and less than twice as many. No
/// earlier one can be repeated before the fifty-move rule has drawn the game.
const PLIES_REMEMBERED: usize = 100;

pub struct Positions {
    moves: Vec<ChessMove>,
    /// The position after each multiple of `PLIES_REMEMBERED`, without its past.
    landmarks: Vec<Chess>,
}

impl Positions {
    pub fn new(start: &Chess, moves: Vec<ChessMove>) -> Self {
        let mut landmarks = vec![start.clone()];
        for stretch in moves.chunks_exact(PLIES_REMEMBERED) {
            let mut game = landmarks[landmarks.len() - 1].clone();
            stretch.iter().for_each(|&mv| _ = game.apply(mv));
            // A game can run its counters past what a FEN may hold.
            landmarks.push(game.read_position(&game.fen(), &mut Vec::new()).unwrap_or(game));
        }
        Positions { moves, landmarks }
    }

    /// The game after this many plies.
    pub fn after(&self, plies: usize) -> Record<Chess> {
        let landmark = (plies / PLIES_REMEMBERED).saturating_sub(1);
        let moves = &self.moves[landmark * PLIES_REMEMBERED..plies];
        Record::with_moves(self.landmarks[landmark].clone(), moves.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_past_gives_the_same_position_and_outcome() {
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
                assert!(record.moves().len() < 2 * PLIES_REMEMBERED);
            }
        }
    }

    #[test]
    fn a_repetition_is_seen_across_a_landmark() {
        let start = Chess::default();
        let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
        let moves = format!("{} e3 e6 {} d3 d6 {}", shuffle(24), shuffle(24), shuffle(2));
        let positions = Positions::new(&start, start.read_moves(&moves).unwrap());
        assert_eq!(positions.after(203).position().outcome(), None);
        assert_eq!(positions.after(204).position().ending(), Some("threefold repetition"));
    }
}
