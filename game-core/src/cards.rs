//! The standard pack of 52 cards.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use anyply_io::words::quote;

use crate::InputError;

const RANKS: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";
const PER_SUIT: u8 = 13;

/// A suit of the standard pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// ♣, written `C`.
    Clubs,
    /// ♦, written `D`.
    Diamonds,
    /// ♥, written `H`.
    Hearts,
    /// ♠, written `S`.
    Spades,
}

impl Suit {
    /// The four suits.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Its thirteen cards.
    #[inline]
    pub const fn cards(self) -> Cards {
        Cards(((1 << PER_SUIT) - 1) << (self as u8 * PER_SUIT))
    }

    /// Its sign, such as `♠`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// Whether it is diamonds or hearts.
    pub const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }
}

/// A card of the standard pack, written as `2C`, `TD` or `QS`. Cards sort by suit and then by rank.
///
/// ```
/// use anyply_game_core::{Card, Suit};
///
/// let card: Card = "QS".parse()?;
/// assert_eq!(card, Card::new(Card::QUEEN, Suit::Spades));
/// assert_eq!((card.rank(), card.to_string()), (12, "QS".to_owned()));
/// # Ok::<(), anyply_game_core::InputError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The rank above 10.
    pub const JACK: u8 = 11;
    /// The rank above the jack.
    pub const QUEEN: u8 = 12;
    /// The rank above the queen.
    pub const KING: u8 = 13;
    /// The highest rank.
    pub const ACE: u8 = 14;

    /// The card of this `rank` and `suit`.
    ///
    /// # Panics
    ///
    /// If the rank is not from 2 to [`ACE`](Card::ACE).
    #[inline]
    pub const fn new(rank: u8, suit: Suit) -> Self {
        assert!(2 <= rank && rank <= Card::ACE, "ranks run from 2 to 14, the ace");
        Card(suit as u8 * PER_SUIT + rank - 2)
    }

    /// From 2 to [`ACE`](Card::ACE).
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 % PER_SUIT + 2
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / PER_SUIT) as usize % Suit::ALL.len()]
    }

    /// Its place in the sorted pack, from 0 to 51.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its rank and its suit, a character each.
    #[inline]
    pub const fn letters(self) -> [char; 2] {
        let (rank, suit) = (self.rank() as usize - 2, self.suit() as usize);
        [RANKS.as_bytes()[rank] as char, SUITS.as_bytes()[suit] as char]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().into_iter().try_for_each(|letter| fmt::Write::write_char(f, letter))
    }
}

/// As `Display`, so that a card that is a move is named so by default.
impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let letters = || name.chars().map(|letter| letter.to_ascii_uppercase());
        Cards::PACK.into_iter().find(|card| letters().eq(card.letters())).ok_or_else(|| {
            InputError::new(format!("{} is not a card, such as 2C, TD or QS", quote(name)))
        })
    }
}

/// A set of [`Card`]s in one word, such as a hand. `|`, `&` and `-` combine sets.
///
/// ```
/// use anyply_game_core::{Card, Cards, Suit};
///
/// let mut hand = Cards::from_rank(Card::KING) & Suit::Hearts.cards();
/// hand.insert(Card::new(2, Suit::Clubs));
/// assert_eq!(hand.to_string(), "2C KH AH");
/// assert_eq!((Cards::PACK - hand).len(), 49);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    /// No cards.
    pub const NONE: Cards = Cards(0);
    /// All 52.
    pub const PACK: Cards = Cards((1 << (4 * PER_SUIT)) - 1);

    /// Just this card.
    #[inline]
    pub const fn of(card: Card) -> Self {
        Cards(1 << card.0)
    }

    /// The cards of this rank and above, in every suit: a short pack.
    pub const fn from_rank(lowest: u8) -> Self {
        let below = Card::new(lowest, Suit::Clubs).0;
        let clubs = Suit::Clubs.cards().0 >> below << below;
        Cards(clubs | clubs << PER_SUIT | clubs << (2 * PER_SUIT) | clubs << (3 * PER_SUIT))
    }

    /// The inverse of [`bits`](Cards::bits).
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Cards(bits & Cards::PACK.0)
    }

    /// A bit for each card, at its [`index`](Card::index).
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is among them.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// Adds a card.
    #[inline]
    pub const fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.0;
    }

    /// Takes a card out, if it is there.
    #[inline]
    pub const fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.0);
    }

    /// The first in sorted order: within a suit, the lowest.
    #[inline]
    pub fn lowest(self) -> Option<Card> {
        (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8))
    }

    /// The last in sorted order: within a suit, the highest.
    #[inline]
    pub fn highest(self) -> Option<Card> {
        self.0.checked_ilog2().map(|index| Card(index as u8))
    }

    /// Those that are also `wanted`, or all if none is: what may be played when a suit must be followed.
    #[inline]
    pub const fn preferring(self, wanted: Cards) -> Self {
        if self.0 & wanted.0 == 0 { self } else { Cards(self.0 & wanted.0) }
    }
}

impl BitOr for Cards {
    type Output = Cards;

    #[inline]
    fn bitor(self, other: Cards) -> Cards {
        Cards(self.0 | other.0)
    }
}

impl BitAnd for Cards {
    type Output = Cards;

    #[inline]
    fn bitand(self, other: Cards) -> Cards {
        Cards(self.0 & other.0)
    }
}

impl Sub for Cards {
    type Output = Cards;

    #[inline]
    fn sub(self, other: Cards) -> Cards {
        Cards(self.0 & !other.0)
    }
}

impl FromIterator<Card> for Cards {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Cards::NONE, |set, card| set | Cards::of(card))
    }
}

impl IntoIterator for Cards {
    type Item = Card;
    type IntoIter = CardsIter;

    #[inline]
    fn into_iter(self) -> CardsIter {
        CardsIter(self)
    }
}

/// The [`Cards`] of a set, in sorted order.
#[derive(Clone, Debug)]
pub struct CardsIter(Cards);

impl Iterator for CardsIter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = self.0.lowest()?;
        self.0.0 &= self.0.0 - 1;
        Some(card)
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |place| if place == 0 { "" } else { " " };
        self.into_iter().enumerate().try_for_each(|(place, card)| write!(f, "{}{card}", gap(place)))
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}
