//! Files and pasted text, in the formats of other programs.

use anyply_game_core::text::{self, Line, Lines, game_texts};
use anyply_game_core::{InputError, Notation, Rng};
use anyply_games::{Checkers, ConnectFour, Hex, Kalah, Othello, Pig};

const PDN: &str = "% A collection\n{of four\ngames}\n\
    [Event \"One [open]\"]\n[GameType \"21,B,8,8,N1,0\"]\n\
    1. 11-15!? $1 {see\n#2 (below}\n1... 23-19(!) (1... 22-18 (24-20)\n2. 15x22) 1-0 {on time}\n\n\
    [Event \"Two\"]\n 1.  9-14 22 - 17 % typed\n 2.  5- 9 0-2[Event \"Three\"] 1. 10-14 0-0 1. 12-16 1-1\n\
    [Event \"Study\"]\n[FEN \"W:W22:B18\"]\n\n[Event \"Study\"]\n[FEN \"W:W22:B10,18.\"]\n\
    23. ... 22 x 6 /FEN \"B:W14:B10\"/ 10:17 *";
const HEX: &str = "(;AP[HexGui:0.10]FF[4]GM[11]SZ[7]PB[Ann \\] (A)]PW[Bob]\n\
    C[a note;\n# B[a1\\]]\n;B[C2];W[swap-pieces]\n(;B[d4](;W[e3];B[resign])(;W[a1]))\n(;B[b2]))\n\
    (;GM[11]SZ[7];B[c2];W[swap-sides];W[d4])(;GM[11]SZ[7];B[c2];W[swap-pieces];W[d4])\n\
    (;FF[4]EV[hex.ch.1]PB[x;]]SZ[7]SO[http://www.littlegolem.com];W[cb];B[swap];W[dd];B[resign])\n\
    https://hexworld.org/board/#7r9c1,c2:sd4:rw";
const GGF: &str = "2 (;GM[Othello]PB[Ann]TY[4r]BO[4 O*-- ---- ---- ---- *]B[PA//0.1]W[C1/2.0/1];) \
    (;GM[Othello]TY[s4]BO[4 O*-------------- *]W[c1]B[pass];)\n\
    (;GM[2]SZ[4];B[ba];W[a1])\n(;GM[2]SZ[4]AB[aa:ba]AE[bb]PL[W])";

/// The first position unless it is `start`, and the moves; or the error.
fn describe<G: Notation>(start: &G, read: Result<Line<G>, InputError>) -> String {
    read.map_or_else(
        |error| error.to_string(),
        |(first, moves)| {
            let position = first.write_position().filter(|_| first.key() != start.key());
            Vec::from_iter(position.into_iter().chain(first.write_moves(&moves))).join(" ")
        },
    )
}

fn file<G: Notation>(start: &G, file: &str) -> Vec<String> {
    let read = |text: text::GameText| text::read_game(&text, start, &mut Vec::new());
    let texts = game_texts(Lines::new(file.as_bytes()));
    texts.map(|text| describe(start, text.and_then(read))).collect()
}

fn pasted<G: Notation>(start: &G, text: &str) -> String {
    describe(start, text::read_pasted(start, text, &mut Vec::new()))
}

#[track_caller]
fn assert_causes<G: Notation>(start: &G, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let error = text::read_pasted(start, text, &mut Vec::new()).err().map(|e| e.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(cause)), "{text}: {error:?}");
    }
}

#[test]
fn pdn_is_read_by_its_grammar() {
    let start = Checkers::default();
    let games = ["11-15 23-19", "9-14 22-17 5-9", "10-14", "12-16"];
    let studies = ["W:W22:B18", "W:W22:B10,18 22x15x6", "B:W14:B10 10x17"];
    assert_eq!(file(&start, PDN), [&games[..], &studies].concat());
    let bare = "1. 11-15 {a}\n1... 23-19 2.\n8-11 *\n1. 9-13 22-18 2. 10-15\n25-22 2-0\nB:W14:B10";
    assert_eq!(file(&start, bare), ["11-15 23-19 8-11", "9-13 22-18 10-15 25-22", "B:W14:B10"]);
    for text in
        ["1. 11-15 $1 23-19", "11-15 {a} 23-19", "(11-15, 23-19)", "My game\n1. 11-15 23-19", PDN]
    {
        assert_eq!(pasted(&start, text), "11-15 23-19", "{text}");
    }
    assert_causes(
        &start,
        &[
            ("[GameType \"22,W,8,8,N2,1\"]\n[FEN \"W:W22:B1\"] *", "is Italian draughts"),
            ("[GameType \"20\"] /FEN \"W:W22:B1\"/", "is international draughts"),
            ("[GameType \"21,B,8,8,N2,1\"] 1. 11-15", "another board or notation"),
            ("[Variant \"Russian\"] 1. 11-15", "'Russian' is another game"),
            ("1. 11-15 {oops 23-19", "never closed"),
            (HEX, "no records in SGF"),
        ],
    );
}

#[test]
fn hex_is_read_from_sgf_and_links() {
    let start = Hex::new(7).unwrap();
    assert_eq!(file(&start, HEX), ["c2 swap d4 e3", "c2 d4", "c2 d4", "c2 swap d4", "c2 swap d4"]);
    let first = game_texts(Lines::new(HEX.as_bytes())).next().unwrap().unwrap();
    assert_eq!(first.players(["Red", "Blue"]), ["Ann ] (A)", "Bob"]);
    assert_eq!(pasted(&start, "hexworld.org/board/#7,c2:Sd4,e5"), "c2 d4");
    let small = Hex::new(3).unwrap();
    assert_eq!(pasted(&small, "(;GM[11]SZ[3];AB[a1][b1]AW[c3];W[b2])"), "xx./.../..o o b2");
    assert_eq!(pasted(&small, "(\n;GM[11]SZ[3];B[a1];W[b1];AE[a1]PL[W])"), ".o./.../... o");
    assert_causes(
        &start,
        &[
            ("(;GM[1]SZ[7];B[cc])", "GM is '1', not Hex"),
            ("(;EV[havannah.ch.1]SO[littlegolem.com]SZ[7];W[c2])", "'havannah', not Hex"),
            ("(;GM[11]SZ[13];B[c2])", "13x13, and this game's is 7x7"),
            ("(;GM[11];B[c2])", "11x11"),
            ("https://hexworld.org/board/#7x9c1,c2", "7x9"),
            ("(;GM[11]SZ[7];B[c2];B[c3])", "move 2: 'c3' is played out of turn"),
            ("(;GM[11]SZ[7];B[c2];W c3];B[c4])", "out of place"),
            ("(;GM[11]SZ[7]AB[h1])", "AB: 'h1' is not on the board"),
        ],
    );
}

#[test]
fn othello_is_read_from_ggf_and_sgf() {
    let passed = "ox../..../..../.... x pass c1";
    let games = [passed, passed, "b1 a1", "xx../..x./.xo./.... o"];
    assert_eq!(file(&Othello::new(4).unwrap(), GGF), games);
    let start = Othello::default();
    assert_eq!(file(&start, "f5d6c3\n[Event \"a\"]\nF5 {usual} D6"), ["f5 d6 c3", "f5 d6"]);
    let stuck = "[FEN \"ox../..../..../.... x\"] PAc1";
    assert_eq!(pasted(&Othello::new(4).unwrap(), stuck), passed);
    assert_causes(
        &start,
        &[(GGF, "4x4"), ("(;GM[Othello]TY[8a];)", "anti-Othello"), (HEX, "not Othello")],
    );
}

#[test]
fn a_bad_record_costs_no_other() {
    let sgf = "(;GM[11]SZ[7];B[c2\n(;GM[11]SZ[7];B[z9])(;GM[11]SZ[7];B[a1])";
    let games = file(&Hex::new(7).unwrap(), sgf);
    assert!(games[0].contains("never closed") && games[1].contains("'z9'"), "{games:?}");
    assert_eq!(games[2..], ["a1"]);
    for open in ["{", "("] {
        let pdn = format!("[Event \"a\"]\n1. 11-15 {open} oops\n\n[Event \"b\"]\n1. 9-13 *");
        let games = file(&Checkers::default(), &pdn);
        assert!(games[0].contains("never closed") && games[1..] == ["9-13"], "{games:?}");
    }
}

#[test]
fn a_line_is_a_position_or_moves() {
    let lines = "4,4,4,4,4,4,0/4,4,4,4,4,4,0 north\n{3, 6}\n3 3\n4,4/4 south";
    let games = file(&Kalah::default(), lines);
    assert_eq!(games[..3], ["4,4,4,4,4,4,0/4,4,4,4,4,4,0 north", "3 6", "move 2: pit 3 is empty"]);
    assert!(games[3].contains("expected South's 6 pits"), "{games:?}");
    assert_eq!(file(&Pig::default(), "40 31 9 first\nroll 5"), ["40 31 9 first", "roll 5"]);
    assert_eq!(pasted(&Hex::new(2).unwrap(), "x .\n . .\no"), "x./.. o");
    for list in ["1. 4 4\n5 3", "[Event \"a\"] 4 4 5 3.", "(\n4, 4,\n5, 3\n)"] {
        assert_eq!(pasted(&ConnectFour::default(), list), "4 4 5 3", "{list}");
    }
}

#[test]
fn pasted_moves_go_on_from_the_position() {
    let game = ConnectFour::default().read_position("44", &mut Vec::new()).unwrap();
    let read = |text| text::read_pasted_moves(&game, text, &mut Vec::new());
    for text in ["53", "[FEN \"44\"]\n2. 5 3 *"] {
        assert_eq!(read(text), game.read_moves("5 3"), "{text}");
    }
    assert!(read("[FEN \"4\"] 5").unwrap_err().to_string().contains("another position"));
}

#[test]
fn a_line_is_answered_before_the_next_is_read() {
    let typed =
        [Ok((1, "4453".to_owned()))].into_iter().chain(std::iter::from_fn(|| panic!("read on")));
    assert_eq!(game_texts(typed).next().unwrap().unwrap().text, "4453");
}

#[test]
fn an_endless_record_is_refused() {
    for (first, again) in
        [("[Event \"a\"]", "[Note \"a\"]"), ("(;GM[11]", ";B[a1]"), ("Piskvorky 9x9", "1,1,0")]
    {
        let lines = std::iter::once(first).chain(std::iter::repeat(again));
        let texts: Vec<_> = game_texts((1..).zip(lines.map(String::from)).map(Ok)).collect();
        assert!(
            matches!(&texts[..], [Err(error)] if error.to_string().contains("the game has over"))
        );
    }
}

#[test]
fn mutated_records_give_legal_moves_or_errors() {
    fn check<G: Notation>(start: G, sample: &str) {
        let (mut rng, mut games) = (Rng::new(1), 0);
        let alphabet: Vec<char> = sample.chars().chain("…é\\\"(){}[]\n".chars()).collect();
        for _ in 0..1_000 {
            let mut chars: Vec<char> = sample.chars().collect();
            for _ in 0..4 {
                let at = rng.below(chars.len());
                let end = chars.len().min(at + rng.below(3));
                chars.splice(
                    at..end,
                    (0..rng.below(3)).map(|_| alphabet[rng.below(alphabet.len())]),
                );
            }
            let mutant = String::from_iter(chars);
            let texts = game_texts(Lines::new(mutant.as_bytes())).flatten();
            let read = texts.flat_map(|text| text::read_game(&text, &start, &mut Vec::new()));
            for (mut game, moves) in read.chain(text::read_pasted(&start, &mutant, &mut Vec::new()))
            {
                for mv in moves {
                    assert!(game.legal_moves().contains(&mv), "{mutant}");
                    game.apply(mv);
                }
                games += 1;
            }
        }
        assert!(games > 500, "{games}");
    }
    check(Checkers::default(), PDN);
    check(Hex::new(7).unwrap(), HEX);
    check(Othello::new(4).unwrap(), GGF);
}
