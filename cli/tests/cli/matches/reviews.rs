//! A review's outputs, and how it resumes.

use anyply_testkit::test_data;
use serde_json::json;

use crate::Folder;

const GAMES: &str = "1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 e5 *\n";

#[test]
fn a_tablebase_win_is_no_mate() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let (folder, tables) = (Folder::new(), tables.canonicalize().unwrap());
    let player = format!("`engine:depth=2,syzygy={}`", tables.display());
    let position = "8/8/8/3k4/R7/8/8/4K3 w - - 0 1";
    let game = format!("[FEN \"{position}\"] 1. Rd4+ *");
    folder.typing(format!("review - --player {player} --out out.pgn"), game).succeeded();
    let annotated = folder.text("out.pgn");
    assert!(annotated.contains("[%eval 100.00]") && !annotated.contains('#'), "{annotated}");

    folder.object(format!("match chess {player} {player} --fen `{position}` --games 1 --out m"));
    let played = folder.text("m/games.pgn");
    assert!(played.contains("{+100.00/") && played.contains("{-100.00/"), "{played}");
}

#[test]
#[cfg(feature = "png")]
fn a_graph_has_the_format_of_its_name() {
    let folder = Folder::new();
    let draw = |name: &str, games: &str| {
        folder.typing(format!("review - --depth=1 --graph {name}"), games).succeeded();
        folder.bytes(name)
    };
    let png = draw("a.PNG", GAMES);
    assert!(png.starts_with(b"\x89PNG") && draw("a.svg", GAMES).starts_with(b"<svg"));
    assert_eq!(draw("a.PNG", GAMES), png, "it replaces its own graph");
    assert!(folder.bytes("a-2.PNG").starts_with(b"\x89PNG"));
    // The players' names show, so text is drawn.
    assert_ne!(png, draw("b.png", &format!("[White \"Ann\"]\n{GAMES}")));
}

#[test]
fn outputs_are_checked_before_any_search() {
    let folder = Folder::new();
    for (flag, name, status, cause) in [
        ("--graph", "missing/a.svg", 1, "cannot write"),
        ("--out", "missing/a.pgn", 1, "cannot write"),
        ("--graph", "a.jpg", 2, "end its name in .svg"),
        ("--out", "a.pgn.zst", 2, "end its name in .pgn"),
    ] {
        let run = folder.typing(format!("review - {flag} {name}"), GAMES);
        assert!(run.status == status && run.err.contains(cause) && run.out.is_empty(), "{run:?}");
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn an_unfinished_review_of_format_1_resumes_wherever_it_was_cut() {
    let (folder, journal) = (Folder::new(), "a.pgn.unfinished");
    let review = |depth, kept: &[u8]| {
        folder.write(journal, kept);
        folder.typing(format!("review - --depth {depth} --out a.pgn --json"), GAMES)
    };
    let stored = include_bytes!("review-1.unfinished");
    let whole = review("2", stored).succeeded();
    assert!(whole.err.contains("Resumed: 1 of the games"), "{whole:?}");
    assert!(!folder.path(journal).exists());
    assert_eq!(whole.objects()[0]["marks"].as_array().unwrap().last().unwrap()["ply"], 3);
    for length in [0, 9, 20, 60, stored.len() - 2] {
        let run = review("2", &stored[..length]).succeeded();
        assert_eq!((run.objects().len(), &run.err[..]), (2, ""));
    }
    assert_eq!(review("1", stored).succeeded().err, "");
    let by_another = [&stored[..], b"{\"player\":\"another\"}\n"].concat();
    review("2", &by_another).refused("an unfinished review by another");
    review("2", b"my notes\n").refused("move it away");
    assert_eq!(folder.text(journal), "my notes\n");
}

#[test]
fn a_review_replaces_only_what_it_writes_again() {
    for input in ["-", "in.pgn"] {
        let folder = Folder::new();
        let review = |games: &str| {
            folder.write("in.pgn", games);
            let typed = if input == "-" { games } else { "" };
            folder.typing(format!("review {input} --depth=2 --out r.pgn --json"), typed)
        };
        let more = format!("1. d4 {{mine}} *\n\n{GAMES}");
        review(GAMES).succeeded();
        for _ in 0..2 {
            assert_eq!(review(&more).succeeded().objects().len(), 3);
        }
        let earlier = folder.text("r.pgn");
        review(GAMES).refused("a review of other games");
        assert_eq!(folder.text("r.pgn"), earlier);
        folder.write("r.pgn", earlier.replace("1. e4", "1. e4 {added}"));
        review(&more).refused("comments that the input lacks");
    }
}

#[test]
fn any_game_of_two_sides_is_reviewed_and_saved() {
    let folder = Folder::with("list", "b2 a2 a1 c3 c1 b1 a3\nb2 a1\n");
    let line = "review ttt list --player solver --out r.game --graph r.svg";
    let found = folder.objects(line);
    assert_eq!(json!([found[0]["marks"][0]["ply"], found[1]["marks"]]), json!([2, []]));
    assert_eq!(found[0]["accuracy"]["x"], 100.0);
    let annotated = folder.text("r.game");
    assert!(annotated.contains("blunder:") && folder.text("r-2.game").contains("[%eval"));
    folder.run(line).succeeded();
    folder.run("review ttt r.game --player solver --out again.game").succeeded();
    assert_eq!(folder.text("again.game"), annotated);
    folder.write("r-2.game", "my notes");
    folder.run(line).refused("r-2.game holds something other than a review");
    folder.run("review kuhn list").refused("has secrets");
}

#[test]
fn a_repetition_counts_late_in_a_long_game() {
    let shuffle = |times| "Nf3 Nf6 Ng1 Ng8 ".repeat(times);
    let moves = format!(
        "{} e3 e6 {} d3 d6 Nf3 Qh4 Nxh4 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8 Ng1 Nf6 Nf3 Ng8",
        shuffle(24),
        shuffle(24)
    );
    let found = Folder::with("list", &moves[..]).object("review list --depth 1");
    let scores = found["scores"].as_array().unwrap();
    assert!(scores[198]["value"].as_i64() > Some(300), "White has won a queen");
    assert_eq!(scores.last().unwrap()["value"], 0);
}
