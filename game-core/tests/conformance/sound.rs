use std::time::Duration;

use anyply_game_core::conformance::Check;
use anyply_game_core::*;

use crate::mine::{Bug, Mine};

/// Both sides push one token along a line, and win at their own end. Its key is the position alone,
/// though a repetition or the thirtieth move draws.
#[derive(Clone)]
struct Tug<const DECLARED: bool> {
    places: Vec<i8>,
    lists_moves_when_drawn: bool,
}

impl<const DECLARED: bool> Tug<DECLARED> {
    fn place(&self) -> i8 {
        self.places[self.places.len() - 1]
    }
}

impl<const DECLARED: bool> Game for Tug<DECLARED> {
    type Move = i8;
    type Undo = ();

    const HISTORY_MATTERS: bool = DECLARED;

    fn turn(&self) -> Side {
        !Side::BOTH[self.places.len() % 2]
    }

    fn moves(&self, out: &mut Moves<i8>) {
        match self.outcome() {
            Some(Outcome::Win(_)) => {}
            Some(_) if !self.lists_moves_when_drawn => {}
            _ => out.extend([-2, -1, 1, 2]),
        }
    }

    fn apply(&mut self, step: i8) {
        self.places.push(self.place() + step);
    }

    fn undo(&mut self, _: i8, (): ()) {
        self.places.pop();
    }

    fn outcome(&self) -> Option<Outcome> {
        let repeats = self.places.iter().rev().step_by(2).filter(|&&at| at == self.place()).count();
        match self.place() {
            7.. => Some(Outcome::Win(Side::First)),
            ..=-7 => Some(Outcome::Win(Side::Second)),
            _ => (repeats == 3 || self.places.len() > 30).then_some(Outcome::Draw),
        }
    }

    fn key(&self) -> u64 {
        key_of(&(self.place(), self.turn()))
    }

    fn symmetric_key(&self) -> u64 {
        key_of(&(i32::from(self.place()) * self.turn().sign()))
    }
}

#[test]
fn draws_by_history_are_no_fault_but_should_be_declared() {
    for lists_moves_when_drawn in [false, true] {
        let declared = Check::new(Tug::<true> { places: vec![0], lists_moves_when_drawn })
            .positions(6_000)
            .run();
        assert!(declared.is_sound() && declared.notes.is_empty(), "{declared}");
        let silent = Check::new(Tug::<false> { places: vec![0], lists_moves_when_drawn })
            .positions(6_000)
            .run();
        assert!(silent.is_sound() && silent.notes[0].contains("HISTORY_MATTERS"), "{silent}");
    }
}

#[test]
fn evaluators_that_know_little_are_no_fault() {
    let mobility = |game: &Mine| Score::new(game.legal_moves().len() as i32);
    let noise = |game: &Mine| Score::new((game.key() % 201) as i32 - 100);
    for seed in 0..2 {
        Check::new(Mine::new(Bug::None))
            .seed(seed)
            .positions(3_000)
            .evaluator("playouts", Playouts::default())
            .evaluator("blind", Blind)
            .evaluator("mobility", mobility)
            .evaluator("noise", noise)
            .assert_sound();
    }
}

#[test]
fn a_check_without_time_says_so() {
    let findings = Check::new(Mine::<false>::new(Bug::None)).time(Duration::ZERO).run();
    assert!(findings.notes.iter().any(|note| note.contains("time ran out")), "{findings}");
}
