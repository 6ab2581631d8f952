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

    anyply(&["train", "othello", &data, "--out", &weights]).refused("is for 'chess'");
    anyply(&["train", "chess", &data, &pgn, "--model", "linear", "--out", &weights])
        .refused("line 3");
    assert!(fs::read(&weights).unwrap().starts_with(b"anyply weights 1\n"));
}

#[test]
fn self_play_writes_the_model_that_is_asked_for() {
    let folder = tempdir().unwrap();
    for (game, model, version) in
        [("ttt", "linear", 1), ("hex:3", "nnue", 1), ("pig:9", "bucketed", 3)]
    {
        let out = format!("{}/{model}", folder.path().display());
        let flags = ["--selfplay", "--minutes", "0", "--model", model, "--out", &out];
        assert!(object(&[&["train", game], &flags[..]].concat())["positions"].as_u64() > Some(0));
        assert!(
            fs::read(&out).unwrap().starts_with(format!("anyply weights {version}").as_bytes())
        );
        object(&["analyse", game, "--player", &format!("engine:depth=2,eval={out}")]);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn a_game_is_cut_off_when_the_time_is_up() {
    let folder = tempdir().unwrap();
    let out = format!("{}/w", folder.path().display());
    let flags = ["--selfplay", "--minutes", "0", "--jobs", "1", "--out", &out];
    // A whole game has 60 moves.
    assert!(
        object(&[&["train", "dots:5,5"], &flags[..]].concat())["positions"].as_u64() < Some(30)
    );
}

#[test]
fn a_job_replaces_only_its_own_work_unless_it_is_forced() {
    let folder = tempdir().unwrap();
    let place = |name: &str| folder.path().join(name);
    let run = |line: &str| {
        let word = |word: &str| word.replace('@', &format!("{}/", folder.path().display()));
        let words = Vec::from_iter(line.split(' ').map(word));
        anyply(&Vec::from_iter(words.iter().map(String::as_str)))
    };
    fs::write(place("in.pgn"), "[Annotator \"Ann\"]\n1. e4 {[%eval 0.2]} 1-0").unwrap();
    let jobs = [
        "train hex:2 --selfplay --minutes 0 --out",
        "train hex:3 --selfplay --minutes 0 --out",
        "tune hex:2 --minutes 0 --player engine:nodes=9 --out",
        "tune hex:3 --minutes 0 --player engine:nodes=9 --out",
        "book build @in.pgn --out",
        "review @in.pgn --depth 1 --out",
        "review @in.pgn --depth 1 --graph",
    ];
    fs::copy(place("in.pgn"), place("w")).unwrap();
    for (number, job) in jobs.iter().enumerate() {
        let held = fs::read(place("w")).unwrap();
        for other in &jobs[number..] {
            run(&format!("{other} @w")).refused("--force");
        }
        assert_eq!(fs::read(place("w")).unwrap(), held);
        run(&format!("{job} @w --force")).succeeded();
        run(&format!("{job} @w")).succeeded();
    }
    for beside in ["a.svg", "b.unfinished", "c.unfinished/notes"] {
        fs::create_dir_all(place(beside).parent().unwrap()).unwrap();
        fs::write(place(beside), "mine").unwrap();
        for job in [jobs[0], jobs[2]] {
            run(&format!("{job} @{}", &beside[..1])).refused("--force");
        }
        assert_eq!(fs::read(place(beside)).unwrap(), b"mine");
        run(&format!("{} @{} --force", jobs[0], &beside[..1])).succeeded();
    }
    let selfplay = |rest: &str| run(&format!("selfplay --games 1 --player {PLAYER} {rest}"));
    selfplay("hex:2 --out @").refused("other than training data");
    selfplay("hex:2 --out @data").succeeded();
    selfplay("hex:3 --out @data").refused("training data for 'hex:2");
    run("label chess @in.pgn --out @data").refused("training data for 'hex:2");
    selfplay("hex:3 --out @data --force").succeeded();
}

#[test]
fn an_interrupted_run_is_refused_for_any_other_setting() {
    let folder = tempdir().unwrap();
    let out = format!("{}/w", folder.path().display());
    let journal = folder.path().join("w.unfinished/self-play");
    let mut first = std::process::Command::new(env!("CARGO_BIN_EXE_anyply"));
    first.args(["train", "hex:3", "--selfplay", "--minutes=0.1", "--jobs=1", "--out", &out]);
    let mut first = first.spawn().unwrap();
    while !journal.exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    let run =
        |line: &str| anyply(&Vec::from_iter(line.split(' ').chain(["--minutes=0", "--out", &out])));
    for other in [
        "train hex:3 --selfplay --model linear",
        "train hex:3 --selfplay --seed 1",
        "train hex:2 --selfplay",
        "tune hex:3",
    ] {
        run(other).refused("an unfinished run with other settings: `train hex:3");
    }
    assert!(journal.exists());
    run("train hex:3 --selfplay --seed 1 --force").succeeded();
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
    train("hex:2", &["--from", &first, "--out", &second, "--force"]).refused("the file is for");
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
    let train = ["train", "ttt", "--selfplay", "--minutes", "0", "--out", &out];
    anyply(&train).refused("another run is training");
    drop(other_run);
    anyply(&train).succeeded();
}
