//! What the games of tricks for four share.

use anyply_game_core::{Card, Cards, Deck, Picture, Rng, Seat, Token, Viewer, Zone};

pub const SEATS: usize = 4;
pub const SEAT_NAMES: [&str; SEATS] = ["North", "East", "South", "West"];

/// Who led a `trick` to which `mover` plays next.
pub fn leader(mover: usize, trick: [Option<Card>; SEATS]) -> usize {
    let mut seats = (mover..mover + SEATS).map(|seat| seat % SEATS);
    seats.find(|&seat| trick[seat].is_some()).unwrap_or(mover)
}

/// The hands, the `others` zones, the last trick and this one, and a counter for each seat.
pub fn picture(
    viewer: Viewer,
    hands: [Cards; SEATS],
    others: impl IntoIterator<Item = Zone>,
    [last_trick, trick]: [[Option<Card>; SEATS]; 2],
    (counter, counts): (&'static str, [u8; SEATS]),
) -> Picture {
    let hand = |seat: usize| Zone::hand(SEAT_NAMES[seat], Seat(seat), hands[seat], viewer);
    let by_seat = |name, cards: [Option<Card>; SEATS]| {
        Zone::new(name, (0..SEATS).map(|seat| Some(Token::card(cards[seat]?).owned_by(Seat(seat)))))
    };
    let tricks = [by_seat("Last trick", last_trick), by_seat("Trick", trick)];
    let table = Picture::zones((0..SEATS).map(hand).chain(others).chain(tricks))
        .column_labels(SEAT_NAMES.map(|name| &name[..1]));
    (0..SEATS).fold(table, |table, seat| table.counter(counter, Seat(seat), counts[seat]))
}

/// What one seat has worked out about a hand, or about a pile that is face down.
#[derive(Clone, Copy, Default)]
pub struct Holding {
    /// How many cards it had before any was played.
    pub size: usize,
    /// Those that are known, played or not.
    pub known: Cards,
    /// Cards that are not among the rest.
    pub lacks: Cards,
}

/// Deals the cards whose place a seat does not know.
pub struct Dealer<const HANDS: usize> {
    deck: Deck<Card>,
    known: [Vec<Card>; HANDS],
    hands: [Vec<Card>; HANDS],
}

impl<const HANDS: usize> Dealer<HANDS> {
    /// For `holdings` that make up `pack` between them.
    pub fn new(pack: Cards, holdings: [Holding; HANDS]) -> Self {
        let unknown = holdings.iter().fold(pack, |cards, holding| cards - holding.known);
        let mut deck = Deck::new(unknown, holdings.map(|it| it.size - it.known.len()));
        for (hand, holding) in holdings.iter().enumerate() {
            deck.lacks(hand, |card| holding.lacks.contains(card));
        }
        let known = holdings.map(|holding| Vec::from_iter(holding.known));
        Dealer { deck, hands: known.clone(), known }
    }

    /// Whole hands: the known cards in sorted order, and then the rest.
    #[inline]
    pub fn deal(&mut self, rng: &mut Rng) -> &mut [Vec<Card>; HANDS] {
        self.deck.shuffle(rng);
        for (index, hand) in self.hands.iter_mut().enumerate() {
            hand.clone_from(&self.known[index]);
            hand.extend(self.deck.hand(index));
        }
        &mut self.hands
    }
}

/// Shuffles a hand with one random number, which has bits enough for 13 cards many times over.
#[inline]
pub fn shuffle(hand: &mut [Card], rng: &mut Rng) {
    let mut bits = rng.bits();
    for last in (1..hand.len()).rev() {
        let product = u128::from(bits) * (last as u128 + 1);
        hand.swap(last, (product >> u64::BITS) as usize);
        bits = product as u64;
    }
}

/// A fact made of small numbers, packed so that it is hashed in one step.
#[inline(always)]
pub fn fact<const N: usize>(parts: [u8; N]) -> u64 {
    const { assert!(N <= size_of::<u64>()) };
    parts.into_iter().rev().fold(0, |fact, part| fact << u8::BITS | u64::from(part))
}

/// How many of `cards` there are, up to `most`.
#[inline(always)]
pub fn count(cards: Cards, most: u8) -> u8 {
    (cards.len() as u8).min(most)
}
