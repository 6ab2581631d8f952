//! One hand of Euchre. North and South play against East and West, and North deals.
//!
//! Each seat gets five of the 24 cards from nine to ace, and one more is turned up. From the
//! dealer's left, each may make its suit trumps, and the dealer then takes it in exchange for a
//! card. If all pass, each may name another suit, and the dealer must. The maker may go alone.
//! The jack of trumps is the highest card, and next the other jack of its colour, which counts as a
//! trump. The makers score 1 for three tricks and 2 for all five, or 4 alone; with fewer than
//! three the others score 2. What one partnership scores, the other loses.

mod facts;
mod picture;
mod resampler;

use anyply_game_core::{
    Card, Cards, Effect, Facts, GeneralGame, Moves, Payoffs, Picture, Resampler, Seat, SeatView,
    Seen, Suit, Turn, Viewer,
};

use crate::tricks::{SEAT_NAMES, SEATS};

const PACK: Cards = Cards::from_rank(9);
const HAND: usize = 5;
const DEALER: usize = 0;

/// A card, or a bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EuchreMove {
    /// This card is dealt, turned up, discarded or played.
    Card(Card),
    /// Declines to make trumps.
    Pass,
    /// Makes this suit trumps.
    Trumps(Suit),
    /// The maker plays without a partner.
    Alone,
    /// The maker plays with a partner.
    Partner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Deal,
    TurnUp,
    Bid,
    Discard,
    GoAlone,
    Play,
    Over,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Euchre {
    pub(super) phase: Phase,
    pub(super) mover: u8,
    pub(super) hands: [Cards; SEATS],
    pub(super) up_card: Option<Card>,
    pub(super) discard: Option<Card>,
    /// How many bids were passes. After four, the up-card is turned down.
    pub(super) passes: u8,
    /// These two mean nothing until the bidding is over.
    pub(super) trumps: Suit,
    pub(super) maker: u8,
    /// The partner of a maker who goes alone.
    pub(super) sits_out: Option<u8>,
    /// Every card played, those of this trick too.
    pub(super) played: Cards,
    /// Each seat's card in this trick, and in the one before.
    pub(super) trick: [Option<Card>; SEATS],
    pub(super) last_trick: [Option<Card>; SEATS],
    /// The suit led. `None` between tricks.
    pub(super) led: Option<Suit>,
    /// The [power](Euchre::power) of the best card in this trick, and its seat.
    pub(super) winning: (u8, u8),
    /// For each seat, a bit for each suit that it has failed to follow.
    pub(super) voids: [u8; SEATS],
    /// The tricks that each seat has taken.
    pub(super) tricks: [u8; SEATS],
}

impl Euchre {
    /// A new game. It has no options.
    pub fn new() -> Self {
        Euchre {
            phase: Phase::Deal,
            mover: DEALER as u8,
            hands: [Cards::NONE; SEATS],
            up_card: None,
            discard: None,
            passes: 0,
            trumps: Suit::Clubs,
            maker: 0,
            sits_out: None,
            played: Cards::NONE,
            trick: [None; SEATS],
            last_trick: [None; SEATS],
            led: None,
            winning: (0, 0),
            voids: [0; SEATS],
            tricks: [0; SEATS],
        }
    }

    /// The cards that `seat` holds.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat.0]
    }

    /// The remainder spares the bounds checks.
    #[inline]
    fn mover(&self) -> usize {
        usize::from(self.mover) % SEATS
    }

    /// The next seat that plays.
    #[inline]
    fn after(&self, seat: u8) -> u8 {
        let next = (seat + 1) % SEATS as u8;
        (next + u8::from(self.sits_out == Some(next))) % SEATS as u8
    }

    /// The other jack of the colour of trumps.
    #[inline]
    fn left_bower(&self) -> Card {
        Card::new(Card::JACK, Suit::ALL[Suit::ALL.len() - 1 - self.trumps as usize])
    }

    /// The suit that `card` counts as.
    #[inline]
    fn suit_of(&self, card: Card) -> Suit {
        if card == self.left_bower() { self.trumps } else { card.suit() }
    }

    /// The cards that count as `suit`.
    #[inline]
    fn cards_of(&self, suit: Suit) -> Cards {
        let left_bower = Cards::of(self.left_bower());
        if suit == self.trumps { suit.cards() | left_bower } else { suit.cards() - left_bower }
    }

    /// The card of the greatest power takes a trick in which this suit was `led`.
    #[inline]
    fn power(&self, card: Card, led: Suit) -> u8 {
        match (self.suit_of(card), card.rank()) {
            (suit, Card::JACK) if suit == self.trumps => {
                2 * Card::ACE + 1 + u8::from(card.suit() == suit)
            }
            (suit, rank) if suit == self.trumps => Card::ACE + rank,
            (suit, rank) if suit == led => rank,
            _ => 0,
        }
    }

    #[inline]
    fn is_first_round(&self) -> bool {
        usize::from(self.passes) < SEATS
    }

    fn bids(&self, out: &mut Moves<EuchreMove>) {
        let is_dealer_stuck = usize::from(self.passes) == 2 * SEATS - 1;
        out.extend((!is_dealer_stuck).then_some(EuchreMove::Pass));
        let is_open =
            |&suit: &Suit| (self.up_card.map(Card::suit) == Some(suit)) == self.is_first_round();
        out.extend(Suit::ALL.into_iter().filter(is_open).map(EuchreMove::Trumps));
    }

    #[inline]
    fn apply_card(&mut self, card: Card) {
        match self.phase {
            Phase::Deal => {
                self.hands[self.mover()].insert(card);
                self.mover = self.after(self.mover);
                if self.hands[self.mover()].len() == HAND {
                    self.phase = Phase::TurnUp;
                }
            }
            Phase::TurnUp => {
                self.up_card = Some(card);
                (self.phase, self.mover) = (Phase::Bid, self.after(self.mover));
            }
            Phase::Discard => {
                self.hands[DEALER].remove(card);
                self.up_card.into_iter().for_each(|up_card| self.hands[DEALER].insert(up_card));
                (self.discard, self.phase, self.mover) = (Some(card), Phase::GoAlone, self.maker);
            }
            _ => self.play(card),
        }
    }

    #[inline]
    fn play(&mut self, card: Card) {
        let (seat, suit) = (self.mover(), self.suit_of(card));
        let led = *self.led.get_or_insert(suit);
        self.hands[seat].remove(card);
        self.played.insert(card);
        self.trick[seat] = Some(card);
        self.voids[seat] |= u8::from(suit != led) << led as u8;
        self.winning = self.winning.max((self.power(card, led), self.mover));
        self.mover = self.after(self.mover);
        if self.trick[self.mover()].is_none() {
            return;
        }
        self.mover = self.winning.1;
        self.tricks[self.mover()] += 1;
        (self.last_trick, self.led, self.winning) = (std::mem::take(&mut self.trick), None, (0, 0));
        if usize::from(self.tricks.iter().sum::<u8>()) == HAND {
            self.phase = Phase::Over;
        }
    }
}

impl Default for Euchre {
    fn default() -> Self {
        Euchre::new()
    }
}

impl GeneralGame for Euchre {
    type Move = EuchreMove;

    #[inline]
    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Deal | Phase::TurnUp => Turn::Chance(Seat(self.mover())),
            _ => Turn::Seat(Seat(self.mover())),
        }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<EuchreMove>) {
        let hand = self.hands[self.mover()];
        let cards = match self.phase {
            Phase::Deal | Phase::TurnUp => self.hands.into_iter().fold(PACK, |left, it| left - it),
            Phase::Bid => return self.bids(out),
            Phase::GoAlone => return out.extend([EuchreMove::Alone, EuchreMove::Partner]),
            _ => self.led.map_or(hand, |led| hand.preferring(self.cards_of(led))),
        };
        cards.into_iter().for_each(|card| out.push(EuchreMove::Card(card)));
    }

    #[inline]
    fn apply(&mut self, mv: EuchreMove) {
        match mv {
            EuchreMove::Card(card) => self.apply_card(card),
            EuchreMove::Pass => {
                (self.passes, self.mover) = (self.passes + 1, self.after(self.mover))
            }
            EuchreMove::Trumps(suit) => {
                (self.trumps, self.maker, self.phase) = (suit, self.mover, Phase::GoAlone);
                if self.is_first_round() {
                    (self.phase, self.mover) = (Phase::Discard, DEALER as u8);
                }
            }
            EuchreMove::Alone | EuchreMove::Partner => {
                self.sits_out = (mv == EuchreMove::Alone).then_some(self.maker ^ 2);
                (self.phase, self.mover) = (Phase::Play, self.after(DEALER as u8));
            }
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        (self.phase == Phase::Over).then(|| {
            let makers = usize::from(self.maker % 2);
            let score = match self.tricks[makers] + self.tricks[makers + 2] {
                0..=2 => -2,
                3 | 4 => 1,
                _ if self.sits_out.is_some() => 4,
                _ => 2,
            };
            (0..SEATS).map(|seat| if seat % 2 == makers { score } else { -score }).collect()
        })
    }

    #[inline]
    fn sees(&self, _: EuchreMove, seat: Seat) -> Seen {
        let is_secret = matches!(self.phase, Phase::Deal | Phase::Discard);
        Seen::the_move_if(!is_secret || seat.0 == self.mover())
    }

    fn write_move(&self, mv: EuchreMove) -> String {
        match mv {
            EuchreMove::Card(card) => card.to_string(),
            EuchreMove::Pass => "pass".into(),
            EuchreMove::Trumps(suit) => suit.name().into(),
            EuchreMove::Alone => "alone".into(),
            EuchreMove::Partner => "partner".into(),
        }
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        SEAT_NAMES[seat.0]
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        picture::draw(self, viewer)
    }

    fn effect(&self, mv: EuchreMove, _: Viewer) -> Effect {
        picture::tell(self, mv)
    }

    fn move_label(&self, mv: EuchreMove) -> Option<String> {
        picture::label(self, mv)
    }

    #[inline(always)]
    fn facts(&self, seat: Seat, out: &mut Facts) {
        self.add_facts(seat.0, out);
    }

    #[inline(always)]
    fn move_facts(&self, mv: EuchreMove, out: &mut Facts) {
        self.add_move_facts(mv, out);
    }

    fn resampler(view: &SeatView<Self>) -> Option<Resampler<EuchreMove>> {
        resampler::new(view)
    }
}
