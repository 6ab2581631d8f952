//! The latest positions of self-play, with the values that they should have.
//!
//! A game's positions are alike and share one result, so they are learned from at random, and not in
//! order. That also uses each several times, which costs far less than its picture did.

use std::collections::VecDeque;

use anyply_game_core::{Rng, with_best_instructions};

use super::Values;
use super::network::{Network, WIDTH, dot};
use super::optimiser::Optimiser;

const KEPT_DIVISOR: usize = 4;
const FEWEST_KEPT: usize = 5_000;
const MOST_KEPT: usize = 500_000;

#[derive(Default)]
pub(super) struct Replay {
    /// A position's rows, and its target for each seat from the mover on.
    samples: VecDeque<(Box<[u32]>, Values)>,
    added: usize,
}

impl Replay {
    /// Old targets are from weaker play, so it keeps only the latest share of all that it was given.
    pub fn add(&mut self, rows: &[u32], targets: Values) {
        self.added += 1;
        if self.samples.len() >= (self.added / KEPT_DIVISOR).clamp(FEWEST_KEPT, MOST_KEPT) {
            self.samples.pop_front();
        }
        self.samples.push_back((rows.into(), targets));
    }

    /// Takes a step on each of `count` positions. Returns the rows that they had.
    pub fn train(
        &self,
        (count, seats): (usize, usize),
        network: &mut Network,
        optimiser: &mut Optimiser,
        rng: &mut Rng,
    ) -> u64 {
        let samples =
            Vec::from_iter((0..count).map(|_| &self.samples[rng.below(self.samples.len())]));
        fit(&samples, seats, network, optimiser);
        samples.iter().map(|(rows, _)| rows.len() as u64).sum()
    }
}

with_best_instructions! {
    fn fit(samples: &[&(Box<[u32]>, Values)], seats: usize, network: &mut Network, optimiser: &mut Optimiser) {
        for (rows, targets) in samples {
            let (hidden, mut gradient) = (network.hidden(rows), [0.0; WIDTH]);
            for (row, target) in targets.iter().enumerate().take(seats) {
                let error = target - dot(&hidden, &network.rows[row]);
                optimiser.output(network, &[row as u32], error, &hidden, &mut gradient);
            }
            optimiser.input(network, rows, &hidden, gradient);
        }
    }
}
