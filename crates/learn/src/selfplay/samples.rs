//! Positions to learn from.

use anyply_game_core::Rng;
use anyply_network::board::{Footprint, SideSwap};

/// The policy learns to prefer a good move to this many others, drawn at random (negative sampling).
pub const NEGATIVES: usize = 15;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub cells: Footprint,
    /// The place of its own logit, among those of both sides.
    pub code: u16,
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// The first side's expected result.
    pub target: f32,
    pub head: u8,
    /// How many of `moves` there are. The first is the good one.
    pub candidates: u8,
    pub moves: [Candidate; NEGATIVES + 1],
}

impl Sample {
    pub fn new(head: usize) -> Self {
        let none = Candidate { cells: Footprint([Footprint::NONE; 3]), code: 0 };
        Sample { target: 0.0, head: head as u8, candidates: 0, moves: [none; NEGATIVES + 1] }
    }
}

/// Samples, each with the states of its slots.
#[derive(Clone)]
pub struct Samples {
    pub samples: Vec<Sample>,
    states: Vec<u8>,
    slots: usize,
    /// Where the next one goes once the list is full.
    oldest: usize,
}

impl Samples {
    pub fn new(slots: usize) -> Self {
        Samples { samples: Vec::new(), states: Vec::new(), slots, oldest: 0 }
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn bytes_each(&self) -> usize {
        size_of::<Sample>() + self.slots
    }

    pub fn get(&self, index: usize) -> (&Sample, &[u8]) {
        (&self.samples[index], &self.states[index * self.slots..][..self.slots])
    }

    pub fn push(&mut self, sample: Sample, states: impl IntoIterator<Item = u8>) {
        self.samples.push(sample);
        self.states.extend(states);
    }

    /// `count` of them, drawn at random.
    pub fn drawn(&self, count: usize, rng: &mut Rng) -> Samples {
        let mut drawn = Samples::new(self.slots);
        drawn.samples.reserve(count);
        drawn.states.reserve(count * self.slots);
        for _ in 0..count {
            let (&sample, states) = self.get(rng.below(self.len()));
            drawn.push(sample, states.iter().copied());
        }
        drawn
    }

    /// Makes the sample at `index` that of the other side.
    pub fn swap_sides(&mut self, index: usize, swap: &SideSwap, scratch: &mut Vec<u8>) {
        let (sample, states) =
            (&mut self.samples[index], &mut self.states[index * self.slots..][..self.slots]);
        (sample.target, sample.head) = (-sample.target, sample.head ^ 1);
        for candidate in &mut sample.moves[..sample.candidates.into()] {
            candidate.cells = swap.footprint(candidate.cells);
        }
        states.clone_into(scratch);
        swap.apply(scratch, states);
    }

    /// Takes the samples of `other`, in place of the oldest where there would be more than `most`.
    pub fn take_from(&mut self, other: &mut Samples, most: usize) {
        for index in 0..other.len() {
            let (&sample, states) = other.get(index);
            if self.len() < most {
                self.push(sample, states.iter().copied());
            } else {
                self.samples[self.oldest] = sample;
                self.states[self.oldest * self.slots..][..self.slots].copy_from_slice(states);
                self.oldest = (self.oldest + 1) % self.len();
            }
        }
        other.samples.clear();
        other.states.clear();
    }
}
