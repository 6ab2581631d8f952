//! Leduc poker for two: a card each from two jacks, two queens and two kings, a round of betting, a
//! shared card, and another round. A pair wins, and else the higher card.

use anyply_game_core::{
    Card, Cards, Effect, GeneralGame, Moves, Payoffs, Picture, Seat, Seen, Suit, Token, Turn,
    Viewer, Zone,
};

use crate::tricks::in_words;

const ANTE: u8 = 1;
/// The size of a raise before the shared card, and after it.
const RAISES: [u8; 2] = [2, 4];
const MAX_RAISES_A_ROUND: u8 = 2;

/// A card that is dealt, or a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LeducMove {
    /// This card, to a seat or to the table.
    Deal(Card),
    /// Gives up the pot. It is legal only against a bet.
    Fold,
    /// Calls, or checks if there is no bet.
    Call,
    /// Raises, or bets if there is no bet.
    Raise,
}

/// A position. The first seat opens both rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leduc {
    /// Each seat's card, and then the shared one.
    cards: [Option<Card>; 3],
    /// What each seat has put in beyond the ante.
    bets: [u8; 2],
    rounds_done: u8,
    /// The choices made in this round, and how many of them were raises.
    choices: u8,
    raises: u8,
    folded: Option<Seat>,
}

impl Leduc {
    /// A new game. It has no options.
    pub fn new() -> Self {
        Leduc::default()
    }

    /// The place in `cards` that is dealt next, if it is time to deal.
    #[inline]
    fn dealing(&self) -> Option<usize> {
        let due = if self.rounds_done == 0 { 2 } else { 3 };
        self.cards[..due].iter().position(Option::is_none)
    }

    #[inline]
    fn mover(&self) -> usize {
        usize::from(self.choices % 2)
    }

    #[inline]
    fn ends_round(&self, mv: LeducMove) -> bool {
        mv == LeducMove::Call && self.choices > 0
    }

    /// The choice that `seat` has just made, if it made the last of a round that goes on.
    fn said(&self, seat: usize) -> &'static str {
        match self.raises {
            _ if self.choices == 0 || seat == self.mover() => "",
            _ if self.folded.is_some() => "Fold",
            0 => "Check",
            1 => "Bet",
            _ => "Raise",
        }
    }
}

impl GeneralGame for Leduc {
    type Move = LeducMove;

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        self.dealing().map_or(Turn::Seat(Seat(self.mover())), |at| Turn::Chance(Seat(at % 2)))
    }

    #[inline]
    fn moves(&self, out: &mut Moves<LeducMove>) {
        if self.dealing().is_some() {
            let ranks = Cards::from_rank(Card::JACK) - Cards::from_rank(Card::ACE);
            let pack = ranks & (Suit::Hearts.cards() | Suit::Spades.cards());
            let left = pack - self.cards.into_iter().flatten().collect();
            return out.extend(left.into_iter().map(LeducMove::Deal));
        }
        out.extend((self.raises > 0).then_some(LeducMove::Fold));
        out.push(LeducMove::Call);
        out.extend((self.raises < MAX_RAISES_A_ROUND).then_some(LeducMove::Raise));
    }

    #[inline]
    fn apply(&mut self, mv: LeducMove) {
        let seat = self.mover();
        match mv {
            LeducMove::Deal(card) => {
                return self.dealing().into_iter().for_each(|at| self.cards[at] = Some(card));
            }
            LeducMove::Fold => self.folded = Some(Seat(seat)),
            LeducMove::Call => self.bets[seat] = self.bets[1 - seat],
            LeducMove::Raise => {
                self.bets[seat] = self.bets[1 - seat] + RAISES[usize::from(self.rounds_done)];
                self.raises += 1;
            }
        }
        if self.ends_round(mv) {
            (self.rounds_done, self.choices, self.raises) = (self.rounds_done + 1, 0, 0);
        } else {
            self.choices += 1;
        }
    }

    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        let rank = |at: usize| self.cards[at].map(Card::rank);
        let strength = |seat: usize| (rank(seat) == rank(2), rank(seat));
        let sign = match self.folded {
            Some(Seat(seat)) => [-1, 1][seat],
            None if self.rounds_done == 2 => strength(0).cmp(&strength(1)) as i32,
            None => return None,
        };
        let gain = sign * i32::from(ANTE + self.bets[0].min(self.bets[1]));
        Some([gain, -gain].into())
    }

    #[inline]
    fn sees(&self, mv: LeducMove, seat: Seat) -> Seen {
        match (self.dealing(), self.cards) {
            (Some(at), _) => Seen::the_move_if(at == seat.0 || at == 2),
            (None, [Some(first), Some(second), Some(_)]) if self.ends_round(mv) => {
                Seen::the_move().and(format_args!("showdown: {first} {second}"))
            }
            _ => Seen::the_move(),
        }
    }

    fn write_move(&self, mv: LeducMove) -> String {
        let is_open = usize::from(self.raises > 0);
        match mv {
            LeducMove::Deal(card) => card.to_string(),
            LeducMove::Fold => "fold".into(),
            LeducMove::Call => ["check", "call"][is_open].into(),
            LeducMove::Raise => ["bet", "raise"][is_open].into(),
        }
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        let viewer = if self.rounds_done == 2 { Viewer::Referee } else { viewer };
        let hand = |seat: usize| {
            Zone::hand(Seat::NAMES[seat], Seat(seat), self.cards[seat], viewer)
                .note(self.said(seat))
        };
        let stakes = self.bets.map(|bets| ANTE + bets);
        let pot = Zone::new("Pot", [Token::heap(None, (stakes[0] + stakes[1]).into())]);
        Picture::zones([hand(0), hand(1), Zone::face_up("Shared", self.cards[2]), pot])
            .counter("Staked", Seat(0), stakes[0])
            .counter("Staked", Seat(1), stakes[1])
    }

    fn effect(&self, mv: LeducMove, _: Viewer) -> Effect {
        let (is_open, raise) =
            (usize::from(self.raises > 0), RAISES[usize::from(self.rounds_done)]);
        Effect::new().words(match mv {
            LeducMove::Deal(card) if self.rounds_done > 0 => {
                format!("turned up {}", in_words(card))
            }
            LeducMove::Deal(card) => format!("was dealt {}", in_words(card)),
            LeducMove::Fold => "folded".into(),
            LeducMove::Call => ["checked", "called"][is_open].into(),
            LeducMove::Raise => format!("{} {raise}", ["bet", "raised by"][is_open]),
        })
    }

    fn move_label(&self, mv: LeducMove) -> Option<String> {
        let raise = RAISES[usize::from(self.rounds_done)];
        Some(match (mv, self.raises) {
            (LeducMove::Deal(_), _) => return None,
            (LeducMove::Fold, _) => "Fold".into(),
            (LeducMove::Call, 0) => "Check".into(),
            (LeducMove::Call, _) => format!("Call {raise}"),
            (LeducMove::Raise, 0) => format!("Bet {raise}"),
            (LeducMove::Raise, _) => format!("Raise by {raise}"),
        })
    }
}
