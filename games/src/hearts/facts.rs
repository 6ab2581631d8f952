//! What a seat knows, in the terms that a player thinks in. The first number of a fact is its kind.

use anyply_game_core::{Card, Cards, Facts, Suit};

use super::{Hearts, PENALTIES, Phase, QUEEN_OF_SPADES, points_of, right_of};
use crate::tricks::{SEATS, count, fact};

/// The cards of the suit of `card` that are below it, and those above.
#[inline(always)]
fn around(card: Card) -> [Cards; 2] {
    let below = card.suit().cards() & Cards::from_bits(Cards::of(card).bits() - 1);
    [below, card.suit().cards() - below - Cards::of(card)]
}

/// Clubs and diamonds play alike.
#[inline(always)]
fn kind_of(suit: Suit) -> u8 {
    (suit as u8).max(Suit::Diamonds as u8)
}

impl Hearts {
    /// The cards that the other seats hold.
    #[inline(always)]
    fn out(&self, seat: usize) -> Cards {
        Cards::PACK - self.played - self.hands[seat]
    }

    /// Whether the queen of spades is gone, in this hand, passed from it, or elsewhere.
    #[inline(always)]
    fn queen(&self, seat: usize) -> u8 {
        let places = [self.played, self.hands[seat], self.passed[seat]];
        places.iter().position(|cards| cards.contains(QUEEN_OF_SPADES)).unwrap_or(places.len())
            as u8
    }

    /// Who could still shoot the moon: nobody, anyone, or the seat so many places after `seat`, plus 2.
    #[inline(always)]
    fn shooter(&self, seat: usize) -> u8 {
        let mut takers = (0..SEATS).filter(|&other| self.points[other] > 0);
        match (takers.next(), takers.next()) {
            (None, _) => 1,
            (Some(only), None) => 2 + ((only + SEATS - seat) % SEATS) as u8,
            _ => 0,
        }
    }

    /// How many of the seats that play after the mover in this trick have failed to follow `suit`.
    #[inline(always)]
    fn voids_to_come(&self, suit: Suit) -> u8 {
        let later = (0..SEATS).filter(|&seat| seat != self.mover() && self.trick[seat].is_none());
        later.map(|seat| self.voids[seat] >> suit as u8 & 1).sum()
    }

    #[inline(always)]
    fn points_in_trick(&self) -> u8 {
        points_of(self.trick.into_iter().flatten().collect())
    }

    #[inline(always)]
    pub(super) fn add_facts(&self, seat: usize, facts: &mut Facts) {
        let (hand, out, is_play) = (self.hands[seat], self.out(seat), self.phase == Phase::Play);
        for suit in Suit::ALL {
            let (own, others, kind) = (hand & suit.cards(), out & suit.cards(), kind_of(suit));
            facts.add(fact([0, kind, count(own, 6), count(others, 13).div_ceil(2)]));
            let (Some(lowest), 1..) = (own.into_iter().next(), own.len()) else { continue };
            let highest = own.into_iter().last().unwrap_or(lowest);
            let (below, above) = (around(lowest)[0] & others, around(highest)[1] & others);
            facts.add(fact([1, kind, count(below, 4), count(above, 3), count(own, 3)]));
        }
        let high_spades = count(hand & around(QUEEN_OF_SPADES)[1], 2);
        facts.add(fact([2, self.queen(seat), high_spades, count(hand & Suit::Spades.cards(), 5)]));
        if !is_play {
            return facts.add(fact([3, count(hand, 13)]));
        }
        let (shooter, place) = (self.shooter(seat), self.plies % SEATS as u8);
        let stake = self.points_in_trick();
        let winner =
            self.winning.map_or(SEATS, |(_, holder)| (usize::from(holder) + SEATS - seat) % SEATS);
        facts.add(fact([4, count(hand, 13), count(out & PENALTIES, 14) / 3]));
        facts.add(fact([5, self.points[seat], u8::from(shooter == 2)]));
        facts.add(fact([6, shooter, points_of(self.played) / 4, winner as u8]));
        facts.add(fact([7, place, stake.min(3) + u8::from(stake >= 13), self.queen(seat)]));
        let known = self.passed[right_of(seat)] & hand;
        facts.add(fact([8, count(known, 3), count(out & self.passed[seat], 3)]));
    }

    #[inline(always)]
    pub(super) fn add_move_facts(&self, card: Card, facts: &mut Facts) {
        let (seat, suit) = (self.mover(), card.suit());
        let (hand, out, [lower, higher]) = (self.hands[seat], self.out(seat), around(card));
        let (kind, queen) = (kind_of(suit), self.queen(seat));
        let role = match self.winning {
            _ if self.phase == Phase::Pass => 0,
            None => 1,
            Some((best, _)) if best.suit() != suit => 2,
            Some((best, _)) if best > card => 3,
            Some(_) if self.plies % SEATS as u8 == SEATS as u8 - 1 => 4,
            Some(_) => 5,
        };
        let is_live = u8::from(suit == Suit::Spades && queen > 0) * queen;
        facts.add(fact([0, role, kind, card.rank(), is_live]));
        facts.add(fact([1, role, count(lower & out, 5), count(higher & out, 4)]));
        facts.add(fact([2, role, kind, count(lower & hand, 3), count(higher & hand, 3)]));
        if matches!(role, 1 | 5) {
            let beaten = count(higher & out, 2);
            let left = count(suit.cards() & out, 13).div_ceil(2);
            facts.add(fact([3, role, self.voids_to_come(suit), left, beaten, u8::from(queen > 1)]));
        }
    }
}
