use anyply_chess::Chess;
use anyply_game_core::{Game, Notation, Outcome, Side};

use crate::{START, after, at};

#[test]
fn each_ending_is_named() {
    for (fen, moves, ending) in [
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", Some("stalemate")),
        (START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", None),
        (START, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", Some("threefold repetition")),
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 90", "Ra2", None),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra2", Some("fifty-move rule")),
        ("7k/8/8/8/8/8/1r6/KB6 w - - 0 1", "Kxb2", Some("insufficient material")),
    ] {
        let game = after(fen, moves);
        assert_eq!(game.ending(), ending, "{moves}");
        assert_eq!(game.outcome(), ending.map(|_| Outcome::Draw), "{moves}");
    }
}

#[test]
fn mate_outranks_the_fifty_move_rule() {
    let game = after("7k/8/6K1/8/8/8/8/R7 w - - 99 90", "Ra8");
    assert_eq!(game.quick_outcome(), Some(Outcome::Win(Side::First)));
}

#[test]
fn lost_castling_rights_make_a_new_position() {
    let there_and_back = "Rh2 Kd8 Rh1 Ke8 ";
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    assert_eq!(after(fen, &there_and_back.repeat(2)).outcome(), None);
    assert_eq!(after(fen, &there_and_back.repeat(3)).outcome(), Some(Outcome::Draw));
}

#[test]
fn en_passant_is_in_the_key_only_when_legal() {
    let pinned = after("4k3/8/8/8/4p3/8/3P4/K3R3 w - - 0 1", "d4");
    assert_eq!(pinned.key(), at("4k3/8/8/8/3Pp3/8/8/K3R3 b - - 0 1").key());
    let free = after("4k3/8/8/8/4p3/8/3P4/K7 w - - 0 1", "d4");
    assert_ne!(free.key(), at("4k3/8/8/8/3Pp3/8/8/K7 b - - 0 1").key());
}

#[test]
fn chess960_starts_are_numbered() {
    let usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(Chess::chess960(518).unwrap().fen(), usual);
    assert!(Chess::chess960(960).unwrap_err().to_string().contains("960"));
}

#[test]
fn a_side_stands_with_the_pieces_that_it_has_won() {
    use anyply_game_core::{Side, View};

    let shown = |game: &anyply_chess::Chess, side| {
        let standing = game.standing(side)?;
        Some((String::from_iter(standing.pieces.iter().map(|it| &it.text[..])), standing.value))
    };
    let game = crate::at("4k3/pp6/2n5/8/8/8/P7/R2QK3 w - - 0 1");
    assert_eq!(shown(&game, Side::First), Some(("qr".to_owned(), 10)));
    assert_eq!(shown(&game, Side::Second), Some(("NP".to_owned(), -10)));
    assert_eq!(shown(&crate::at(crate::START), Side::First), None);
}
