//! The facts that the network is given of a position and of a move.

use anyply_game_core::{Facts, GeneralGame, Seat, Sight, Viewer, key_of, stable_key};
use serde::{Deserialize, Serialize};

use super::network::KeyMap;
use crate::GeneralProfile;

/// A seat's facts cover this many of the latest moves of which it saw something.
const REMEMBERED: usize = 64;
/// The legal moves are facts of the position if there are no more than this.
const MOST_LISTED: usize = 24;
/// A move's name is split into at most this many parts.
const PARTS: usize = 3;
const MOST_NAMES: usize = 1 << 16;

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

/// Keeps the facts of different kinds apart.
#[derive(Clone, Copy)]
enum Kind {
    Always,
    Seen,
    Recent,
    Plies,
    Wait,
    Legal,
    Move,
    Place,
    Reply,
    Token,
    Counter,
    Marker,
}

impl Kind {
    #[inline(always)]
    fn with(self, small: usize, key: u64) -> u64 {
        key.rotate_left(7) ^ ((small as u64) << 8 | self as u64)
    }
}

/// A sight, for a seat that counts the others from itself.
#[derive(Clone, Copy)]
struct Memory {
    /// Twice the places from the seat to the mover, and one more for chance.
    by: usize,
    /// 0 if it saw nothing.
    whole: u64,
    parts: Parts,
}

/// The keys of a name's parts, such as a card's rank and its suit, and then zeros.
type Parts = [u64; PARTS];

/// Follows a game, and gives each seat's facts.
pub(crate) struct Inputs {
    source: Source,
    /// For each seat, a memory of each ply; kept only if they are the source.
    memories: Vec<Vec<Memory>>,
    names: KeyMap<Parts>,
    pub facts: Facts,
    /// The cells of the pictures that have been drawn.
    pub cells: u64,
}

impl Inputs {
    pub fn new(source: Source, seats: usize) -> Self {
        let memories = vec![Vec::new(); if source == Source::Sights { seats } else { 0 }];
        Inputs { source, memories, names: KeyMap::default(), facts: Facts::default(), cells: 0 }
    }

    /// Forgets all but the first `plies`.
    #[inline]
    pub fn rewind(&mut self, plies: usize) {
        self.memories.iter_mut().for_each(|memories| memories.truncate(plies));
    }

    /// Whether it needs to be shown every move since the start.
    pub fn has_memory(&self) -> bool {
        !self.memories.is_empty()
    }

    /// Shows each seat what it sees of `mv`, and plays it.
    #[inline]
    pub fn play<G: GeneralGame>(&mut self, game: &mut G, mv: G::Move) {
        let seats = self.memories.len();
        for seat in (0..seats).map(Seat) {
            let sight = Sight::of(game, mv, seat);
            let by =
                2 * sight.by.seat().places_after(seat, seats) + usize::from(sight.by.is_chance());
            let parts = sight.mv.map_or([0; PARTS], |mv| self.parts(game, mv));
            self.memories[seat.0].push(Memory { by, whole: sight.key(), parts });
        }
        game.apply(mv);
    }

    /// Sets `facts` to what `seat` knows. `legal` is its moves, or empty.
    #[inline(always)]
    pub fn of_position<G: GeneralGame>(&mut self, game: &G, seat: Seat, legal: &[G::Move]) {
        self.facts.clear();
        self.facts.add(Kind::Always.with(usize::from(game.turn().is_chance()), 0));
        match self.source {
            Source::Facts => game.facts(seat, &mut self.facts),
            Source::Picture => self.add_picture(game, seat),
            Source::Sights => {
                self.add_memories(seat);
                for mv in legal.iter().filter(|_| legal.len() <= MOST_LISTED) {
                    self.facts.add(Kind::Legal.with(0, key_of(mv)));
                }
            }
        }
    }

    /// Sets `facts` to what the mover knows of the move at `index` among the `legal` ones.
    #[inline(always)]
    pub fn of_move<G: GeneralGame>(&mut self, game: &G, legal: &[G::Move], index: usize) {
        let mv = legal[index];
        self.facts.clear();
        game.move_facts(mv, &mut self.facts);
        if !self.facts.keys().is_empty() {
            return;
        }
        let parts = self.parts(game, mv);
        self.facts.add(Kind::Move.with(PARTS, key_of(&mv)));
        // Moves are often listed from low to high.
        let place = 4 * index.min(3) + (legal.len() - 1 - index).min(3);
        self.facts.add(Kind::Place.with(place, 0));
        let memories = self.memories.get(game.turn().seat().0).map_or(&[][..], Vec::as_slice);
        let round = memories.iter().rev().take(game.seats() - 1).take_while(|it| it.by != 0);
        for (number, &part) in parts.iter().enumerate().filter(|it| *it.1 != 0) {
            self.facts.add(Kind::Move.with(number, part));
            for (age, other) in round.clone().enumerate() {
                let pair = part.wrapping_sub(other.parts[number].rotate_left(1));
                self.facts.add(Kind::Reply.with(PARTS * age + number, pair));
            }
        }
    }

    fn add_memories(&mut self, seat: Seat) {
        let (memories, facts) = (&self.memories[seat.0], &mut self.facts);
        let latest = || memories.iter().rev();
        facts.add(Kind::Plies.with(memories.len().min(4 * REMEMBERED), 0));
        facts.add(Kind::Wait.with(latest().take(16).take_while(|it| it.by != 0).count(), 0));
        for memory in latest().filter(|it| it.whole != 0).take(REMEMBERED) {
            facts.add(Kind::Seen.with(memory.by, memory.whole));
        }
        for (age, memory) in latest().take(self.memories.len() + 2).enumerate() {
            facts.add(Kind::Recent.with(16 * age + memory.by, memory.whole));
        }
    }

    /// Each token and counter counts twice: as it is, and with its owner counted from `seat`. The first
    /// suits a board where each seat has its own goal, and the second one that is the same for all.
    fn add_picture<G: GeneralGame>(&mut self, game: &G, seat: Seat) {
        let (picture, facts) = (game.picture(Viewer::Public), &mut self.facts);
        let from_seat = |owner: Option<Seat>| owner.map(|it| it.places_after(seat, game.seats()));
        let (columns, rows) = picture.size();
        self.cells += (columns * rows) as u64;
        for cell in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let Some(token) = picture.token(cell) else { continue };
            let owner = token.seat();
            let mut add =
                |name: u64| match token.count.map(|it| it as i32).or(token.text.parse().ok()) {
                    Some(number) => facts.number(name, number),
                    None => facts.add((name, &token.text)),
                };
            add(Kind::Token.with(0, key_of(&(cell, owner, owner.map(|_| seat)))));
            if owner.is_some() {
                facts.add(Kind::Token.with(1, key_of(&(cell, from_seat(owner)))));
            }
        }
        picture.markers.iter().for_each(|cell| facts.add(Kind::Marker.with(0, key_of(cell))));
        for counter in &picture.counters {
            let name = key_of(&(&counter.name, from_seat(counter.seat())));
            facts.number(Kind::Counter.with(0, name), counter.value);
        }
    }

    /// A name is taken to be the same wherever the move is made.
    #[inline]
    fn parts<G: GeneralGame>(&mut self, game: &G, mv: G::Move) -> Parts {
        if self.names.len() == MOST_NAMES {
            self.names.clear();
        }
        *self.names.entry(key_of(&mv)).or_insert_with(|| parts_of(&game.write_move(mv)))
    }
}

/// The words and numbers in a name; or its two letters, as in `QS`. A name of one part has none.
fn parts_of(name: &str) -> Parts {
    let letters = Vec::from_iter(name.chars());
    let is_one_part = |a: &char, b: &char| {
        let is_word = a.is_alphabetic() && b.is_lowercase();
        (is_word || a.is_numeric() && b.is_numeric()) && (letters.len() > 2 || a.is_numeric())
    };
    let parts = letters.chunk_by(is_one_part).filter(|part| !part[0].is_ascii_punctuation());
    let parts = Vec::from_iter(parts.map(|part| stable_key(String::from_iter(part))));
    std::array::from_fn(|number| {
        parts.get(number).copied().filter(|_| parts.len() > 1).unwrap_or(0)
    })
}
