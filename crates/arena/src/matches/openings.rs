//! Where each round of a match starts.

use std::collections::HashSet;

use anyply_game_core::{Game, Notation, Rng, stable_key};

use super::schedule::RngStream;
use crate::Record;

/// Random openings start this short, so that they decide little, and grow when they run out.
const MIN_PLIES: usize = 2;
const MAX_PLIES: usize = 16;
/// After this many tries without a new opening, a length counts as exhausted.
const TRIES: u32 = 32;
/// Only this many openings are remembered, so that memory does not grow with a match.
const MAX_SEEN: usize = 1 << 16;

type DrawStart<G> = Box<dyn Fn(&mut Rng) -> G + Send + Sync>;

/// A match's supply of openings.
pub(super) struct Openings<G: Game> {
    pub start: G,
    /// Every random opening begins with these.
    pub first_moves: Vec<G::Move>,
    pub draw_start: Option<DrawStart<G>>,
    /// If there are any, these are played in turn.
    pub listed: Vec<Record<G>>,
    /// The length of a random opening, if it is fixed.
    pub plies: Option<usize>,
}

impl<G: Notation> Openings<G> {
    /// The position before the first move of a round's opening.
    pub fn start_of(&self, seed: u64, round: u64) -> G {
        match (self.listed_for(round), &self.draw_start) {
            (Some(opening), _) => opening.start().clone(),
            (None, Some(draw)) => draw(&mut RngStream::Start.rng(seed, round)),
            (None, None) => self.start.clone(),
        }
    }

    /// The opening of each round, without end.
    pub fn rounds(&self, seed: u64) -> impl Iterator<Item = Record<G>> + Send {
        let mut random = RandomOpenings {
            rng: RngStream::Openings.rng(seed, 0),
            seen: HashSet::new(),
            plies: self.plies.unwrap_or(MIN_PLIES),
            lengths: self.plies.map_or((MIN_PLIES, MAX_PLIES), |plies| (plies, plies)),
        };
        (0..).map(move |round| match self.listed_for(round) {
            Some(opening) => opening.clone(),
            None => random.next(&self.before_random_moves(self.start_of(seed, round))),
        })
    }

    pub fn before_random_moves(&self, start: G) -> Record<G> {
        Record::with_moves(start, self.first_moves.iter().copied())
    }

    /// Text that identifies these openings.
    pub fn describe(&self) -> String {
        let name = |game: &G| game.write_position().unwrap_or_else(|| format!("{:x}", game.key()));
        let keys = self.listed.iter().map(|line| stable_key(name(line.position())).to_le_bytes());
        let keys: Vec<_> = keys.collect();
        let length = self.plies.map_or(String::new(), |plies| format!("{plies} plies "));
        match (keys.len(), &self.draw_start) {
            (0, Some(_)) => format!("{length}at random, from random starts"),
            (0, None) => {
                let from = self.before_random_moves(self.start.clone());
                format!("{length}at random, from '{}'", name(from.position()))
            }
            (count, _) => format!("{count} listed, {:016x}", stable_key(keys.as_flattened())),
        }
    }

    fn listed_for(&self, round: u64) -> Option<&Record<G>> {
        self.listed.get(round.checked_rem(self.listed.len() as u64)? as usize)
    }
}

struct RandomOpenings {
    rng: Rng,
    seen: HashSet<u64>,
    plies: usize,
    /// The fewest plies and the most.
    lengths: (usize, usize),
}

impl RandomOpenings {
    /// An opening that leads to a new position, for as long as the game has any.
    fn next<G: Game>(&mut self, start: &Record<G>) -> Record<G> {
        let (fewest, most) = self.lengths;
        if most == 0 {
            return start.clone();
        }
        if self.seen.len() >= MAX_SEEN {
            self.seen.clear();
        }
        while self.plies <= most {
            for _ in 0..TRIES {
                let opening = start.clone().with_random_moves(self.plies, &mut self.rng);
                if self.seen.insert(opening.position().key()) {
                    return opening;
                }
            }
            self.plies += 1;
        }
        self.plies = fewest;
        let opening = start.clone().with_random_moves(self.plies, &mut self.rng);
        self.seen = HashSet::from([opening.position().key()]);
        opening
    }
}
