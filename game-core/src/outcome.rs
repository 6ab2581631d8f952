use std::cmp::Ordering;
use std::ops::Not;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who starts a new game.
    #[default]
    First,
    /// The other player.
    Second,
}

impl Side {
    /// What the sides are called in a game that does not [name them](crate::Notation::side_name).
    pub const NAMES: [&str; 2] = ["First", "Second"];
    /// Both sides, in order.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// 0 or 1, for arrays that hold something for each side.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for the first side and -1 for the second: turns the first side's lead into this side's.
    #[inline]
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a game ended. A game uses either `Win` or `Margin`, never both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side won. Searches prefer the sooner of two wins.
    Win(Side),
    /// Nobody won.
    Draw,
    /// The first side's points minus the second's. Searches prefer the larger of two wins, and
    /// with dice the larger expected margin.
    Margin(i32),
}

impl Outcome {
    /// The side that won, if one did.
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::Win(side) => Some(side),
            Outcome::Draw => None,
            Outcome::Margin(lead) => match lead.cmp(&0) {
                Ordering::Greater => Some(Side::First),
                Ordering::Less => Some(Side::Second),
                Ordering::Equal => None,
            },
        }
    }
}
