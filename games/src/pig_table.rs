//! [Pig](crate::pig) for 2 to 8.

use anyply_game_core::{
    Effect, Facts, GeneralGame, InputError, MAX_SEATS, Moves, Payoffs, Picture, Seat, Standing,
    Turn, Viewer,
};

use crate::pig::{DEFAULT_TARGET, FACES, checked_target, draw};
use crate::{PigMove, fields};

/// A position, with the rules and the moves of [`Pig`](crate::Pig). The winner gets 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PigTable {
    seats: u8,
    target: u16,
    banked: [u16; MAX_SEATS],
    at_stake: u16,
    mover: u8,
    rolling: bool,
}

impl PigTable {
    /// A new game for 2 to 8 `players`, to `target` points, from 1 to 10,000.
    pub fn new(players: usize, target: usize) -> Result<Self, InputError> {
        let seats = fields::within("players", players, 2..=MAX_SEATS)?;
        Ok(PigTable { seats, target: checked_target(target)?, ..PigTable::default() })
    }

    /// The points that `seat` has banked.
    pub fn banked(&self, seat: Seat) -> u32 {
        self.banked[seat.0].into()
    }

    /// The total of this turn so far.
    pub fn at_stake(&self) -> u32 {
        self.at_stake.into()
    }

    #[inline]
    fn mover(&self) -> Seat {
        Seat(self.mover.into())
    }

    #[inline]
    fn end_turn(&mut self) {
        self.at_stake = 0;
        self.mover = self.mover().next(self.seats()).0 as u8;
    }
}

impl Default for PigTable {
    /// For two, to 100 points.
    fn default() -> Self {
        let (target, banked) = (DEFAULT_TARGET, [0; MAX_SEATS]);
        PigTable { seats: 2, target, banked, at_stake: 0, mover: 0, rolling: false }
    }
}

impl GeneralGame for PigTable {
    type Move = PigMove;

    #[inline]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.rolling { Turn::Chance(self.mover()) } else { Turn::Seat(self.mover()) }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<PigMove>) {
        if self.rolling {
            out.extend((1..=FACES).map(PigMove::Die));
        } else {
            out.push(PigMove::Roll);
            out.extend((self.at_stake > 0).then_some(PigMove::Hold));
        }
    }

    #[inline]
    fn apply(&mut self, mv: PigMove) {
        self.rolling = mv == PigMove::Roll;
        match mv {
            PigMove::Roll => {}
            PigMove::Hold => {
                self.banked[usize::from(self.mover)] += self.at_stake;
                self.end_turn();
            }
            PigMove::Die(1) => self.end_turn(),
            PigMove::Die(face) => self.at_stake += u16::from(face),
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        let points = self.banked[self.mover().0] + self.at_stake;
        (points >= self.target).then(|| Payoffs::win(self.mover(), self.seats()))
    }

    #[inline]
    fn facts(&self, seat: Seat, out: &mut Facts) {
        let needs = |seat: usize| i32::from(self.target - self.banked[seat]);
        for other in 0..self.seats() {
            out.number(Seat(other).places_after(seat, self.seats()), needs(other));
        }
        let (stake, rivals) =
            (i32::from(self.at_stake), (0..self.seats()).filter(|&it| it != seat.0));
        out.number(("stake", self.rolling), stake);
        out.number(("needs", self.rolling), needs(self.mover().0) - stake);
        out.number("nearest rival", rivals.map(needs).min().unwrap_or(0));
    }

    fn write_move(&self, mv: PigMove) -> String {
        mv.name()
    }

    fn picture(&self, _: Viewer) -> Picture {
        draw(&self.banked[..self.seats()], self.mover(), self.at_stake, self.target)
    }

    fn effect(&self, mv: PigMove, viewer: Viewer) -> Effect {
        let mut after = *self;
        after.apply(mv);
        mv.effect(self.at_stake, after.picture(viewer))
    }

    fn standing(&self, seat: Seat) -> Option<Standing> {
        let has_won = seat == self.mover() && self.payoffs().is_some();
        Some(Standing::new("Points", self.banked(seat) + u32::from(has_won) * self.at_stake()))
    }
}
