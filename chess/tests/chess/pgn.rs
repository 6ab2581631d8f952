//! Reading and writing PGN.

use anyply_chess::Chess;
use anyply_chess::pgn::{MAX_COMMENT_BYTES, MAX_NESTING, MAX_PLIES, PgnGame, PgnReader};
use anyply_game_core::{Game, Notation, Rng};
use anyply_testkit::seeded;
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

const NEXT: &str = "\n[Event \"next\"]\n\n1. d4 *\n";

/// Each game's main line or error, and then the warnings.
fn read_all<R: std::io::Read>(mut reader: PgnReader<R>) -> Vec<String> {
    let main_line = |game: PgnGame| game.start.write_moves(&game.main_line()).join(" ");
    let games = reader.by_ref().map(|game| game.map_or_else(|error| error.to_string(), main_line));
    [games.collect(), reader.take_warnings()].concat()
}

fn read(text: &str) -> Vec<String> {
    read_all(PgnReader::new(text.as_bytes()))
}

fn first(text: &str) -> PgnGame {
    PgnReader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn games_are_told_apart() {
    for text in [
        "1. e4 e5 1-0 1. d4 d5 0-1",
        "1. e4 e5\n\n1. d4 d5",
        "e4 e5 1 - 0\nd4\n\nd5",
        "[White \"a\"] 1.e4 e5 [White \"b\"] 1.d4 d5",
        "% escape\n[Event \"a\"]\n\n[Site \"a\"]\n\n1.\ne4 e5 *\u{feff}[Event \"b\"]\r1. d4 d5 *\u{1a}",
    ] {
        assert_eq!(read(text), ["e4 e5", "d4 d5"], "{text}");
    }
    assert_eq!(read(&format!("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n{NEXT}")), ["", "d4"]);
    assert!(read(" \n").is_empty());
}

#[test]
fn nothing_is_skipped_silently() {
    for (text, warning) in [
        ("All the e4 games\n1. e4 e5 *", "line 1: skipped the text 'All the e4 games'"),
        ("1. The e4 games\n---\n1. e4 e5 *", "line 1: skipped the text '1. The e4 games'"),
        ("1. e4 e5 * Black resigns", "line 1: skipped the text 'Black resigns'"),
        ("1. e4 3... e5 *", "line 1: move 1 is numbered 3"),
        (
            "[Result \"1-0\"]\n1. e4 e5 0-1",
            "line 2: the game ends in 0-1, but its Result tag says 1-0",
        ),
        ("1. e4 e5 (1... -- 2. d4) *", "line 1: kept the moves after a null move as a comment"),
    ] {
        assert_eq!(read(text)[..2], ["e4 e5", warning], "{text}");
    }
}

#[test]
fn numbers_may_start_at_zero() {
    for text in [
        "[Event \"a\"]\n0. e4 e5 1. Nf3 Nc6 *",
        "0.e4 e5\n1.Nf3 {a} 1...Nc6",
        "0. e4 0... e5 1. Nf3 1. ... Nc6",
    ] {
        assert_eq!(read(&format!("{text}\n1. d4 *")), ["e4 e5 Nf3 Nc6", "d4"], "{text}");
    }
}

#[test]
fn brackets_that_replace_no_move_do_not_cost_the_game() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O";
    for (end, written) in [
        ("( 4... O-O 5. d3 {even} ) 1-0", "4. O-O (4. O-O O-O 5. d3 {even}) 1-0"),
        ("(Nxe4 5. Re1) 4... d6 *", "4. O-O (4. O-O Nxe4 5. Re1) 4... d6 *"),
        ("d6 (5. d3) *", "d6 (4... d6 5. d3) *"),
        ("(Black lost on time) 1-0", "4. O-O {(Black lost on time)} 1-0"),
    ] {
        let text = format!("{opening} {end}");
        assert_eq!(read(&text).len(), 2, "one game and one warning: {text}");
        let game = first(&text).to_string().replace('\n', " ");
        assert!(game.contains(written), "{game}");
    }
    assert_eq!(read("[Event \"a\"] (1. d4 d5) 1. e4 *")[0], "e4");
    assert!(read("[Event \"a\"] (1. d4 d5")[0].contains("never closed"));
}

#[test]
fn a_bad_game_is_reported_and_the_next_is_read() {
    let deep = format!("1. e4 {}", "(1. d4 ".repeat(MAX_NESTING + 1));
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4 + 1);
    let wordy = format!("1. e4 {{{}}} *", "x".repeat(MAX_COMMENT_BYTES + 1));
    for (text, cause) in [
        ("1. e4 e5\n2. Ke3 Nc6 *", "line 2: move 2: 'Ke3' is not legal"),
        ("1. Nf9 e5 *", "line 1: move 1: 'Nf9' is not a move"),
        ("1. e4 @ e5 *", "'@' is not a move"),
        ("1. e4 $300 *", "'$300' is not a move"),
        ("1. e4 (1. d5) *", "'d5' is not legal"),
        ("1. e4 {oops e5 *", "line 1: the comment that starts with { is never closed"),
        ("1. e4 (1. d4 e5 *", "line 1: the variation that starts with ( is never closed"),
        ("1. e4 Z0 2. d4 *", "'Z0' is a null move"),
        ("1. e4 -- 2. d4 *", "'--' is a null move"),
        ("[White \"a\"][FEN \"startpos\"][FEN \"x\"] 1. e4 *", "two FEN tags"),
        ("1. e4 e5 2. Bb5xNc6 *", "'Bb5xNc6' is not a move"),
        ("1. e4 ) *", "closes no variation"),
        ("[White \"Ann\n[Black \"Bo\"]\n1. e4 *", "is not a tag"),
        ("[Variant \"Atomic\"]\n1. e4 *", "variant 'Atomic'"),
        ("[FEN \"8/8/8 w\"]\n1. e4 *", "line 1: FEN: the board has 3 ranks"),
        (&deep, "nest over"),
        (&long, "plies"),
        (&wordy, "comment is longer"),
    ] {
        let games = read(&format!("{text}{NEXT}"));
        assert!(games.len() == 2 && games[0].contains(cause) && games[1] == "d4", "{games:?}");
    }
}

#[test]
fn tags_are_read_however_they_are_quoted() {
    for (tag, value) in [
        (r#"[white “Ann”]"#, "Ann"),
        (r#"[ White Ann ]"#, "Ann"),
        (r#"[White "Ann""#, "Ann"),
        (r#"[White "Ann "the rook" [2]"]"#, r#"Ann "the rook" [2]"#),
        (r#"[White "a\"b\\c\d"]"#, r#"a"b\c\d"#),
        (r#"[White "C:\"]"#, r"C:\"),
        (r#"[White "Ann”]"#, "Ann"),
        (r#"[White "Ann']"#, "Ann"),
        (r#"[White "Ann]"#, "Ann"),
        (r#"[White Ann"]"#, "Ann"),
        (r#"[White "Ann”] [Black "Bo"]"#, "Ann"),
        (r#"[White 'Ann "the rook"']"#, r#"Ann "the rook""#),
        (r#"[White ""]"#, ""),
    ] {
        assert_eq!(first(tag).tag("White"), Some(value), "{tag}");
    }
}

#[test]
fn an_odd_or_repeated_tag_stays_in_its_game() {
    let header = "[Event \"a\"]\n[White \"Ann\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n";
    for extra in [
        "[White Elo \"1500\"]",
        "[Event Date \"2020\"]",
        "[White's clock: “1:00”]",
        "[White \"Ann\"]",
        "[White \"Bo\"]",
        "[Event \"b\"]",
        header,
    ] {
        let game = first(&format!("{header}{extra}\n\n1. Rh8+ *"));
        assert_eq!((game.tag("White"), game.moves.len()), (Some("Ann"), 1), "{extra}");
    }
    assert_eq!(first("[White Elo \"1500\"] *").tag("White Elo"), Some("1500"));
    assert_eq!(first("[White \"?\"][White \"Ann\"] *").tags, [("White".into(), "Ann".into())]);
    let twice = read("[White \"Ann\"]\n[White \"Bo\"]\n1. e4 *");
    assert_eq!(twice, ["e4", "line 2: skipped a second White tag, 'Bo'"]);
    assert_eq!(read(&format!("{header}[Event \"a\"]\n[White \"Bo\"]\n1. e4 *")), ["", "e4"]);
}

#[test]
fn a_double_forfeit_is_not_castling() {
    let last_move = |result: &str, end: &str| {
        let games =
            read(&format!("[Result \"{result}\"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {end}{NEXT}"));
        assert_eq!(games[1..], ["d4"]);
        games[0].split_once("Bc5").unwrap().1.trim().to_owned()
    };
    assert_eq!([last_move("0-0", "0-0"), last_move("0-0", "0–0 {absent}")], ["", ""]);
    for (result, end) in [("*", "0-0"), ("0-0", "4. 0-0"), ("0-0", "4. 0-0 0-0"), ("0-0", "0-0 *")]
    {
        assert_eq!(last_move(result, end), "O-O", "{result} {end}");
    }
}

#[test]
fn tokens_may_touch_and_marks_may_stand_anywhere() {
    for text in [
        "1. Nf3 Nf6 2. e40-1",
        "1.Nf3Nf62.e4!0-1",
        "1. Nf3$1Nf6 $14. 2. e4 $1... 0:1",
        "1. Nf3→ Δ Nf6 ⨀ 2. ⌓e4=∞ TN 0-1",
    ] {
        assert_eq!(read(text), ["Nf3 Nf6 e4"], "{text}");
        assert_eq!(first(text).result(), "0-1", "{text}");
    }
    assert_eq!(first("1. e4½-½").result(), "1/2-1/2");
    assert_eq!(first("1. e4 → Δ *").moves[0].glyphs, [40, 140]);
    assert!(first("[Variant \"FRC\"] 1. e4 *").start.is_chess960());
}

#[test]
fn the_games_before_a_cut_are_all_read() {
    // A block holds 128 KiB of text, so this has three, and the cut spoils the last.
    let text = NEXT.repeat(300_000 / NEXT.len());
    let bytes = compress_to_vec(text.as_bytes(), CompressionLevel::Fastest);
    let cut = std::io::Cursor::new(bytes[..bytes.len() - 6].to_vec());
    let mut games = read_all(PgnReader::unpacking(cut));
    assert!(games.pop().unwrap().contains("cut short"));
    assert_eq!(games, vec!["d4"; (256 << 10) / NEXT.len()]);
}

#[test]
fn annotations_are_kept() {
    let game = first(
        "[Mine \"x\"] {start} 1. e4!? {one\n (1)} e5 $14 ({or} 1... c5 2. Nf3 (2. c3±) d6) {after}\n\
         2. Nf3 ; two\nNc6 1:0 {resigns}",
    );
    let written = game.to_string();
    let (tags, moves) = written.split_once("\n\n").unwrap();
    assert!(tags.ends_with("[Result \"1-0\"]\n[Mine \"x\"]"), "{tags}");
    assert_eq!(
        moves,
        "{start} 1. e4 $5 {one (1)} 1... e5 $14 ({or} 1... c5 2. Nf3 (2. c3 $16)\n\
         2... d6) {after} 2. Nf3 {two} 2... Nc6 {resigns} 1-0\n\n"
    );
    assert_eq!(first(&written).moves, game.moves);
}

#[test]
fn compressed_files_may_have_many_frames_and_may_not_be_cut() {
    let frame = compress_to_vec(NEXT.as_bytes(), CompressionLevel::Fastest);
    let skippable = b"\x50\x2a\x4d\x18\x01\0\0\0x";
    let bytes = [skippable, &frame[..], skippable, &frame[..]].concat();
    let read = |bytes: &[u8]| read_all(PgnReader::unpacking(std::io::Cursor::new(bytes.to_vec())));
    assert_eq!(read(&bytes), ["d4", "d4"]);
    assert!(read(&bytes[..bytes.len() - 8]).last().unwrap().contains("cut short"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_written_game_is_read_back(
        seed: u64,
        start in 0..1920u32,
        name in r#"[a\]\[\\" é]{0,8}"#,
        comment in r#"(\[Event "|%|\}|\n|words |\{|;){0,40}"#,
    ) {
        let start = Chess::chess960(start).unwrap_or_default();
        let (mut end, mut rng, mut moves) = (start.clone(), Rng::new(seed), Vec::new());
        while let Some(mv) = rng.pick_move(&end, &end.legal_moves()).filter(|_| moves.len() < 150) {
            end.apply(mv);
            moves.push(mv);
        }
        let mut game = PgnGame::new(start, moves);
        game.set_tag("White", &name);
        game.moves[0].comments.push(comment);
        let mut reader = PgnReader::new(std::io::Cursor::new(game.to_string()));
        let back = reader.next().unwrap().unwrap();
        prop_assert_eq!((back.tag("White"), back.end()), (Some(&*name), end));
        prop_assert_eq!(back.to_string(), game.to_string());
        prop_assert!(read_all(reader).is_empty());
    }

    #[test]
    fn any_text_is_read_to_its_end(text in r#"(e4|e5|1\.|\[|\]|Event|"|\{|\}|\(|\)|\$|;|\n| |1-0|\*|é|…|Q|'|--){0,30}"#) {
        prop_assert!(PgnReader::new(text.as_bytes()).take(100).count() <= text.len());
    }
}
