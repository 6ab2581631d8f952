//! Polyglot books.

use anyply_chess::pgn::PgnReader;
use anyply_chess::{BookBuilder, PolyglotBook};
use anyply_game_core::{Book, Notation};
use anyply_testkit::test_data;

use crate::at;

fn listed(book: &PolyglotBook, position: &str) -> Vec<String> {
    let game = at(position);
    book.entries(&game)
        .iter()
        .map(|&(mv, weight)| format!("{} {weight}", game.write_move(mv)))
        .collect()
}

fn built(pgn: &str, plies: usize, min_games: u32) -> PolyglotBook {
    let mut builder = BookBuilder::new(plies);
    PgnReader::new(pgn.as_bytes()).for_each(|game| builder.add(&game.unwrap()));
    builder.build(min_games)
}

fn bytes(book: &PolyglotBook) -> Vec<u8> {
    let mut bytes = Vec::new();
    book.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn weights_are_half_points_over_transpositions() {
    let pgn = "1. d4 d5 2. Nf3 Nf6 1/2-1/2 1. Nf3 d5 2. d4 Nf6 3. c4 0-1 1. d4 e6 1-0";
    let book = built(pgn, 4, 1);
    assert_eq!(listed(&book, "startpos"), ["d4 3"]);
    assert_eq!(listed(&book, "startpos moves d4 d5 Nf3"), ["Nf6 3"]);
    assert_eq!((book.moves(), built(pgn, 4, 2).moves()), (5, 2));
    assert_eq!(PolyglotBook::read(&bytes(&book)[..]), Ok(book));
}

#[test]
fn variations_count_as_games_without_a_result() {
    let book = built("1. e4 (1. d4 d5 (1... g5? 2. Bxg5) 2. c4 e6) (1. e4 c5) e5 1-0", 3, 1);
    assert_eq!(listed(&book, "startpos"), ["e4 2", "d4 1"]);
    assert_eq!(listed(&book, "startpos moves e4"), ["c5 1"]);
    assert_eq!(listed(&book, "startpos moves d4"), ["d5 1"]);
    assert_eq!(listed(&book, "startpos moves d4 g5"), ["Bxg5 1"]);
    assert!(listed(&book, "startpos moves d4 d5 c4").is_empty());
}

#[test]
fn the_bytes_are_those_of_the_published_format() {
    // The format's description gives 463b96181691fc9c as the key of the start.
    let expected = b"\x46\x3b\x96\x18\x16\x91\xfc\x9c\x03\x1c\x00\x02\0\0\0\0";
    assert_eq!(bytes(&built("1. e4 1-0", 1, 1)), expected);
}

#[test]
fn castling_rook_moves_and_promotions_stay_apart() {
    for (fen, name) in [
        ("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", "O-O-O"),
        ("7k/8/8/8/8/8/8/4R1K1 w - - 0 1", "Ra1"),
        ("7k/P7/8/8/8/8/8/6K1 w - - 0 1", "a8=N"),
    ] {
        let book = built(&format!("[FEN \"{fen}\"] 1. {name} *"), 1, 1);
        assert_eq!(listed(&book, fen), [format!("{name} 1")]);
    }
}

#[test]
fn what_is_not_a_whole_book_is_refused() {
    let whole = bytes(&PolyglotBook::builtin());
    assert_eq!(PolyglotBook::read(&whole[..]), Ok(PolyglotBook::builtin()));
    for (file, cause) in [
        (&whole[..whole.len() - 1], "cut short"),
        (&whole[..16 * 1000], "cut short"),
        (&whole[3..], "not a Polyglot book"),
        (b"1. e4 e5 2. Nf3\n", "not a Polyglot book"),
        (&[0; 64], "not a Polyglot book"),
        (b"", "empty"),
    ] {
        assert!(PolyglotBook::read(file).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(PolyglotBook::open("absent.bin").unwrap_err().to_string().contains("absent.bin"));
}

#[test]
fn another_programs_book_is_read() {
    let Some(path) = test_data("data/chess/book.bin") else { return };
    let moves = listed(&PolyglotBook::open(path).unwrap(), "startpos");
    assert_eq!(moves[..4], ["e4 12135", "d4 11257", "Nf3 3745", "c4 3294"]);
}
