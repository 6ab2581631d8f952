//! Kuhn poker: an ante of one chip, a card each from a pack of one more than the players, and one
//! bet of one chip.

use anyply_game_core::{
    Card, Effect, GeneralGame, InputError, MAX_SEATS, Moves, Payoffs, Picture, Seat, Seen, Suit,
    Token, Turn, Viewer, Zone,
};

use crate::fields;
use crate::tricks::rank_in_words;

/// A card that is dealt, or a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KuhnMove {
    /// The card of this rank. The highest is [`Card::KING`].
    Deal(u8),
    /// Checks, or folds if someone has bet.
    Pass,
    /// Bets, or calls if someone has.
    Bet,
}

/// A position. After a bet each other seat calls or folds, and the highest card left takes the pot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kuhn {
    seats: u8,
    /// Each seat's card, or 0.
    ranks: [u8; MAX_SEATS],
    plies: u8,
    /// The number of plies at which the game ends, unless a first bet puts that off.
    last_ply: u8,
    /// A bit for each seat that has bet or called.
    bettors: u8,
}

impl Kuhn {
    /// A new game for 2 to 8 `players`.
    pub fn new(players: usize) -> Result<Self, InputError> {
        fields::within("players", players, 2..=MAX_SEATS).map(Kuhn::for_seats)
    }

    fn for_seats(seats: u8) -> Self {
        Kuhn { seats, ranks: [0; MAX_SEATS], plies: 0, last_ply: 2 * seats, bettors: 0 }
    }

    fn stake(&self, seat: usize) -> i32 {
        1 + i32::from(self.bettors >> seat & 1)
    }

    /// Whether `seat` has not folded, in a finished game.
    fn contends(&self, seat: usize) -> bool {
        self.bettors == 0 || self.bettors >> seat & 1 == 1
    }

    /// The last choice of `seat`, if it has made one.
    fn said(&self, seat: usize) -> &'static str {
        let (seats, plies) = (self.seats(), usize::from(self.plies));
        let bet_ply = usize::from(self.last_ply) - seats;
        match (seats + seat..plies).step_by(seats).next_back() {
            None => "",
            Some(ply) if self.bettors == 0 || ply < bet_ply => "Check",
            Some(ply) if ply == bet_ply => "Bet",
            Some(_) if self.contends(seat) => "Call",
            Some(_) => "Fold",
        }
    }

    fn is_shown(&self, seat: usize) -> bool {
        self.plies == self.last_ply && self.bettors.count_ones() != 1 && self.contends(seat)
    }
}

fn letter(rank: u8) -> char {
    Card::new(rank, Suit::Spades).letters()[0]
}

impl Default for Kuhn {
    /// For two.
    fn default() -> Self {
        Kuhn::for_seats(2)
    }
}

impl GeneralGame for Kuhn {
    type Move = KuhnMove;

    #[inline]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline]
    fn turn(&self) -> Turn {
        let seat = Seat((self.plies % self.seats).into());
        if self.plies < self.seats { Turn::Chance(seat) } else { Turn::Seat(seat) }
    }

    #[inline]
    fn moves(&self, out: &mut Moves<KuhnMove>) {
        if self.plies < self.seats {
            let pack = Card::KING - self.seats..=Card::KING;
            out.extend(pack.filter(|rank| !self.ranks.contains(rank)).map(KuhnMove::Deal));
        } else {
            out.extend([KuhnMove::Pass, KuhnMove::Bet]);
        }
    }

    #[inline]
    fn apply(&mut self, mv: KuhnMove) {
        let Seat(seat) = self.turn().seat();
        match mv {
            KuhnMove::Deal(rank) => self.ranks[seat] = rank,
            KuhnMove::Pass => {}
            KuhnMove::Bet => {
                if self.bettors == 0 {
                    self.last_ply = self.plies + self.seats;
                }
                self.bettors |= 1 << seat;
            }
        }
        self.plies += 1;
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        if self.plies < self.last_ply {
            return None;
        }
        let contenders = (0..self.seats()).filter(|&seat| self.contends(seat));
        let winner = contenders.max_by_key(|&seat| self.ranks[seat])?;
        let pot = i32::from(self.seats) + self.bettors.count_ones() as i32;
        let gain = |seat| if seat == winner { pot } else { 0 } - self.stake(seat);
        Some((0..self.seats()).map(gain).collect())
    }

    fn sees(&self, mv: KuhnMove, seat: Seat) -> Seen {
        if let Turn::Chance(receiver) = self.turn() {
            return Seen::the_move_if(seat == receiver);
        }
        let mut after = *self;
        after.apply(mv);
        let shown = (0..self.seats()).filter(|&seat| after.is_shown(seat));
        let cards: String = shown.flat_map(|seat| [' ', letter(self.ranks[seat])]).collect();
        match cards.is_empty() {
            true => Seen::the_move(),
            false => Seen::the_move().and(format_args!("showdown:{cards}")),
        }
    }

    fn write_move(&self, mv: KuhnMove) -> String {
        let is_open = usize::from(self.bettors != 0);
        match mv {
            KuhnMove::Deal(rank) => letter(rank).into(),
            KuhnMove::Pass => ["check", "fold"][is_open].into(),
            KuhnMove::Bet => ["bet", "call"][is_open].into(),
        }
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        let hand = |seat: usize| {
            let rank = self.ranks[seat];
            let card = (rank != 0).then(|| letter(rank).to_string().replace('T', "10"));
            let viewer = if self.is_shown(seat) { Viewer::Referee } else { viewer };
            Zone::hand(Seat::NAMES[seat], Seat(seat), card, viewer).note(self.said(seat))
        };
        let pot = Token::heap(None, u32::from(self.seats) + self.bettors.count_ones());
        let table = Picture::zones((0..self.seats()).map(hand).chain([Zone::new("Pot", [pot])]));
        (0..self.seats())
            .fold(table, |table, seat| table.counter("Staked", Seat(seat), self.stake(seat)))
    }

    fn effect(&self, mv: KuhnMove, _: Viewer) -> Effect {
        let is_open = usize::from(self.bettors != 0);
        Effect::new().words(match mv {
            KuhnMove::Deal(rank) => format!("was dealt the {}", rank_in_words(rank)),
            KuhnMove::Pass => ["checked", "folded"][is_open].into(),
            KuhnMove::Bet => ["bet a chip", "called"][is_open].into(),
        })
    }

    fn move_label(&self, mv: KuhnMove) -> Option<String> {
        let labels = if mv == KuhnMove::Bet { ["Bet 1", "Call 1"] } else { ["Check", "Fold"] };
        (!self.turn().is_chance()).then(|| labels[usize::from(self.bettors != 0)].into())
    }
}
