//! `suite`, `review` and `book`, and the keys `book` and `syzygy`.

use std::fs;
use std::process::Command;

use anyply_testkit::test_data;
use serde_json::json;

use crate::{anyply, object, typing};

const SCHOLARS_MATE: &str = "[White \"Ann <&>\"]\n[Club \"Rooks\"]\n\n\
    1. e4 {mine} e5 (1... c5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n";

/// A folder of files for one test.
pub struct Files(tempfile::TempDir);

impl Files {
    pub fn new() -> Self {
        Files(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn with(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(name)).unwrap();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn a_suite_counts_each_kind_of_problem_and_names_bad_lines() {
    let files = Files::new();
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
    let suite = files.with("tests.epd", &lines.join("\n"));
    let run = anyply(&["suite", &suite, "--depth", "6", "--json"]).refused("line 5: bm: 'Qa8'");
    let result = &run.refused("line 6: there is nothing to find").objects()[0];
    assert_eq!((&result["solved"], &result["total"]), (&json!(2), &json!(4)));
    let words = anyply(&["suite", &suite, "--depth", "6"]).out;
    assert!(words.contains("line 2 (perverse): played Ra8# (mate in 1), wanted anything but Ra8#"));
    anyply(&["suite", &files.with("empty.epd", "")]).refused("holds no positions");
}

#[test]
fn a_review_marks_the_blunder_and_keeps_the_users_notes() {
    let files = Files::new();
    let (games, out) = (files.with("in.pgn", SCHOLARS_MATE), files.path("out.pgn"));
    let graph = files.path("graph.svg");
    let review = object(&["review", &games, "--depth", "4", "--out", &out, "--graph", &graph]);
    assert_eq!(
        review["scores"].as_array().unwrap()[5..],
        [json!({"loss_in": 2}), json!({"win_in": 1})]
    );
    let last_mark = review["marks"].as_array().unwrap().last().unwrap();
    assert_eq!((&last_mark["ply"], &last_mark["mark"]), (&json!(6), &json!("blunder")));

    let annotated = files.read("out.pgn");
    for part in [
        "[Club \"Rooks\"]",
        "e4 {mine} {[%eval",
        "(1... c5)",
        "Nf6 $4 {[%eval #1]} {blunder:",
        "(3... ",
    ] {
        assert!(annotated.contains(part), "no {part} in {annotated}");
    }
    assert!(files.read("graph.svg").contains("Ann &lt;&amp;&gt; - ?, 1-0"));

    anyply(&["review", &out, "--depth", "4", "--out", &files.path("again.pgn")]).succeeded();
    assert_eq!(files.read("again.pgn"), annotated);
}

#[test]
fn a_review_goes_on_past_a_bad_game_and_loses_no_file() {
    let files = Files::new();
    let (out, graph) = (files.path("out.pgn"), files.path("g.svg"));
    let arguments = ["review", "-", "--depth=1", "--out", &out, "--graph", &graph, "--json"];
    let run = typing(&arguments, "1. e4 *\n1. e5 *\n1. d4 *").refused("line 2: move 1: 'e5'");
    assert_eq!(run.objects().len(), 2);
    assert!(files.read("g-3.svg").starts_with("<svg"));

    let annotated = files.read("out.pgn");
    assert_eq!(annotated.matches("[Event").count(), 2);
    typing(&arguments, "no games here").refused("holds no games");
    anyply(&["review", &out, "--out", &out]).refused("is the input");
    anyply(&["review", &out, "--player", "random"]).refused("gave no score");
    assert_eq!(files.read("out.pgn"), annotated);
}

#[test]
fn a_built_book_is_probed_and_played_from() {
    let files = Files::new();
    let games = files.with("in.pgn", "1. a3 h6 1-0 1. a3 1-0 1. h3 1/2-1/2");
    let book = files.path("book.bin");
    assert_eq!(object(&["book", "build", &games, "--out", &book])["games"], 3);
    let moves = json!([{"move": "a3", "weight": 4}, {"move": "h3", "weight": 1}]);
    assert_eq!(object(&["book", "probe", &book])["moves"], moves);
    assert_eq!(object(&["book", "probe", &book, "--moves", "a3"])["moves"], json!([]));

    let player = format!("engine:book={book},pick=best");
    assert_eq!(object(&["analyse", "chess", "--player", &player])["best"], "a3");
    anyply(&["book", "build", &games, "--out", &book, "--min-games", "3"])
        .refused("would be empty");
    anyply(&["book", "probe", &games]).refused("not a Polyglot book");
    for key in ["book=absent", "syzygy=absent"] {
        anyply(&["analyse", "chess", "--player", &format!("engine:{key}")])
            .refused("cannot read absent");
    }
}

#[test]
fn the_tables_know_what_the_search_cannot_see() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let player = format!("engine:depth=1,syzygy={}", tables.display());
    let position = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1";
    let analysis = object(&["analyse", "chess", "--position", position, "--player", &player]);
    assert_eq!(analysis["score"]["known"], "win");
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
    let files = Files::new();
    let text = String::from_utf8_lossy(&fs::read(&masters).unwrap()).into_owned();
    let end = text.match_indices("[Event ").nth(12).unwrap().0;
    let (games, out, book) =
        (files.with("in.pgn", &text[..end]), files.path("out.pgn"), files.path("b.bin"));
    anyply(&["book", "build", masters.to_str().unwrap(), "--out", &book]).succeeded();
    let ours =
        anyply(&["review", &games, "--depth=2", "--out", &out, "--json"]).succeeded().objects();

    let python =
        crate::finish(assert_cmd::Command::new("python3").args(["-c", PYTHON_READER, &out, &book]));
    let theirs = python.succeeded().objects();
    assert_eq!((ours.len(), theirs.len()), (12, 12));
    assert!(theirs.iter().any(|game| game["book"] != json!({})));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(ours["moves"], theirs["line"]);
        let probe =
            object(&["book", "probe", &book, "--position", theirs["fen"].as_str().unwrap()]);
        let entry = |entry: &serde_json::Value| {
            (entry["move"].as_str().unwrap().to_owned(), entry["weight"].clone())
        };
        let moves: serde_json::Map<_, _> =
            probe["moves"].as_array().unwrap().iter().map(entry).collect();
        assert_eq!(Some(&moves), theirs["book"].as_object());
    }
}

#[test]
fn mcts_proves_nothing_from_another_history() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("game.pgn").display().to_string();
    let game = "[FEN \"8/8/8/8/8/1RK5/8/3k4 w - - 92 80\"]\n\n80. Rb8 Kc1 81. Kb3 *";
    std::fs::write(&pgn, game).unwrap();
    let review = object(&["review", &pgn, "--player", "mcts:nodes=400k,eval=material"]);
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
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn").display().to_string();
    let game = "[FEN \"6k1/5ppp/8/2n5/8/8/1Q3PPP/R3K3 w - - 0 1\"]\n\n1. h3 h6 *";
    std::fs::write(&path, game).unwrap();
    let found = object(&["review", &path, "--depth", "3"]);
    assert_eq!(
        [&found["marks"][0]["ply"], &found["marks"][0]["missed_mate"]],
        [&json!(1), &json!(true)]
    );
    assert!(
        found["accuracy"]["white"].as_f64() < Some(100.0)
            && found["average_loss"]["black"].is_f64()
    );
    let text = anyply(&["review", &path, "--depth", "3"]).succeeded().out;
    assert!(text.contains("missed mate") && text.contains("; accuracy "), "{text}");
}

#[test]
fn tables_give_every_moves_result() {
    let Some(tables) = anyply_testkit::test_data("data/chess/syzygy") else { return };
    let player = format!("engine:depth=1,syzygy={}", tables.display());
    let found =
        object(&["analyse", "chess", "--fen", "8/8/8/4k3/8/8/4P3/4K3 b - -", "--player", &player]);
    let results = |found: &serde_json::Value| -> Vec<String> {
        let table = found["table"].as_array().unwrap();
        table
            .iter()
            .map(|row| format!("{} {}", row["move"], row["result"]).replace('"', ""))
            .collect()
    };
    assert_eq!(results(&found).len(), 8);
    let found =
        object(&["analyse", "chess", "--fen", "k7/8/1K6/8/8/8/8/7R w - -", "--player", &player]);
    assert_eq!(results(&found)[0], "Rh8# win");
    assert!(found["table"][1]["distance"].is_u64());
    let found =
        object(&["analyse", "chess", "--fen", "8/8/8/8/8/2k5/1R6/7K b - -", "--player", &player]);
    assert_eq!(results(&found)[0], "Kxb2 draw");
    assert!(results(&found)[1..].iter().all(|result| result.ends_with("loss")));
}
