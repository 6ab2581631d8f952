//! What a seat learns from a move.

use std::fmt::Display;
use std::hash::Hash;
use std::num::NonZeroU64;

use compact_str::{CompactString, ToCompactString};

use super::GeneralGame;
use crate::{Seat, Turn, key_of, stable_key};

/// The answer of [`GeneralGame::sees`]: the move or not, and perhaps a fact besides.
///
/// ```
/// use anyply_game_core::Seen;
///
/// let dealt_to_another = Seen::nothing();
/// let peek = Seen::the_move().and("they hold the Queen");
/// let last_of_two_sealed_bids = Seen::the_move().and(format_args!("against {}", 7));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    has_move: bool,
    fact: Option<(NonZeroU64, CompactString)>,
}

impl Seen {
    /// The move itself.
    #[inline]
    pub const fn the_move() -> Self {
        Self::the_move_if(true)
    }

    /// Only that a move was made.
    #[inline]
    pub const fn nothing() -> Self {
        Self::the_move_if(false)
    }

    /// The move if it `is_seen`, and else nothing.
    #[inline]
    pub const fn the_move_if(is_seen: bool) -> Self {
        Seen { has_move: is_seen, fact: None }
    }

    /// Not the move, but this fact, such as the suit of a card or who won a sealed bid.
    pub fn only(fact: impl Display) -> Self {
        Self::nothing().and(fact)
    }

    /// The same with this fact, which a person in the seat is told in these words.
    pub fn and(self, fact: impl Display) -> Self {
        let words = fact.to_compact_string();
        self.and_keyed(stable_key(&words), words)
    }

    /// Like [`and`](Seen::and), where `key` tells facts apart and `words` need not.
    pub fn and_keyed(self, key: u64, words: impl Into<CompactString>) -> Self {
        let key = NonZeroU64::new(key).unwrap_or(NonZeroU64::MAX);
        Seen { fact: Some((key, words.into())), ..self }
    }

    /// The words of the fact, if there is one.
    pub fn fact(&self) -> Option<&str> {
        self.fact.as_ref().map(|(_, words)| &words[..])
    }
}

/// One move, as one seat saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight<M> {
    /// Who made it.
    pub by: Turn,
    /// The move, if the seat saw it.
    pub mv: Option<M>,
    /// The key of what else it learned, or 0.
    pub fact: u64,
}

impl<M: Hash> Sight<M> {
    /// What `seat` sees when `mv` is made in `game`.
    #[inline]
    pub fn of<G: GeneralGame<Move = M>>(game: &G, mv: M, seat: Seat) -> Self
    where
        M: Copy,
    {
        let (by, seen) = (game.turn(), game.sees(mv, seat));
        let mv = (seen.has_move || by == Turn::Seat(seat)).then_some(mv);
        Sight { by, mv, fact: seen.fact.as_ref().map_or(0, |(key, _)| key.get()) }
    }

    /// Whether it is the move and no more, as every sight is in a game with no secrets.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.mv.is_some() && self.fact == 0
    }

    /// The key of an information state that had the key `earlier`, after this sight. The first is 0.
    #[inline]
    pub fn after(&self, earlier: u64) -> u64 {
        let by = 2 * self.by.seat().0 as u64 + u64::from(self.by.is_chance());
        key_of(&(earlier.wrapping_add(by), self.key()))
    }

    /// A key for what was seen, whoever moved.
    #[inline]
    pub fn key(&self) -> u64 {
        self.mv.as_ref().map_or(0, |mv| key_of(mv) | 1).wrapping_add(self.fact)
    }
}
