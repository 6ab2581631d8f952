//! The schedule of a match. A game's number alone decides its players and seeds, so the number of
//! jobs, an interruption and the length of the match change no game.

use std::collections::BTreeSet;

use anyply_game_core::{Rng, Side};

/// A game's place in the schedule. In each round, each pairing plays one opening with both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// From 0.
    pub index: u64,
    pub round: u64,
    pub pairing: usize,
    /// The entrants who have the first side and the second.
    pub players: [usize; 2],
    /// The side of the one who entered earlier.
    pub earlier_side: Side,
}

impl Slot {
    pub fn pairings(players: usize) -> impl Iterator<Item = [usize; 2]> {
        (0..players).flat_map(move |a| (a + 1..players).map(move |b| [a, b]))
    }

    pub fn new(index: u64, pairings: &[[usize; 2]]) -> Slot {
        let (pair, count) = (index / 2, pairings.len() as u64);
        let pairing = (pair % count) as usize;
        let [a, b] = pairings[pairing];
        let (players, earlier_side) =
            if index.is_multiple_of(2) { ([a, b], Side::First) } else { ([b, a], Side::Second) };
        Slot { index, round: pair / count, pairing, players, earlier_side }
    }

    /// A number that only the two games of a pair share.
    pub fn pair(&self) -> u64 {
        self.index / 2
    }

    /// Whether a match of `games` games a pairing includes this one.
    pub fn is_within(&self, games: u64) -> bool {
        self.round.saturating_mul(2).saturating_add(self.index % 2) < games
    }
}

/// The streams of random numbers. Each purpose has its own, so that none affects another.
#[derive(Clone, Copy)]
pub(super) enum RngStream {
    Openings = 1,
    Start = 2,
    Dice = 3,
    Player = 4,
}

impl RngStream {
    pub fn rng(self, seed: u64, index: u64) -> Rng {
        Rng::of(&[seed, self as u64, index])
    }
}

/// A set of game indices, which stores only those after its first gap.
#[derive(Debug, Default)]
pub(super) struct Finished {
    all_below: u64,
    others: BTreeSet<u64>,
}

impl Finished {
    pub fn contains(&self, index: u64) -> bool {
        index < self.all_below || self.others.contains(&index)
    }

    /// Adds a game, and returns whether it is new.
    pub fn insert(&mut self, index: u64) -> bool {
        let is_new = !self.contains(index) && self.others.insert(index);
        while self.others.remove(&self.all_below) {
            self.all_below += 1;
        }
        is_new
    }
}
