//! A game with a thousand moves a turn.

use anyply_game_core::{Game, Moves, Outcome, Side, key_of};

const FIELDS: usize = 10;
const TURNS_EACH: u8 = 8;
const MOST_SCORED: i8 = 4;

/// Each turn a side sends out three troops, of one, two and three soldiers, each to any of ten
/// fields: a thousand moves. After eight turns each, the side with more soldiers on a field scores
/// its number, from 1 to 10, for each one more, up to four. The side with more points wins.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Wide {
    /// For each field, the first side's soldiers minus the second's.
    leads: [i8; FIELDS],
    plies: u8,
}

impl Wide {
    /// Adds the troops of a move to their fields, `sign` times.
    fn send(&mut self, fields: [u8; 3], sign: i32) {
        for (soldiers, field) in (1..).zip(fields) {
            self.leads[usize::from(field)] += soldiers * sign as i8;
        }
    }
}

impl Game for Wide {
    type Move = [u8; 3];
    type Undo = ();

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.plies % 2)]
    }

    fn moves(&self, out: &mut Moves<[u8; 3]>) {
        if self.plies == 2 * TURNS_EACH {
            return;
        }
        for small in 0..FIELDS as u8 {
            for middle in 0..FIELDS as u8 {
                out.extend((0..FIELDS as u8).map(|large| [small, middle, large]));
            }
        }
    }

    fn apply(&mut self, fields: [u8; 3]) {
        self.send(fields, self.turn().sign());
        self.plies += 1;
    }

    fn undo(&mut self, fields: [u8; 3], (): ()) {
        self.plies -= 1;
        self.send(fields, -self.turn().sign());
    }

    fn outcome(&self) -> Option<Outcome> {
        let points = (1..)
            .zip(self.leads)
            .map(|(worth, lead)| worth * i32::from(lead.clamp(-MOST_SCORED, MOST_SCORED)));
        (self.plies == 2 * TURNS_EACH).then(|| Outcome::Margin(points.sum()))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}
