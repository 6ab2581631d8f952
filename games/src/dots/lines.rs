//! Sets of lines and of boxes. Each is the bit of the dot at its lower left.

use anyply_game_core::{Cell, Moves};

use super::{DotsMove, LARGEST};

/// From a dot to the one above it.
pub const STRIDE: u8 = LARGEST as u8 + 1;

#[inline(always)]
pub fn count(set: u128) -> i32 {
    set.count_ones() as i32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lines {
    level: u128,
    upright: u128,
}

impl Lines {
    pub const NONE: Lines = Lines { level: 0, upright: 0 };

    #[inline(always)]
    pub fn of(DotsMove { dot, is_upright }: DotsMove) -> Lines {
        Lines { level: u128::from(!is_upright) << dot, upright: u128::from(is_upright) << dot }
    }

    /// The sides of these boxes.
    #[inline(always)]
    pub fn around(boxes: u128) -> Lines {
        Lines { level: boxes | boxes << STRIDE, upright: boxes | boxes << 1 }
    }

    #[inline(always)]
    pub fn with(self, other: Lines) -> Lines {
        Lines { level: self.level | other.level, upright: self.upright | other.upright }
    }

    #[inline(always)]
    pub fn without(self, other: Lines) -> Lines {
        Lines { level: self.level & !other.level, upright: self.upright & !other.upright }
    }

    #[inline(always)]
    pub fn len(self) -> i32 {
        count(self.level) + count(self.upright)
    }

    /// The middle of each line, in half boxes from the lower left.
    #[inline(always)]
    pub fn middles(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let line = self.first()?;
            self = self.without(Lines::of(line));
            let (column, row) = (usize::from(line.dot % STRIDE), usize::from(line.dot / STRIDE));
            Some((
                2 * column + usize::from(!line.is_upright),
                2 * row + usize::from(line.is_upright),
            ))
        })
    }

    pub fn contains(self, mv: DotsMove) -> bool {
        Lines::of(mv).without(self) == Lines::NONE
    }

    /// The boxes that have these lines at their bottom, top, left and right. Here and below, they
    /// may lie off the board.
    #[inline(always)]
    fn sides(self) -> [u128; 4] {
        [self.level, self.level >> STRIDE, self.upright, self.upright >> 1]
    }

    #[inline(always)]
    pub fn beside(self) -> u128 {
        let [bottom, top, left, right] = self.sides();
        bottom | top | left | right
    }

    #[inline(always)]
    pub fn two_sided(self) -> u128 {
        let [bottom, top, left, right] = self.sides();
        self.beside() & !(bottom ^ top ^ left ^ right) & !self.four_sided()
    }

    #[inline(always)]
    pub fn three_sided(self) -> u128 {
        let [bottom, top, left, right] = self.sides();
        bottom & top & (left ^ right) | left & right & (bottom ^ top)
    }

    #[inline(always)]
    pub fn four_sided(self) -> u128 {
        let [bottom, top, left, right] = self.sides();
        bottom & top & left & right
    }

    #[inline(always)]
    pub fn first(self) -> Option<DotsMove> {
        let is_upright = self.level == 0;
        let set = if is_upright { self.upright } else { self.level };
        (set != 0).then(|| DotsMove { dot: set.trailing_zeros() as u8, is_upright })
    }

    #[inline(always)]
    pub fn list(self, out: &mut Moves<DotsMove>) {
        for (set, is_upright) in [(self.level, false), (self.upright, true)] {
            for (mut half, first) in [(set as u64, 0), ((set >> 64) as u64, 64)] {
                // An iterator of known length lets the list make room just once.
                out.extend((0..half.count_ones()).map(|_| {
                    let dot = first + half.trailing_zeros() as u8;
                    half &= half - 1;
                    DotsMove { dot, is_upright }
                }));
            }
        }
    }
}
