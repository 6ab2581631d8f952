use std::fs;

use tempfile::tempdir;

use crate::{anyply, object, small_games};

const PLAYER: &str = "engine:nodes=30,hash=1";

#[test]
fn every_game_learns_from_its_own_play_and_takes_the_weights() {
    let folder = tempdir().unwrap();
    // Chess960 has the features of chess, and Gomoku those of `mnk`.
    for game in
        small_games().iter().filter(|game| !["chess960", "mnk:6,6,5"].contains(&game.as_str()))
    {
        let [data, weights] = ["data", "weights"]
            .map(|kind| format!("{}/{}.{kind}", folder.path().display(), game.replace(':', "-")));
        let made =
            object(&["selfplay", game, "--games", "100", "--player", PLAYER, "--out", &data]);
        assert!(made["positions"].as_u64().unwrap() > 100, "{game}: {made}");
        let trained =
            object(&["train", game, &data, "--width", "32", "--epochs", "1", "--out", &weights]);
        assert!(trained["loss"].as_f64().unwrap() < 1.0, "{game}: {trained}");
        assert!(fs::read_to_string(format!("{weights}.svg")).unwrap().contains("<svg"));
        let player = format!("engine:depth=2,eval={weights}");
        object(&["analyse", game, "--player", &player]);
        anyply(&["analyse", "connect4:5,4", "--player", &player]).refused("the file is for");
    }
}

#[test]
fn recorded_games_are_labelled_and_a_bad_one_is_named() {
    let folder = tempdir().unwrap();
    let [pgn, data, weights] =
        ["g.pgn", "data", "w"].map(|name| format!("{}/{name}", folder.path().display()));
    let good = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O 5. d3 d6 6. c3 c6 1-0\n\n";
    fs::write(&pgn, [good, "1. e5 0-1\n\n", good].concat()).unwrap();
    let run = anyply(&["label", "chess", &pgn, "--player", PLAYER, "--out", &data, "--json"]);
    assert_eq!(run.refused("line 3").objects()[0]["games"], 2);

    fs::write(&pgn, [good, "1. e5 0-1\n\n", &good.replace("c3", "a3")].concat()).unwrap();
    let again = anyply(&["label", "chess", &pgn, "--player", PLAYER, "--out", &data, "--json"]);
    assert_ne!(again.objects()[0]["positions"], 0, "other games of the same size are new");

    fs::write(&weights, "precious").unwrap();
    anyply(&["train", "othello", &data, "--out", &weights]).refused("is for 'chess'");
    assert_eq!(fs::read(&weights).unwrap(), b"precious");
    anyply(&["train", "chess", &data, &pgn, "--model", "linear", "--out", &weights])
        .refused("line 3");
    assert!(fs::read(&weights).unwrap().starts_with(b"anyply weights 1\n"));
}

#[test]
fn the_whole_loop_leaves_weights_and_nothing_unfinished() {
    let folder = tempdir().unwrap();
    let weights = format!("{}/w", folder.path().display());
    let run = anyply(&[
        "train",
        "tictactoe",
        "--selfplay",
        "--minutes",
        "0",
        "--player",
        PLAYER,
        "--out",
        &weights,
    ]);
    assert!(run.succeeded().err.contains("generation 1"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn self_play_learns_from_a_picture_and_goes_on_from_its_weights() {
    let folder = tempdir().unwrap();
    let [first, second] = ["a", "b"].map(|name| format!("{}/{name}", folder.path().display()));
    let train = |game, flags: &[&str]| {
        anyply(&[&["train", game, "--selfplay", "--minutes", "0"], flags].concat())
    };
    assert!(train("hex:3", &["--out", &first]).succeeded().err.contains("too short to test"));
    train("hex:3", &["--from", &first, "--out", &second]).succeeded();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
    let player = format!("engine:nodes=50,eval={second}");
    let found = object(&["analyse", "hex:3", "--player", &player]);
    assert_eq!(found["algorithm"], "best-first search with a learned evaluator");
    let to_depth = object(&["analyse", "hex:3", "--player", &format!("{player},depth=1")]);
    assert_eq!(to_depth["algorithm"], "alpha-beta");

    anyply(&["analyse", "hex:4", "--player", &player]).refused("the file is for");
    train("hex:2", &["--from", &first, "--out", &second]).refused("the file is for");
    train("hex:3", &["--from", &first, "--width", "32", "--out", &second])
        .refused("no flag of a model");
}

#[test]
fn weights_for_another_picture_are_refused() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("w").display().to_string();
    anyply(&["train", "kalah:2,1", "--selfplay", "--minutes", "0", "--out", &out]).succeeded();
    let player = format!("engine:nodes=50,eval={out}");
    anyply(&["analyse", "kalah:2,9", "--player", &player]).refused("another picture");
}

#[test]
fn weights_from_self_play_still_hold_a_model_over_a_games_own_features() {
    use anyply_game_core::Features;

    let folder = tempdir().unwrap();
    let weights = folder.path().join("w");
    let out = weights.display().to_string();
    anyply(&["train", "ttt", "--selfplay", "--minutes", "0", "--out", &out]).succeeded();
    let set = anyply_tictactoe::TicTacToe::default().feature_set();
    let model = anyply_network::Model::open(&weights, &set).unwrap();
    assert!(model.to_bytes().starts_with(b"anyply weights 1\n"));
}

#[test]
fn no_game_is_learned_from_twice() {
    let folder = tempdir().unwrap();
    let place = |name: &str| folder.path().join(name).display().to_string();
    fs::write(place("list"), "My games\na1 b1 a2 b2 a3\nb2 a1 c1 a2 a3\n").unwrap();
    let label = |out: &str, games: &str| {
        let flags = ["--games", games, "--opening-plies", "0", "--out", &place(out)];
        anyply(&[&["label", "ttt", &place("list")], &flags[..]].concat()).succeeded()
    };
    let positions = |data: &[&str]| {
        let flags = ["--model", "linear", "--epochs", "1", "--out", &place("weights")];
        object(&[&["train", "ttt"], data, &flags[..]].concat())["positions"].clone()
    };
    assert!(label("at once", "2").err.contains("line 1: taking 'My games' for a title"));
    label("in steps", "1");
    label("in steps", "2");
    let twice = [&place("in steps")[..], &place("in steps/../in steps")];
    assert_eq!(positions(&twice), positions(&[&place("at once")]));
}

/// The positions that `train` finds in `data`.
fn trained_on(data: &str) -> serde_json::Value {
    let flags = ["--model", "linear", "--epochs", "1", "--out", &format!("{data}.weights")];
    object(&[&["train", "ttt", data], &flags[..]].concat())["positions"].clone()
}

#[test]
fn a_mended_file_adds_only_the_game_that_was_bad() {
    let folder = tempdir().unwrap();
    let [list, data] = ["list", "data"].map(|name| format!("{}/{name}", folder.path().display()));
    let label = |first: &str| {
        fs::write(&list, format!("{first}\n{}", "b2 a1 c1 a2 a3\n".repeat(150))).unwrap();
        let flags = ["--player", PLAYER, "--opening-plies", "0", "--out", &data, "--json"];
        anyply(&[&["label", "ttt", &list], &flags[..]].concat())
    };
    assert_eq!(label("a1 a1").refused("line 1").objects()[0]["positions"], 150 * 5);
    let mended = label("a1 a2").succeeded().objects().remove(0);
    assert_eq!((&mended["games"], &mended["positions"]), (&151.into(), &2.into()));
    assert!(trained_on(&data).as_u64().unwrap() <= 150 * 5 + 2);
}

#[test]
fn a_truncated_shard_is_made_again() {
    let folder = tempdir().unwrap();
    let data = format!("{}/data", folder.path().display());
    let flags = ["--games", "100", "--opening-plies", "2", "--player", PLAYER, "--out", &data];
    let selfplay = || object(&[&["selfplay", "ttt"], &flags[..]].concat())["positions"].clone();
    let made = selfplay();
    let shard = fs::read_dir(&data).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&shard).unwrap();
    assert_eq!(selfplay(), 0);
    fs::write(&shard, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(selfplay(), made);
    assert_eq!(fs::read(&shard).unwrap(), whole);
}

#[test]
fn two_runs_cannot_train_one_file() {
    let folder = tempdir().unwrap();
    let out = format!("{}/w", folder.path().display());
    fs::create_dir(format!("{out}.unfinished")).unwrap();
    let other_run = fs::File::create(format!("{out}.unfinished/lock")).unwrap();
    other_run.lock().unwrap();
    let train = ["train", "ttt", "--selfplay", "--minutes", "0", "--player", PLAYER, "--out", &out];
    anyply(&train).refused("another run is training");
    drop(other_run);
    anyply(&train).succeeded();
}
