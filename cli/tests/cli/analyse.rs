//! `analyse`, `compare` and `bench`.

use serde_json::{Value, json};

use crate::{anyply, games, object, small_games};

#[test]
fn every_game_is_analysed() {
    for game in small_games() {
        let found = object(&["analyze", &game, "--depth", "3"]);
        assert!(object(&["show", &game])["moves"].as_array().unwrap().contains(&found["best"]));
        assert_eq!((&found["pv"][0], &found["depth"]), (&found["best"], &json!(3)), "{game}");
        assert!(found["score"]["value"].is_i64() && found["seconds"].is_f64());
        assert!(found["nodes"].as_u64() > Some(0));
    }
}

#[test]
fn wins_and_losses_are_counted_in_plies() {
    let mate = object(&["analyse", "chess", "--moves", "f3 e5 g4", "--player", "engine:depth=3"]);
    assert_eq!((&mate["best"], &mate["score"]), (&json!("Qh4#"), &json!({ "win_in": 1 })));
    let lost = object(&["analyse", "tictactoe", "--position", "x.x/.o./o.x"]);
    assert_eq!(lost["score"], json!({ "loss_in": 2 }));
}

#[test]
fn several_lines_start_with_different_moves() {
    let found = object(&["analyse", "chess", "--depth", "5", "--lines", "3"]);
    let firsts: Vec<&Value> =
        found["lines"].as_array().unwrap().iter().map(|l| &l["pv"][0]).collect();
    assert!(matches!(firsts[..], [a, b, c] if *a == found["best"] && a != b && b != c && a != c));
}

#[test]
fn each_depth_has_its_row() {
    let table = anyply(&["analyse", "connect4", "--depth", "4"]).succeeded().out;
    let depths: Vec<_> = table.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(depths, ["depth", "1", "2", "3", "4", "Search:", "Best:"]);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    anyply(&["analyse", "tictactoe", "--position", "xxx/oo./..."]).refused("X wins");
    anyply(&["analyse", "pig", "--moves", "roll"]).refused("dice");
    anyply(&["analyse", "pig", "--player", "alphabeta"]).refused("dice");
    anyply(&["analyse", "chess", "--player", "human"]).refused("only in play");
}

#[test]
fn full_width_searches_agree_and_pruning_saves_nodes() {
    for game in small_games() {
        let depth = if game == "pig" { "7" } else { "3" };
        let rows = anyply(&["compare", &game, "--depth", depth, "--json"]).succeeded().objects();
        let full_width = if game == "pig" { &rows[..] } else { &rows[..rows.len() - 1] };
        assert!(full_width.iter().all(|row| row["score"] == rows[0]["score"]), "{game}: {rows:#?}");
        assert!(rows[2]["nodes"].as_u64() < rows[0]["nodes"].as_u64(), "{game}: {rows:#?}");
    }
}

#[test]
fn minimax_visits_the_whole_tree_of_tic_tac_toe() {
    let found = object(&["compare", "tictactoe", "--depth", "9", "--player", "minimax"]);
    assert_eq!(found["nodes"], 549_946 - 1);
}

#[test]
fn bench_counts_repeat() {
    let counts = |arguments: &[&str]| -> Vec<(Value, Value)> {
        let rows = anyply(arguments).succeeded().objects();
        assert!(rows.iter().all(|row| row["nodes"].as_u64() > Some(0) && row["seconds"].is_f64()));
        rows.iter().map(|row| (row["game"].clone(), row["nodes"].clone())).collect()
    };
    let all = counts(&["bench", "--depth", "1", "--json"]);
    assert_eq!(all.iter().map(|(game, _)| game.as_str().unwrap()).collect::<Vec<_>>(), games());
    for game in small_games() {
        let deeper = ["bench", &game, "--depth", "4", "--json"];
        assert_eq!(counts(&deeper), counts(&deeper));
    }
    let by_nodes = ["bench", "kalah:3,2", "tictactoe", "--json"];
    assert_eq!(counts(&by_nodes), counts(&by_nodes));
}

#[test]
fn the_engine_says_which_search_it_took() {
    let algorithm = |game, player| {
        object(&["analyse", game, "--player", player, "--nodes", "500"])["algorithm"].clone()
    };
    assert_eq!(algorithm("hex:5", "engine"), "Monte Carlo tree search");
    assert_eq!(algorithm("othello", "engine"), "best-first search with a learned evaluator");
    assert_eq!(algorithm("othello", "engine:eval=basic"), "alpha-beta");
    assert_eq!(algorithm("othello", "engine:search=alphabeta"), "alpha-beta");
    anyply(&["analyse", "othello", "--player", "engine:null_move=on"]).refused("search=alphabeta");
    assert_eq!(
        algorithm("othello", "engine:level=9"),
        "best-first search with a learned evaluator"
    );
    assert_eq!(algorithm("othello:6", "engine"), "alpha-beta");
    assert_eq!(algorithm("othello", "engine:eval=none"), "Monte Carlo tree search");
    assert_eq!(algorithm("hex:4", "engine:depth=1"), "alpha-beta");
    assert!(
        anyply(&["analyse", "pig:50", "--nodes", "500"]).out.contains("Search: expectiminimax")
    );
}
