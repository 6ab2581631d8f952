//! The server's routes and guards. `browser-tests` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::compatibility::{add_keys, assert_listed};

pub struct Server {
    process: Child,
    address: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Server {
    pub fn start(flags: &[&str]) -> Server {
        Server::run(crate::program(), flags)
    }

    fn run(mut command: Command, flags: &[&str]) -> Server {
        command.args(["serve", "--port", "0", "--json"]).args(flags).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        Server { process, address: url["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// HTTP/1.0, so that an answer is not cut into chunks.
    fn open(&self, target: &str, headers: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let kind = "Content-Type: application/json";
        let head = format!(
            "{target} HTTP/1.0\r\n{headers}\r\n{kind}\r\nContent-Length: {}\r\n\r\n",
            body.len()
        );
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        BufReader::new(stream)
    }

    /// The status, and the last line as JSON.
    pub fn send(&self, target: &str, headers: &str, body: &[u8]) -> (u16, Value) {
        let mut answer = Vec::new();
        // A server that refuses a body unread may reset the connection after its answer.
        let _ = self.open(target, headers, body).read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let last = serde_json::from_str(answer.lines().last().unwrap()).unwrap_or_default();
        (answer[9..12].parse().unwrap(), last)
    }

    pub fn post(&self, route: &str, body: Value) -> (u16, Value) {
        self.send(&format!("POST /api/{route}"), "Host: localhost", body.to_string().as_bytes())
    }

    #[track_caller]
    pub fn answer(&self, route: &str, body: Value) -> Value {
        let (status, answer) = self.post(route, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }
}

#[test]
fn only_its_own_host_and_origin_are_served() {
    let server = Server::start(&["--allow-host", "Board.test"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    for (headers, status) in [
        ("Host: localhost:9", 200),
        ("Host: [::1]:9\r\nOrigin: http://[::1]:9", 200),
        ("Host: board.test\r\nOrigin: https://board.test", 200),
        ("Host: other.test", 403),
        ("Host: localhost.other.test", 403),
        ("Host: other.test@localhost", 403),
        ("Host: 192.0.2.1", 403),
        ("Accept: */*", 403),
        ("Host: localhost:9\r\nOrigin: http://localhost:8", 403),
        ("Host: localhost\r\nOrigin: null", 403),
    ] {
        for target in ["GET /", "GET /api/games"] {
            assert_eq!(server.send(target, headers, b"").0, status, "{target} {headers}");
        }
    }
    assert_eq!(server.send("GET /../Cargo.toml", "Host: localhost", b"").0, 404);
}

#[test]
fn a_request_names_no_program_or_file_and_keeps_to_the_caps() {
    let server = Server::start(&["--player", "negascout:depth=1,name=Mine"]);
    assert_eq!(
        server.answer("think", json!({ "game": "mnk:4,4,3", "player": "mine" }))["depth"],
        1
    );
    for (route, body, cause) in [
        ("think", json!({ "player": "uci:cmd=true" }), "no player"),
        ("think", json!({ "player": "engine:eval=Cargo.toml" }), "no player"),
        ("think", json!({ "time": 30_001 }), "time is from 1 to 30000"),
        ("think", json!({ "lines": 0 }), "lines is from"),
        ("think", json!({ "moves": ["f3", "e5", "g4", "Qh4"] }), "over"),
        ("explore", json!({ "depth": 13 }), "depth is from"),
        ("explore", json!({ "depth": 1, "method": "x" }), "choose from minimax"),
        ("explore", json!({ "depth": 1, "playouts": 10_001 }), "playouts is from"),
        ("think", json!({ "clock": [u64::MAX, 0] }), "clock is from"),
        ("save", json!({ "tree": { "nodes": [{ "parent": 0, "name": "e4" }] } }), "its parent"),
        ("save", json!({ "tree": { "nodes": [{ "name": "e4" }, { "name": "e5" }] } }), "variation"),
        ("save", json!({ "tree": { "nodes": vec![json!({ "name": "e4" }); 20_001] } }), "20000"),
        ("position", json!({ "moves": ["e4", "e4"] }), "move 2"),
        ("position", json!({ "moves": vec!["e4"; 5_001] }), "at most 5000"),
        ("position", json!({ "moves": "e4" }), "expected a sequence"),
        ("position", json!({ "game": "mnk:999,999,3" }), "mnk:999,999,3"),
    ] {
        let mut whole = json!({ "game": "chess" });
        whole.as_object_mut().unwrap().extend(body.as_object().unwrap().clone());
        let (status, answer) = server.post(route, whole);
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    for (route, limit) in [("load?game=chess", 4 << 20), ("position", 256 << 10)] {
        let body = vec![b' '; limit + 1];
        let (status, answer) = server.send(&format!("POST /api/{route}"), "Host: localhost", &body);
        let cause = format!("it is larger than {} KiB", limit >> 10);
        assert_eq!((status, answer), (413, json!({ "error": cause })));
    }
}

#[test]
fn what_is_saved_loads_again() {
    let server = Server::start(&[]);
    let save = |game, tree| server.post("save", json!({ "game": game, "tree": tree }));
    let commented = |name, count| json!({ "nodes": [{ "name": name, "comments": vec!["word ".repeat(20_000); count] }] });
    for (game, name) in [("chess", "e4"), ("tictactoe", "b2")] {
        let (_, saved) = save(game, commented(name, 3));
        let (target, text) = (format!("POST /api/load?game={game}"), saved["text"].as_str());
        let (_, loaded) = server.send(&target, "Host: localhost", text.unwrap().as_bytes());
        assert_eq!(loaded["tree"]["nodes"][0].to_string().matches("word").count(), 60_000);
    }
    let turn = |ply: usize| json!({ "parent": ply.checked_sub(1), "name": if ply.is_multiple_of(2) { "roll" } else { "1" } });
    let long = json!({ "nodes": (0..5_001).map(turn).collect::<Value>() });
    for (game, tree, cause) in [("ttt", commented("b2", 42), "4096 KiB"), ("pig", long, "5000")] {
        let error = save(game, tree).1["error"].to_string();
        assert!(error.contains("would not load") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_full_server_says_busy_until_a_client_leaves() {
    let server = Server::start(&["--searches", "1"]);
    let long = json!({ "game": "chess", "time": 30_000 }).to_string();
    let mut searching = server.open("POST /api/think", "Host: localhost", long.as_bytes()).lines();
    assert!(searching.any(|line| line.unwrap().contains("depth")));
    let short = json!({ "game": "tictactoe", "moves": ["a1", "b1", "a2", "b2"] });
    assert_eq!(server.post("think", short.clone()).0, 503);
    assert_eq!(server.answer("position", short.clone())["turn"], "first");
    drop(searching);
    assert_eq!(server.answer("think", short)["best"], "a3");
}

#[test]
fn a_game_is_loaded_from_any_encoding_and_saved_with_its_comments() {
    let server = Server::start(&[]);
    let pgn = "[White \"Zoë <b>\"]\n[Black \"engine:level=3\"]\n\n1. e4 {<i>} e5 1/2-1/2";
    let utf16: Vec<u8> =
        format!("\u{feff}{pgn}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (_, mut game) = server.send("POST /api/load?game=chess", "Host: localhost", &utf16);
    assert_eq!(
        (&game["names"][0], &game["players"]),
        (&json!("Zoë <b>"), &json!([null, "level3"]))
    );
    (game["moves"], game["tree"]) = (json!(["e4", "e5"]), Value::Null);
    let saved = server.answer("save", game);
    assert!(saved["text"].as_str().unwrap().contains("1. e4 {<i>} 1... e5 1/2-1/2"), "{saved}");
}

#[test]
fn a_file_opens_as_its_own_game_and_its_tree_is_saved_whole() {
    let server = Server::start(&[]);
    let plain = include_str!("../stored/saved-2.game");
    let pgn = "[Date \"2026.03.14\"]\n\n{A} 1. e4 $1 ({B} 1. d4 d5 (1... Nf6)) {C} 1... e5 *";
    let fischer = "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/1RK5 w B - 0 1\"]\n\n1. O-O-O *";
    for (shown, file, game) in [
        ("chess", plain, "othello:6"),
        ("kalah", pgn, "chess"),
        ("chess960", pgn, "chess"),
        ("chess", fischer, "chess960"),
    ] {
        let target = format!("POST /api/load?game={shown}");
        let (_, loaded) = server.send(&target, "Host: localhost", file.as_bytes());
        assert_eq!(loaded["game"], game, "{loaded}");
        let saved = server.answer("save", loaded.clone());
        let text = saved["text"].as_str().unwrap();
        assert_eq!(text.trim().lines().last(), file.lines().last());
        assert_eq!(server.send(&target, "Host: localhost", text.as_bytes()).1, loaded);
    }
}

fn count(node: &Value, what: &dyn Fn(&Value) -> u64) -> u64 {
    what(node)
        + node["children"].as_array().unwrap().iter().map(|child| count(child, what)).sum::<u64>()
}

#[test]
fn the_explorers_trees_are_the_searches_that_compare_counts() {
    let server = Server::start(&[]);
    let explore = |game, depth, method| {
        server.answer("explore", json!({ "game": game, "depth": depth, "method": method }))
    };
    let compared = crate::anyply(&["compare", "tictactoe", "--depth", "4", "--json"]).objects();
    assert_eq!(compared[0]["nodes"], 9 + 72 + 504 + 3024);
    for (index, method) in ["minimax", "alphabeta", "ordering", "table"].into_iter().enumerate() {
        let found = explore("tictactoe", 4, method);
        let (row, tree) = (&found["methods"][index], &found["tree"]);
        assert_eq!(
            (&row["nodes"], &tree["value"]),
            (&compared[index]["nodes"], &found["methods"][0]["value"])
        );
        assert_eq!(row["nodes"], count(tree, &|_| 1) - 1);
        let is_cut = |node: &Value| node["skipped"] != json!([]);
        assert_eq!(count(tree, &|node| is_cut(node).into()) > 0, index > 0);
        let is_refuted =
            |node: &Value| node["bound"] == if node["role"] == "max" { "lower" } else { "upper" };
        assert_eq!(count(tree, &|node| (is_cut(node) && !is_refuted(node)).into()), 0);
        assert_eq!(count(tree, &|node| (node["source"] == "table").into()) > 0, method == "table");
    }
    let large = &explore("tictactoe", 5, "minimax")["tree"];
    assert_eq!((&large["nodes"], count(large, &|_| 1)), (&json!(18_729), 1 + 9 + 72 + 504 + 3024));
    assert!(
        count(&explore("pig", 2, "table")["tree"], &|node| (node["role"] == "chance").into()) > 0
    );
}

#[test]
fn the_monte_carlo_trees_visits_and_averages_add_up() {
    let server = Server::start(&[]);
    let number = |value: &Value| value.as_f64().unwrap();
    let is_wrong = |node: &Value| {
        let children = node["children"].as_array().unwrap().iter();
        let below = children.map(|child| (number(&child["visits"]), number(&child["utility"])));
        let parts = below.chain([(number(&node["own"][0]), number(&node["own"][1]))]);
        let (visits, sum) = parts.fold((0.0, 0.0), |sum, (n, mean)| (sum.0 + n, sum.1 + n * mean));
        visits != number(&node["visits"]) || (sum - visits * number(&node["utility"])).abs() > 1e-6
    };
    // Wide nodes, proofs, extra turns and dice, with each side at the root.
    for (game, moves) in [("hex:7", &["a1"][..]), ("ttt", &[]), ("kalah", &[]), ("pig", &[])] {
        let request =
            json!({ "game": game, "moves": moves, "depth": 1, "method": "mcts", "part": "tree" });
        let found = server.answer("explore", request);
        let (tree, rows) = (&found["tree"], found["methods"].as_array().unwrap());
        assert_eq!((&tree["visits"], count(tree, &|node| is_wrong(node).into())), (&json!(500), 0));
        assert_eq!(rows.last().unwrap()["utility"], tree["children"][0]["utility"], "{game}");
        assert!(rows[0]["nodes"].is_null(), "only the tree's method is run");
    }
    let threat =
        json!({ "game": "ttt", "moves": ["b2", "a1", "a2"], "depth": 1, "method": "mcts" });
    let moves = &server.answer("explore", threat)["tree"]["children"];
    assert_eq!((&moves[0]["move"], number(&moves[1]["proven"]) < -0.9), (&json!("c2"), true));
    let win = json!({ "game": "ttt", "moves": ["a1", "b1", "a2", "b2"], "method": "mcts" });
    let tree = &server.answer("explore", win)["tree"];
    assert!(number(&tree["utility"]) > 0.9 && number(&tree["children"][0]["utility"]) > 0.9);
}

#[test]
fn a_game_is_learned_in_the_background_while_searches_go_on() {
    let (cache, mut program) = (tempfile::tempdir().unwrap(), crate::program());
    program.env("ANYPLY_CACHE", cache.path()).env("ANYPLY_LEARN", "1");
    let (server, game) = (Server::run(program, &[]), json!({ "game": "hex:6" }));
    let mut status = server.answer("learn", game.clone());
    assert_eq!(status["progress"], 0.0);
    while !status["progress"].is_null() {
        assert_eq!(server.answer("think", json!({ "game": "hex:6", "time": 50 }))["done"], true);
        status = server.answer("learn", game.clone());
    }
    let text = status["text"].as_str().unwrap();
    assert!(text.contains("this game") && !text.contains("ANYPLY"), "{text}");
    assert!(cache.path().read_dir().unwrap().next().is_some(), "nothing was kept");
    let trained = server.answer("learn", json!({ "game": "chess" }));
    assert_eq!(trained, json!({ "progress": null, "text": "" }));
}

/// Each route, the keys that it takes (after `<`), and the keys that it gives.
#[test]
fn every_route_is_still_there() {
    let (server, mut found) = (Server::start(&[]), std::collections::BTreeSet::new());
    let promotion =
        json!({ "game": "chess", "start": "7k/P7/8/8/8/8/8/K7 b - - 0 1", "moves": ["Kh7"] });
    let mate = json!({ "game": "ttt", "start": "", "moves": ["a1", "b1", "a2", "b2"] });
    let node = json!({
        "parent": null, "name": "Kh7", "marks": [1], "comments": [], "before": [], "after": [],
    });
    let tree = json!({ "tags": [], "comments": [], "nodes": [node] });
    for (route, game, own) in [
        ("position", &promotion, json!({ "flipped": true, "deal": false })),
        ("think", &mate, json!({ "player": "engine", "time": 50, "lines": 5, "book": false })),
        ("think", &promotion, json!({ "player": "level1" })),
        ("explore", &mate, json!({ "depth": 1, "method": "table" })),
        ("position", &mate, json!({ "seed": 1 })),
        ("learn", &json!({ "game": "ttt" }), json!({})),
        ("think", &mate, json!({ "clock": [1000, 0], "depth": 1, "seed": 1 })),
        ("explore", &mate, json!({ "depth": 1, "method": "mcts", "playouts": 1 })),
        ("save", &promotion, json!({ "seed": "1", "tree": tree })),
        ("save", &promotion, json!({ "names": ["A", "B"], "comments": ["!"], "result": "draw" })),
    ] {
        let mut request = game.clone();
        request.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        add_keys(&format!("POST /api/{route} <"), &request, &mut found);
        add_keys(&format!("POST /api/{route} "), &server.answer(route, request), &mut found);
    }
    for (target, body, status) in [
        ("GET /api/games", "", 200),
        ("POST /api/load?game=chess", "1. e4 $1 {A} ({B} 1. d4) {C} *", 200),
        ("POST /api/position", "{}", 400),
    ] {
        let answer = server.send(target, "Host: localhost", body.as_bytes());
        assert_eq!(answer.0, status, "{target}");
        add_keys(&format!("{target} "), &answer.1, &mut found);
    }
    assert_listed("routes.txt", found);
}

#[test]
fn a_board_tells_and_shows_what_has_just_happened() {
    let server = Server::start(&[]);
    let board = |game: &str, start: &str, moves: &str| {
        let moves = Vec::from_iter(moves.split_whitespace());
        let request = json!({ "game": game, "start": start, "moves": moves, "flipped": true });
        server.answer("position", request)["board"].take()
    };
    for game in ["pig", "pig:players=3"] {
        let pig = board(game, "", "roll 5 roll 1 roll 3");
        assert_eq!(pig["earlier"], "First rolled 1 and lost 5 points");
        assert_eq!(pig["happened"], "Second rolled 3, for 3 this turn");
        assert_eq!(pig["counter_lines"], json!(["Die: 3"]));
    }
    let kalah = board("kalah", "", "3");
    assert_eq!(kalah["steps"][3]["throws"], json!([[[6, 1], [7, 1]]]));
    assert_eq!([&kalah["cell_names"][0][1], &kalah["cell_names"][1][1]], ["N 6", "S 1"]);
    let store = kalah["steps"][3]["svg"].as_str().unwrap();
    assert!(store.matches("data-cell").count() == 1 && store.contains(r#"data-cell="0,0""#));
    assert_eq!([&kalah["counters"][0]["seat"], &kalah["counters"][0]["value"]], [0, 1]);

    let hop = json!({ "slides": [[[5, 2], [3, 4]]], "throws": [], "cleared": [[4, 3]], "svg": "" });
    assert_eq!(
        board("checkers", "W:W22,32:B1,10,18", "")["previews"],
        json!([{ "cells": [[5, 2], [3, 4]], "steps": [hop], "hops": true }])
    );
    assert_eq!(board("chess", "", "e4 d5 exd5")["counters"][0]["pieces"][0]["label"], "Black pawn");
    assert_eq!(board("othello", "", "")["caption"], "Black 2, White 2");
    assert_eq!(
        ["connect4", "hex"].map(|game| board(game, "", "")["flipped"].take()),
        [false, true]
    );
}
