use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use super::owner::LaterSeat;
use crate::{Owner, Picture, Seat, Side};

/// A number that belongs to a position but stands in no cell: walls left, points, a die.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// What it counts. Counters of one name are shown together.
    pub name: Cow<'static, str>,
    /// Whose it is, in a game of two sides. [`seat`](Self::seat) tells that in any game.
    pub side: Option<Side>,
    later_seat: LaterSeat,
    /// The number.
    pub value: i32,
    /// Whether it is the face of a die.
    pub is_die: bool,
}

impl Counter {
    /// Whose it is, if anyone's.
    #[inline]
    pub fn seat(&self) -> Option<Seat> {
        self.later_seat.or(self.side)
    }

    /// Whether it is a die that is yet to be rolled.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.is_die && self.value == 0
    }
}

/// How it is drawn is left out, as for a [`Token`](crate::Token).
impl Hash for Counter {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.side, self.later_seat, self.value).hash(state);
    }
}

impl Picture {
    /// Adds a number that belongs to a side, a seat or nobody, as in `.counter("Walls", side, 7)`. It is
    /// drawn beside the board, and learned from. A value that does not fit an `i32` is shown as
    /// the largest.
    pub fn counter(
        mut self,
        name: impl Into<Cow<'static, str>>,
        owner: impl Into<Owner>,
        value: impl TryInto<i32>,
    ) -> Self {
        let value = value.try_into().unwrap_or(i32::MAX);
        let Owner { side, later_seat } = owner.into();
        self.counters.push(Counter { name: name.into(), side, later_seat, value, is_die: false });
        self
    }

    /// Adds a [`counter`](Picture::counter) that is drawn as a die. One with the face 0 is yet to be
    /// rolled, and is blank.
    pub fn die(
        self,
        name: impl Into<Cow<'static, str>>,
        owner: impl Into<Owner>,
        face: impl TryInto<i32>,
    ) -> Self {
        let mut picture = self.counter(name, owner, face);
        picture.counters.last_mut().into_iter().for_each(|counter| counter.is_die = true);
        picture
    }
}
