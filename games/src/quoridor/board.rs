//! Walls and paths, on bitboards.
//!
//! The square in column `x` and row `y`, from `a1`, is bit `10 * y + x`. A wall has the bit of the
//! square to the lower left of its middle, and a corner that of the square to its upper right.

/// Squares, walls or corners, a bit each.
pub type Set = u128;

pub const SIZE: u8 = 9;
/// The step to the next row.
pub const ROW: u8 = 10;

const fn block(columns: u8, rows: u8) -> Set {
    match rows {
        0 => 0,
        _ => block(columns, rows - 1) << ROW | ((1 << columns) - 1),
    }
}

pub const BOTTOM: Set = block(SIZE, 1);
pub const TOP: Set = BOTTOM << (ROW * (SIZE - 1));
pub const LEFT: Set = block(1, SIZE);
pub const RIGHT: Set = LEFT << (SIZE - 1);
const SQUARES: Set = block(SIZE, SIZE);
const SLOTS: Set = block(SIZE - 1, SIZE - 1);
const EDGE_CORNERS: Set = block(SIZE + 1, SIZE + 1) & !(SLOTS << (ROW + 1));

/// The bits of a set, from the lowest.
#[inline]
pub fn places(set: Set) -> impl Iterator<Item = u8> {
    let high = crate::bits::places((set >> u64::BITS) as u64).map(|place| place + u64::BITS as u8);
    crate::bits::places(set as u64).chain(high)
}

/// Walls that stand, or places for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walls {
    pub horizontal: Set,
    pub vertical: Set,
}

/// The squares from which a pawn can step up, and those from which it can step right.
#[derive(Clone, Copy)]
pub struct Steps {
    up: Set,
    right: Set,
}

impl Steps {
    /// Where a step leads from these squares: up, right, down and left.
    #[inline(always)]
    pub fn each(self, from: Set) -> [Set; 4] {
        let Steps { up, right } = self;
        [(from & up) << ROW, (from & right) << 1, from >> ROW & up, from >> 1 & right]
    }

    #[inline(always)]
    pub fn any(self, from: Set) -> Set {
        self.each(from).into_iter().fold(0, |all, squares| all | squares)
    }

    /// Flood fill: calls `visit` with the squares within 0, 1, 2... steps of `from`, as long as
    /// none is in `goal`. Returns the first of the goal that are reached, or none.
    #[inline(always)]
    fn flood(self, from: Set, goal: Set, mut visit: impl FnMut(Set)) -> Set {
        let mut reached = from;
        while reached & goal == 0 {
            visit(reached);
            let further = reached | self.any(reached);
            if further == reached {
                break;
            }
            reached = further;
        }
        reached & goal
    }

    /// The fewest steps from a square to the `goal`, if there is a way.
    #[inline]
    pub fn distance(self, square: u8, goal: Set) -> Option<u8> {
        let mut steps = 0;
        (self.flood(1 << square, goal, |_| steps += 1) != 0).then_some(steps)
    }

    /// The places where a wall would cut one shortest path from a square to the `goal`.
    pub fn cuts(self, square: u8, goal: Set) -> Walls {
        let (mut layers, mut count) = ([0; (SIZE * SIZE) as usize], 0);
        let ends =
            self.flood(1 << square, goal, |layer| (layers[count], count) = (layer, count + 1));
        let one_of = |set: Set| set & set.wrapping_neg();
        let (mut here, mut up, mut right) = (one_of(ends), 0, 0);
        for layer in layers[..count].iter().rev() {
            let before = one_of(self.any(here) & layer);
            let both = here | before;
            (up, right, here) = (up | both & both >> ROW, right | both & both >> 1, before);
        }
        Walls { horizontal: up | up >> 1, vertical: right | right >> ROW }
    }
}

impl Walls {
    #[inline]
    pub fn steps(self) -> Steps {
        let Walls { horizontal, vertical } = self;
        Steps {
            up: SQUARES & !(TOP | horizontal | horizontal << 1),
            right: SQUARES & !(RIGHT | vertical | vertical << ROW),
        }
    }

    /// The places where a wall fits and leaves each of the `pawns` a way to its goal.
    pub fn legal(self, pawns: impl Iterator<Item = (u8, Set)>) -> Walls {
        let Walls { horizontal, vertical } = self;
        let free = SLOTS & !(horizontal | vertical);
        let mut legal = Walls {
            horizontal: free & !(horizontal << 1 | horizontal >> 1),
            vertical: free & !(vertical << ROW | vertical >> ROW),
        };
        // A wall can shut a pawn in only if it joins two corners that are walled, and cuts its path.
        let walled = EDGE_CORNERS
            | (horizontal | horizontal << 1 | horizontal << 2) << ROW
            | (vertical | vertical << ROW | vertical << (2 * ROW)) << 1;
        let joins = |along: u8| {
            let [a, b, c] = [ROW + 1 - along, ROW + 1, ROW + 1 + along].map(|by| walled >> by);
            a & b | a & c | b & c
        };
        let (joins_across, joins_upright) =
            (legal.horizontal & joins(1), legal.vertical & joins(ROW));
        if joins_across | joins_upright == 0 {
            return legal;
        }
        for (square, goal) in pawns {
            let cuts = self.steps().cuts(square, goal);
            let shuts_in = |walls: Walls| walls.steps().distance(square, goal).is_none();
            for place in places(joins_across & cuts.horizontal & legal.horizontal) {
                let walls = Walls { horizontal: horizontal | 1 << place, vertical };
                legal.horizontal ^= Set::from(shuts_in(walls)) << place;
            }
            for place in places(joins_upright & cuts.vertical & legal.vertical) {
                let walls = Walls { horizontal, vertical: vertical | 1 << place };
                legal.vertical ^= Set::from(shuts_in(walls)) << place;
            }
        }
        legal
    }
}
