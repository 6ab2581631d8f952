//! Files and moves as other programs and other countries write them.

use std::fs;

use anyply_testkit::test_data;
use serde_json::json;

use crate::{Folder, anyply, object, typing};

const FRENCH: &str = "1. e4 e5 2. Re2 Cc6 3. Cc3 *";

#[test]
fn piece_letters_reach_each_reader_of_moves() {
    let folder = Folder::with("in.pgn", FRENCH);
    let french = |line: &str| folder.object(format!("{line} --piece-letters fr"));
    let english = folder.object("show chess --moves `e4 e5 Ke2 Nc6 Nc3`");
    assert_eq!(french(&format!("show chess --moves `{FRENCH}`")), english);
    assert_eq!(french(&format!("show chess --fen `startpos moves {FRENCH}`")), english);
    folder.run("show chess --moves Cc3").refused("--piece-letters");
    folder.run("show chess --piece-letters frensh").refused("the nearest is French");

    assert_eq!(french("book build in.pgn --out b.bin")["moves"], 5);
    assert_eq!(french("book probe b.bin --moves `e4 e5 Re2`")["moves"][0]["move"], "Nc6");
    assert_eq!(french("label chess in.pgn --player=engine:depth=1 --out d")["games"], 1);
    assert_eq!(french("review in.pgn --depth=1")["moves"][2], "Ke2");
    french("match chess random random --games=2 --openings in.pgn --out m");
    assert!(folder.text("m/games.pgn").contains("2. Ke2"));
    folder.write("in.epd", "4k3/8/4K3/8/8/8/8/R7 w - - bm Ta8;");
    assert_eq!(french("suite in.epd --depth=2")["solved"], 1);
}

#[test]
fn a_game_typed_in_french_is_saved_in_english_and_resumed() {
    let folder = Folder::with("theirs.pgn", FRENCH);
    let play = |flags: &str, typed: &str| {
        let run = folder.typing(format!("play chess --piece-letters=fr --json {flags}"), typed);
        run.succeeded().objects().pop().unwrap()["moves"].take()
    };
    // Both the rook and the king can go to d1 and f1.
    let start = "--second=human --fen `4k3/8/8/8/8/8/8/R3K3 w - - 0 1` --save g.pgn";
    assert_eq!(play(start, "Td1\n"), json!(["Rd1"]));
    assert_eq!(play("--resume g.pgn", "Re7\n"), json!(["Rd1", "Ke7"]));
    assert_eq!(play("--resume theirs.pgn --second=human", "")[2], "Ke2");
    let mate = "--first=engine:depth=2 --second=human --fen `4k3/8/4K3/8/8/8/8/R7 w - - 0 1`";
    assert_eq!(play(mate, ""), json!(["Ra8#"]));
}

#[test]
fn a_suite_takes_mate_collections() {
    let (mates, is_mated) = ("k7/8/2K5/8/8/8/8/7R w - -", "k7/8/1K6/8/8/8/8/7R b - -");
    let lines = [
        format!("{mates} bm #2;"),
        format!("{mates} bm #1;"),
        format!("{mates} bm #-2;"),
        format!("{is_mated} bm #-1;"),
        format!("{is_mated} dm -1;"),
        format!("{is_mated} dm 1;"),
    ];
    let result = Folder::with("mates.epd", lines.join("\n")).object("suite mates.epd --depth=6");
    let missed: Vec<_> = result["misses"].as_array().unwrap().iter().map(|m| &m["line"]).collect();
    assert_eq!((missed, &result["solved"]), (vec![&json!(2), &json!(3), &json!(6)], &json!(3)));
}

#[test]
fn a_puzzle_is_solved_by_its_whole_line_or_by_any_mate() {
    let ladder = "7k/8/8/8/8/8/R7/1R4K1 b - - 0 1";
    let back_rank = "6k1/2p2ppp/8/8/8/8/8/RR4K1 b - - 0 1";
    let fork = "r3k3/7p/8/3N4/8/8/7P/7K b - - 0 1";
    let rows = [
        "PuzzleId,FEN,Moves,Rating,Themes,GameUrl".to_owned(),
        format!("a,{back_rank},c7c6 a1a8,600,mateIn1,https://lichess.org/abcdefgh/black#2"),
        format!("b,{back_rank},c7c6 b1b8,600,mateIn1,https://lichess.org/abcdefgh#2"),
        format!("c,{fork},h7h6 d5c7 e8d8 c7a8,900,fork,"),
        format!("d,{fork},h7h6 d5c7 e8d8 c7b5,900,fork,"),
        format!("e,{ladder},h8g8 a2a7 g8h8,900,,"),
    ];
    let run = Folder::with("p.csv", rows.join("\r\n")).run("suite p.csv --depth=6 --json");
    let run = run.refused("line 6: 'h8g8 a2a7 g8h8' is an odd number of moves");
    assert!(!run.err.contains("warning"), "{}", run.err);
    let result = &run.objects()[0];
    assert_eq!((&result["solved"], &result["total"]), (&json!(3), &json!(4)));
    let miss = &result["misses"][0];
    assert_eq!([&miss["id"], &miss["played"], &miss["wanted"]], ["d", "Nxa8", "Nb5"]);
}

#[test]
fn othello_games_are_read_from_pgn() {
    let tags = "[Event \"Open\"]\n[Black \"human\"]\n[White \"human\"]\n[Result \"33-31\"]\n";
    let games = format!(
        "{tags}1. F5 D6\n2. C3 D3\n\n{tags}\n1. F5 F6\n3. E6 F4\n33-31\n1. F5 F4\n2. E3\nf5d6\n"
    );
    let folder = Folder::with("g.pgn", games);
    assert_eq!(folder.object("label othello g.pgn --player=engine:depth=1 --out d")["games"], 4);
    let contest = folder.run("match othello random random --games=10 --openings g.pgn");
    assert!(contest.succeeded().err.contains("5 pairs share 4 openings"));
    let resumed = folder.objects("play othello --resume g.pgn");
    assert_eq!(resumed[0]["moves"], json!(["f5", "d6", "c3", "d3"]));
    folder.run("play othello --resume g.pgn --save g.pgn").refused("more than would be saved");
}

#[test]
fn a_tree_is_read_as_people_write_it() {
    let shape = |text: &str| {
        let run = typing(&["tree", "-"], text).succeeded();
        let row = run.out.lines().nth(1).unwrap();
        (row[row.find('(').unwrap()..].to_owned(), !run.err.is_empty())
    };
    for (text, is_repaired) in [
        ("[[4,11],[1,7]]", false),
        ("(4 11) # left\n{1; 7,}", false),
        ("\"((4\t11)(1\n7))\"", false),
        ("tree = [[4, 11], [1, 7]]", false),
        ("int tree[2][2] = {\n  {4,11}, // left\n  {1,7}\n};", false),
        ("Exercise 3 (pruning)\n\n((4 11) (1 7))", true),
        ("4 11\n1 7", true),
        ("4,11\r\n1,7\r\n", true),
        ("4;11;\n1;7;", true),
        ("[4 11; 1 7]", true),
        ("[4, 11\n 1, 7]", true),
    ] {
        assert_eq!(shape(text), ("((4 11) (1 7))".to_owned(), is_repaired), "{text}");
    }
    for text in ["[[3,5], [6, 9]]", "[[3, 5],[6,9]]", "((3,5) (6 9))"] {
        assert_eq!(shape(text), ("((3 5) (6 9))".to_owned(), false), "{text}");
    }
    assert_eq!(shape("−∞\n1\n2"), ("(−∞ 1 2)".to_owned(), false));
    for text in ["((1,5; 3); (2,5; 0,75))", "1,5;3\n2,5;0,75", "((1,5 3) (2,5 0,75))"] {
        let found = &typing(&["tree", "-", "--json"], text).succeeded().objects()[0];
        assert_eq!(json!([found["value"], found["leaves"]]), json!([1.5, 4]));
    }
    for (text, cause) in [
        ("[3,12; 2,4]", "'3,12' may be one leaf or two"),
        ("((1,5, 3,5) (2 4))", "'1,5' may be one leaf or two"),
        ("((1,000 2) (3 4))", "'1,000' may be one leaf or two"),
        ("#DIV/0!,11\n1,7", "'#DIV/0!' is not a number"),
        ("NaN,11\n1,7", "'NaN' is not a number"),
        ("((3 x))", "line 1, column 5: 'x' is not a number"),
        ("(1\n (2 3]", "line 2, column 6: this ] closes no ["),
        ("(1 (2 3)", "line 1, column 1: this ( is never closed"),
        ("(1 ())", "column 5: these brackets hold no value"),
        ("1 2)", "closes no ("),
        ("", "expected values"),
        (&"(".repeat(1000), "100 levels"),
        (&"1 ".repeat(6000), "5000 leaves"),
    ] {
        typing(&["tree", "-"], text).refused(cause);
    }
}

#[test]
fn a_saved_game_opens_under_any_name_for_the_same_options() {
    let resume = |saved: &str, game: &str| {
        let file = format!("anyply game 1\ngame: {saved}\nsecond: human\nmoves:\n");
        Folder::with("saved", file).run(format!("play {game} --resume saved"))
    };
    for (name, spelled_out) in [
        ("connect4", "connect4:7,6"),
        ("mnk", "mnk:6,5,4"),
        ("othello", "othello:8"),
        ("pig", "pig:100"),
        ("kalah", "kalah:6,4"),
        ("kalah:6,4", "kalah:6,4,1"),
    ] {
        resume(name, spelled_out).succeeded();
        resume(spelled_out, name).succeeded();
        let start = |game| anyply(&["show", game]).succeeded().out;
        assert_eq!(start(name), start(spelled_out));
    }
    for (saved, game) in [("connect4:5,4", "connect4"), ("kalah", "kalah:6,4,0"), ("pig", "mnk")] {
        resume(saved, game).refused("is the game that was saved");
    }
}

#[test]
fn kalah_has_both_rules_of_capture() {
    let after = |game| object(&["show", game, "--position=1,0,0/0,1,0 south", "--moves=1"]);
    assert_eq!(after("kalah:2,1")["position"], "0,0,1/0,1,0 north");
    assert_eq!(after("kalah:2,1,0")["position"], "0,1,0/0,1,0 north");
    assert_eq!(after("kalah:2,1,1")["game"], "kalah:2,1");
    assert_eq!(after("kalah:2,1,0")["game"], "kalah:2,1,0");
    anyply(&["show", "kalah:6,4,2"]).refused("EMPTY is on or off");
    anyply(&["show", "kalah:6"]).refused("expected kalah:PITS,SEEDS,EMPTY");
}

#[test]
fn a_book_has_variations_unless_told_otherwise() {
    let folder = Folder::with("in.pgn", "1. e4 (1. d4 d5) e5 *");
    assert_eq!(folder.object("book build in.pgn -o b")["moves"], 4);
    assert_eq!(folder.object("book build in.pgn -o b --main-lines")["moves"], 2);
}

#[test]
fn a_download_that_was_cut_off_gives_every_whole_game() {
    let Some(masters) = test_data("data/chess/masters-146k.pgn.zst") else { return };
    let start = &fs::read(masters).unwrap()[..300_000];
    let run = Folder::new().typing("book build - --out b --json", start);
    // The cut falls within the moves of game 1,840.
    assert_eq!(run.refused("cut short").objects()[0]["games"], 1_839);
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let saved = "anyply game 2\ngame: tictactoe\n";
    let run = r#"{"game":"x","nodes":1,"seconds":1}"#;
    let proof = "anyply proof 1\ngame chess\nposition\nmoves ";
    let (compare, resume) = ("compare connect4 --depth=1 --file", "play ttt --resume");
    for (command, text, cause) in [
        ("tree", "# comment\n".repeat(110_000), "larger than 1 MiB"),
        ("bench ttt --baseline", format!("{run}\n").repeat(31_000), "larger than 1 MiB"),
        (compare, "4453\n".repeat(420_000), "more than 10000 positions"),
        (compare, "4\n".repeat(10_001), "more than 10000 positions"),
        ("verify chess", proof.to_owned() + &"Nf3 Nf6 Ng1 Ng8 ".repeat(5_001), "more than 20000"),
        (resume, saved.to_owned() + &"tag: a b\n".repeat(1_001), "1000 tags"),
        (resume, format!("{saved}moves: a1{}", " $1".repeat(500_000)), "500000 tokens"),
    ] {
        Folder::with("file", text).run(format!("{command} file")).refused(cause);
    }
    let folder = Folder::new();
    fs::File::create(folder.path("file")).unwrap().set_len(257 << 20).unwrap();
    folder.run("match ttt random random --openings file").refused("larger than 256 MiB");
}

#[test]
fn what_is_skipped_or_repaired_on_many_lines_is_not_told_of_one_alone() {
    let folder = Folder::with("g.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n\n".repeat(2) + "1. e4 e5 *\n");
    let contest = folder.run("match chess random random --games=2 --max-plies=6 --openings g.pgn");
    assert!(contest.succeeded().err.contains("too short for an opening: 2, the first on line 1"));
    folder.write("scored", "2252576253462244111563365343671351441 -1\n".repeat(3));
    let solved = folder.run("solve connect4 --file scored").succeeded();
    assert!(solved.err.contains("line 2, and lines like it: ignoring the score"), "{}", solved.err);
}
