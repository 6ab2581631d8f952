//! The stones, and which of them are linked to their side's first edge.
//!
//! A stone is linked at most once in a game, so finding the winner costs a few steps a move. The
//! linked stones are listed in order, and taking a move back unlinks the end of that list.

use anyply_game_core::{Cell, Side, key_of};

pub const LARGEST: usize = 19;
/// A frame lies around the board, so every cell has six neighbours.
const STRIDE: usize = LARGEST + 2;
const NEIGHBOURS: [i16; 6] = {
    let row = STRIDE as i16;
    [-row, 1 - row, -1, 1, row - 1, row]
};

// What a place holds: a bit for the first side, and the next bit for the second.
const STONE: u8 = 1;
/// A linked stone, or the frame along the top or the left.
const LINKED: u8 = 1 << 2;
/// The frame along the bottom or the right.
const GOAL: u8 = 1 << 4;

/// A cell of the board or of its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(u16);

impl Place {
    pub const NOWHERE: Place = Place(0);

    #[inline]
    pub fn of((column, row): Cell) -> Place {
        Place(((row + 1) * STRIDE + column + 1) as u16)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        (self.index() % STRIDE - 1, self.index() / STRIDE - 1)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn step(self, step: i16) -> Place {
        Place(self.0.wrapping_add_signed(step))
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    places: [u8; STRIDE * STRIDE],
    /// In order, so that listing the moves is mere copying.
    empty: [Place; LARGEST * LARGEST],
    listed: usize,
    /// Where the last stone still is in that list. It goes only with the next, so that trying a
    /// move and taking it back moves nothing.
    stale: Option<usize>,
    linked: [Place; LARGEST * LARGEST],
    linked_count: usize,
    size: usize,
    winner: Option<Side>,
    key: u64,
}

impl Board {
    pub fn new(size: usize) -> Self {
        let mut places = [0; STRIDE * STRIDE];
        for along in 1..=size {
            for (across, edge) in [(0, LINKED), (size + 1, GOAL)] {
                places[across * STRIDE + along] = edge;
                places[along * STRIDE + across] = edge << 1;
            }
        }
        let mut empty = [Place::NOWHERE; LARGEST * LARGEST];
        for (index, place) in empty[..size * size].iter_mut().enumerate() {
            *place = Place::of((index % size, index / size));
        }
        Board {
            places,
            empty,
            listed: size * size,
            stale: None,
            linked: [Place::NOWHERE; LARGEST * LARGEST],
            linked_count: 0,
            size,
            winner: None,
            key: 0,
        }
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The empty cells in order, in two parts.
    #[inline]
    pub fn empty(&self) -> [&[Place]; 2] {
        let listed = &self.empty[..self.listed];
        match self.stale {
            Some(at) => [&listed[..at], &listed[at + 1..]],
            None => [listed, &[]],
        }
    }

    #[inline]
    pub fn stones(&self) -> usize {
        self.size * self.size - self.listed + usize::from(self.stale.is_some())
    }

    /// Where `place` is in the list of empty cells, or belongs.
    #[inline(always)]
    fn rank(&self, place: Place) -> usize {
        self.empty[..self.listed].partition_point(|&other| other < place)
    }

    #[inline]
    pub fn linked_count(&self) -> usize {
        self.linked_count
    }

    #[inline]
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn owner(&self, place: Place) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.places[place.index()] & STONE << side.index() != 0)
    }

    pub fn first_stone(&self, side: Side) -> Option<Place> {
        (0..self.places.len() as u16).map(Place).find(|&place| self.owner(place) == Some(side))
    }

    #[inline]
    pub fn put(&mut self, place: Place, side: Side) {
        if let Some(at) = self.stale {
            self.empty.copy_within(at + 1..self.listed, at);
            self.listed -= 1;
        }
        self.stale = Some(self.rank(place));
        self.toggle(place, side);
        let around =
            NEIGHBOURS.iter().fold(0, |all, &step| all | self.places[place.step(step).index()]);
        if around & LINKED << side.index() != 0 {
            self.link_group(place, side);
        }
    }

    /// Takes back the last [`put`](Board::put), before which so many stones were linked.
    #[inline]
    pub fn take_back(&mut self, place: Place, side: Side, linked_count: usize) {
        for stone in &self.linked[linked_count..self.linked_count] {
            self.places[stone.index()] = STONE << side.index();
        }
        (self.linked_count, self.winner) = (linked_count, None);
        self.toggle(place, side);
        if self.stale.take().is_none() {
            let at = self.rank(place);
            self.empty.copy_within(at..self.listed, at + 1);
            self.empty[at] = place;
            self.listed += 1;
        }
    }

    #[inline(always)]
    fn toggle(&mut self, place: Place, side: Side) {
        self.places[place.index()] ^= STONE << side.index();
        self.key ^= key_of(&(2 * place.index() + side.index()));
    }

    /// A flood fill, with the new end of the list as its queue.
    fn link_group(&mut self, start: Place, side: Side) {
        let mut next = self.linked_count;
        self.link(start, side);
        while next < self.linked_count {
            let stone = self.linked[next];
            for step in NEIGHBOURS {
                let found = self.places[stone.step(step).index()];
                if found == STONE << side.index() {
                    self.link(stone.step(step), side);
                } else if found == GOAL << side.index() {
                    self.winner = Some(side);
                }
            }
            next += 1;
        }
    }

    #[inline(always)]
    fn link(&mut self, stone: Place, side: Side) {
        self.places[stone.index()] |= LINKED << side.index();
        self.linked[self.linked_count] = stone;
        self.linked_count += 1;
    }
}
