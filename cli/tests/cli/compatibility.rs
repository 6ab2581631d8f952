//! Stored files, which must go on opening and are never changed, and snapshots of the flags and the
//! JSON keys, which a run with `ANYPLY_UPDATE_SNAPSHOTS=1` rewrites.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::{Folder, anyply, object, typing};

fn stored(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn stored_bytes(name: &str) -> Vec<u8> {
    fs::read(stored(name)).unwrap()
}

#[track_caller]
pub fn assert_listed(name: &str, found: BTreeSet<String>) {
    if std::env::var_os("ANYPLY_UPDATE_SNAPSHOTS").is_some_and(|value| value == "1") {
        let lines = String::from_iter(found.iter().map(|line| format!("{line}\n")));
        fs::write(stored(name), lines).unwrap();
    }
    let listed: BTreeSet<_> =
        fs::read_to_string(stored(name)).unwrap().lines().map(String::from).collect();
    let (gone, new) = (&listed - &found, &found - &listed);
    let advice = "if that is meant, run the test with ANYPLY_UPDATE_SNAPSHOTS=1";
    assert!(listed == found, "{name} differs; {advice}\ngone: {gone:#?}\nnew: {new:#?}");
}

fn add_flags(command: &[&str], found: &mut BTreeSet<String>) {
    let help = anyply(&[command, &["-h"]].concat()).succeeded().out;
    let section =
        |title: &str| help.split(title).nth(1).unwrap_or("").split("\n\n").next().unwrap();
    let options = ["Options:\n", "Linear models and NNUE:\n", "other than two seats:\n"]
        .map(section)
        .join("\n");
    let words = options.split([' ', ',', ']', '\n']);
    let flags = words.filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic));
    let flags: BTreeSet<_> = flags.collect();
    found.extend(flags.iter().map(|flag| [command, &[flag]].concat().join(" ")));
    for line in section("Commands:\n").lines() {
        let inner = line.split_whitespace().next().unwrap();
        if inner != "help" {
            add_flags(&[command, &[inner]].concat(), found);
        }
    }
}

#[test]
fn flags_match_their_snapshot() {
    let mut found = BTreeSet::new();
    add_flags(&[], &mut found);
    assert_listed("flags.txt", found);
}

pub fn add_keys(path: &str, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_keys(path, item, found)),
        Value::Object(fields) => {
            for (key, value) in fields {
                let path = format!("{path}.{key}");
                // The keys of these are data.
                if !["tags", "endings", "divide", "params"].contains(&&key[..]) {
                    add_keys(&path, value, found);
                }
                found.insert(path);
            }
        }
        _ => {}
    }
}

#[test]
fn json_keys_match_their_snapshot() {
    let folder = Folder::with("pgn", "1. f3 e5 2. g4 Qh4# 0-1");
    folder.write("epd", "4k3/8/4K3/8/8/8/8/R7 w - - bm Ra2; id \"x\";");
    folder.write("list", "a1 b1 a2 b2");
    folder.write("bench", r#"{"game":"tictactoe","nodes":1,"seconds":1}"#);
    let mut found = BTreeSet::new();
    for line in [
        "games",
        "show ttt",
        "play ttt --second engine:depth=1 --seed 1",
        "show kuhn --moves J,Q",
        "analyse kuhn --moves J,Q --player ismcts:nodes=100",
        "analyse ttt --depth 1 --lines 2",
        "analyse ttt --depth 1 --moves a1,b1,a2,b2",
        "analyse ttt --depth 3 --moves a1,b1,b2,c3,a3",
        "solve ttt --file list",
        "solve othello:4",
        "solve kuhn",
        "solve kuhn --player random",
        "solve ttt --mate 3 --moves a1,b1",
        "perft ttt 1 --divide",
        "check ttt --positions 100",
        "compare ttt --depth 1",
        "bench tictactoe",
        "bench tictactoe --baseline bench",
        "tree (1,2)",
        "tree pig --depth 2",
        "tree ttt --method mcts --depth 1",
        "playtest ttt --nodes 64 --games 4",
        "learn ttt",
        "tune ttt --minutes 0 --out params",
        "match ttt random random --games 2 --sprt 0,5",
        "selfplay ttt --games 1 --player engine:depth=1,hash=1 --opening-plies 2 --out data",
        "label ttt list --out data",
        "train ttt data --model linear --epochs 1 --out weights",
        "suite epd --depth 1",
        "review pgn --depth 3",
        "book build pgn --out book",
        "book probe",
    ] {
        let run = folder.typing(format!("{line} --json"), "b2\nundo\nresign\n");
        let command = line.split(' ').next().unwrap();
        run.succeeded().objects().iter().for_each(|object| add_keys(command, object, &mut found));
    }
    // Every node of a tree has the keys of its root.
    let folded = |key: &String| key.replace("children.", "");
    assert_listed("keys.txt", found.iter().map(folded).collect());
}

#[test]
fn stored_weights_score_as_they_did() {
    for (name, game, moves, score) in [
        ("linear-1", "ttt", "a1 b2", -227),
        ("network-1", "ttt", "a1 b2", 255),
        ("patterns-2", "ttt", "a1 b2", 18),
        ("bucketed-3", "ttt", "a1 b2", 264),
        ("inputs-4", "ttt", "a1 b2", 17),
        ("paths-4", "hex:3", "a1 b2", -106),
        ("bridges-4", "hex:3", "a1 b2", -743),
        ("numbers-4", "kalah:2,2", "", -222),
    ] {
        let player = format!("minimax:depth=1,eval={}.weights", stored(name));
        let found = object(&["analyse", game, "--moves", moves, "--player", &player]);
        assert_eq!(found["score"]["value"], score, "{name}");
    }
}

#[test]
fn a_stored_shard_is_read_whole() {
    let positions = |game, shard| {
        let line = format!("train {game} `{}` --model linear --epochs 1 --out w", stored(shard));
        Folder::new().object(line)["positions"].take()
    };
    assert_eq!(positions("ttt", "data-1.shard"), 439);
    assert_eq!(positions("ttt", "data-2-features.shard"), 10);
    assert_eq!(positions("chess", "data-2-moves.shard"), 5);
}

#[test]
fn a_stored_game_goes_on() {
    let run = typing(&["play", "pig:20", "--resume", &stored("saved-1.game"), "--json"], "");
    let end = run.succeeded().objects().pop().unwrap();
    let found = json!([end["position"], end["outcome"], end["seed"]]);
    assert_eq!(found, json!(["8 5 0 first", "second", 3]));
}

#[test]
fn a_stored_tree_goes_on_from_its_main_line() {
    let run = typing(&["play", "othello:6", "--resume", &stored("saved-2.game"), "--json"], "");
    assert!(run.err.contains("variations"), "{}", run.err);
    let shown = object(&["show", "othello:6", "--moves", "c2 b2"]);
    assert_eq!(run.succeeded().objects().pop().unwrap()["position"], shown["position"]);
}

#[test]
fn a_stored_game_of_three_seats_is_read_whole() {
    let run = typing(&["play", "kuhn:3", "--resume", &stored("saved-3.game")], "").succeeded();
    assert_eq!(run.err, "");
    for part in [
        "First (random), Second (Ann), Third (human), seed 5",
        "Second is out of time",
        "Played: J K Q bet",
    ] {
        assert!(run.out.contains(part), "no {part:?} in {}", run.out);
    }
}

/// A folder with stored files where a run with `--out w` that was broken off left them.
fn unfinished(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, place) in files {
        folder.write(&format!("w.unfinished/{place}"), stored_bytes(name));
    }
    folder
}

#[test]
fn stored_training_resumes() {
    let folder = unfinished(&[("checkpoint-1", "checkpoint")]);
    let train = format!("train ttt `{}` --epochs 2 --out w", stored("data-1.shard"));
    folder.run(format!("{train} --model linear --seed 1")).refused("other data or settings");
    folder.run(format!("{train} --model linear")).succeeded();

    for model in ["nnue", "bucketed"] {
        let name = format!("checkpoint-1-{model}");
        let folder = unfinished(&[(&name, "checkpoint")]);
        folder.run(format!("{train} --model {model} --width 64")).succeeded();
        assert_eq!(folder.bytes("w"), stored_bytes(&format!("{name}.weights")));
    }

    let files = [("generations-1", "generations"), ("linear-1.weights", "generation-1.weights")];
    let (folder, train) = (unfinished(&files), "train ttt --selfplay --out w");
    folder.run(format!("{train} --model nnue")).refused("--model linear");
    folder.run(format!("{train} --minutes 0 --model linear --player minimax:depth=1")).succeeded();
    assert_eq!(folder.bytes("w"), stored_bytes("linear-1.weights"));
}

#[test]
fn stored_self_play_resumes() {
    let folder = unfinished(&[("self-play-1", "self-play")]);
    let train = "train mnk:4,1,2 --selfplay --minutes 0 --out w";
    folder.run(format!("{train} --seed 1")).refused("other settings");
    // A fresh run of no length plays one game on each thread.
    assert!(folder.object(train)["positions"].as_u64() > Some(1_000));
}

#[test]
fn stored_tuning_resumes_and_stored_parameters_play() {
    let folder = unfinished(&[("tune-1.json", "checkpoint.json")]);
    let tune = "tune hex:4 --player engine:nodes=300 --minutes 0 --out w";
    folder.run(format!("{tune} --seed 1")).refused("another game, player or settings");
    let (checkpoint, whole) = ("w.unfinished/checkpoint.json", stored_bytes("tune-1.json"));
    for count in ["/state/pairs", "/state/elapsed/secs", "/state/history/1"] {
        let mut damaged: Value = serde_json::from_slice(&whole).unwrap();
        *damaged.pointer_mut(count).unwrap() = u64::MAX.into();
        folder.write(checkpoint, damaged.to_string());
        folder.run(tune).refused("damaged");
    }
    folder.write(checkpoint, whole);
    assert!(folder.object(tune)["games"].as_u64() > Some(0));
    assert_eq!(folder.text("w"), fs::read_to_string(stored("tuned-1.params")).unwrap());
    let player = format!("engine:nodes=300,params={}", stored("tuned-1.params"));
    anyply(&["analyse", "hex:4", "--player", &player]).succeeded();
}

#[test]
fn a_stored_playtest_resumes() {
    let folder = unfinished(&[("playtest-1.jsonl", "1.jsonl")]);
    // A fresh run of no length plays one round, of four such games.
    let found = folder.object("playtest ttt --minutes 0 --out w");
    assert_eq!(
        json!([found["games"], found["nodes"], found["seats"][0]["exact"]]),
        json!([8, 64, 0.5])
    );
}
