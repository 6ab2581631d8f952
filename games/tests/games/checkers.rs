use anyply_game_core::conformance::Check;
use anyply_game_core::{Game, Notation, Outcome, Side, View};
use anyply_games::{Checkers, checkers};

use crate::reference::{assert_refused, names, read};

fn position(text: &str) -> Checkers {
    read(&Checkers::default(), text)
}

#[test]
fn checkers_conforms() {
    for game in [Checkers::default(), position("B:WK29,K30,21:BK3,K4,12")] {
        let check = Check::new(game).positions(5_000).notation().view();
        check.evaluator("basic", checkers::basic).assert_sound();
    }
}

#[test]
fn any_capture_may_be_chosen_but_must_be_finished() {
    assert_eq!(names(&position("W:W22,32:B10,17,18")), ["22x13", "22x15x6"]);
    // A man captures only forwards, and its move ends where it is crowned.
    assert_eq!(names(&position("B:W10:B15")), ["15-18", "15-19"]);
    assert_eq!(names(&position("B:W26,27:B22")), ["22x31"]);
    assert_eq!(names(&position("B:W26,27:BK22")), ["22x31x24"]);
    assert_eq!(position(r#"[FEN "B:W26,27:B22"] 22x31"#).write_position().unwrap(), "W:W27:BK31");
}

#[test]
fn a_king_may_jump_round_to_its_own_square() {
    let mut game = position("B:W14,15,22,K23:BK10");
    assert_eq!(names(&game), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert!(game.read_move("10x10").unwrap_err().to_string().contains("ambiguous"));
    game.apply(game.read_move("10x17x26x10").unwrap());
    assert_eq!(game.write_position().unwrap(), "W:W:BK10");
    assert_eq!(game.ending(), Some("no pieces left"));
}

#[test]
fn a_side_that_is_blocked_has_lost() {
    let game = position("B:W32:B28");
    assert_eq!(game.outcome(), Some(Outcome::Win(Side::Second)));
    assert_eq!(game.ending(), Some("no moves left"));
}

#[test]
fn repetition_and_forty_quiet_moves_draw() {
    let ending = |fen: &str, moves: &str| position(&format!(r#"[FEN "{fen}"] {moves}"#)).ending();
    let (kings, seven) = ("B:WK32:BK1,4", "1-5 32-28 5-1 28-32 1-6 32-27 6-1");
    assert_eq!(ending(kings, seven), None);
    assert_eq!(ending(kings, &format!("{seven} 27-32")), Some("threefold repetition"));
    let late = "B:WK32:BK1,4:H78:F90";
    assert_eq!(ending(late, "1-5"), None);
    assert_eq!(ending(late, "1-5 32-28"), Some("forty-move rule"));
    assert_eq!(ending(late, "4-8 32-28"), None);
    // A move that wins does so even as the last of the forty.
    assert_eq!(ending("W:WK27:B28:H79", "27-32"), Some("no moves left"));
}

#[test]
fn games_are_read_as_people_write_them() {
    let expected = position("11-15 22-18 15x22 25x18").write_position();
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18",
        "1.11–15, 22–18; 2.15-22! 25×18 1/2-1/2",
        "[Event \"A: b-c\"]\n[Result \"2-0\"]\n\n1. 11-15 {Single Corner} 22-18 (23-19) 2. 15x22 25x18 2-0\n",
        "B:W18,21,23,24,26-32:B1-10,12",
        "FEN: r:b1-10, 12:w18, 21, 23, 24, 26-32.",
        "[Event \"?\"]\n[FEN \"B:W18,21,23-32:B1-10,12,15\"]\n1. 15x22 25x18 *",
    ] {
        assert_eq!(position(text).write_position(), expected, "{text}");
    }
    let game = position("W:W22:B10,18");
    assert_eq!(game.read_move("22x6"), game.read_move("22x15x6"));
    assert_eq!(game.cells(game.read_move("22x6").unwrap()), [(5, 2), (3, 4), (5, 6)]);
}

#[test]
fn mistakes_in_checkers_are_named() {
    let cases = [
        ("11-15 22-18 9-13", "move 3: '9-13' is not a legal move; you must capture, by 15x22"),
        ("[FEN \"W:W22:B10,18\"] 22x15", "by 22x15x6"),
        ("11-17", "choose from"),
        ("X:W21:B1", "the side to move is B or W"),
        ("B:W21", "both sides"),
        ("B:W33:B1", "'33' is not a square"),
        ("B:W21:B21", "square 21 is listed twice"),
        ("B:W21:W22", "White's pieces are listed twice"),
        ("B:W:B1", "White has no pieces"),
    ];
    assert_refused(&Checkers::default(), &cases);
    let mut warnings = Vec::new();
    let game = Checkers::default().read_position("B:W1:B9", &mut warnings).unwrap();
    assert_eq!((game.write_position().unwrap().as_str(), warnings.len()), ("B:WK1:B9", 1));
}
