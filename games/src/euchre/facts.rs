//! What a seat knows, with each card counted by its power. The first number of a fact is its kind.

use anyply_game_core::{Card, Cards, Facts, Suit};

use super::{DEALER, Euchre, EuchreMove, PACK, Phase};
use crate::tricks::{SEATS, count, fact};

impl Euchre {
    /// The power of a card that is led: trumps come above the rest, and the bowers above them.
    #[inline(always)]
    fn class(&self, card: Card) -> u8 {
        self.power(card, self.suit_of(card))
    }

    /// The cards that other seats may hold, as far as `seat` knows.
    #[inline(always)]
    fn out(&self, seat: usize) -> Cards {
        let turned_down = self.up_card.filter(|_| !self.is_first_round());
        let discard = self.discard.filter(|_| seat == DEALER);
        PACK - self.played - self.hands[seat] - turned_down.into_iter().chain(discard).collect()
    }

    /// Adds the hand of `seat` as it would be with these `trumps`.
    #[inline(always)]
    fn add_hand(&self, seat: usize, trumps: Suit, facts: &mut Facts) {
        let (game, hand) = (Euchre { trumps, ..*self }, self.hands[seat]);
        hand.into_iter().for_each(|card| facts.add(fact([0, game.class(card)])));
        let is_void = |&suit: &Suit| suit != trumps && (hand & game.cards_of(suit)).is_empty();
        let voids = Suit::ALL.into_iter().filter(is_void).count() as u8;
        facts.add(fact([1, count(hand & game.cards_of(trumps), 5), voids, count(hand, 5)]));
    }

    #[inline(always)]
    pub(super) fn add_facts(&self, seat: usize, facts: &mut Facts) {
        let place = |other: u8| ((usize::from(other) + SEATS - seat) % SEATS) as u8;
        let Some(up_card) = self.up_card else { return };
        let trumps = if self.phase == Phase::Bid { up_card.suit() } else { self.trumps };
        if self.phase != Phase::Bid || self.is_first_round() {
            self.add_hand(seat, trumps, facts);
        }
        let is_live = self.is_first_round() && !self.played.contains(up_card);
        facts.add(fact([2, seat as u8, u8::from(is_live) * up_card.rank()]));
        if self.phase != Phase::Play {
            let is_maker = self.phase != Phase::Bid && place(self.maker).is_multiple_of(2);
            return facts.add(fact([3, self.phase as u8, self.passes, u8::from(is_maker)]));
        }
        let [own, other] = [seat, seat + 1].map(|it| self.tricks[it % 2] + self.tricks[it % 2 + 2]);
        let (maker, is_alone) = (place(self.maker), u8::from(self.sits_out.is_some()));
        facts.add(fact([4, maker % 2, is_alone, own, other]));
        let played = self.trick.iter().flatten().count() as u8;
        facts.add(fact([5, maker, is_alone, played]));
        if self.led.is_some() {
            facts.add(fact([6, place(self.winning.1), self.winning.0]));
        }
        let out = self.out(seat) & self.cards_of(trumps);
        let highest = |cards: Cards| cards.into_iter().map(|card| self.class(card)).max();
        let has_boss = highest(self.hands[seat] & self.cards_of(trumps)) > highest(out);
        let lacks = |after: usize| self.voids[(seat + after) % SEATS] >> trumps as u8 & 1;
        facts.add(fact([7, count(out, 7), u8::from(has_boss), lacks(1) + lacks(3), lacks(2)]));
    }

    #[inline(always)]
    pub(super) fn add_move_facts(&self, mv: EuchreMove, facts: &mut Facts) {
        let seat = self.mover();
        let card = match mv {
            EuchreMove::Card(card) => card,
            EuchreMove::Trumps(suit) => {
                let is_next =
                    self.up_card.is_some_and(|it| it.suit() as usize + suit as usize == 3);
                facts.add(fact([2, self.passes, u8::from(is_next)]));
                return self.add_hand(seat, suit, facts);
            }
            _ => return facts.add(mv),
        };
        let (suit, class) = (self.suit_of(card), self.class(card));
        let role = match self.led {
            _ if self.phase == Phase::Discard => 0,
            None => 1,
            Some(led) if self.power(card, led) > self.winning.0 => 2 + u8::from(suit != led),
            Some(led) => 4 + u8::from(suit != led),
        };
        let above = |cards: Cards| {
            (cards & self.cards_of(suit)).into_iter().filter(|&it| self.class(it) > class).count()
                as u8
        };
        let (hand, out, is_trump) =
            (self.hands[seat], self.out(seat), u8::from(suit == self.trumps));
        facts.add(fact([3, role, class]));
        facts.add(fact([
            4,
            role,
            is_trump,
            above(out).min(3),
            count(out & self.cards_of(suit), 4),
        ]));
        facts.add(fact([5, role, is_trump, above(hand), count(hand & self.cards_of(suit), 4)]));
        if role == 1 {
            let lacks = |after: usize| self.voids[(seat + after) % SEATS] >> suit as u8 & 1;
            facts.add(fact([6, is_trump, lacks(1), lacks(2), lacks(3)]));
        }
    }
}
