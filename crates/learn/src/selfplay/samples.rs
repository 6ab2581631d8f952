//! Positions to learn from.

use anyply_game_core::Rng;
use anyply_network::board::Footprint;

/// The policy learns to prefer a good move to this many others, drawn at random (negative sampling).
pub const NEGATIVES: usize = 15;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub cells: Footprint,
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

/// Samples, each with the states of its cells.
pub struct Samples {
    pub samples: Vec<Sample>,
    states: Vec<u8>,
    cells: usize,
    /// Where the next one goes once the list is full.
    oldest: usize,
}

impl Samples {
    pub fn new(cells: usize) -> Self {
        Samples { samples: Vec::new(), states: Vec::new(), cells, oldest: 0 }
    }

    pub fn len(&self) -> usize {
        self.samples.len()
    }

    pub fn bytes_each(&self) -> usize {
        size_of::<Sample>() + self.cells
    }

    pub fn get(&self, index: usize) -> (&Sample, &[u8]) {
        (&self.samples[index], &self.states[index * self.cells..][..self.cells])
    }

    pub fn push(&mut self, sample: Sample, states: &[u8]) {
        self.samples.push(sample);
        self.states.extend_from_slice(states);
    }

    /// Replaces the contents with `count` of the samples of `other`, drawn at random.
    pub fn draw_from(&mut self, other: &Samples, count: usize, rng: &mut Rng) {
        self.clear();
        for _ in 0..count {
            let (&sample, states) = other.get(rng.below(other.len()));
            self.push(sample, states);
        }
    }

    fn clear(&mut self) {
        self.samples.clear();
        self.states.clear();
    }

    /// Takes the samples of `other`, in place of the oldest where there would be more than `most`.
    pub fn take_from(&mut self, other: &mut Samples, most: usize) {
        for index in 0..other.len() {
            let (&sample, states) = other.get(index);
            if self.len() < most {
                self.push(sample, states);
            } else {
                self.samples[self.oldest] = sample;
                self.states[self.oldest * self.cells..][..self.cells].copy_from_slice(states);
                self.oldest = (self.oldest + 1) % self.len();
            }
        }
        other.clear();
    }
}
