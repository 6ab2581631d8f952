use crate::{MAX_SEATS, Seat, Side};

/// Whom a token or a counter belongs to. A [`Side`], a [`Seat`] or `None` converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owner {
    pub(crate) side: Option<Side>,
    pub(crate) later_seat: LaterSeat,
}

/// The number of a seat from the third on. The first two are sides, and have 0 here, as nobody does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LaterSeat(u8);

impl LaterSeat {
    #[inline]
    pub(crate) fn or(self, side: Option<Side>) -> Option<Seat> {
        side.map(Seat::from).or((self.0 != 0).then_some(Seat(self.0.into())))
    }
}

impl From<Option<Side>> for Owner {
    #[inline(always)]
    fn from(side: Option<Side>) -> Self {
        Owner { side, later_seat: LaterSeat(0) }
    }
}

impl From<Side> for Owner {
    #[inline(always)]
    fn from(side: Side) -> Self {
        Some(side).into()
    }
}

/// A seat that no game can have is nobody.
impl From<Seat> for Owner {
    #[inline]
    fn from(Seat(seat): Seat) -> Self {
        let later_seat = LaterSeat(if (2..MAX_SEATS).contains(&seat) { seat as u8 } else { 0 });
        Owner { side: Side::BOTH.get(seat).copied(), later_seat }
    }
}
