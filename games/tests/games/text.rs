use std::fmt::Debug;

use anyply_game_core::{Game, Notation, View};
use anyply_games::{ConnectFour, Kalah, Othello, OthelloMove, Pig};
use anyply_testkit::random_position;

fn read<G: Notation>(start: &G, text: &str) -> Result<G, String> {
    start.read_position(text, &mut Vec::new()).map_err(|error| error.to_string())
}

fn assert_round_trips<G: Notation + View + PartialEq + Debug>(start: G) {
    for seed in 0..100 {
        let mut game = random_position(start.clone(), seed, seed as usize);
        for mv in game.legal_moves() {
            assert_eq!(game.read_move(&game.write_move(mv).to_uppercase()), Ok(mv));
            let rows = game.picture().rows;
            assert!(game.cells(mv).iter().all(|&(column, row)| column < rows[row].len()));
            let undo = game.apply(mv);
            let text = game.write_position().unwrap();
            let pasted = format!(" “{}”\r\n", text.to_uppercase());
            assert_eq!(read(&start, &text).as_ref(), Ok(&game));
            assert_eq!(read(&start, &pasted).as_ref(), Ok(&game));
            game.undo(mv, undo);
        }
    }
}

#[test]
fn moves_and_positions_round_trip() {
    assert_round_trips(ConnectFour::default());
    assert_round_trips(ConnectFour::new(12, 4).unwrap());
    (4..=8).for_each(|size| assert_round_trips(Othello::new(size).unwrap()));
    assert_round_trips(Kalah::default());
    assert_round_trips(Kalah::new(15, 233).unwrap());
    assert_round_trips(Pig::new(20).unwrap());
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let error = read(&ConnectFour::default(), "4444444").unwrap_err();
    assert_eq!(error, "move 7: column 4 is full");
    let error = read(&ConnectFour::default(), "12121212").unwrap_err();
    assert_eq!(error, "move 8: '2' cannot be played: the game is over");
    let error = read(&Othello::new(4).unwrap(), "..../.oz./.xo./.... x").unwrap_err();
    assert_eq!(error, "c2: 'z' is not x, o or '.'");
    let error = Kalah::default().read_moves("3 3").unwrap_err();
    assert_eq!(error.to_string(), "move 2: pit 3 is empty");
    let error = read(&Pig::default(), "100 0 0 first").unwrap_err();
    assert_eq!(error, "first's points: '100' is not a number from 0 to 99");
}

#[test]
fn othello_transcripts_leave_out_spaces_and_passes() {
    let start = Othello::default();
    assert_eq!(start.write_moves(&start.read_moves("F5d6C3").unwrap()), ["f5", "d6", "c3"]);
    let stuck = read(&Othello::new(4).unwrap(), "ox../..../..../.... x").unwrap();
    assert_eq!(stuck.legal_moves(), [OthelloMove::PASS]);
    assert_eq!(stuck.read_moves("c1"), stuck.read_moves("pass c1"));
    assert_eq!(stuck.read_moves("c1").unwrap().len(), 2);
}

#[track_caller]
fn assert_alike<G: Notation>(start: G, clean: &str, variants: &[&str]) {
    let expected = read(&start, clean).unwrap().write_position();
    for variant in variants {
        assert_eq!(
            read(&start, variant).map(|game| game.write_position()),
            Ok(expected.clone()),
            "{variant}"
        );
    }
}

#[test]
fn positions_are_read_as_people_paste_them() {
    let link = "https://example.org/?pos=4453";
    let columns = [
        "Position: 4453",
        link,
        "1. 4 4 2. 5 3",
        "[4, 4, 5, 3]",
        "4—4|5−3.",
        "４４５３ # x",
        "44 53",
        "4453 -2",
    ];
    assert_alike(ConnectFour::default(), "4453", &columns);
    let discs = [
        "Position: ..../.ox./.xo./.... Black to move",
        ".....ox..xo.....*",
        "-----OX--XO----- X; B1:+2;",
    ];
    assert_alike(Othello::new(4).unwrap(), "..../.ox./.xo./.... x", &discs);
    assert_alike(Othello::default(), "f5d6c3", &["1. f5 d6 2. c3", "Moves: F5-D6-C3."]);
    assert_alike(Pig::default(), "40 31 9 first", &["position=40/31/9 First to play"]);
    assert_eq!(Kalah::default().read_moves("36"), Kalah::default().read_moves("3-6"));
}

#[test]
fn what_could_be_misread_is_refused_or_warned_of() {
    let (game, mut warnings) = (ConnectFour::default(), Vec::new());
    assert_eq!(game.read_position("4 -1", &mut warnings).unwrap().write_position().unwrap(), "4");
    assert_eq!(warnings.len(), 1);
    for moves in ["4453 2", "4 4 -1", "44. 53", "4.4"] {
        assert!(game.read_moves(moves).is_err(), "{moves}");
    }
    let error = read(&Kalah::default(), "4,4,4,4,4,0/4,4,4,4,4,4,4,0 south").unwrap_err();
    assert!(error.contains("found 6 fields"), "{error}");
}

#[test]
fn a_title_is_told_from_a_record_gone_wrong() {
    let is_title = |line| anyply_game_core::text::is_title(&Pig::default(), line);
    for line in ["My games", "OPENINGS", "Tests 1/2/2024", "position,score", "== Book ==", ",,,"] {
        assert!(is_title(line), "{line}");
    }
    for line in [
        "40 31 9 firts",
        "roll 7",
        "Tiger: f5 d6",
        "Position: 4444444",
        "X.o .x. ..",
        "4,4/4 south",
    ] {
        assert!(!is_title(line), "{line}");
    }
}
