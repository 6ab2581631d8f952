//! Card games that are dealt as dice, and dice that only look like cards.

use anyply_game_core::conformance::{Check, FaultKind};
use anyply_game_core::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Drawn {
    NotAtAll,
    /// Only the hand of the side to move.
    OwnHand,
    BothHands,
}

/// After Love Letter. Each side is dealt a card. In each turn it draws another, or rolls for it, and
/// then keeps one of the two and guesses the other side's. A right guess wins.
#[derive(Clone, Debug, Hash)]
struct Letter {
    /// The cards left of each kind. Without a pack they are rolled.
    pack: Option<[u32; 4]>,
    hands: [Vec<u8>; 2],
    draws_left: u8,
    turn: Side,
    winner: Option<Side>,
    drawn: Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Move {
    Card(u8),
    KeepAndGuess(usize, u8),
}

impl Letter {
    fn new(has_pack: bool, draws_left: u8, drawn: Drawn) -> Self {
        let (pack, hands) = (has_pack.then_some([4, 2, 2, 1]), [Vec::new(), Vec::new()]);
        Letter { pack, hands, draws_left, turn: Side::First, winner: None, drawn }
    }
}

impl Game for Letter {
    type Move = Move;
    type Undo = Self;
    const HAS_CHANCE: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn is_chance(&self) -> bool {
        self.hands[self.turn.index()].len() < 2 && self.outcome().is_none()
    }

    fn weight(&self, roll: Move) -> u32 {
        let (Move::Card(card), Some(pack)) = (roll, self.pack) else { return 1 };
        pack[usize::from(card)]
    }

    fn moves(&self, out: &mut Moves<Move>) {
        if self.is_chance() {
            out.extend((0..4).map(Move::Card).filter(|&card| self.weight(card) > 0));
        } else if self.outcome().is_none() {
            out.extend((0..8).map(|it| Move::KeepAndGuess(it / 4, it as u8 % 4)));
        }
    }

    fn apply(&mut self, mv: Move) -> Self {
        let (before, side) = (self.clone(), self.turn);
        match mv {
            Move::Card(card) => {
                self.pack.iter_mut().for_each(|pack| pack[usize::from(card)] -= 1);
                self.hands[side.index()].push(card);
                self.turn = if self.hands[side.index()].len() == 1 { !side } else { side };
            }
            Move::KeepAndGuess(kept, guess) => {
                self.hands[side.index()].remove(1 - kept);
                self.winner = (self.hands[(!side).index()][0] == guess).then_some(side);
                (self.turn, self.draws_left) = (!side, self.draws_left - 1);
            }
        }
        before
    }

    fn undo(&mut self, _: Move, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win).or((self.draws_left == 0).then_some(Outcome::Draw))
    }

    fn key(&self) -> u64 {
        key_of(self)
    }
}

impl View for Letter {
    fn picture(&self) -> Picture {
        Picture::new(2, 2, |(place, row)| {
            let is_shown = self.drawn == Drawn::BothHands
                || self.drawn == Drawn::OwnHand && row == self.turn.index();
            Some(Token::new(None, self.hands[row].get(place).filter(|_| is_shown)?))
        })
    }
}

fn warning(game: Letter) -> Option<String> {
    let findings = Check::new(game).view().positions(1_000).run();
    assert!(findings.is_sound(), "{findings}");
    let warning = findings.warnings.iter().find(|it| it.kind == FaultKind::HiddenDeal)?;
    assert!(warning.to_string().contains("GeneralGame"));
    Some(warning.problem.clone())
}

#[test]
fn a_pack_that_is_dealt_as_dice_is_warned_of_however_it_is_drawn() {
    for drawn in [Drawn::NotAtAll, Drawn::OwnHand, Drawn::BothHands] {
        for draws in [1, 5] {
            assert!(warning(Letter::new(true, draws, drawn)).unwrap().contains("from a pack"));
        }
    }
}

#[test]
fn rolls_are_warned_of_only_if_they_look_hidden() {
    assert!(warning(Letter::new(false, 5, Drawn::OwnHand)).unwrap().contains("does not show"));
    assert!(warning(Letter::new(false, 1, Drawn::NotAtAll)).unwrap().contains("no legal move"));
    assert_eq!(warning(Letter::new(false, 5, Drawn::BothHands)), None);
    assert_eq!(warning(Letter::new(false, 1, Drawn::BothHands)), None);
}
