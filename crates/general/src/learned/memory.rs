//! The facts of a game with secrets that has none of its own, worked out from what each seat saw.
//!
//! Most are counts and comparisons of the words in the names of moves, since those carry over from
//! one card to another: how many of this suit the seat holds, or whether this is the highest so far.

use std::hash::Hash;

use anyply_game_core::{Facts, GeneralGame, MAX_SEATS, Seat, SeatView, Sight, Turn, key_of};

use super::names::{Name, Names, PARTS, Pack, WordId};

/// Words are counted in this many of the latest plies.
const COUNTED: usize = 256;
/// This many of the latest sights that are not of cards are facts themselves.
const LISTED: usize = 24;
/// The legal moves are facts of the position if there are no more than this.
const MOST_LEGAL: usize = 8;

/// A sight, for a seat that counts the others from itself.
#[derive(Clone, Copy)]
struct Entry {
    /// Twice the places from the seat to the mover, and one more for chance.
    by: u8,
    /// 0 if it saw nothing.
    key: u64,
    /// Whether it saw a move that some other seat did not.
    is_private: bool,
    name: Name,
    fact: Name,
}

const OWN_CHOICE: u8 = 0;

/// How often a word has come up.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// In what chance showed this seat alone.
    dealt: u8,
    /// In its own choices.
    own: u8,
    /// In what all saw of other moves.
    shown: u8,
    /// The latest sight that had it: who moved, whether it was in a fact, and how long ago.
    latest: [u8; 3],
}

/// Keeps the facts of different kinds apart.
#[derive(Clone, Copy)]
enum Kind {
    Plies,
    Legal,
    Recent,
    Listed,
    Held,
    Shown,
    Matched,
    Round,
    Move,
    Part,
    Place,
    Tallied,
    Mentioned,
    Reply,
    Rise,
}

impl Kind {
    #[inline(always)]
    fn of<const N: usize>(self, key: u64, numbers: [u8; N]) -> u64 {
        let packed = numbers.into_iter().fold(0, |packed, number| packed << 8 | u64::from(number));
        key.rotate_left(1) ^ (packed << 8 | self as u64)
    }
}

pub(crate) struct Memory {
    /// For each seat, an entry for each ply.
    entries: Vec<Vec<Entry>>,
    names: Names,
    /// For each word, as of the position that was last asked about.
    tallies: Vec<Tally>,
    tallied: Vec<WordId>,
    /// The cards played since every seat last had played as many, as in a trick.
    round: Vec<Name>,
    /// The latest move that the seat saw another choose.
    latest: Name,
}

impl Memory {
    pub fn new(pack: &Pack, seats: usize) -> Self {
        let (tallies, tallied, round, latest) = Default::default();
        Memory {
            entries: vec![Vec::new(); seats],
            names: Names::new(pack),
            tallies,
            tallied,
            round,
            latest,
        }
    }

    /// Forgets all but the first `plies`.
    pub fn rewind(&mut self, plies: usize) {
        self.entries.iter_mut().for_each(|entries| entries.truncate(plies));
    }

    /// Shows each seat what it sees of `mv`, before that is played.
    pub fn see<G: GeneralGame>(&mut self, game: &G, mv: G::Move) {
        let seats = self.entries.len();
        let mut sights = [None; MAX_SEATS];
        (0..seats).for_each(|seat| sights[seat] = Some(Sight::of(game, mv, Seat(seat))));
        let sights = || sights.iter().flatten();
        let (name, is_private) = (self.names.of_move(game, mv), sights().any(|it| it.mv.is_none()));
        for (seat, sight) in (0..).map(Seat).zip(sights()) {
            let words = || game.sees(mv, seat).fact().unwrap_or_default().to_owned();
            self.push(seat, sight, (name, is_private), words);
        }
    }

    /// Starts again with what one seat saw of the true game. What chance showed it at its own place is
    /// taken to be private.
    pub fn recall<G: GeneralGame>(&mut self, view: &SeatView<G>) {
        self.rewind(0);
        for (ply, sight) in view.sights().iter().enumerate() {
            let name = sight.mv.map_or(Name::default(), |mv| {
                self.names.of(key_of(&mv), || view.name(mv).to_owned())[0]
            });
            let is_private = sight.by == Turn::Chance(view.seat());
            self.push(view.seat(), sight, (name, is_private), || {
                view.fact(ply).unwrap_or_default().to_owned()
            });
        }
    }

    fn push<M: Hash>(
        &mut self,
        seat: Seat,
        sight: &Sight<M>,
        (name, is_private): (Name, bool),
        words: impl FnOnce() -> String,
    ) {
        let [head, tail] =
            if sight.fact == 0 { Default::default() } else { self.names.of(sight.fact, words) };
        // A fact often begins with the move, and goes on with what came of it.
        let (name, fact) = match sight.mv {
            Some(_) => (name, if head.parts == name.parts { tail } else { head }),
            None => (head, tail),
        };
        let places = sight.by.seat().places_after(seat, self.entries.len());
        self.entries[seat.0].push(Entry {
            by: 2 * places as u8 + u8::from(sight.by.is_chance()),
            key: sight.key(),
            is_private: is_private && sight.mv.is_some(),
            name,
            fact,
        });
    }

    /// Adds what `seat` knows. Its moves are then asked about.
    pub fn add_position<M: Hash>(&mut self, seat: Seat, legal: &[M], facts: &mut Facts) {
        self.tally(seat);
        let (entries, seats) = (&self.entries[seat.0], self.entries.len());
        facts.add(Kind::Plies.of(0, [entries.len().min(u8::MAX.into()) as u8]));
        facts.add(Kind::Round.of(0, [self.round.len() as u8, legal.len().min(MOST_LEGAL) as u8]));
        for mv in legal.iter().filter(|_| legal.len() <= MOST_LEGAL) {
            facts.add(Kind::Legal.of(key_of(mv), []));
        }
        for (age, entry) in (0..seats as u8 + 1).zip(entries.iter().rev()) {
            let key = if entry.name.card == 0 { entry.key } else { 1 };
            facts.add(Kind::Recent.of(key, [age, entry.by]));
        }
        for (place, card) in self.round.iter().enumerate() {
            facts.add(Kind::Recent.of(self.names.word(card.card).key, [u8::from(place == 0)]));
        }
        let others =
            entries.iter().rev().take(COUNTED).filter(|it| it.key != 0 && it.name.card == 0);
        others.take(LISTED).for_each(|entry| facts.add(Kind::Listed.of(entry.key, [entry.by])));
        for &id in &self.tallied {
            let (Tally { dealt, own, shown, .. }, word) =
                (self.tallies[usize::from(id)], self.names.word(id));
            if dealt > own || dealt > 0 && word.rank.is_some() && word.is_card {
                facts.add(
                    Kind::Held
                        .of(word.key, [dealt.saturating_sub(own), u8::from(word.is_card) * dealt]),
                );
            }
            if word.rank.is_some() && shown > 0 {
                facts.add(Kind::Shown.of(word.key, [coarse(shown)]));
            }
            if dealt > 0 && shown > 0 && self.tallied.len() <= LISTED {
                facts.add(Kind::Matched.of(0, [dealt, coarse(shown)]));
            }
        }
    }

    /// Adds what the mover knows of the move at `index` among the `legal` ones.
    pub fn add_move<M: Hash>(
        &mut self,
        legal: &[M],
        index: usize,
        name: impl FnOnce() -> String,
        facts: &mut Facts,
    ) {
        let [name, _] = self.names.of(key_of(&legal[index]), name);
        // Moves are often listed from low to high.
        let [before, after] = [index, legal.len() - 1 - index].map(|it| it.min(2) as u8);
        let [role, rise] = self.standing(name);
        facts.add(Kind::Move.of(key_of(&legal[index]), [role]));
        facts.add(Kind::Place.of(0, [role, rise, before, after]));
        for (part, id) in (0..).zip(name.parts).filter(|it| it.1 != 0) {
            let (word, tally) = (
                self.names.word(id),
                self.tallies.get(usize::from(id)).copied().unwrap_or_default(),
            );
            let held = tally.dealt.saturating_sub(tally.own).min(6);
            facts.add(Kind::Part.of(word.key, [part, role, rise]));
            if name.card != 0 {
                facts.add(Kind::Tallied.of(0, [part, role, held, coarse(tally.shown)]));
            } else {
                facts.add(
                    Kind::Tallied.of(0, [part, tally.dealt.min(6), held, coarse(tally.shown)]),
                );
                let [by, is_fact, age] = tally.latest;
                facts.add(Kind::Mentioned.of(0, [part, by, is_fact, age]));
            }
            let earlier = self.names.word(self.latest.parts[usize::from(part)]);
            if let Some((own, other)) =
                word.rank.zip(earlier.rank).filter(|_| self.round.is_empty())
            {
                facts.add(Kind::Rise.of(0, [part, own.saturating_sub(other).clamp(-2, 3) as u8]));
            } else if name.card == 0 {
                facts
                    .add(Kind::Reply.of(word.key.wrapping_sub(earlier.key.rotate_left(9)), [part]));
            }
        }
    }

    /// For a card: which of its parts the round's first card shares, and in which parts it is above all
    /// the round's cards that are otherwise like it.
    fn standing(&self, name: Name) -> [u8; 2] {
        let Some(first) = self.round.first().filter(|_| name.card != 0) else { return [0; 2] };
        let (mut shared, mut highest) = (0, 0);
        for part in (0..PARTS).filter(|&part| name.parts[part] != 0) {
            let rank = |it: &Name| self.names.word(it.parts[part]).rank;
            let is_alike = |it: &&Name| {
                (0..PARTS).all(|other| other == part || it.parts[other] == name.parts[other])
            };
            let best = self.round.iter().filter(is_alike).map(rank).max();
            // A suit is shared often, and a rank only by accident.
            shared |= u8::from(best.is_some() && is_alike(&first)) << part;
            highest |= u8::from(best.is_some_and(|best| rank(&name) > best)) << part;
        }
        let is_last = self.round.len() + 1 == self.entries.len();
        [1 + shared, 2 * highest + u8::from(is_last)]
    }

    fn tally(&mut self, seat: Seat) {
        self.tallied.drain(..).for_each(|id| self.tallies[usize::from(id)] = Tally::default());
        self.tallies.resize(self.names.words.len(), Tally::default());
        let (entries, seats) = (&self.entries[seat.0], self.entries.len());
        let is_choice = |entry: &&Entry| entry.by.is_multiple_of(2);
        let chosen = entries.iter().rev().filter(is_choice);
        let mut others = chosen.clone().take_while(|it| it.by != OWN_CHOICE);
        self.latest = others.find(|it| it.name.parts[0] != 0).map_or(Name::default(), |it| it.name);
        let played = chosen.filter(|it| it.name.card != 0 && !it.is_private);
        self.round.clear();
        self.round.extend(played.clone().take(played.count() % seats).map(|it| it.name));
        self.round.reverse();
        for (age, entry) in entries.iter().rev().take(COUNTED).filter(|it| it.key != 0).enumerate()
        {
            for (name, is_fact) in [(entry.name, false), (entry.fact, true)] {
                let whole = Some(name.card).filter(|&card| card != name.parts[0]);
                for id in name.parts.into_iter().chain(whole).filter(|&id| id != 0) {
                    let tally = &mut self.tallies[usize::from(id)];
                    if tally.latest == [0; 3] {
                        tally.latest = [entry.by, u8::from(is_fact), 1 + coarse(age.min(16) as u8)];
                        self.tallied.push(id);
                    }
                    let count = match entry.by {
                        _ if is_fact => continue,
                        OWN_CHOICE => &mut tally.own,
                        _ if entry.is_private => &mut tally.dealt,
                        _ => &mut tally.shown,
                    };
                    *count = count.saturating_add(1);
                }
            }
        }
    }
}

/// Small counts exactly, and larger ones in steps.
#[inline(always)]
fn coarse(count: u8) -> u8 {
    if count < 4 { count } else { (3 + count / 3).min(8) }
}
