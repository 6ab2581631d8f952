//! A form that one command reads, all do.

use std::fs;

use tempfile::tempdir;

use crate::{anyply, object, typing};

/// A game, a text in one of its forms, and the moves that the text holds.
const FORMS: [(&str, &str, &str); 12] = [
    ("hex:7", "(;FF[4]GM[11]SZ[7];B[c2]\n;W[d4];B[b5])", "c2 d4 b5"),
    ("hex:7", "https://hexworld.org/board/#7c1,c2d4b5", "c2 d4 b5"),
    ("hex:7", "anyply game 1\ngame: hex:7\nmoves: c2 d4 b5", "c2 d4 b5"),
    ("gomoku", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,8,14\r\n6,8,9\r\n-1", "h8 i8 f8"),
    ("othello", "f5d6c3", "f5 d6 c3"),
    ("othello", "(;GM[Othello]TY[8]B[F5//1.2]W[D6]B[C3];)", "f5 d6 c3"),
    ("checkers", "[Event \"Club\"]\n% typed\n1.  9-14 $1 22-17 2.  5- 9 *", "9-14 22-17 5-9"),
    ("connect4", "4453", "4 4 5 3"),
    ("chess", "[Event \"Club\"]\n\n1. e4 e5 2. Nf3 *", "e4 e5 Nf3"),
    ("chess", "e2e4 e7e5 g1f3", "e4 e5 Nf3"),
    ("chess", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", "e4"),
    ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4", "e4"),
];

#[test]
fn every_command_reads_every_form() {
    for (game, text, moves) in FORMS {
        let folder = tempdir().unwrap();
        let [file, data] = ["file", "data"].map(|name| folder.path().join(name));
        let [file, data] = [file.to_str().unwrap(), data.to_str().unwrap()];
        fs::write(file, format!("{text}\n")).unwrap();
        let wanted = &object(&["show", game, "--moves", moves])["position"];

        assert_eq!(&object(&["show", game, "--position", text])["position"], wanted, "{text}");
        let humans = ["--first", "human", "--second", "human", "--json"];
        let resumed = typing(&[&["play", game, "--resume", file], &humans[..]].concat(), "");
        assert_eq!(&resumed.succeeded().objects()[0]["position"], wanted, "{text}");
        let solved = anyply(&["solve", game, "--file", file, "--nodes=9", "--hash=1", "--json"]);
        assert_eq!(Vec::from_iter(solved.objects().iter().map(|it| &it["position"])), [wanted]);

        let minimax = ["compare", game, "--depth=1", "--player=minimax"];
        let nodes = |start: [&str; 2]| object(&[&minimax[..], &start].concat())["nodes"].clone();
        assert_eq!(nodes(["--file", file]), nodes(["--moves", moves]), "{text}");
        let pair = ["random", "random", "--games=2", "--max-plies=8", "--openings", file];
        assert_eq!(object(&[&["match", game], &pair[..]].concat())["games"], 2, "{text}");
        let labelled = object(&["label", game, file, "--player=minimax:depth=1", "--out", data]);
        assert_eq!(labelled["games"], 1, "{text}");
    }
}

#[test]
fn a_file_of_problems_gives_an_answer_for_each_and_none_for_its_tags() {
    let problem = |fen| format!("[Event \"Study\"]\n[Result \"*\"]\n[FEN \"{fen}\"]\n*\n\n");
    let fens = ["W:W22:B18", "B:W14:B10"];
    let run = typing(
        &["solve", "checkers", "--file=-", "--hash=1", "--json"],
        fens.map(problem).concat(),
    );
    assert_eq!(Vec::from_iter(run.succeeded().objects().iter().map(|it| &it["position"])), fens);
}

#[test]
fn another_kind_of_draughts_is_refused_by_name_however_it_comes() {
    let text = "[GameType \"22\"]\n1. 11-15 *";
    for flag in ["--position", "--moves"] {
        anyply(&["show", "checkers", flag, text]).refused("Italian");
    }
    typing(&["solve", "checkers", "--file=-"], text).refused("Italian");
}

#[test]
fn one_bad_record_does_not_cost_compare_its_table() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    fs::write(&file, "4453\n4483\n3325\n").unwrap();
    let flags = ["--depth=2", "--player=minimax", "--json", "--file", file.to_str().unwrap()];
    let run = anyply(&[&["compare", "connect4"], &flags[..]].concat()).refused("line 2");
    assert_eq!(run.objects()[0]["positions"], 2);
}

#[test]
fn a_file_of_openings_has_a_limit() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("openings.txt");
    let openings = ["match", "ttt", "random", "random", "--openings", file.to_str().unwrap()];
    fs::File::create(&file).unwrap().set_len(257 << 20).unwrap();
    anyply(&openings).refused("larger than 256 MiB");
    fs::write(&file, "b2\n".repeat(10_001)).unwrap();
    anyply(&["compare", "ttt", "--depth=1", "--file", file.to_str().unwrap()])
        .refused("more than 10000");
}

#[test]
fn a_file_of_openings_names_its_bad_lines_and_the_rest_are_played() {
    let folder = tempdir().unwrap();
    let [file, out] = ["openings.txt", "out"].map(|name| folder.path().join(name));
    fs::write(&file, "My openings\r\n\r\n# good\r\nb2 a1\r\nx../.o./...\r\nzz\r\nxxx/oo./...")
        .unwrap();
    let flags = ["--games=4", "--openings", file.to_str().unwrap(), "--out", out.to_str().unwrap()];
    let run = anyply(&[&["match", "ttt", "random", "random"], &flags[..]].concat());
    let run = run.refused("line 6: ").refused("line 7: the game is already over");
    assert_eq!(run.err.matches(": line ").count(), 3, "the title is the third: {}", run.err);
    let games = fs::read_to_string(out.join("match.jsonl")).unwrap();
    let count = |start: &str| games.matches(&format!(r#""start":"{start}""#)).count();
    assert_eq!([count(".../.../..."), count("x../.o./...")], [2, 2]);
}
