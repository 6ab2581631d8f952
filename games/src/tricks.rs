//! What the games of tricks for four share.

use anyply_game_core::{Card, Cards, Deck, Picture, Rng, Seat, Suit, Viewer, Zone};

pub const SEATS: usize = 4;
pub const SEAT_NAMES: [&str; SEATS] = ["North", "East", "South", "West"];

/// Who led a `trick` to which `mover` plays next.
pub fn leader(mover: usize, trick: [Option<Card>; SEATS]) -> usize {
    let mut seats = (mover..mover + SEATS).map(|seat| seat % SEATS);
    seats.find(|&seat| trick[seat].is_some()).unwrap_or(mover)
}

/// A seat's cards, with the suits in alternate colours.
pub fn hand(seat: usize, cards: Cards, viewer: Viewer) -> Zone {
    let suits = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];
    let cards = suits.into_iter().flat_map(|suit| cards & suit.cards());
    Zone::hand(SEAT_NAMES[seat], Seat(seat), cards, viewer)
}

/// The hands and other `zones`, the last trick and this one, and a counter for each seat.
pub fn picture(
    zones: impl IntoIterator<Item = Zone>,
    mover: usize,
    [last_trick, trick]: [[Option<Card>; SEATS]; 2],
    (counter, counts): (&'static str, [u8; SEATS]),
) -> Picture {
    // Whoever took the last trick leads to this one.
    let taker = Some(Seat(leader(mover, trick))).filter(|_| last_trick != [None; SEATS]);
    let tricks =
        [Zone::trick("Last trick", last_trick).taken_by(taker), Zone::trick("Trick", trick)];
    let table = Picture::zones(zones.into_iter().chain(tricks))
        .column_labels(SEAT_NAMES.map(|name| &name[..1]));
    (0..SEATS).fold(table, |table, seat| table.counter(counter, Seat(seat), counts[seat]))
}

pub fn rank_in_words(rank: u8) -> String {
    let court = rank.checked_sub(Card::JACK).map(usize::from);
    court.map_or(rank.to_string(), |court| ["jack", "queen", "king", "ace"][court].to_owned())
}

/// A card as people say it, such as `the queen of spades`.
pub fn in_words(card: Card) -> String {
    format!("the {} of {}", rank_in_words(card.rank()), card.suit().name())
}

/// What a `card` did that was played to `trick`, and who then `took` it, if that ended it.
pub fn played(
    card: Card,
    trick: [Option<Card>; SEATS],
    mover: usize,
    took: Option<usize>,
) -> String {
    let card = in_words(card);
    match took {
        None if trick == [None; SEATS] => format!("led {card}"),
        None => format!("played {card}"),
        Some(taker) if taker == mover => format!("played {card}, and took the trick"),
        Some(taker) => format!("played {card}, and {} took the trick", SEAT_NAMES[taker]),
    }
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
