use std::fmt::Debug;

use anyply_game_core::{Game, Notation, Rng, View, text};
use anyply_games::{Checkers, ConnectFour, Hex, Kalah, Othello, OthelloMove, Pig};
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

/// Plays games to their ends, beside a copy that is read from its text before every move.
fn assert_text_decides_the_outcome<G: Notation>(start: G) {
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let mut game = start.clone();
        while game.outcome().is_none() {
            let text = game.write_position().unwrap();
            let mut copy = read(&start, &text).unwrap();
            assert_eq!((copy.key(), copy.idle_plies()), (game.key(), game.idle_plies()), "{text}");
            assert_eq!(copy.legal_moves().len(), game.legal_moves().len(), "{text}");
            let mv = rng.pick_move(&game, &game.legal_moves()).unwrap();
            game.apply(mv);
            copy.apply(mv);
            // Only the moves can show a repetition.
            if game.ending() != Some("threefold repetition") {
                let again = read(&start, &game.write_position().unwrap()).unwrap();
                assert_eq!([copy.outcome(), again.outcome()], [game.outcome(); 2], "{text}");
            }
        }
    }
}

#[test]
fn a_position_keeps_all_that_decides_the_outcome() {
    assert_text_decides_the_outcome(Checkers::default());
    let late = read(&Checkers::default(), "B:WK32:BK1,K2:H70").unwrap();
    assert_eq!(late.write_position().unwrap(), "B:WK32:BK1,K2:H70");
    assert_text_decides_the_outcome(late);
    assert_text_decides_the_outcome(ConnectFour::default());
    assert_text_decides_the_outcome(Hex::new(3).unwrap());
    assert_text_decides_the_outcome(Hex::new(3).unwrap().swap_rule(false));
    assert_text_decides_the_outcome(Kalah::default());
    assert_text_decides_the_outcome(Kalah::default().empty_capture(false));
    assert_text_decides_the_outcome(Othello::new(6).unwrap());
    assert_text_decides_the_outcome(Pig::new(20).unwrap());
}

#[test]
fn errors_name_the_cause_and_the_place() {
    let error = read(&ConnectFour::default(), "4444444").unwrap_err();
    assert_eq!(error, "move 7: column 4 is full");
    let error = read(&ConnectFour::default(), "12121212").unwrap_err();
    assert_eq!(error, "move 8: '2' cannot be played: the game is over");
    let error = read(&Othello::new(4).unwrap(), "..../.oz./.xo./.... x").unwrap_err();
    assert_eq!(error, "c2: 'z' is not x, o or '.'");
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
    let is_title = |line| text::is_title(&Pig::default(), line);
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

#[test]
fn a_finished_game_of_kalah_is_drawn_with_its_last_seeds_stored() {
    let game = read(&Kalah::new(2, 1).unwrap(), "0,0,1/2,1,0 north").unwrap();
    assert_eq!(game.write_position().unwrap(), "0,0,1/2,1,0 north");
    let swept = read(&game, "0,0,1/0,0,3 north").unwrap();
    assert_eq!(game.picture().to_string(), swept.picture().to_string());
    assert!(game.picture().to_string().contains("South 1, North 3"));
}

#[test]
fn pasted_pgn_gives_its_main_line() {
    let start = Othello::default();
    for pgn in [
        "[Black \"Ann #1\"]\n[Result \"33-31\"]\n1. F5 D6\n2. C3 D3\n33-31",
        "1. F5 {the usual} D6 (1... F6)\n3. C3 D3 34-30",
        "1.f5 1...d6 2.c3 d3 *",
    ] {
        assert_eq!(start.read_moves(pgn), start.read_moves("f5d6c3d3"), "{pgn}");
    }
    for pgn in ["[FEN \"x\"] 1. f5", "1. f5 {d6", "1. f5 (d6"] {
        assert!(start.read_moves(pgn).is_err(), "{pgn}");
    }
}

#[test]
fn numbered_lines_are_one_game_and_numbered_games_are_not() {
    let games = |file: &str| {
        let texts = text::game_texts(text::Lines::new(file.as_bytes()).records());
        let start = ConnectFour::default();
        let plies = |text: text::GameText| {
            Some(text::read_game(&text, &start, &mut Vec::new()).ok()?.1.len())
        };
        texts.map(|text| plies(text.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(games("1. 4 4\n2. 5 3\n3. 1\n1. 4 4 2. 5\n3 3. 1\n44"), [Some(5), Some(5), Some(2)]);
    assert_eq!(games("1. 4453\n2. 3344"), [Some(4), None]);
    assert_eq!(games("[FEN \"44\"]\n\n5 3\n1 1-0\n[Event \"b\"] 4 *"), [Some(3), Some(1)]);
}

#[test]
fn connect_four_is_read_from_its_board() {
    for (start, seed) in
        [(7, 6), (12, 4), (4, 9)].into_iter().flat_map(|it| (0..60).map(move |seed| (it, seed)))
    {
        let start = ConnectFour::new(start.0, start.1).unwrap();
        let (mut game, mut rng) = (start.clone(), Rng::new(seed));
        for _ in 0..seed {
            rng.pick_move(&game, &game.legal_moves()).into_iter().for_each(|mv| _ = game.apply(mv));
        }
        let (picture, (columns, rows)) = (game.picture(), game.picture().size());
        let side = |at| picture.token((at % columns, at / columns)).and_then(|it| it.side);
        let cells =
            Vec::from_iter((0..columns * rows).map(|at| side(at).map_or(0, |it| it.index() + 1)));
        let row = |row: &[usize]| String::from_iter(row.iter().map(|&it| ['.', 'r', 'y'][it]));
        let rows = Vec::from_iter(cells.chunks(columns).map(row));
        for board in [rows.join("/"), rows.join("\n"), format!("{cells:?}")] {
            let (first, moves) = text::read_pasted(&start, &board, &mut Vec::new()).unwrap();
            let found = text::position_after(&first, &moves);
            assert_eq!((&found, found.outcome()), (&game, game.outcome()), "{board}");
        }
    }
    for (board, cause) in [
        ("..../r.../....", "floats in column 1"),
        ("..../..../rr..", "2 red and 0 yellow"),
        ("..../r.../y...", "no game was found"),
        ("y.../yyy./rrrr", "no game was found"),
        (".../.../.../r..", "3 rows"),
    ] {
        let error = read(&ConnectFour::new(4, 3).unwrap(), board).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
