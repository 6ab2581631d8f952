use crate::Rng;

/// Deals cards into hands at random, under what is known of who has and who lacks which. It is
/// for a [`resampler`](super::GeneralGame::resampler). A stock or a pile of discards is one more hand.
///
/// ```
/// use anyply_game_core::{Deck, Rng};
///
/// let mut deck = Deck::new(0..6, [2, 2, 2]);
/// deck.holds(0, 5);
/// deck.lacks(1, |card| card < 3);
/// deck.shuffle(&mut Rng::new(1));
/// assert!(deck.hand(0).any(|card| card == 5));
/// assert_eq!(deck.hand(1).sum::<i32>(), 3 + 4);
/// ```
#[derive(Clone, Debug)]
pub struct Deck<C> {
    cards: Vec<C>,
    /// For each card, a bit for each hand that may hold it.
    allowed: Vec<u32>,
    /// The hand of each place, in rising order.
    hands: Vec<u8>,
    /// The card in each place. Empty until the first shuffle.
    dealt: Vec<usize>,
    /// The places of the cards that more than one hand may hold.
    free: Vec<usize>,
}

impl<C: Copy + Eq> Deck<C> {
    /// These `cards`, for up to 32 hands of these `sizes`.
    ///
    /// # Panics
    ///
    /// If the sizes do not add up to the number of cards, or there are too many hands.
    pub fn new(cards: impl IntoIterator<Item = C>, sizes: impl IntoIterator<Item = usize>) -> Self {
        let cards = Vec::from_iter(cards);
        let places = sizes.into_iter().zip(0..).map(|(size, hand)| std::iter::repeat_n(hand, size));
        let hands: Vec<u8> = places.flatten().collect();
        assert_eq!(hands.len(), cards.len(), "the hands must hold every card");
        assert!(hands.last().is_none_or(|&last| u32::from(last) < u32::BITS), "too many hands");
        let allowed = vec![u32::MAX; cards.len()];
        Deck { cards, allowed, hands, dealt: Vec::new(), free: Vec::new() }
    }

    /// Says that `hand` has `card`. Of equal cards, each call takes one more.
    pub fn holds(&mut self, hand: usize, card: C) {
        let mut cards = self.cards.iter().zip(&mut self.allowed);
        let found = cards.find(|(other, allowed)| **other == card && !allowed.is_power_of_two());
        found.into_iter().for_each(|(_, allowed)| *allowed = 1 << hand);
        self.dealt.clear();
    }

    /// Says that `hand` has no such card, apart from those that it is already known to hold.
    pub fn lacks(&mut self, hand: usize, is_such: impl Fn(C) -> bool) {
        for (&card, allowed) in self.cards.iter().zip(&mut self.allowed) {
            if *allowed != 1 << hand && is_such(card) {
                *allowed &= !(1 << hand);
            }
        }
        self.dealt.clear();
    }

    /// Deals again. Every deal that fits is as likely as any other.
    ///
    /// # Panics
    ///
    /// If no deal fits.
    pub fn shuffle(&mut self, rng: &mut Rng) {
        /// A first deal is far from random, so it is mixed this many times as long.
        const FIRST_ROUNDS: usize = 8;
        let rounds = if self.dealt.is_empty() {
            self.find_deal();
            FIRST_ROUNDS
        } else {
            1
        };
        let count = self.free.len();
        for index in (0..rounds).flat_map(|_| 0..count) {
            let bits = rng.bits();
            let place =
                |bits: u64| self.free[(((bits & 0xffff_ffff) * count as u64) >> 32) as usize];
            let (a, b, c) = (self.free[index], place(bits), place(bits >> 32));
            let fits = |from: usize, to: usize| self.fits(self.dealt[from], to);
            // Some deals are joined only by passing cards round three hands.
            if a != c && b != c && a != b && fits(a, b) && fits(b, c) && fits(c, a) && bits & 1 == 0
            {
                self.dealt.swap(a, b);
                self.dealt.swap(a, c);
            } else if bits & 1 == 1 && fits(a, b) && fits(b, a) {
                self.dealt.swap(a, b);
            }
        }
    }

    /// The cards of `hand` in the latest deal.
    pub fn hand(&self, hand: usize) -> impl Iterator<Item = C> {
        let start = |hand: usize| self.hands.partition_point(|&other| usize::from(other) < hand);
        self.dealt[start(hand)..start(hand + 1)].iter().map(|&card| self.cards[card])
    }

    #[inline]
    fn fits(&self, card: usize, place: usize) -> bool {
        self.allowed[card] >> self.hands[place] & 1 == 1
    }

    /// A bipartite matching of cards and places, by augmenting paths.
    fn find_deal(&mut self) {
        let count = self.cards.len();
        let mut dealt = vec![None; count];
        for card in 0..count {
            assert!(self.place(card, &mut dealt, &mut vec![false; count]), "no deal fits");
        }
        self.dealt = dealt.into_iter().flatten().collect();
        let is_free = |&place: &usize| !self.allowed[self.dealt[place]].is_power_of_two();
        self.free = (0..count).filter(is_free).collect();
    }

    fn place(&self, card: usize, dealt: &mut [Option<usize>], tried: &mut [bool]) -> bool {
        let mut places = (0..dealt.len()).filter(|&place| self.fits(card, place));
        let found = places.clone().find(|&place| dealt[place].is_none()).or_else(|| {
            places.find(|&place| {
                !std::mem::replace(&mut tried[place], true)
                    && dealt[place].is_some_and(|other| self.place(other, dealt, tried))
            })
        });
        found.map(|place| dealt[place] = Some(card)).is_some()
    }
}
