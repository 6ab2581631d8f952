//! Moves, FEN and EPD as people write them.

use anyply_chess::{Chess, Epd, EpdReader};
use anyply_game_core::{Game, Notation};
use anyply_testkit::{random_position, seeded};
use proptest::prelude::*;

use crate::{START, at, line};

const ITALIAN: &str = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 7 5";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const PROMOTES: &str = "3r4/4P3/8/8/8/k7/8/K7 w - - 0 1";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1";

fn position(text: &str) -> (String, Vec<String>) {
    let mut warnings = Vec::new();
    let game = Chess::default().read_position(text, &mut warnings);
    (game.map_or_else(|error| error.to_string(), |game| game.fen()), warnings)
}

#[test]
fn every_spelling_gives_the_same_moves() {
    for moves in [
        "e2e4 d7d5 e4d5 g8f6",
        "E2-E4, D7-D5; E4XD5 NG8-F6",
        "1.e4! d5?! 2.ed Ktf6 *",
        "1. ♙e4 1…d5 2. e4:d5 ♞f6 ½–½",
        "Moves: “Pe2–e4 d5 ed5: nf6”",
        "[White \"A\"]\n1 e4 {best} d5 (1... c5 2. Nf3) 2 e×d5+- $1 Ngf6 N",
    ] {
        assert_eq!(line(START, moves), "e4 d5 exd5 Nf6", "{moves}");
    }
    for moves in ["0-0 0-0-0", "o-o OOO", "e1g1 e8a8", "1.0–0 Ke8-c8 0-1"] {
        assert_eq!(line(CASTLES, moves), "O-O O-O-O", "{moves}");
    }
    for moves in ["exd8=N", "ed8N", "e7d8n", "exd8(N)", "exd8/N", "ed=♘", "EXD8N"] {
        assert_eq!(line(PROMOTES, moves), "exd8=N", "{moves}");
    }
    for capture in ["exd6 e.p.", "exd6ep", "exd6(ep)", "ed e.p.", "exd6e.p."] {
        assert_eq!(line(START, &format!("e4 a6 e5 d5 {capture} cd")), "e4 a6 e5 d5 exd6 cxd6");
    }
    assert_eq!(line(START, "f3 e5 g4 Qh4 mate"), "f3 e5 g4 Qh4#");
    assert_eq!(line(START, ""), "");
}

#[test]
fn a_leading_b_is_never_guessed() {
    assert_eq!(line(PAWN_OR_BISHOP, "bxc3"), "bxc3");
    assert_eq!(line(PAWN_OR_BISHOP, "Bc3"), "Bxc3");
    assert_eq!(line(PAWN_OR_BISHOP, "be3"), "Be3");
    assert!(line(PAWN_OR_BISHOP, "BXC3").contains("ambiguous: bxc3 or Bxc3"));
    assert!(line(START, "e4 c5 b4 e6 Bxc5").contains("no bishop can reach c5"));
    assert!(line("4k3/8/8/8/8/8/3B4/4K3 w - -", "b2b4").contains("no piece on b2"));
}

#[test]
fn a_refused_move_says_why() {
    for (fen, moves, cause) in [
        (START, "e4 e5 Ke3", "move 3: 'Ke3' is not legal for White: the king on e1 cannot reach"),
        (START, "d4 d5 Nf3 Nf6 Nd2", "ambiguous: Nbd2 or Nfd2"),
        (START, "Bc4", "way to c4 is blocked"),
        (START, "Nd2", "own pawn is on d2"),
        (START, "e7e5", "the piece on e7 is Black's"),
        (START, "Nxf3", "captures nothing"),
        (START, "exd3", "nothing to capture"),
        (START, "Nf9", "the nearest legal move is Nf3"),
        (START, "Sf3", "the pieces are K, Q, R, B and N"),
        (START, "P-K4", "descriptive"),
        (START, "O-O", "f1 is in the way"),
        (START, "e4 f5 Qh5 a6", "still be in check"),
        (START, "e4 e5 Qh5 f6", "f7 is pinned"),
        (START, "f3 e5 g4 Qh4 a3", "ended in checkmate"),
        (START, "e4 1-0 e5", "after the result"),
        (START, "4 4", "only numbers"),
        (START, "e4 5755", "'5755' is not a move"),
        (START, "e4 (d4", "never closed"),
        (START, "e4=Q", "last rank"),
        (PROMOTES, "e7e8", "promote to"),
        (PROMOTES, "e8=K", "promotes to"),
        (PROMOTES, "Kb2", "would be in check"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "castle across"),
    ] {
        assert!(line(fen, moves).contains(cause), "{moves}: {}", line(fen, moves));
    }
}

#[test]
fn a_pasted_position_is_the_same_position() {
    let linked = ITALIAN.replace(' ', "_");
    for text in [
        ITALIAN.replace(' ', "\t") + "\r\n",
        ITALIAN.replace(' ', "\u{a0}").replace('-', "–"),
        ITALIAN.replace('/', " / ").replace(" b ", "/ Black "),
        format!("\u{feff}“{ITALIAN}”"),
        format!("FEN: {ITALIAN}."),
        format!("[FEN \"{ITALIAN}\"]"),
        format!("position fen {ITALIAN}"),
        format!("https://lichess.org/analysis/standard/{linked}?color=black"),
        format!("lichess.org/editor/{linked}"),
        format!("lichess.org/editor/{linked} # 1/2/2020, 1/2-1/2"),
        format!("FEN: https://lichess.org/analysis/{ITALIAN} # mine"),
        format!("Position: {ITALIAN} # https://example.org/a/b"),
        format!("{ITALIAN} (https://example.org/a/b)"),
        format!("https://example.org/a/b\nFEN: {ITALIAN}"),
        format!("https://a.example/?fen={}&x=1", ITALIAN.replace('/', "%2F").replace(' ', "+")),
        ITALIAN.replace("7 5", "bm d6 O-O; id \"a; b\"; hmvc 7; fmvn 5;"),
    ] {
        assert_eq!(position(&text), (ITALIAN.to_owned(), Vec::new()), "{text}");
    }
    assert!(position("position startpos moves e2e4").0.contains("/4P3/8/PPPP1PPP/RNBQKBNR b"));
}

#[test]
fn repairs_are_reported() {
    for (text, fen, warning) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "rights Qkq"),
        ("4k3/8/8/8/8/8/8/4KR2 w K - 0 1", "4k3/8/8/8/8/8/8/4KR2 w - - 0 1", "rights K"),
        ("4k3/8/8/8/8/8/8/4K2R w - e6 0 1", "4k3/8/8/8/8/8/8/4K2R w - - 0 1", "en passant"),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "counters"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 3 0", "4k3/8/8/8/8/8/8/4K2R w K - 3 1", "number is 0"),
        ("No. 5: 4k3/8/8/8/8/8/8/4K2R w K - 3 1", "4k3/8/8/8/8/8/8/4K2R w K - 3 1", "No. 5"),
    ] {
        let (read, warnings) = position(text);
        assert_eq!(read, fen);
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{text}: {warnings:?}");
    }
}

#[test]
fn a_refused_position_says_why() {
    for (text, cause) in [
        ("4k3/8/8/8/8/8/8/4K3", "side to move is missing"),
        ("4k3/8/8/8/8/8/8/4K3/8 w - - 0 1", "9 ranks"),
        ("4k3/8/8/7/8/8/8/4K3 w - - 0 1", "rank 5 ('7') has 7 squares"),
        ("4k3/8/8/3T4/8/8/8/4K3 w - - 0 1", "holds 'T'"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "Black is in check"),
        ("8/8/8/8/8/8/4P3/4K3 w - - 0 1", "Black has no king"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1", "impossible check"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn on a8"),
        ("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1", "too much material"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"),
        ("4k3/8/8/8/8/8/8/4K2R w KX - 0 1", "'KX - 0 1' follows the position"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 Ke2 Ke7", "follows the position"),
        ("e4 e5", "not a FEN"),
    ] {
        assert!(position(text).0.contains(cause), "{text}: {}", position(text).0);
    }
}

#[test]
fn an_epd_file_keeps_its_good_lines() {
    let file = format!(
        "My tests 1/2\n\n# note\n{CASTLES} BM O-O, Ra8 id “one”\nnonsense\n{PROMOTES};am e8=Q;D1 8"
    );
    let mut reader = EpdReader::new(file.as_bytes());
    let read: Vec<_> = reader.by_ref().collect();
    let [Ok(first), Err(error), Ok(last)] = &read[..] else { panic!("{read:?}") };
    assert_eq!((first.line, first.id(), first.moves("bm").unwrap().len()), (4, Some("one"), 2));
    assert!(error.to_string().starts_with("line 5:"));
    assert_eq!((last.operands("am"), last.operands("d1")), (vec!["e8=Q"], vec!["8"]));
    assert_eq!(reader.take_warnings(), ["line 1: skipped the text 'My tests 1/2'"]);
}

#[test]
fn epd_has_mates_and_detached_marks() {
    let read = |operations: &str| {
        let epd: Epd = format!("{PROMOTES} {operations}").parse().unwrap();
        let name = |mv| epd.position.write_move(mv);
        let best: Vec<_> = epd.moves("bm").unwrap().into_iter().map(name).collect();
        (best.join(" "), epd.mate().map_err(|error| error.to_string()))
    };
    for (operations, best, mate) in [
        ("bm #2;", "", Some(2)),
        ("bm # 2; PV: e7e8q;", "", Some(2)),
        ("bm #-1;", "", Some(-1)),
        ("dm -1;", "", Some(-1)),
        ("bm Kb1 #3;", "Kb1", Some(3)),
        ("bm Kb1 + ;", "Kb1", None),
        ("bm e8 = R Kb1 ! e x d8 =N +;", "e8=R Kb1 exd8=N", None),
        ("bm Kb1 = e8Q #;", "Kb1 e8=Q", None),
    ] {
        assert_eq!(read(operations), (best.to_owned(), Ok(mate)), "{operations}");
    }
    assert!(read("dm 0;").1.is_err() && read("bm #99999;").1.is_err());
}

#[test]
fn a_puzzle_starts_after_its_first_move() {
    let row =
        format!("00a1b,{ITALIAN},d7d6 c2c3,1500,opening short,https://lichess.org/abc/black#9");
    let quoted = format!("\"{}\"", row.replace(',', "\",\""));
    let reversed = row.rsplit(',').collect::<Vec<_>>().join(",");
    for row in [reversed, row.replace(',', ";"), row.replace(',', "\t"), quoted, row] {
        let puzzle: Epd = row.parse().unwrap();
        assert_eq!((puzzle.id(), puzzle.operands("bm")), (Some("00a1b"), vec!["c3"]));
        assert_eq!(puzzle.position.write_moves(&puzzle.solution), ["c3"]);
        assert_eq!(position(&row).0, puzzle.position.fen());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_is_read_back(seed: u64, plies in 0..160usize, start in 0..1920u32) {
        let game = random_position(Chess::chess960(start).unwrap_or_default(), seed, plies);
        prop_assert_eq!(at(&game.fen()).key(), game.key());
        for mv in game.legal_moves() {
            let (san, uci) = (game.write_move(mv), game.uci(mv));
            prop_assert_eq!(game.read_uci(&uci), Ok(mv));
            for name in [uci.to_uppercase(), uci, san.replace(['x', '='], ""), san] {
                prop_assert_eq!(game.read_move(&name), Ok(mv), "{} in {}", name, game.fen());
            }
        }
    }

    #[test]
    fn no_text_causes_a_panic(at in 0..ITALIAN.len(), text in "[-a-hKQNBx0-9/%+=(){}\"; .é♘…$]{0,9}") {
        let spliced = format!("{}{text}{}", &ITALIAN[..at], &ITALIAN[at..]);
        let _ = (spliced.parse::<Epd>(), position(&format!("http://{spliced}")), position(&text));
        let _ = (line(START, &text), Chess::default().read_move(&text));
    }
}
