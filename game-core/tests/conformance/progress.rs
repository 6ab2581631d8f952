use anyply_game_core::conformance::{Check, FaultKind, Findings};
use anyply_game_core::*;

/// Take one to three sticks, by the rule `play`.
#[derive(Clone, Copy)]
pub struct Sticks {
    pub left: u8,
    pub turn: Side,
    pub play: fn(&mut Sticks, u8),
}

impl Game for Sticks {
    type Move = u8;
    type Undo = Self;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, out: &mut Moves<u8>) {
        out.extend(1..=self.left.min(3));
    }

    fn apply(&mut self, take: u8) -> Self {
        let before = *self;
        (self.play)(self, take);
        before
    }

    fn undo(&mut self, _: u8, before: Self) {
        *self = before;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then_some(Outcome::Win(!self.turn))
    }

    fn key(&self) -> u64 {
        key_of(&(self.left, self.turn))
    }
}

fn check(left: u8, play: fn(&mut Sticks, u8)) -> Findings {
    Check::new(Sticks { left, turn: Side::First, play }).positions(300).run()
}

fn kinds(findings: &Findings) -> Vec<FaultKind> {
    findings.faults.iter().map(|fault| fault.kind).collect()
}

#[test]
fn moves_that_change_nothing_are_found() {
    assert_eq!(kinds(&check(9, |_, _| {})), [FaultKind::NoEffect]);
    assert_eq!(kinds(&check(9, |game, _| game.turn = !game.turn)), [FaultKind::NoEffect]);
    let forgets_two = check(9, |game, take| {
        if take != 2 {
            (game.left, game.turn) = (game.left - take, !game.turn);
        }
    });
    assert_eq!(kinds(&forgets_two), [FaultKind::NoEffect]);
}

#[test]
fn a_turn_that_never_changes_is_found() {
    assert_eq!(kinds(&check(9, |game, take| game.left -= take)), [FaultKind::OneSided]);
    let too_short = check(3, |game, take| game.left -= take);
    let changes_once =
        check(9, |game, take| (game.left, game.turn) = (game.left - take, Side::Second));
    for findings in [too_short, changes_once] {
        assert!(findings.is_sound() && findings.notes[0].contains("turn"), "{findings}");
    }
}

#[test]
fn extra_turns_are_no_fault() {
    let findings = check(20, |game, take| {
        game.left -= take;
        game.turn = if take == 3 { !game.turn } else { game.turn };
    });
    assert!(findings.is_sound() && findings.notes.is_empty(), "{findings}");
}
