//! Which depths iterative deepening searches. Earlier iterations are there to have a move when time
//! runs out and to order the moves of the next, so a search that is sure to finish needs few.

use anyply_game_core::{Game, Moves, Rng};

/// The iterations just before the last cost more than their ordering saves.
const STRIDE: u32 = 4;
/// A game with at most about this many ways to go on is nearly over.
const FEW_WAYS: usize = 1 << 19;
const SAMPLE_GAMES: usize = 3;

#[derive(Clone, Copy)]
pub enum Schedule {
    EveryDepth,
    Strides,
    LastDepth,
}

impl Schedule {
    pub fn depths(self, last: u32) -> impl Iterator<Item = u32> {
        let stride = match self {
            Schedule::EveryDepth => 1,
            Schedule::Strides => STRIDE,
            Schedule::LastDepth => last,
        };
        (1..=last).filter(move |depth| (last - depth).is_multiple_of(stride))
    }
}

/// Whether a few random games all end within `plies`, with few choices on the way. It is a guess.
pub fn is_nearly_over<G: Game>(start: &G, plies: u32) -> bool {
    let (mut rng, mut moves) = (Rng::new(start.key()), Moves::new());
    let ends_soon = |_| {
        let (mut game, mut ways) = (start.clone(), 1usize);
        for _ in 0..plies {
            moves.clear();
            game.moves(&mut moves);
            ways = ways.saturating_mul(moves.len());
            let Some(mv) = rng.pick_move(&game, &moves).filter(|_| ways <= FEW_WAYS) else { break };
            game.apply(mv);
        }
        game.outcome().is_some()
    };
    plies > STRIDE && (0..SAMPLE_GAMES).all(ends_soon)
}
