//! The schedule of a match. A game's number alone decides its players and seeds, so the number of
//! jobs, an interruption and the length of the match change no game.

use std::collections::BTreeSet;

use anyply_game_core::{InputError, MAX_SEATS, Rng};

const MAX_ENTRANTS: usize = 100;

/// Who plays whom. In each round, each lineup plays one opening or deal in each of its rotations.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    /// The entrant in each seat, before any rotation.
    lineups: Vec<Vec<usize>>,
    rotations: u64,
    /// The games of each lineup.
    games: u64,
}

impl Schedule {
    /// One seat is each entrant's in turn, and two are each pair's. More are filled by all the
    /// entrants together, and `games` is then rounded up to whole deals.
    pub fn new(seats: usize, entrants: usize, games: u64) -> Result<Self, InputError> {
        let fewest = if seats == 2 { 2 } else { 1 };
        let problem = match seats {
            _ if !(1..=MAX_SEATS).contains(&seats) => {
                format!("a match takes a game of 1 to {MAX_SEATS} seats, not {seats}")
            }
            3.. if entrants > seats => {
                format!("the game has {seats} seats, too few for {entrants} players")
            }
            _ if !(fewest..=MAX_ENTRANTS).contains(&entrants) => {
                format!("a match takes from {fewest} to {MAX_ENTRANTS} players, not {entrants}")
            }
            3.. if !seats.is_multiple_of(entrants) => format!(
                "{entrants} players cannot share {seats} seats evenly; name a player for each \
                 seat, the same one more than once if you like"
            ),
            1 => {
                let lineups = (0..entrants).map(|entrant| vec![entrant]).collect();
                return Ok(Schedule { lineups, rotations: 1, games });
            }
            2 => {
                let lineups = Slot::pairings(entrants).map(Vec::from).collect();
                return Ok(Schedule { lineups, rotations: 2, games });
            }
            _ => {
                let lineups = vec![(0..seats).map(|seat| seat % entrants).collect()];
                let rotations = entrants as u64;
                return Ok(Schedule {
                    lineups,
                    rotations,
                    games: games.next_multiple_of(rotations),
                });
            }
        };
        Err(InputError::new(problem))
    }

    pub fn seats(&self) -> usize {
        self.lineups[0].len()
    }

    pub fn planned(&self) -> u64 {
        self.games * self.lineups.len() as u64
    }

    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(self.rotations)
    }

    pub fn games_per_round(&self) -> u64 {
        self.rotations * self.lineups.len() as u64
    }

    /// The game with this index, if the match is long enough to have it.
    pub fn slot(&self, index: u64) -> Option<Slot> {
        let (group, rotation) = (index / self.rotations, index % self.rotations);
        let count = self.lineups.len() as u64;
        let (round, lineup) = (group / count, (group % count) as usize);
        let mut players = self.lineups[lineup].clone();
        players.rotate_right(rotation as usize);
        let slot = Slot { index, round, group, lineup, rotation: rotation as usize, players };
        (round * self.rotations + rotation < self.games).then_some(slot)
    }
}

/// A game's place in the schedule.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    /// From 0.
    pub index: u64,
    pub round: u64,
    /// A number that only the rotations of one lineup in one round share.
    pub group: u64,
    pub lineup: usize,
    /// The seat of the lineup's first entrant.
    pub rotation: usize,
    /// The entrant in each seat.
    pub players: Vec<usize>,
}

impl Slot {
    pub fn pairings(players: usize) -> impl Iterator<Item = [usize; 2]> {
        (0..players).flat_map(move |a| (a + 1..players).map(move |b| [a, b]))
    }
}

/// The streams of random numbers. Each purpose has its own, so that none affects another.
#[derive(Clone, Copy)]
pub(super) enum RngStream {
    Openings = 1,
    Start = 2,
    Dice = 3,
    Player = 4,
    /// The moves of seats that have forfeited.
    Substitute = 5,
}

impl RngStream {
    pub fn rng(self, seed: u64, index: u64) -> Rng {
        Rng::of(&[seed, self as u64, index])
    }
}

/// A set of game indices, which stores only those after its first gap.
#[derive(Clone, Debug, Default)]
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
