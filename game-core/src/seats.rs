//! Who plays, who looks on, and what each gets.

use crate::{Outcome, Side};

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 8;

/// A place at the table, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub usize);

impl Seat {
    /// What the seats are called, unless a game names them.
    pub const NAMES: [&str; MAX_SEATS] =
        ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

    /// The seat after this one, at a table of so many `seats`.
    #[inline]
    pub fn next(self, seats: usize) -> Seat {
        Seat(if self.0 + 1 == seats { 0 } else { self.0 + 1 })
    }

    /// How many places this seat is after `other`, at a table of so many `seats`.
    #[inline]
    pub fn places_after(self, other: Seat, seats: usize) -> usize {
        if self.0 >= other.0 { self.0 - other.0 } else { self.0 + seats - other.0 }
    }

    /// The side that sits here, in a game of two sides.
    pub fn side(self) -> Side {
        Side::BOTH[self.0]
    }
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        Seat(side.index())
    }
}

/// Who moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// This seat chooses a move.
    Seat(Seat),
    /// The dice are rolled, or a card is dealt, for this seat. Where it is for no seat, any will do.
    Chance(Seat),
}

impl Turn {
    /// The seat that chooses, or that the dice are rolled for.
    #[inline]
    pub fn seat(self) -> Seat {
        let (Turn::Seat(seat) | Turn::Chance(seat)) = self;
        seat
    }

    /// That seat's side, in a game of two sides.
    pub fn side(self) -> Side {
        self.seat().side()
    }

    /// Whether the dice move.
    #[inline]
    pub fn is_chance(self) -> bool {
        matches!(self, Turn::Chance(_))
    }
}

/// Whom a game is shown to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player in this seat.
    Seat(Seat),
    /// Someone who sees everything.
    Referee,
    /// Someone who sees only what every seat does.
    Public,
}

impl Viewer {
    /// Whether this viewer may see the secrets of `seat`.
    pub fn may_see(self, seat: Seat) -> bool {
        self == Viewer::Referee || self == Viewer::Seat(seat)
    }
}

/// What each seat gets when the game ends; more is better. Partners get equal payoffs.
#[derive(Clone, Debug, PartialEq)]
pub struct Payoffs(pub Vec<f64>);

impl Payoffs {
    /// 1 for `winner`, and 0 for the rest of so many `seats`. A mean payoff is then a share of the wins.
    pub fn win(winner: Seat, seats: usize) -> Self {
        (0..seats).map(|seat| u8::from(seat == winner.0)).collect()
    }
}

impl<T: Into<f64>> FromIterator<T> for Payoffs {
    fn from_iter<I: IntoIterator<Item = T>>(payoffs: I) -> Self {
        Payoffs(payoffs.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<f64>, const SEATS: usize> From<[T; SEATS]> for Payoffs {
    fn from(payoffs: [T; SEATS]) -> Self {
        payoffs.into_iter().collect()
    }
}

impl std::ops::Index<Seat> for Payoffs {
    type Output = f64;

    #[inline]
    fn index(&self, seat: Seat) -> &f64 {
        &self.0[seat.0]
    }
}

/// Each side's margin, or else 1 for a win and -1 for a loss.
impl From<Outcome> for Payoffs {
    fn from(outcome: Outcome) -> Self {
        let lead = match outcome {
            Outcome::Margin(lead) => lead,
            _ => outcome.winner().map_or(0, Side::sign),
        };
        Payoffs(Side::BOTH.map(|side| f64::from(lead * side.sign())).into())
    }
}
