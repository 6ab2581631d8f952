//! The facts that the network is given of a position and of a move.

use anyply_game_core::{Facts, GeneralGame, Seat, Viewer};
use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::names::Pack;
use super::picture::Legend;
use crate::GeneralProfile;

/// Where a position's facts come from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Source {
    /// The game's own [`facts`](GeneralGame::facts).
    Facts,
    /// The picture of a game with no secrets.
    Picture(Legend),
    /// What the seat saw of each move.
    Sights(Pack),
}

impl Source {
    pub fn of(start: &impl GeneralGame, profile: &GeneralProfile) -> Self {
        match profile {
            GeneralProfile { has_facts: true, .. } => Source::Facts,
            GeneralProfile { has_secrets: false, .. } => Source::Picture(Legend::of(start)),
            _ => Source::Sights(Pack::of(start)),
        }
    }

    /// Whether the game of this `profile` still has it.
    pub fn suits(&self, profile: &GeneralProfile) -> bool {
        match self {
            Source::Facts => profile.has_facts,
            Source::Picture(_) => profile.has_picture && !profile.has_secrets,
            Source::Sights(_) => profile.has_secrets,
        }
    }
}

/// Follows a game, and gives each seat's facts.
pub(crate) struct Inputs {
    legend: Option<Legend>,
    pub memory: Option<Memory>,
    pub facts: Facts,
    /// The cells of the pictures that have been drawn.
    pub cells: u64,
}

impl Inputs {
    pub fn new(source: &Source, seats: usize) -> Self {
        let (legend, memory) = match source {
            Source::Facts => (None, None),
            Source::Picture(legend) => (Some(legend.clone()), None),
            Source::Sights(pack) => (None, Some(Memory::new(pack, seats))),
        };
        Inputs { legend, memory, facts: Facts::default(), cells: 0 }
    }

    /// Forgets all but the first `plies`.
    #[inline]
    pub fn rewind(&mut self, plies: usize) {
        self.memory.iter_mut().for_each(|memory| memory.rewind(plies));
    }

    /// Whether it needs to be shown every move since the start.
    pub fn has_memory(&self) -> bool {
        self.memory.is_some()
    }

    /// Shows each seat what it sees of `mv`, and plays it.
    #[inline(always)]
    pub fn play<G: GeneralGame>(&mut self, game: &mut G, mv: G::Move) {
        if let Some(memory) = &mut self.memory {
            memory.see(game, mv);
        }
        game.apply(mv);
    }

    /// Sets `facts` to what `seat` knows. `legal` is its moves, or empty.
    #[inline(always)]
    pub fn of_position<G: GeneralGame>(&mut self, game: &G, seat: Seat, legal: &[G::Move]) {
        begin(&mut self.facts, game.turn().is_chance());
        if let Some(memory) = &mut self.memory {
            memory.add_position(seat, legal, &mut self.facts);
        } else if let Some(legend) = &self.legend {
            let picture = game.picture(Viewer::Public);
            self.cells += (picture.size().0 * picture.size().1) as u64;
            legend.add_facts(&picture, (seat, game.seats()), &mut self.facts);
        } else {
            game.facts(seat, &mut self.facts);
        }
    }

    /// Sets `facts` to what the mover knows of the move at `index` among the `legal` ones.
    #[inline(always)]
    pub fn of_move<G: GeneralGame>(&mut self, game: &G, legal: &[G::Move], index: usize) {
        self.facts.clear();
        game.move_facts(legal[index], &mut self.facts);
        match &mut self.memory {
            Some(memory) => {
                memory.add_move(legal, index, || game.write_move(legal[index]), &mut self.facts)
            }
            None if self.facts.keys().is_empty() => self.facts.add(legal[index]),
            None => {}
        }
    }
}

/// Starts the facts of a position.
#[inline(always)]
pub(super) fn begin(facts: &mut Facts, is_chance: bool) {
    facts.clear();
    facts.add(("chance moves", is_chance));
}
