use std::time::Duration;

use anyply_game_core::conformance::FaultKind::{self, *};
use anyply_game_core::conformance::Findings;
use anyply_general::GeneralCheck;

use crate::guess::{Bug, Guess};

/// With 7 cards the deals that fit a view can be listed, and with 14 they are drawn from a chain.
const PACKS: [u8; 2] = [7, 14];

fn check(bug: Bug, cards: u8, seed: u64) -> Findings {
    GeneralCheck::new(Guess::new(bug, cards)).positions(3_000).seed(seed).run()
}

#[track_caller]
fn assert_found(bugs: &[(Bug, FaultKind)]) {
    for (&(bug, kind), cards) in bugs.iter().flat_map(|it| PACKS.map(|cards| (it, cards))) {
        let findings = check(bug, cards, 0);
        let kinds = Vec::from_iter(findings.faults.iter().map(|fault| fault.kind));
        assert_eq!(kinds, [kind], "{bug:?} with {cards} cards:\n{findings}");
    }
}

#[test]
fn a_sound_game_raises_no_alarm_with_any_seed() {
    for (bug, cards) in
        [Bug::None, Bug::SlowMixing].into_iter().flat_map(|it| PACKS.map(|n| (it, n)))
    {
        for seed in 0..10 {
            let findings = check(bug, cards, seed);
            assert_eq!(
                findings.passed,
                ["rules", "hidden cards", "resampler", "secrets"],
                "{findings}"
            );
        }
    }
}

#[test]
fn faults_in_the_rules_are_found() {
    assert_found(&[
        (Bug::Panics, Panic),
        (Bug::NoMoves, NoMoves),
        (Bug::ListsTwice, DuplicateMove),
        (Bug::NamesAlike, MoveName),
        (Bug::NineSeats, Seats),
        (Bug::TurnPastTheTable, Seats),
        (Bug::PayoffMissing, Payoffs),
        (Bug::PayoffNotFinite, Payoffs),
        (Bug::ZeroWeight, Odds),
        (Bug::RollsInApply, Unrepeatable),
    ]);
}

#[test]
fn what_a_seat_is_shown_beyond_what_it_saw_is_found() {
    assert_found(&[
        (Bug::ShowsNextHand, PictureLeak),
        (Bug::ShowsHandLate, PictureLeak),
        (Bug::PublicSeesAll, PictureLeak),
        (Bug::NameTellsHand, LogLeak),
        (Bug::FactTellsMoreThanItsKey, LogLeak),
        (Bug::OmitsMovesByOthersHand, MovesLeak),
        (Bug::OrdersMovesByOthersHand, MovesLeak),
        (Bug::CellsTellHand, MovesLeak),
        (Bug::FactsPeek, FactsLeak),
        (Bug::MoveFactsPeek, FactsLeak),
    ]);
}

#[test]
fn secrets_that_sees_does_not_keep_are_found() {
    assert_found(&[
        (Bug::DealtAtStart, SecretStart),
        (Bug::InnerGenerator, InnerGenerator),
        (Bug::ForgetsSees, UnhiddenMove),
        (Bug::ForgetsSecondCard, UnhiddenMove),
    ]);
}

#[test]
fn what_may_be_meant_is_only_pointed_out() {
    for (bug, kind) in
        [(Bug::ForgetsSealedGuess, UnhiddenMove), (Bug::ForgetsSeesWithNoPicture, HiddenDeal)]
    {
        let findings = check(bug, 7, 0);
        assert!(findings.is_sound() && findings.warnings[0].kind == kind, "{findings}");
    }
    let tells_turn = |bug| check(bug, 7, 0).notes.iter().any(|it| it.contains("who moves next"));
    assert!(tells_turn(Bug::TurnTellsHand) && !tells_turn(Bug::None));
}

#[test]
fn bad_resamplers_are_found() {
    assert_found(&[
        (Bug::ResamplesTheTruth, SharedState),
        (Bug::ResamplesTheTruthAtTimes, SharedState),
        (Bug::ResamplesOneDeal, SampleOdds),
        (Bug::ShufflesOnce, SampleOdds),
        (Bug::ResamplesOwnCard, SampleMisfit),
        (Bug::ResamplesTooFew, SampleMisfit),
    ]);
    assert_eq!(check(Bug::FavoursLowCards, 7, 0).faults[0].kind, SampleOdds);
}

#[test]
fn a_leak_comes_with_the_shortest_two_lines() {
    let fault = &check(Bug::ShowsNextHand, 7, 0).faults[0];
    assert_eq!((fault.moves.len(), fault.other_moves.as_ref().map(Vec::len)), (1, Some(1)));
    assert_ne!(Some(&fault.moves), fault.other_moves.as_ref());
}

#[test]
fn a_check_with_no_time_says_so() {
    let findings = GeneralCheck::new(Guess::new(Bug::None, 7)).time(Duration::ZERO).run();
    assert!(findings.is_sound() && findings.notes.iter().any(|it| it.contains("time ran out")));
}
