//! One round of Liar's Dice. Each seat rolls in secret, and bids rise until one is called a lie.
//! Sixes are wild.

use anyply_game_core::{
    Effect, GeneralGame, InputError, MAX_SEATS, Moves, Payoffs, Picture, Seat, Seen, Token, Turn,
    Viewer, Zone,
};

use crate::fields;

const FACES: u8 = 6;
const MAX_DICE: usize = 5;

/// A die that is rolled, or a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LiarsDiceMove {
    /// The die shows this face, from 1 to 6.
    Die(u8),
    /// Claims that at least so many of all the dice show this face, as in `2x5`. A bid must have
    /// more dice than the last, or as many of a higher face.
    Bid {
        /// How many dice.
        count: u8,
        /// From 1 to 6.
        face: u8,
    },
    /// Challenges the last bid.
    Liar,
}

/// A position. Whoever was right in the challenge gets 1, the other -1, and the rest nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiarsDice {
    seats: u8,
    dice_each: u8,
    /// The dice in the order rolled: all of the first seat's, then the second's.
    dice: [u8; MAX_SEATS * MAX_DICE],
    rolled: u8,
    /// The last bid's count and face.
    bid: Option<(u8, u8)>,
    mover: u8,
    is_challenged: bool,
}

impl LiarsDice {
    /// A new game for 2 to 8 `players`, with 1 to 5 `dice` each.
    pub fn new(players: usize, dice: usize) -> Result<Self, InputError> {
        let seats = fields::within("players", players, 2..=MAX_SEATS)?;
        let dice_each = fields::within("dice", dice, 1..=MAX_DICE)?;
        Ok(LiarsDice { seats, dice_each, ..LiarsDice::default() })
    }

    #[inline]
    fn total(&self) -> u8 {
        self.seats * self.dice_each
    }

    fn rolled(&self) -> &[u8] {
        &self.dice[..self.rolled.into()]
    }

    /// How many dice count as `face`.
    #[inline]
    fn showing(&self, face: u8) -> usize {
        self.rolled().iter().filter(|&&die| die == face || die == FACES).count()
    }
}

/// Such as `2 fives`.
fn in_words(count: usize, face: u8) -> String {
    let name = ["one", "two", "three", "four", "five", "six"][usize::from(face - 1)];
    let plural = if face == FACES { "es" } else { "s" };
    format!("{count} {name}{}", if count == 1 { "" } else { plural })
}

impl Default for LiarsDice {
    /// For two, with a die each.
    fn default() -> Self {
        LiarsDice {
            seats: 2,
            dice_each: 1,
            dice: [0; MAX_SEATS * MAX_DICE],
            rolled: 0,
            bid: None,
            mover: 0,
            is_challenged: false,
        }
    }
}

impl GeneralGame for LiarsDice {
    type Move = LiarsDiceMove;

    #[inline]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.rolled < self.total() {
            true => Turn::Chance(Seat((self.rolled / self.dice_each).into())),
            false => Turn::Seat(Seat(self.mover.into())),
        }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<LiarsDiceMove>) {
        if self.rolled < self.total() {
            return out.extend((1..=FACES).map(LiarsDiceMove::Die));
        }
        let lowest = self.bid.map_or(0, |(count, face)| (count - 1) * FACES + face);
        let bid = |index| LiarsDiceMove::Bid { count: index / FACES + 1, face: index % FACES + 1 };
        out.extend((lowest..self.total() * FACES).map(bid));
        out.extend(self.bid.map(|_| LiarsDiceMove::Liar));
    }

    #[inline]
    fn apply(&mut self, mv: LiarsDiceMove) {
        match mv {
            LiarsDiceMove::Die(face) => {
                self.dice[usize::from(self.rolled)] = face;
                self.rolled += 1;
            }
            LiarsDiceMove::Bid { count, face } => {
                self.bid = Some((count, face));
                self.mover = if self.mover + 1 == self.seats { 0 } else { self.mover + 1 };
            }
            LiarsDiceMove::Liar => self.is_challenged = true,
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        let (count, face) = self.bid.filter(|_| self.is_challenged)?;
        let gain = if self.showing(face) >= count.into() { 1.0 } else { -1.0 };
        let (seats, challenger) = (self.seats(), usize::from(self.mover));
        let mut payoffs = vec![0.0; seats];
        (payoffs[(challenger + seats - 1) % seats], payoffs[challenger]) = (gain, -gain);
        Some(Payoffs(payoffs))
    }

    #[inline]
    fn sees(&self, mv: LiarsDiceMove, seat: Seat) -> Seen {
        match mv {
            LiarsDiceMove::Die(_) => Seen::the_move_if(self.turn().seat() == seat),
            LiarsDiceMove::Bid { .. } => Seen::the_move(),
            LiarsDiceMove::Liar => {
                let mut words = String::from("the dice:");
                for cup in self.rolled().chunks(self.dice_each.into()) {
                    words.push(' ');
                    words.extend(cup.iter().map(|die| char::from(b'0' + die)));
                }
                Seen::the_move().and(words)
            }
        }
    }

    fn write_move(&self, mv: LiarsDiceMove) -> String {
        match mv {
            LiarsDiceMove::Die(face) => face.to_string(),
            LiarsDiceMove::Bid { count, face } => format!("{count}x{face}"),
            LiarsDiceMove::Liar => "liar".into(),
        }
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        let viewer = if self.is_challenged { Viewer::Referee } else { viewer };
        let mut cups = self.rolled().chunks(self.dice_each.into());
        let (seats, mover) = (self.seats(), usize::from(self.mover));
        let cup = |seat: usize| {
            let die = |&face: &u8| match viewer.may_see(Seat(seat)) {
                true => Token::die(None, face.into()),
                false => Token::hidden_die(None),
            };
            let said = match self.bid {
                Some((count, face)) if (seat + 1) % seats == mover => in_words(count.into(), face),
                _ if self.is_challenged && seat == mover => "Liar!".to_owned(),
                _ => String::new(),
            };
            let dice = cups.next().unwrap_or_default().iter().map(die);
            Zone::new(Seat::NAMES[seat], dice).owned_by(Seat(seat)).note(said)
        };
        let bid = self.bid.into_iter().flat_map(|(count, face)| {
            [Token::new(None, format!("{count}x")), Token::die(None, face.into())]
        });
        let table = Picture::zones((0..seats).map(cup).chain([Zone::new("Bid", bid)]));
        table.caption(match self.bid.filter(|_| self.is_challenged) {
            Some((_, FACES)) => format!("The dice show {}", in_words(self.showing(FACES), FACES)),
            Some((_, face)) => {
                format!("With wild sixes, the dice show {}", in_words(self.showing(face), face))
            }
            None => "Sixes are wild".to_owned(),
        })
    }

    fn effect(&self, mv: LiarsDiceMove, _: Viewer) -> Effect {
        Effect::new().words(match mv {
            LiarsDiceMove::Die(face) => format!("rolled a {face}"),
            LiarsDiceMove::Bid { count, face } => format!("bid {}", in_words(count.into(), face)),
            LiarsDiceMove::Liar => "called the bid a lie".to_owned(),
        })
    }

    fn move_label(&self, mv: LiarsDiceMove) -> Option<String> {
        match mv {
            LiarsDiceMove::Die(_) => None,
            LiarsDiceMove::Bid { count, face } => Some(in_words(count.into(), face)),
            LiarsDiceMove::Liar => Some("Liar!".to_owned()),
        }
    }
}
