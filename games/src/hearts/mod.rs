//! One hand of Hearts for four.
//!
//! Each seat passes three cards to the left, and the two of clubs leads. Suit must be followed. A
//! heart costs a point and the queen of spades 13, but whoever takes them all gives 26 to each of
//! the others. No points may be played to the first trick, and no heart led before a card with
//! points has been played, unless the hand has nothing else. A payoff is 26 less the seat's points.

mod facts;
mod picture;
mod resampler;

use anyply_game_core::{
    Card, Cards, Effect, Facts, GeneralGame, Moves, Payoffs, Picture, Resampler, Seat, SeatView,
    Seen, Suit, Turn, Viewer,
};

use crate::tricks::{SEAT_NAMES, SEATS};

const HAND: usize = 13;
const PACK: u8 = 52;
const PASSED_EACH: usize = 3;
const ALL_POINTS: u8 = 26;
const TWO_OF_CLUBS: Card = Card::new(2, Suit::Clubs);
const QUEEN_OF_SPADES: Card = Card::new(Card::QUEEN, Suit::Spades);
const HEARTS: Cards = Suit::Hearts.cards();
/// The cards that carry points.
const PENALTIES: Cards = Cards::from_bits(HEARTS.bits() | Cards::of(QUEEN_OF_SPADES).bits());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Deal,
    Pass,
    Play,
}

/// A position. A move is a card: one that is dealt, passed or played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hearts {
    pub(super) has_passing: bool,
    pub(super) phase: Phase,
    /// The moves made in this phase.
    pub(super) plies: u8,
    pub(super) mover: u8,
    pub(super) hands: [Cards; SEATS],
    /// What each seat has passed.
    pub(super) passed: [Cards; SEATS],
    /// Every card played, those of this trick too.
    pub(super) played: Cards,
    /// Each seat's card in this trick, and in the one before.
    pub(super) trick: [Option<Card>; SEATS],
    pub(super) last_trick: [Option<Card>; SEATS],
    /// The highest card of the suit led, and its seat. `None` between tricks.
    pub(super) winning: Option<(Card, u8)>,
    /// For each seat, a bit for each suit that it has failed to follow.
    pub(super) voids: [u8; SEATS],
    /// The points in the tricks that each seat has taken.
    pub(super) points: [u8; SEATS],
}

/// The points that `cards` carry.
#[inline]
fn points_of(cards: Cards) -> u8 {
    (cards & HEARTS).len() as u8 + 13 * u8::from(cards.contains(QUEEN_OF_SPADES))
}

/// The seat that passes to `seat`.
#[inline]
fn right_of(seat: usize) -> usize {
    (seat + SEATS - 1) % SEATS
}

impl Hearts {
    /// A new game, with passing to the left or with none.
    pub fn new(passing: bool) -> Self {
        Hearts {
            has_passing: passing,
            phase: Phase::Deal,
            plies: 0,
            mover: 0,
            hands: [Cards::NONE; SEATS],
            passed: [Cards::NONE; SEATS],
            played: Cards::NONE,
            trick: [None; SEATS],
            last_trick: [None; SEATS],
            winning: None,
            voids: [0; SEATS],
            points: [0; SEATS],
        }
    }

    /// The cards that `seat` holds.
    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat.0]
    }

    /// The points in the tricks that `seat` has taken.
    pub fn points(&self, seat: Seat) -> u8 {
        self.points[seat.0]
    }

    /// The remainder spares the bounds checks.
    #[inline]
    fn mover(&self) -> usize {
        usize::from(self.mover) % SEATS
    }

    /// The two duties of whoever plays next: a card of the first set if the hand has one, and
    /// among those one of the second.
    #[inline]
    fn duties(&self) -> [Cards; 2] {
        let all_but = |cards, applies| if applies { Cards::PACK - cards } else { Cards::PACK };
        match self.winning {
            Some((card, _)) => [card.suit().cards(), all_but(PENALTIES, self.plies < SEATS as u8)],
            None if self.plies == 0 => [Cards::of(TWO_OF_CLUBS), Cards::PACK],
            None => [all_but(HEARTS, (self.played & PENALTIES).is_empty()), Cards::PACK],
        }
    }

    /// The legal moves.
    #[inline]
    fn choices(&self) -> Cards {
        let hand = self.hands[self.mover()];
        match self.phase {
            Phase::Deal => self.hands.into_iter().fold(Cards::PACK, |left, hand| left - hand),
            Phase::Pass => hand,
            Phase::Play => self.duties().into_iter().fold(hand, Cards::preferring),
        }
    }

    #[inline]
    fn is_last_pass(&self) -> bool {
        self.phase == Phase::Pass && usize::from(self.plies) == SEATS * PASSED_EACH - 1
    }

    fn start_play(&mut self) {
        for seat in 0..SEATS {
            self.hands[seat] = self.hands[seat] | self.passed[right_of(seat)];
            if self.hands[seat].contains(TWO_OF_CLUBS) {
                self.mover = seat as u8;
            }
        }
        (self.phase, self.plies) = (Phase::Play, 0);
    }

    #[inline]
    fn play(&mut self, card: Card) {
        let seat = self.mover();
        self.hands[seat].remove(card);
        self.played.insert(card);
        self.trick[seat] = Some(card);
        self.plies += 1;
        let (best, holder) = self.winning.unwrap_or((card, self.mover));
        let follows = card.suit() == best.suit();
        self.voids[seat] |= u8::from(!follows) << best.suit() as u8;
        let winning = if follows & (card > best) { (card, self.mover) } else { (best, holder) };
        if !usize::from(self.plies).is_multiple_of(SEATS) {
            (self.winning, self.mover) = (Some(winning), ((seat + 1) % SEATS) as u8);
            return;
        }
        (self.winning, self.mover) = (None, winning.1);
        self.last_trick = std::mem::take(&mut self.trick);
        self.points[self.mover()] += points_of(self.last_trick.into_iter().flatten().collect());
    }

    /// The sight of the last pass, which hands every seat its three cards. Their bits are the key.
    fn receives(&self, last: Card, seat: Seat) -> Seen {
        let mut passed = self.passed;
        passed[self.mover()].insert(last);
        let cards = passed[right_of(seat.0)];
        let letters = cards.into_iter().flat_map(|card| [' '].into_iter().chain(card.letters()));
        let mut words = *b"you get .. .. ..";
        words["you get".len()..].iter_mut().zip(letters).for_each(|(to, from)| *to = from as u8);
        Seen::nothing().and_keyed(cards.bits(), str::from_utf8(&words).unwrap_or_default())
    }
}

impl Default for Hearts {
    /// With passing.
    fn default() -> Self {
        Hearts::new(true)
    }
}

impl GeneralGame for Hearts {
    type Move = Card;

    #[inline]
    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn turn(&self) -> Turn {
        let seat = Seat(self.mover());
        if self.phase == Phase::Deal { Turn::Chance(seat) } else { Turn::Seat(seat) }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<Card>) {
        self.choices().into_iter().for_each(|card| out.push(card));
    }

    #[inline]
    fn apply(&mut self, card: Card) {
        let seat = self.mover();
        match self.phase {
            Phase::Play => self.play(card),
            Phase::Deal => {
                self.hands[seat].insert(card);
                self.plies += 1;
                self.mover = self.plies % SEATS as u8;
                match self.plies {
                    PACK if self.has_passing => (self.phase, self.plies) = (Phase::Pass, 0),
                    PACK => self.start_play(),
                    _ => {}
                }
            }
            Phase::Pass => {
                self.hands[seat].remove(card);
                self.passed[seat].insert(card);
                if self.is_last_pass() {
                    return self.start_play();
                }
                self.plies += 1;
                self.mover = self.plies / PASSED_EACH as u8;
            }
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        (self.played == Cards::PACK).then(|| match self.points.contains(&ALL_POINTS) {
            // The moon: 26 for the seat that took every point, and nothing for the others.
            true => self.points.into(),
            false => self.points.map(|points| ALL_POINTS - points).into(),
        })
    }

    #[inline]
    fn sees(&self, card: Card, seat: Seat) -> Seen {
        if self.is_last_pass() {
            return self.receives(card, seat);
        }
        Seen::the_move_if(self.phase == Phase::Play || seat.0 == self.mover())
    }

    fn seat_name(&self, seat: Seat) -> &'static str {
        SEAT_NAMES[seat.0]
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        picture::draw(self, viewer)
    }

    fn effect(&self, mv: Card, _: Viewer) -> Effect {
        picture::tell(self, mv)
    }

    #[inline(always)]
    fn facts(&self, seat: Seat, out: &mut Facts) {
        self.add_facts(seat.0, out);
    }

    #[inline(always)]
    fn move_facts(&self, mv: Card, out: &mut Facts) {
        self.add_move_facts(mv, out);
    }

    fn resampler(view: &SeatView<Self>) -> Option<Resampler<Card>> {
        resampler::new(view)
    }
}
