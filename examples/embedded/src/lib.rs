//! Domineering: the sides take turns to lay a domino on a board of eight by eight, the first side
//! upright and the second flat. A side that has no room for one loses.

mod c_api;

use anyply::prelude::*;

/// Square `8 * row + column` is that bit of a `u64`. Row 0 is at the top.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct Domineering {
    /// The squares that each side has covered.
    pub covered: [u64; 2],
}

impl Domineering {
    /// The squares on which the mover's domino may have its top or left half.
    fn room(&self) -> u64 {
        const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
        let empty = !(self.covered[0] | self.covered[1]);
        match self.turn() {
            Side::First => empty & empty >> 8,
            Side::Second => empty & empty >> 1 & !LAST_COLUMN,
        }
    }
}

impl Game for Domineering {
    type Move = u8;
    type Undo = Self;

    fn turn(&self) -> Side {
        let is_level = self.covered[0].count_ones() == self.covered[1].count_ones();
        if is_level { Side::First } else { Side::Second }
    }

    fn moves(&self, out: &mut Moves<u8>) {
        let room = self.room();
        out.extend((0..64).filter(|square| room >> square & 1 == 1));
    }

    fn apply(&mut self, square: u8) -> Self {
        let (before, side) = (*self, self.turn().index());
        self.covered[side] |= [0x101, 0b11][side] << square;
        before
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.room() == 0).then_some(Outcome::Win(!self.turn()))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}
