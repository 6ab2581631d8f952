//! Goofspiel for two. Each seat has the cards 1 to N, and so has the pile of prizes. For each prize
//! both bid a card at once, and the higher bid takes it; a tie discards it. Most points win.

use std::cmp::Ordering;

use anyply_game_core::{
    Effect, GeneralGame, InputError, Moves, Payoffs, Picture, Seat, Seen, Token, Turn, Viewer, Zone,
};

use crate::{bits, fields};

const MAX_CARDS: u8 = 13;

/// A position. A move is the number on a card: a bid, or a prize that is turned up. The second seat
/// bids without seeing the first's bid, and the last round plays itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goofspiel {
    shows_bids: bool,
    shuffles_prizes: bool,
    /// Sets of cards, with a bit at each number.
    hands: [u16; 2],
    prizes: u16,
    /// The prize that chance has turned up, if prizes are shuffled.
    turned_up: Option<u8>,
    /// The first seat's bid, while the second chooses.
    sealed: Option<u8>,
    points: [u8; 2],
    /// The bids and the prize of the last round, which only the picture needs.
    last_round: Option<([u8; 2], u8)>,
}

fn highest(cards: u16) -> u8 {
    cards.ilog2() as u8
}

impl Goofspiel {
    /// A new game with 2 to 13 `cards` each. The prizes come from the highest down, and a seat is
    /// told only who won each round.
    pub fn new(cards: usize) -> Result<Self, InputError> {
        fields::within("cards", cards, 2..=MAX_CARDS.into()).map(Goofspiel::with_cards)
    }

    /// The same new game, in which both bids are shown after each round, or not.
    pub fn shown_bids(self, shows_bids: bool) -> Self {
        Goofspiel { shows_bids, ..self }
    }

    /// The same new game, in which the prizes come in a random order, or not.
    pub fn shuffled_prizes(self, shuffles_prizes: bool) -> Self {
        Goofspiel { shuffles_prizes, ..self }
    }

    fn with_cards(cards: u8) -> Self {
        let suit = ((1 << cards) - 1) << 1;
        Goofspiel {
            shows_bids: false,
            shuffles_prizes: false,
            hands: [suit; 2],
            prizes: suit,
            turned_up: None,
            sealed: None,
            points: [0; 2],
            last_round: None,
        }
    }

    /// The prize of this round, once it is known.
    #[inline]
    fn prize(&self) -> Option<u8> {
        let is_next_known = !self.shuffles_prizes || self.prizes.is_power_of_two();
        self.turned_up.or_else(|| (is_next_known && self.prizes != 0).then(|| highest(self.prizes)))
    }

    /// Plays out a round.
    #[inline]
    fn settle(&mut self, bids: [u8; 2]) {
        let Some(prize) = self.prize() else { return };
        if bids[0] != bids[1] {
            self.points[usize::from(bids[1] > bids[0])] += prize;
        }
        self.last_round = Some((bids, prize));
        self.hands = [0, 1].map(|seat| self.hands[seat] & !(1 << bids[seat]));
        (self.prizes, self.turned_up, self.sealed) = (self.prizes & !(1 << prize), None, None);
    }
}

impl Default for Goofspiel {
    /// With 13 cards.
    fn default() -> Self {
        Goofspiel::with_cards(MAX_CARDS)
    }
}

impl GeneralGame for Goofspiel {
    type Move = u8;

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.prize() {
            Some(_) => Turn::Seat(Seat(self.sealed.is_some().into())),
            None => Turn::Chance(Seat(0)),
        }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<u8>) {
        let cards = match self.turn() {
            Turn::Seat(Seat(seat)) => self.hands[seat],
            Turn::Chance(_) => self.prizes,
        };
        out.extend(bits::places(cards.into()));
    }

    #[inline]
    fn apply(&mut self, card: u8) {
        match (self.prize(), self.sealed) {
            (None, _) => self.turned_up = Some(card),
            (_, None) => self.sealed = Some(card),
            (_, Some(first)) => {
                self.settle([first, card]);
                if self.prizes.is_power_of_two() {
                    self.settle(self.hands.map(highest));
                }
            }
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        let sign = self.points[0].cmp(&self.points[1]) as i32;
        (self.prizes == 0).then(|| [sign, -sign].into())
    }

    #[inline]
    fn sees(&self, card: u8, _: Seat) -> Seen {
        let Some(first) = self.sealed else {
            return Seen::the_move_if(self.turn().is_chance());
        };
        if self.shows_bids {
            return Seen::the_move().and(format_args!("against {first}"));
        }
        let (key, result) = match first.cmp(&card) {
            Ordering::Greater => (1, "First takes the prize"),
            Ordering::Equal => (2, "a tie"),
            Ordering::Less => (3, "Second takes the prize"),
        };
        if self.prizes.count_ones() > 2 {
            return Seen::nothing().and_keyed(key, result);
        }
        let mut end = *self;
        end.apply(card);
        Seen::only(format_args!("{result}; it ends {} to {}", end.points[0], end.points[1]))
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        let cards = |set: u16| bits::places(set.into());
        let without = |set: u16, card: Option<u8>| card.map_or(set, |card| set & !(1 << card));
        // Where bids are shown, so is what remains, but for a bid that is still sealed.
        let hand = |seat: usize| match self.shows_bids && !viewer.may_see(Seat(seat)) {
            true => Zone::face_up(Seat::NAMES[seat], cards(self.hands[seat])).owned_by(Seat(seat)),
            false => {
                let left = without(self.hands[seat], self.sealed.filter(|_| seat == 0));
                Zone::hand(Seat::NAMES[seat], Seat(seat), cards(left), viewer)
            }
        };
        let bid = |seat: usize, card: u8, is_shown: bool| {
            let is_known = is_shown || viewer.may_see(Seat(seat));
            (if is_known { Token::card(card) } else { Token::face_down() }).owned_by(Seat(seat))
        };
        let last_bids =
            [0, 1].map(|seat| Some(bid(seat, self.last_round?.0[seat], self.shows_bids)));
        let last_round = Zone::new("Last bids", last_bids);
        let last_round = match self.last_round {
            Some(([first, second], _)) if first == second => last_round.note("A tie"),
            Some(([first, second], prize)) => {
                let taker = Seat((second > first).into());
                last_round.taken_by(taker).note(format!("{} took {prize}", Seat::NAMES[taker.0]))
            }
            None => last_round,
        };
        Picture::zones([
            Zone::face_up("Prize", self.prize()),
            last_round,
            Zone::face_up("To come", cards(without(self.prizes, self.prize()))),
            Zone::new("Bids", [self.sealed.map(|card| bid(0, card, false)), None]),
            hand(0),
            hand(1),
        ])
        .counter("Points", Seat(0), self.points[0])
        .counter("Points", Seat(1), self.points[1])
    }

    fn effect(&self, card: u8, _: Viewer) -> Effect {
        Effect::new().words(match self.prize() {
            Some(prize) => format!("bid {card} for the {prize}"),
            None => format!("turned up the {card}"),
        })
    }
}
