//! The 32 dark squares as bits. A bit is left out after every second row, which makes each
//! diagonal step one shift, and lets a step over the edge fall off the board.

use anyply_game_core::Side;

pub const SQUARES: u64 = 0xff | 0xff << 9 | 0xff << 18 | 0xff << 27;
/// Where each side's men are crowned.
pub const FAR_ROWS: [u64; 2] = [0xf << 31, 0xf];
/// Black's men take the first two, towards the higher numbers, and White's the others.
pub const STEPS: [i8; 4] = [4, 5, -4, -5];

/// The bit of the square with this number, from 1 to 32.
pub const fn place(number: u8) -> u8 {
    number - 1 + (number - 1) / 8
}

#[inline(always)]
pub const fn number(place: u8) -> u8 {
    place + 1 - place / 9
}

/// Each square of `set`, a step further.
#[inline(always)]
pub const fn shift(set: u64, step: i8) -> u64 {
    set.rotate_left(step as u32 % 64) & SQUARES
}

#[inline(always)]
pub fn is_forward(step: i8, side: Side) -> bool {
    (step > 0) == (side == Side::First)
}

/// The pieces and the side to move: a position without its history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    /// The pieces of the side to move.
    pub own: u64,
    pub other: u64,
    pub kings: u64,
    pub turn: Side,
}

impl Board {
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> u64 {
        if side == self.turn { self.own } else { self.other }
    }

    #[inline(always)]
    pub fn empty(&self) -> u64 {
        SQUARES & !(self.own | self.other)
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Board {
        Board { own: self.other, other: self.own, kings: self.kings, turn: !self.turn }
    }

    /// The mover's pieces that may go in this direction.
    #[inline(always)]
    fn facing(&self, step: i8) -> u64 {
        if is_forward(step, self.turn) { self.own } else { self.own & self.kings }
    }

    /// The mover's pieces that can take this step.
    #[inline(always)]
    pub fn steppers(&self, step: i8) -> u64 {
        self.facing(step) & shift(self.empty(), -step)
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self) -> u64 {
        let exposed = |step: i8| self.other & shift(self.empty(), -step);
        STEPS.iter().fold(0, |all, &step| all | self.facing(step) & shift(exposed(step), -step))
    }

    #[inline(always)]
    pub fn can_move(&self) -> bool {
        STEPS.iter().fold(0, |all, &step| all | self.steppers(step)) != 0 || self.jumpers() != 0
    }
}
