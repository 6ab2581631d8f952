//! The piece letters of other languages.

use anyply_chess::pgn::PgnReader;
use anyply_chess::{Chess, EpdReader, PieceLetters};
use anyply_game_core::{Game, Notation};
use anyply_testkit::{random_position, seeded};
use proptest::prelude::*;

use crate::{START, line, line_in};

#[test]
fn an_unknown_letter_is_never_a_pawn() {
    for moves in ["Cc3", "e4 e5 Hf3", "Nf3 d5 Ff4", "e4 d5 c4 a6 Cxd5", "Pf3", "Ee4", "Кf3", "e8=D"]
    {
        let refusal = line(START, moves);
        assert!(refusal.contains("another language"), "{moves}: {refusal}");
    }
    assert!(line(START, "cc3").contains("is not a move"));
    assert_eq!(line(START, "Pe4 D7d5 Exd5 C6"), "e4 d5 exd5 c6");
    assert_eq!(line_in(&"en".parse().unwrap(), START, "Pf3"), "f3");
    for pgn in ["1. Cf3 Cf6 *", "1. e4 e5 2. Re2 Cc6 *"] {
        let refusal = PgnReader::new(pgn.as_bytes()).next().unwrap().unwrap_err().to_string();
        assert!(refusal.contains("another language"), "{pgn}: {refusal}");
    }
}

#[test]
fn each_language_reads_the_same_game() {
    for (language, moves) in [
        ("German", "e4 d5 Sf3 Dd6 Lc4 dxc4 Ke2 Kd8 Te1"),
        ("KDTLS", "E4 D7D5 sf3 Dd8-d6 ♗c4 dc Ke2 kd8 TE1"),
        ("fr", "1.e4 d5 2.Cf3 Dd6 3.Fc4 dxc4 4.Re2 rd8 5.Te1"),
        ("nl", "e4 d5 Pf3 Dd6 Lc4 dxc4 Ke2 Kd8 Te1"),
        ("hu", "e4 d5 Hf3 Vd6 Fc4 dxc4 Ke2 Kd8 Be1"),
        ("ru", "е4 d5 Кf3 Фd6 Сс4 d:c4 Крe2 Крd8 Лe1"),
        ("Кр, Ф, Т, С, К", "e4 d5 Кf3 Фd6 Сc4 dxc4 Крe2 Крd8 Тe1"),
    ] {
        let read = line_in(&language.parse().unwrap(), START, moves);
        assert_eq!(read, "e4 d5 Nf3 Qd6 Bc4 dxc4 Ke2 Kd8 Re1", "{language}");
    }
}

#[test]
fn given_letters_replace_the_english_ones() {
    let (german, hungarian) = ("de".parse().unwrap(), "hu".parse().unwrap());
    assert!(line_in(&german, START, "Nf3").contains("the pieces are K, D, T, L and S"));
    assert!(line_in(&german, START, "d4 e5 DXE5").contains("is not a move"));
    let promotes = "8/4P3/8/8/8/k7/8/K7 w - - 0 1";
    for (letters, mv, read) in [
        (&german, "e8D", "e8=Q"),
        (&german, "e8=S!", "e8=N"),
        (&hungarian, "e8=B", "e8=R"),
        (&hungarian, "e7e8b", "e8=B"),
    ] {
        assert_eq!(line_in(letters, promotes, mv), read);
    }
    let epd = "4k3/8/4K3/8/8/8/8/R7 w - - bm Ta8+;".as_bytes();
    let epd = EpdReader::new(epd).piece_letters(german).next().unwrap().unwrap();
    assert_eq!(epd.position.write_moves(&epd.moves("bm").unwrap()), ["Ra8#"]);
    for wrong in ["KDTL", "KDTLL", "greek", "K1TLS", ""] {
        assert!(wrong.parse::<PieceLetters>().is_err(), "{wrong}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_translated_move_is_itself_or_is_refused(seed: u64, plies in 0..200usize) {
        let game = random_position(Chess::default(), seed, plies);
        for list in ["RDTFC", "RDTAC", "KDTLP", "KVBFH", "KHWGS", "KDHBR", "KDTLR"] {
            let letters: PieceLetters = list.parse().unwrap();
            let translate = |c| "KQRBN".find(c).map_or(c, |piece| list.as_bytes()[piece].into());
            for mv in game.legal_moves() {
                let name: String = game.write_move(mv).chars().map(translate).collect();
                prop_assert_eq!(letters.read_move(&game, &name), Ok(mv), "{} in {}", name, game.fen());
                // An English letter with another meaning, or a file and a rank, cannot be told.
                if !name.contains(['R', 'B']) && !name[1..].starts_with(char::is_numeric) {
                    prop_assert_eq!(game.read_move(&name).unwrap_or(mv), mv, "{}", name);
                }
            }
        }
    }
}
