//! Positions from random play.

use anyply_game_core::Rng;
use anyply_session::State;

/// A sampled position comes after up to this many random plies.
const MAX_PLIES: usize = 20;

pub fn sample(start: &State, count: u64, seed: u64) -> Vec<State> {
    let position = |number| {
        let mut rng = Rng::of(&[seed, number]);
        after_random_play(start.clone(), 1 + rng.below(MAX_PLIES), rng)
    };
    (0..count).map(position).collect()
}

/// The last position with a move to choose, within `plies` random moves and the rolls after them.
/// In a general game rolls do not count, since a deal alone may be longer.
pub fn after_random_play(mut state: State, plies: usize, mut rng: Rng) -> State {
    let (start, mut played, mut last_choice) = (state.plies(), 0, None);
    while !state.is_over() && !state.legal_moves().is_empty() {
        if !state.turn().is_chance() {
            last_choice = Some(state.plies());
            if played >= plies {
                break;
            }
        }
        played += usize::from(state.general().is_none() || !state.turn().is_chance());
        state.play_random(&mut rng);
    }
    state.rewound(last_choice.unwrap_or(start))
}
