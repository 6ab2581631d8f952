use anyply_game_core::conformance::{Check, FaultKind};
use anyply_game_core::{Features, Game, Notation, Score, View, text};
use anyply_games::*;

fn check<G: Notation + View>(game: G, basic: fn(&G) -> Score) -> Check<G> {
    Check::new(game).positions(8_000).notation().view().evaluator("basic", basic)
}

#[test]
fn connect_four_conforms() {
    for (columns, rows) in [(7, 6), (5, 4), (4, 5)] {
        let game = ConnectFour::new(columns, rows).unwrap();
        check(game, connect_four::basic).tactics(ConnectFourTactics).assert_sound();
    }
}

#[test]
fn othello_conforms() {
    for size in [4, 8] {
        check(Othello::new(size).unwrap(), othello::basic).tactics(OthelloTactics).assert_sound();
    }
}

#[test]
fn kalah_conforms() {
    for (pits, seeds, captures_empty) in [(6, 4, true), (3, 9, true), (4, 3, false)] {
        let start = Kalah::new(pits, seeds).unwrap().empty_capture(captures_empty);
        check(start, kalah::basic).tactics(KalahTactics).assert_sound();
    }
}

#[test]
fn pig_conforms() {
    for target in [10, 100] {
        check(Pig::new(target).unwrap(), pig::basic).odds(|_, _| 1.0 / 6.0).assert_sound();
    }
}

#[test]
fn a_real_evaluator_turned_to_the_wrong_side_is_caught() {
    fn is_caught<G: Game>(game: G, basic: fn(&G) -> Score) {
        let turned = |signs: [i32; 2]| {
            move |game: &G| Score::new(basic(game).raw() * signs[game.turn().index()])
        };
        let findings = Check::new(game)
            .positions(8_000)
            .evaluator("for the first side", turned([1, -1]))
            .evaluator("for the last mover", turned([-1, -1]))
            .run();
        let kinds: Vec<_> = findings.faults.iter().map(|fault| fault.kind).collect();
        assert_eq!(kinds, [FaultKind::EvaluatorSide; 2], "{findings}");
    }
    is_caught(ConnectFour::default(), connect_four::basic);
    is_caught(Othello::default(), othello::basic);
    is_caught(Kalah::default(), kalah::basic);
    is_caught(Pig::default(), pig::basic);
}

/// Plays `moves` and their `images`, and checks that some set of mirrors maps one onto the other.
fn assert_mirrored<G: Notation + Features>(start: G, moves: &str, images: &str, mirrors: &[usize]) {
    let features = |moves| {
        let mut found = Vec::new();
        let game = text::position_after(&start, &start.read_moves(moves).unwrap());
        game.features(|side, feature| found.push((side.index(), feature)));
        found
    };
    let (set, mut mapped, mut expected) = (start.feature_set(), features(moves), features(images));
    for (_, feature) in &mut mapped {
        *feature = mirrors.iter().fold(*feature, |feature, &mirror| set.mirrors[mirror][feature]);
    }
    mapped.sort();
    expected.sort();
    assert_eq!((mapped, set.check()), (expected, Ok(())));
}

#[test]
fn mirrors_map_features_as_they_map_the_board() {
    assert_mirrored(ConnectFour::default(), "1 1 2 2 3 7", "7 7 6 6 5 1", &[0]);
    assert_mirrored(ConnectFour::new(5, 4).unwrap(), "1 2 1 4 1", "5 4 5 2 5", &[0]);
    assert_mirrored(Othello::default(), "d3 c5 f6", "e6 f4 c3", &[0, 1]);
    assert_mirrored(Othello::new(4).unwrap(), "b1", "a2", &[2]);
}

#[test]
fn the_pictures_hide_nothing_from_learning() {
    fn assert_no_warning(game: impl View) {
        let findings = Check::new(game).positions(1_000).view().run();
        assert!(findings.warnings.is_empty(), "{findings}");
    }
    assert_no_warning(Checkers::default());
    assert_no_warning(Dots::new(2, 2).unwrap());
    assert_no_warning(Hex::new(3).unwrap());
    assert_no_warning(Kalah::new(4, 3).unwrap());
    assert_no_warning(Othello::new(4).unwrap());
    assert_no_warning(Pig::new(10).unwrap());
    // Nor are its dice taken for hidden cards, without its picture.
    assert_eq!(Check::new(Pig::new(10).unwrap()).positions(2_000).run().warnings, []);
}

#[test]
fn quoridor_conforms() {
    check(QuoridorDuel::default(), quoridor::basic).positions(400).assert_sound();
}
