use anyply_game_core::{Game, Moves, Score, Tactics};

use super::{Kalah, MAX_PITS};

const STORED_SEED: i32 = 50;
/// A seed on one's own side is more likely to end up one's own.
const SEED_IN_PLAY: i32 = 10;
/// The side to move is about to store a seed or so.
const TEMPO: i32 = 50;

/// The evaluator `basic`: the seeds in store, and a little for those on each side.
#[inline]
pub fn basic(game: &Kalah) -> Score {
    let in_play = game.in_play(game.turn) - game.in_play(!game.turn);
    Score::new(STORED_SEED * game.lead() + SEED_IN_PLAY * in_play + TEMPO)
}

/// Tells the engine to play out captures of more than the capturing seed.
#[derive(Clone, Copy, Debug, Default)]
pub struct KalahTactics;

impl Tactics<Kalah> for KalahTactics {
    const HAS_NOISY: bool = true;
    const SLOTS: usize = 2 * MAX_PITS;

    #[inline]
    fn is_noisy(&self, game: &Kalah, pit: u8) -> bool {
        game.capture(pit.into()) > 1
    }

    #[inline]
    fn noisy_moves(&self, game: &Kalah, out: &mut Moves<u8>) {
        game.moves(out);
        out.retain(|&pit| self.is_noisy(game, pit));
    }

    #[inline]
    fn exchange(&self, game: &Kalah, pit: u8) -> i32 {
        STORED_SEED * game.capture(pit.into())
    }

    #[inline]
    fn slot(&self, game: &Kalah, pit: u8) -> usize {
        2 * usize::from(pit) + game.turn.index()
    }
}
