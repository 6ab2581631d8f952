//! Lets each side learn from the other's positions, if the game proves to be the same for both.

use anyply_game_core::Rng;
use anyply_network::board::SideSwap;

use super::learner::Learner;
use super::samples::Samples;

/// The swaps are first tried at this age, and again whenever it has doubled.
const FIRST_AGE: f32 = 0.15;
/// A swap is tried on this many positions, and must do this well.
const SAMPLES: usize = 1_000;
const MOST_ASYMMETRY: f32 = 0.35;
/// From this point on the schedule each side learns alone, as the game may be only nearly the same.
const LAST_POINT: f32 = 0.8;

pub(super) struct SideSharing {
    swaps: Vec<SideSwap>,
    proven: Option<SideSwap>,
    next_age: f32,
}

impl SideSharing {
    pub fn new(swaps: Vec<SideSwap>) -> Self {
        SideSharing { swaps, proven: None, next_age: FIRST_AGE }
    }

    /// When a trial is due, takes the swap that the network bears out best, if it bears out any.
    pub fn try_swaps(&mut self, learner: &mut Learner, buffer: &Samples, age: f32, rng: &mut Rng) {
        if self.proven.is_some() || age < self.next_age || buffer.len() < SAMPLES {
            return;
        }
        self.next_age = 2.0 * age;
        let samples = buffer.drawn(SAMPLES, rng);
        let rated = self.swaps.iter().map(|swap| (learner.asymmetry(&samples, swap), swap));
        let best = rated.filter(|it| it.0 < MOST_ASYMMETRY).min_by(|a, b| a.0.total_cmp(&b.0));
        self.proven = best.map(|(_, swap)| swap.clone());
    }

    /// The swap to learn by, at this point on the schedule.
    pub fn swap(&self, done: f32) -> Option<&SideSwap> {
        self.proven.as_ref().filter(|_| done < LAST_POINT)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use anyply_game_core::{Game, Side, View};
    use anyply_games::Othello;
    use anyply_network::board::{Board, Reader};
    use anyply_network::patterns::{Encoder, WindowSize, head_of};

    use super::*;
    use crate::selfplay::learner::{Pace, untrained};
    use crate::selfplay::samples::Sample;

    /// Whether the sides share their learning, if a position is worth `target` of their discs.
    fn is_shared(target: fn([f32; 2]) -> f32) -> bool {
        let (start, mut rng) = (Othello::new(6).unwrap(), Rng::new(0));
        let (board, mut game) = (Board::survey(&start).unwrap(), start.clone());
        let mut samples = Samples::new(board.slots());
        while samples.len() < 2 * SAMPLES {
            let picture = game.picture();
            let discs = |side| {
                let tokens = (0..36).filter_map(|cell| picture.token((cell % 6, cell / 6)));
                tokens.filter(|token| token.side == Some(side)).count() as f32
            };
            let sample =
                Sample { target: target(Side::BOTH.map(discs)), ..Sample::new(head_of(&game)) };
            samples.push(sample, Reader::default().read(&board, &picture).iter().copied());
            match rng.pick_move(&game, &game.legal_moves()) {
                Some(mv) => _ = game.apply(mv),
                None => game = start.clone(),
            }
        }
        let mut sharing = SideSharing::new(board.side_swaps(&start.picture()));
        let encoder = Encoder::new(board, WindowSize::Tiny).unwrap();
        let mut learner = Learner::new(&untrained(encoder, &mut rng));
        let (pace, never) =
            (Pace { decay: 1.0, rows: 0.1, side_swap: None }, Duration::from_secs(1 << 20));
        for _ in 0..10 {
            learner.train(&samples, SAMPLES, pace, Instant::now() + never, &mut rng);
        }
        sharing.try_swaps(&mut learner, &samples, FIRST_AGE, &mut rng);
        sharing.swap(0.0).is_some()
    }

    #[test]
    fn the_sides_share_only_a_game_that_is_the_same_for_both() {
        assert!(is_shared(|[first, second]| (first - second) / 36.0));
        assert!(!is_shared(|[first, _]| first / 36.0 - 0.25));
    }
}
