use anyply_game_core::conformance::{Check, Fault, FaultKind};
use anyply_game_core::*;

use crate::mine::{Bug, Incremental, Mine, MineTactics, Take};

const POSITIONS: usize = 6_000;

fn check(bug: Bug) -> Check<Mine> {
    Check::new(Mine::new(bug)).positions(POSITIONS).notation().view().tactics(MineTactics)
}

fn check_with_dice(bug: Bug) -> Check<Mine<true>> {
    let odds = |_: &Mine<true>, (_, roll): Take| if roll == 1 { 0.5 } else { 0.25 };
    Check::new(Mine::new(bug)).positions(POSITIONS).notation().view().odds(odds)
}

fn first_fault<G: Game>(check: Check<G>) -> Fault {
    check.run().faults.into_iter().next().expect("the kit found no fault")
}

#[test]
fn without_a_bug_there_is_no_fault() {
    check(Bug::None).evaluator("tally", Incremental::default()).assert_sound();
    check_with_dice(Bug::None).assert_sound();
}

#[test]
fn each_bug_is_named_with_the_shortest_line_that_shows_it() {
    // The lengths follow from the rules: it takes 10 moves to empty the heaps, for one.
    for (bug, kind, length) in [
        (Bug::Panics, FaultKind::Panic, 3),
        (Bug::ListsTwice, FaultKind::DuplicateMove, 2),
        (Bug::ForgetsToEnd, FaultKind::NoMoves, 10),
        (Bug::PlaysOnAfterWin, FaultKind::MovesAfterEnd, 10),
        (Bug::QuickOutcomeIsLate, FaultKind::QuickOutcome, 10),
        (Bug::ExtraTurn, FaultKind::Alternates, 2),
        (Bug::RollsUndeclared, FaultKind::UndeclaredChance, 1),
        (Bug::RollsInApply, FaultKind::Unrepeatable, 0),
        (Bug::UndoKeepsGold, FaultKind::Undo, 0),
        (Bug::KeyWithoutTurn, FaultKind::KeyIgnoresSide, 2),
        (Bug::NamesAlike, FaultKind::MoveName, 0),
        (Bug::ReadsWrongMove, FaultKind::MoveName, 0),
        (Bug::ReadsNoTurn, FaultKind::PositionText, 1),
        (Bug::CellsTransposed, FaultKind::Picture, 0),
        (Bug::NoisyMoveMissing, FaultKind::NoisyMoves, 0),
        (Bug::ExchangeOffByOne, FaultKind::Exchange, 0),
        (Bug::NullMoveStays, FaultKind::NullMove, 0),
        (Bug::SlotTooHigh, FaultKind::Slot, 0),
    ] {
        let fault = first_fault(check(bug));
        assert_eq!((fault.kind, fault.moves.len()), (kind, length), "{bug:?}\n{fault}");
    }
}

#[test]
fn bugs_that_take_luck_to_see_are_found_from_any_seed() {
    for (bug, kind) in [
        (Bug::MixesOutcomes, FaultKind::MixedOutcomes),
        (Bug::UndoRemembersOneMove, FaultKind::Undo),
        (Bug::KeyWithoutGold, FaultKind::KeyCollision),
        (Bug::KeyOfTenBits, FaultKind::KeyCollision),
        (Bug::BoundsOffByOne, FaultKind::Bounds),
        (Bug::CandidatesShunGold, FaultKind::CandidateMoves),
        (Bug::SymmetryOfAllHeaps, FaultKind::SymmetricKey),
        (Bug::DecodesAnything, FaultKind::Decode),
    ] {
        for seed in 0..2 {
            let fault = first_fault(check(bug).seed(seed));
            assert_eq!(fault.kind, kind, "{bug:?}\n{fault}");
        }
    }
}

#[test]
fn odds_that_are_off_are_found() {
    for bug in [Bug::ImpossibleRoll, Bug::EvenOdds] {
        let fault = first_fault(check_with_dice(bug));
        assert_eq!((fault.kind, fault.moves.len()), (FaultKind::Odds, 1), "{bug:?}\n{fault}");
    }
}

#[test]
fn an_evaluator_out_of_sync_or_on_the_wrong_side_is_found() {
    let kind = |evaluator| first_fault(check(Bug::None).evaluator("it", evaluator)).kind;
    for tally in [
        Incremental { ignores_pop: true, ..Incremental::default() },
        Incremental { ignores_threes: true, ..Incremental::default() },
    ] {
        assert_eq!(kind(AnyEvaluator::new(tally)), FaultKind::EvaluatorOutOfStep);
    }
    // For the first side, for the second, and for the side that has just moved.
    for signs in [[1, 1], [-1, -1], [-1, 1]] {
        let evaluator =
            move |game: &Mine| Score::new(30 * i32::from(game.lead) * signs[game.turn().index()]);
        assert_eq!(kind(AnyEvaluator::new(evaluator)), FaultKind::EvaluatorSide, "{signs:?}");
    }
}

#[test]
fn the_lines_of_a_collision_replay_to_the_same_key() {
    let fault = first_fault(check(Bug::KeyWithoutGold));
    let start: Mine = Mine::new(Bug::KeyWithoutGold);
    let play = |names| text::position_after(&start, &text::read_each(&start, names).unwrap());
    let (a, b) = (play(&fault.moves), play(fault.other_moves.as_ref().unwrap()));
    assert!(a.key() == b.key() && a.lead != b.lead);
}

#[test]
#[should_panic(expected = "fix:   put the side to move into `key`")]
fn a_failing_test_says_what_to_fix() {
    check(Bug::KeyWithoutTurn).assert_sound();
}
