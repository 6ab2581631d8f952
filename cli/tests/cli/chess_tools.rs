//! `suite`, `review` and `book`, and the keys `book` and `syzygy`.

use std::fs;
use std::process::Command;

use anyply_testkit::test_data;
use serde_json::{Value, json};

use crate::{Folder, anyply, object};

const SCHOLARS_MATE: &str = "[White \"Ann <&>\"]\n[Club \"Rooks\"]\n\n\
    1. e4 {mine} e5 (1... c5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

/// The text of a file, wherever its lines break.
fn unwrapped(folder: &Folder, name: &str) -> String {
    Vec::from_iter(folder.text(name).split_whitespace()).join(" ")
}

#[test]
fn a_suite_counts_each_kind_of_problem_and_names_bad_lines() {
    let mate = "4k3/8/4K3/8/8/8/8/R7 w - -";
    let mate_in_two = "k7/8/2K5/8/8/8/8/7R w - -";
    let lines = [
        format!("{mate} bm Ra8#;"),
        format!("{mate} am Ra8#; id \"perverse\";"),
        format!("{mate_in_two} dm 2;"),
        format!("{mate_in_two} dm 1;"),
        format!("{mate} bm Qa8;"),
        format!("{mate} id \"aimless\";"),
    ];
    let folder = Folder::with("tests.epd", lines.join("\n"));
    let run = folder.run("suite tests.epd --depth 6 --json").refused("line 5: bm: 'Qa8'");
    let result = &run.refused("line 6: there is nothing to find").objects()[0];
    assert_eq!((&result["solved"], &result["total"]), (&json!(2), &json!(4)));
    let words = folder.run("suite tests.epd --depth 6").out;
    assert!(words.contains("line 2 (perverse): played Ra8# (mate in 1), wanted anything but Ra8#"));
    Folder::with("empty.epd", "").run("suite empty.epd").refused("holds no positions");
}

#[test]
fn a_review_marks_the_blunder_and_keeps_the_users_notes() {
    let folder = Folder::with("in.pgn", SCHOLARS_MATE);
    let review = folder.object("review in.pgn --depth 4 --out out.pgn --graph graph.svg");
    let last_scores = &review["scores"].as_array().unwrap()[5..];
    assert_eq!(last_scores, [json!({"loss_in": 2}), json!({"win_in": 1})]);
    let last_mark = review["marks"].as_array().unwrap().last().unwrap();
    assert_eq!((&last_mark["ply"], &last_mark["mark"]), (&json!(6), &json!("blunder")));

    let annotated = unwrapped(&folder, "out.pgn");
    let kept = ["[Club \"Rooks\"]", "e4 {mine} {[%eval", "(1... c5)"];
    for part in kept.into_iter().chain(["Nf6 $4 {[%eval #1]} {blunder:", "(3... "]) {
        assert!(annotated.contains(part), "no {part} in {annotated}");
    }
    assert!(unwrapped(&folder, "graph.svg").contains("Ann &lt;&amp;&gt; - ?, 1-0"));

    folder.run("review out.pgn --depth 4 --out again.pgn").succeeded();
    assert_eq!(unwrapped(&folder, "again.pgn"), annotated);
}

#[test]
fn a_review_goes_on_past_a_bad_game_and_loses_no_file() {
    let (folder, line) = (Folder::new(), "review - --depth=1 --out out.pgn --graph g.svg --json");
    let run = folder.typing(line, "1. e4 *\n1. e5 *\n1. d4 *").refused("line 2: move 1: 'e5'");
    assert_eq!(run.objects().len(), 2);
    assert!(folder.text("g-3.svg").starts_with("<svg"));

    let annotated = folder.text("out.pgn");
    assert_eq!(annotated.matches("[Event").count(), 2);
    folder.typing(line, "no games here").refused("holds no games");
    folder.run("review out.pgn --out out.pgn").refused("is the input");
    folder.run("review out.pgn --player random").refused("gave no score");
    assert_eq!(folder.text("out.pgn"), annotated);
}

#[test]
fn a_built_book_is_probed_and_played_from() {
    let folder = Folder::with("in.pgn", "1. a3 h6 1-0 1. a3 1-0 1. h3 1/2-1/2");
    assert_eq!(folder.object("book build in.pgn --out b.bin")["games"], 3);
    let moves = json!([{"move": "a3", "weight": 4}, {"move": "h3", "weight": 1}]);
    assert_eq!(folder.object("book probe b.bin")["moves"], moves);
    assert_eq!(folder.object("book probe b.bin --moves a3")["moves"], json!([]));

    assert_eq!(folder.object("analyse chess --player engine:book=b.bin,pick=best")["best"], "a3");
    folder.run("book build in.pgn --out b.bin --min-games 3").refused("would be empty");
    folder.run("book probe in.pgn").refused("not a Polyglot book");
    folder.run("analyse chess --player engine:book=absent").refused("cannot read absent");
    folder.run("analyse chess --player engine:syzygy=absent").refused("cannot read absent");
}

#[test]
fn every_sample_of_peoples_input_is_read_or_refused_by_name() {
    let Some(script) = test_data("tools/input_check.py") else { return };
    for cases in ["cases/inputs.jsonl", "cases/reports.jsonl"].map(test_data) {
        let mut check = Command::new("python3");
        let run =
            check.arg(&script).arg(env!("CARGO_BIN_EXE_anyply")).args(cases).output().unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    }
}

/// Prints each game's main line and the book's moves after it, as python-chess reads them.
const PYTHON_READER: &str = "
import json, sys, chess.pgn, chess.polyglot
games, book = open(sys.argv[1], encoding='utf-8'), chess.polyglot.open_reader(sys.argv[2])
while game := chess.pgn.read_game(games):
    assert not game.errors
    line = list(game.mainline())
    assert all(node.eval() is not None for node in line)
    board = line[7].board()
    moves = {board.san(entry.move): entry.weight for entry in book.find_all(board)}
    print(json.dumps({'line': [node.san() for node in line], 'fen': board.fen(), 'book': moves}))
";

#[test]
fn python_chess_reads_our_games_and_books() {
    let Some(masters) = test_data("data/chess/masters-6k.pgn") else { return };
    let text = String::from_utf8_lossy(&fs::read(&masters).unwrap()).into_owned();
    let end = text.match_indices("[Event ").nth(12).unwrap().0;
    let folder = Folder::with("in.pgn", &text[..end]);
    folder.write("masters.pgn", fs::read(masters).unwrap());
    folder.run("book build masters.pgn --out b.bin").succeeded();
    let ours = folder.objects("review in.pgn --depth=2 --out out.pgn");

    let mut python = assert_cmd::Command::new("python3");
    python.args(["-c", PYTHON_READER]).args(["out.pgn", "b.bin"].map(|name| folder.path(name)));
    let theirs = crate::finish(&mut python).succeeded().objects();
    assert_eq!((ours.len(), theirs.len()), (12, 12));
    assert!(theirs.iter().any(|game| game["book"] != json!({})));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(ours["moves"], theirs["line"]);
        let fen = theirs["fen"].as_str().unwrap();
        let probe = folder.object(format!("book probe b.bin --position `{fen}`"));
        let entry = |it: &Value| (it["move"].as_str().unwrap().to_owned(), it["weight"].clone());
        let moves =
            serde_json::Map::from_iter(probe["moves"].as_array().unwrap().iter().map(entry));
        assert_eq!(Some(&moves), theirs["book"].as_object());
    }
}

#[test]
fn mcts_proves_nothing_from_another_history() {
    let game = "[FEN \"8/8/8/8/8/1RK5/8/3k4 w - - 92 80\"]\n\n80. Rb8 Kc1 81. Kb3 *";
    let folder = Folder::with("g.pgn", game);
    let review = folder.object("review g.pgn --player mcts:nodes=400k,eval=material");
    assert!(review["scores"][1]["loss_in"].is_u64(), "{review}");
}

#[test]
fn people_are_told_mates_in_moves_and_programs_in_plies() {
    let position = ["chess", "--fen", "7k/8/8/5K2/8/8/8/R7 w - - 0 1"];
    let analyse = [&["analyse"], &position[..], &["--depth", "6"]].concat();
    assert!(anyply(&analyse).out.contains("(mate in 2"));
    assert_eq!(object(&analyse)["score"]["win_in"], 3);
    assert!(anyply(&[&["solve"], &position[..]].concat()).out.contains("to move: mate in 2\n"));
}

#[test]
fn a_review_marks_a_missed_mate_in_a_game_that_stays_won() {
    let game = "[FEN \"6k1/5ppp/8/2n5/8/8/1Q3PPP/R3K3 w - - 0 1\"]\n\n1. h3 h6 *";
    let folder = Folder::with("g.pgn", game);
    let found = folder.object("review g.pgn --depth 3");
    assert_eq!(
        json!([found["marks"][0]["ply"], found["marks"][0]["missed_mate"]]),
        json!([1, true])
    );
    assert!(found["accuracy"]["white"].as_f64() < Some(100.0));
    assert!(found["average_loss"]["black"].is_f64());
    let text = folder.run("review g.pgn --depth 3").succeeded().out;
    assert!(text.contains("missed mate") && text.contains("; accuracy "), "{text}");
}

#[test]
fn tables_give_the_score_and_every_moves_result() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let player = format!("engine:depth=1,syzygy={}", tables.display());
    let analyse = |fen| object(&["analyse", "chess", "--fen", fen, "--player", &player]);
    let results = |found: &Value| -> Vec<String> {
        let result = |row: &Value| format!("{} {}", row["move"], row["result"]).replace('"', "");
        found["table"].as_array().unwrap().iter().map(result).collect()
    };
    assert_eq!(analyse("8/8/8/4k3/8/8/8/KBN5 w - - 0 1")["score"]["known"], "win");
    assert_eq!(results(&analyse("8/8/8/4k3/8/8/4P3/4K3 b - -")).len(), 8);
    let found = analyse("k7/8/1K6/8/8/8/8/7R w - -");
    assert_eq!(results(&found)[0], "Rh8# win");
    assert!(found["table"][1]["distance"].is_u64());
    let found = results(&analyse("8/8/8/8/8/2k5/1R6/7K b - -"));
    assert_eq!(found[0], "Kxb2 draw");
    assert!(found[1..].iter().all(|result| result.ends_with("loss")));
}
