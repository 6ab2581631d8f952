//! Who plays, who looks on, and what each gets.

use anyply_game_core::{Outcome, Side};

/// A place at the table, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub usize);

impl Seat {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat chooses a move.
    Seat(Seat),
    /// The dice are rolled for this seat.
    Chance(Seat),
}

impl Turn {
    /// The seat that chooses, or that the dice are rolled for.
    pub fn seat(self) -> Seat {
        let (Turn::Seat(seat) | Turn::Chance(seat)) = self;
        seat
    }

    /// That seat's side, in a game of two sides.
    pub fn side(self) -> Side {
        self.seat().side()
    }

    /// Whether the dice move.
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
}

/// What each seat gets when the game ends: its margin, or else 1 for a win and -1 for a loss.
#[derive(Clone, Debug, PartialEq)]
pub struct Payoffs(pub Vec<f64>);

impl From<Outcome> for Payoffs {
    fn from(outcome: Outcome) -> Self {
        let lead = match outcome {
            Outcome::Margin(lead) => lead,
            _ => outcome.winner().map_or(0, Side::sign),
        };
        Payoffs(Side::BOTH.map(|side| f64::from(lead * side.sign())).into())
    }
}
