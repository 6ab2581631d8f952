//! The facts that the network is given of a position and of a move.

use anyply_game_core::{Facts, GeneralGame, Seat, Viewer, key_of};
use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::names::Pack;
use crate::GeneralProfile;

/// Where a position's facts come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    /// The game's own [`facts`](GeneralGame::facts).
    Facts,
    /// The picture of a game with no secrets.
    Picture,
    /// What the seat saw of each move.
    Sights,
}

impl Source {
    pub fn of(profile: &GeneralProfile) -> Self {
        match profile {
            GeneralProfile { has_facts: true, .. } => Source::Facts,
            GeneralProfile { has_secrets: false, .. } => Source::Picture,
            _ => Source::Sights,
        }
    }
}

/// Follows a game, and gives each seat's facts.
pub(crate) struct Inputs {
    source: Source,
    memory: Option<Memory>,
    pub facts: Facts,
    /// The cells of the pictures that have been drawn.
    pub cells: u64,
}

impl Inputs {
    /// `pack` is that of a game whose sights are kept.
    pub fn new(source: Source, pack: Option<&Pack>, seats: usize) -> Self {
        let memory = pack.map(|pack| Memory::new(pack, seats));
        Inputs { source, memory, facts: Facts::default(), cells: 0 }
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
        self.facts.clear();
        self.facts.add(("chance moves", game.turn().is_chance()));
        match self.source {
            Source::Facts => game.facts(seat, &mut self.facts),
            Source::Picture => self.add_picture(game, seat),
            Source::Sights => {}
        }
        if let Some(memory) = &mut self.memory {
            memory.add_position(seat, legal, &mut self.facts);
        }
    }

    /// Sets `facts` to what the mover knows of the move at `index` among the `legal` ones.
    #[inline(always)]
    pub fn of_move<G: GeneralGame>(&mut self, game: &G, legal: &[G::Move], index: usize) {
        self.facts.clear();
        game.move_facts(legal[index], &mut self.facts);
        match &mut self.memory {
            Some(memory) => memory.add_move(game, legal, index, &mut self.facts),
            None if self.facts.keys().is_empty() => self.facts.add(legal[index]),
            None => {}
        }
    }

    /// A token counts twice: as it is, and with its owner counted from `seat`. The first suits a board
    /// where each seat has its own goal, and the second one that is the same for all.
    fn add_picture<G: GeneralGame>(&mut self, game: &G, seat: Seat) {
        let (picture, facts) = (game.picture(Viewer::Public), &mut self.facts);
        let from_seat = |owner: Option<Seat>| owner.map(|it| it.places_after(seat, game.seats()));
        let (columns, rows) = picture.size();
        self.cells += (columns * rows) as u64;
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let Some(token) = picture.token(cell) else { continue };
            let name = key_of(&(cell, token.seat(), token.seat().map(|_| seat)));
            match token.count.map(|count| count as i32).or_else(|| token.text.parse().ok()) {
                Some(number) => facts.number(name, number),
                None => facts.add((name, &token.text)),
            }
            if token.seat().is_some() {
                facts.add((cell, from_seat(token.seat())));
            }
        }
        picture.markers.iter().for_each(|cell| facts.add(("marker", cell)));
        for counter in &picture.counters {
            facts.number((&counter.name, from_seat(counter.seat())), counter.value);
        }
    }
}
