//! Last Trick: three cards each from a pack of eight. Follow suit, and take the last trick to win.

use anyply::prelude::*;

const HAND: usize = 3;

#[derive(Clone, Default)]
struct LastTrick {
    dealt: usize,
    hands: [Cards; 2],
    /// The card that has been led to this trick.
    led: Option<Card>,
    /// Each seat's card in this trick, or in the one that has just ended.
    trick: [Option<Card>; 2],
    played: Cards,
    mover: usize,
}

fn pack() -> Cards {
    Cards::from_rank(Card::JACK) & (Suit::Hearts.cards() | Suit::Spades.cards())
}

impl GeneralGame for LastTrick {
    type Move = Card;

    fn seats(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let seat = Seat(self.mover);
        if self.dealt < 2 * HAND { Turn::Chance(seat) } else { Turn::Seat(seat) }
    }

    fn moves(&self, out: &mut Moves<Card>) {
        let hand = self.hands[self.mover];
        out.extend(match (self.turn(), self.led) {
            (Turn::Chance(_), _) => pack() - self.hands[0] - self.hands[1],
            (_, Some(led)) => hand.preferring(led.suit().cards()),
            (_, None) => hand,
        });
    }

    fn apply(&mut self, card: Card) {
        if self.turn().is_chance() {
            self.hands[self.mover].insert(card);
            (self.dealt, self.mover) = (self.dealt + 1, 1 - self.mover);
            return;
        }
        self.hands[self.mover].remove(card);
        self.played.insert(card);
        (self.trick[self.mover], self.trick[1 - self.mover]) = (Some(card), self.led);
        let takes_it = self.led.is_some_and(|led| card.suit() == led.suit() && card > led);
        self.led = if self.led.is_none() { Some(card) } else { None };
        if !takes_it {
            self.mover = 1 - self.mover;
        }
    }

    fn payoffs(&self) -> Option<Payoffs> {
        (self.played.len() == 2 * HAND).then(|| Payoffs::win(Seat(self.mover), 2))
    }

    fn sees(&self, _: Card, seat: Seat) -> Seen {
        match self.turn() {
            Turn::Chance(receiver) => Seen::the_move_if(seat == receiver),
            Turn::Seat(_) => Seen::the_move(),
        }
    }

    fn picture(&self, viewer: Viewer) -> Picture {
        let hand = |seat: Seat| Zone::hand(self.seat_name(seat), seat, self.hands[seat.0], viewer);
        let taker = self.trick.iter().all(Option::is_some).then_some(Seat(self.mover));
        let trick = Zone::trick("Trick", self.trick).taken_by(taker);
        let table = [trick, Zone::face_up("Played", self.played)];
        Picture::zones([hand(Seat(0)), hand(Seat(1))].into_iter().chain(table))
    }
}

fn main() -> ExitCode {
    Registry::new().game(Entry::general("last-trick", LastTrick::default())).run()
}
