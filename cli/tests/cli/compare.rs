//! `compare` over ranges and sets of positions, `tree`, and `bench` against a baseline.

use serde_json::{Value, json};

use crate::{Folder, anyply, typing};

const TEXTBOOK: &str = "((3 12 8) (2 4 6) (14 5 2))";

fn rows(line: &str) -> Vec<Value> {
    Folder::new().objects(line)
}

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_range_of_several_games_is_one_table() {
    let found = rows("compare ttt connect4 --depth 1..3 --player minimax");
    assert_eq!(column(&found, "nodes"), json!([9, 81, 585, 7, 56, 399]));
    assert_eq!(json!([found[5]["game"], found[5]["target_depth"]]), json!(["connect4", 3]));
    assert!((found[5]["branching_factor"].as_f64().unwrap() - 7.0).abs() < 1e-9);
    assert_eq!(rows("compare ttt --depth 2..9 --player minimax --patience 0").len(), 1);
}

#[test]
fn the_minimal_tree_of_a_uniform_game_is_knuth_and_moores() {
    // With every score the same, alpha-beta's first move is always good enough.
    let found = rows("compare connect4 --depth 1..4 --eval blind --stats --player alphabeta");
    let leaves = |depth: u32| 7u64.pow(depth.div_ceil(2)) + 7u64.pow(depth / 2) - 1;
    let minimal: Value = (1..=4).map(|depth| (1..=depth).map(leaves).sum::<u64>()).collect();
    assert_eq!(column(&found, "minimal_nodes"), minimal);
    assert_eq!(column(&found, "nodes"), minimal);
    assert_eq!(json!([found[1]["cutoffs"], found[1]["first_move_share"]]), json!([6, 1.0]));
}

#[test]
fn counting_changes_no_search_and_tells_the_techniques_apart() {
    let (plain, counted) =
        (rows("compare connect4 --depth 6"), rows("compare connect4 --depth 6 --stats"));
    assert_eq!(column(&plain, "nodes"), column(&counted, "nodes"));
    let figure = |row: usize, key: &str| counted[row][key].as_f64().unwrap();
    assert_eq!([figure(0, "cutoffs"), figure(2, "table_hits")], [0.0, 0.0]);
    assert!(figure(1, "first_move_share") < figure(2, "first_move_share"));
    assert!(figure(1, "times_minimal") > figure(2, "times_minimal"));
    assert!(figure(2, "times_minimal") > 1.0 && figure(3, "table_hits") > 0.0);
    assert!(figure(5, "table_hits") > 0.0 && figure(5, "cutoffs") > 0.0);
}

#[test]
fn positions_of_a_file_or_a_sample_are_added_up() {
    let folder = Folder::with("positions", "a1\r\n\r\nxo./.../...\r\n");
    let found = folder.object("compare ttt --depth=1 --player=minimax --file positions");
    assert_eq!(json!([found["positions"], found["nodes"], found["best"]]), json!([2, 15, null]));
    let sample = |seed| {
        column(&rows(&format!("compare othello --depth 2 --sample 5 --seed {seed}")), "nodes")
    };
    assert!(sample(1) == sample(1) && sample(1) != sample(2));
}

#[test]
fn tables_and_pictures_go_to_files() {
    let (folder, line) = (Folder::new(), "compare ttt --depth=1..2 --player=alphabeta:name==<b>");
    let compare = |flags: &str| folder.run(format!("{line} {flags}"));
    let csv = compare("--csv").succeeded().out;
    assert!(csv.starts_with("game,name,") && csv.contains("\ntictactoe,'=<b>,"), "{csv}");
    compare("--player=minimax --csv t.csv --plot p.svg --tree t.dot").succeeded();
    assert_eq!(folder.text("t.csv").lines().count(), 5);
    assert!(folder.text("p.svg").contains("=&lt;b&gt;"));
    assert!(folder.text("t.dot").contains("more\", style=dashed"));
    compare("--plot p.png --tree t.png").succeeded();
    assert!(["p.png", "t.png"].iter().all(|name| folder.bytes(name).starts_with(b"\x89PNG")));
    compare("--plot p.pdf").refused("end its name in .svg or .png");
}

#[test]
fn a_textbook_tree_has_the_textbooks_answer() {
    let alpha_beta = |flags: &[&str]| {
        let found =
            &anyply(&[&["tree", TEXTBOOK, "--json"], flags].concat()).succeeded().objects()[1];
        json!([found["value"], found["best"], found["pruned"]])
    };
    assert_eq!(alpha_beta(&[]), json!([3.0, 1, [5, 6]]));
    assert_eq!(alpha_beta(&["--right-to-left"]), json!([3.0, 1, []]));
    assert_eq!(alpha_beta(&["--min"]), json!([6.0, 2, [8, 9]]));
    let run = typing(&["tree", "-"], format!("\u{feff}{TEXTBOOK}\r\n")).succeeded();
    assert!(run.out.contains("7 of 9  ((3 12 8) (2 4* 6*) (14 5 2))"), "{}", run.out);
    anyply(&["tree", "((1 2) (3"]).refused("column 8: this ( is never closed");
}

#[test]
fn a_benchmark_is_compared_with_a_saved_one() {
    let before = anyply(&["bench", "tictactoe", "--depth=2", "--json"]).out;
    let folder = Folder::with("before.json", before);
    let against = |rest: &str| folder.run(format!("bench --baseline before.json {rest}"));
    let same = against("--depth=2 tictactoe").succeeded().out;
    assert!(same.starts_with("Game") && same.contains("\nTotal"), "{same}");
    assert!(same.contains("the same nodes"), "{same}");
    let other = against("--depth=3 tictactoe kalah").succeeded().out;
    assert!(other.contains("× the nodes") && other.contains("not in it"), "{other}");
    folder.write("before.json", r#"{"game":"tictactoe","nodes":0,"seconds":0}"#);
    assert!(against("--depth=2 tictactoe").succeeded().out.contains("too short to compare"));
    folder.write("before.json", same);
    against("--depth=2").refused("line 1 is not one that `bench --json` writes");
}

#[test]
fn three_players_get_a_crosstable() {
    let players = "random alphabeta:depth=9,name=A alphabeta:depth=9,name=B";
    let run = Folder::new().run(format!("match ttt --games=2 --opening-plies=0 {players}"));
    let out = run.succeeded().out;
    let rows = out.lines().skip_while(|line| !line.contains("Crosstable")).skip(1).take(3);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().collect()).collect();
    let cells = [rows[0][2], rows[0][3], rows[1][2], rows[2][1]];
    assert_eq!(cells, ["-", "1", "1", "random"], "{out}");
}
