use std::fs;

use serde_json::Value;

use crate::{Folder, small_games};

const PLAYER: &str = "engine:nodes=30,hash=1";
/// The shortest run of self-play.
const AT_ONCE: &str = "--selfplay --minutes 0";

#[test]
fn every_game_learns_from_its_own_play_and_takes_the_weights() {
    // Chess960 has the features of chess, and Gomoku those of `mnk`.
    for game in small_games().iter().filter(|it| !["chess960", "mnk:6,6,5"].contains(&it.as_str()))
    {
        let folder = Folder::new();
        let made =
            folder.object(format!("selfplay {game} --games 100 --player {PLAYER} --out data"));
        assert!(made["positions"].as_u64().unwrap() > 100, "{game}: {made}");
        let fit = folder.object(format!("train {game} data --width 32 --epochs 1 --out a.weights"));
        assert!(fit["loss"].as_f64().unwrap() < 1.0, "{game}: {fit}");
        assert!(folder.text("a.weights.svg").contains("<svg"));
        let player = "--player engine:depth=2,eval=a.weights";
        folder.object(format!("analyse {game} {player}"));
        folder.run(format!("analyse connect4:5,4 {player}")).refused("the file is for");
    }
}

#[test]
fn recorded_games_are_labelled_and_a_bad_one_is_named() {
    let folder = Folder::new();
    let good = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O 5. d3 d6 6. c3 c6 1-0\n\n";
    let label = |last: &str| {
        folder.write("g.pgn", [good, "1. e5 0-1\n\n", last].concat());
        folder.run(format!("label chess g.pgn --player {PLAYER} --out data --json"))
    };
    assert_eq!(label(good).refused("line 3").objects()[0]["games"], 2);
    let again = label(&good.replace("c3", "a3"));
    assert_ne!(again.objects()[0]["positions"], 0, "other games of the same size are new");

    folder.run("train othello data --out w").refused("is for 'chess'");
    folder.run("train chess data g.pgn --model linear --out w").refused("line 3");
    assert!(folder.bytes("w").starts_with(b"anyply weights 1\n"));
}

#[test]
fn self_play_writes_the_model_that_is_asked_for() {
    let folder = Folder::new();
    let cases = [("ttt", "linear", 1), ("hex:3", "nnue", 1), ("pig:9", "bucketed", 3)];
    for (game, model, version) in cases {
        let out = format!("{model}.weights");
        let trained = folder.object(format!("train {game} {AT_ONCE} --model {model} --out {out}"));
        assert!(trained["positions"].as_u64() > Some(0));
        assert!(folder.bytes(&out).starts_with(format!("anyply weights {version}").as_bytes()));
        folder.object(format!("analyse {game} --player engine:depth=2,eval={out}"));
    }
    assert_eq!(folder.file_count(), 6);
}

#[test]
fn a_game_is_cut_off_when_the_time_is_up() {
    let trained = Folder::new().object(format!("train dots:5,5 {AT_ONCE} --jobs 1 --out w"));
    // A whole game has 60 moves.
    assert!(trained["positions"].as_u64() < Some(30));
}

#[test]
fn a_job_replaces_only_its_own_work_unless_it_is_forced() {
    let folder = Folder::with("in.pgn", "[Annotator \"Ann\"]\n1. e4 {[%eval 0.2]} 1-0");
    let jobs = [
        "train hex:2 --selfplay --minutes 0 --out",
        "train hex:3 --selfplay --minutes 0 --out",
        "tune hex:2 --minutes 0 --player engine:nodes=9 --out",
        "tune hex:3 --minutes 0 --player engine:nodes=9 --out",
        "book build in.pgn --out",
        "review in.pgn --depth 1 --out",
        "review in.pgn --depth 1 --graph",
    ];
    folder.write("w", folder.text("in.pgn"));
    for (number, job) in jobs.iter().enumerate() {
        let held = folder.bytes("w");
        for other in &jobs[number..] {
            folder.run(format!("{other} w")).refused("--force");
        }
        assert_eq!(folder.bytes("w"), held);
        folder.run(format!("{job} w --force")).succeeded();
        folder.run(format!("{job} w")).succeeded();
    }
    for beside in ["a.svg", "b.unfinished", "c.unfinished/notes"] {
        folder.write(beside, "mine");
        for job in [jobs[0], jobs[2]] {
            folder.run(format!("{job} {}", &beside[..1])).refused("--force");
        }
        assert_eq!(folder.text(beside), "mine");
        folder.run(format!("{} {} --force", jobs[0], &beside[..1])).succeeded();
    }
    let selfplay = |rest: &str| folder.run(format!("selfplay --games 1 --player {PLAYER} {rest}"));
    selfplay("hex:2 --out .").refused("other than training data");
    selfplay("hex:2 --out data").succeeded();
    selfplay("hex:3 --out data").refused("training data for 'hex:2");
    folder.run("label chess in.pgn --out data").refused("training data for 'hex:2");
    selfplay("hex:3 --out data --force").succeeded();
}

#[test]
fn an_interrupted_run_is_refused_for_any_other_setting() {
    let folder = Folder::new();
    let journal = folder.path("w.unfinished/self-play");
    let mut first = crate::program();
    first.args(["train", "hex:3", "--selfplay", "--minutes=0.1", "--jobs=1", "--out"]);
    let mut first = first.arg(folder.path("w")).spawn().unwrap();
    while !journal.exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    first.kill().and_then(|()| first.wait()).unwrap();
    let run = |line: &str| folder.run(format!("{line} --minutes=0 --out w"));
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
    let folder = Folder::new();
    let train = |rest: &str| folder.run(format!("train {rest} {AT_ONCE}"));
    assert!(train("hex:3 --out a.weights").succeeded().err.contains("too short to test"));
    train("hex:3 --from a.weights --out b.weights").succeeded();
    assert_eq!(folder.file_count(), 4);
    let player = "--player engine:nodes=50,eval=b.weights";
    let found = folder.object(format!("analyse hex:3 {player}"));
    assert_eq!(found["algorithm"], "best-first search with a learned evaluator");
    assert_eq!(folder.object(format!("analyse hex:3 {player},depth=1"))["algorithm"], "alpha-beta");

    folder.run(format!("analyse hex:4 {player}")).refused("the file is for");
    train("hex:2 --from a.weights --out b.weights --force").refused("the file is for");
}

#[test]
fn weights_for_another_picture_are_refused() {
    let folder = Folder::new();
    folder.run(format!("train kalah:2,1 {AT_ONCE} --out a.weights")).succeeded();
    let run = folder.run("analyse kalah:2,9 --player engine:nodes=50,eval=a.weights");
    run.refused("another picture");
}

#[test]
fn weights_from_self_play_still_hold_a_model_over_a_games_own_features() {
    use anyply_game_core::Features;

    let folder = Folder::new();
    folder.run(format!("train ttt {AT_ONCE} --out w")).succeeded();
    let set = anyply_tictactoe::TicTacToe::default().feature_set();
    let model = anyply_network::Model::open(folder.path("w"), &set).unwrap();
    assert!(model.to_bytes().starts_with(b"anyply weights 1\n"));
}

#[test]
fn no_game_is_learned_from_twice() {
    let folder = Folder::with("list", "My games\na1 b1 a2 b2 a3\nb2 a1 c1 a2 a3\n");
    let label = |rest| folder.run(format!("label ttt list --opening-plies 0 {rest}")).succeeded();
    assert!(label("--games 2 --out once").err.contains("line 1: taking 'My games' for a title"));
    label("--games 1 --out `in steps`");
    label("--games 2 --out `in steps`");
    let twice = trained_on(&folder, "`in steps` `in steps/../in steps`");
    assert_eq!(twice, trained_on(&folder, "once"));
}

/// The positions that `train` finds in `data`.
fn trained_on(folder: &Folder, data: &str) -> Value {
    folder.object(format!("train ttt {data} --model linear --epochs 1 --out w"))["positions"].take()
}

#[test]
fn a_mended_file_adds_only_the_game_that_was_bad() {
    let folder = Folder::new();
    let label = |first: &str| {
        folder.write("list", format!("{first}\n{}", "b2 a1 c1 a2 a3\n".repeat(150)));
        folder.run(format!("label ttt list --player {PLAYER} --opening-plies 0 --out data --json"))
    };
    assert_eq!(label("a1 a1").refused("line 1").objects()[0]["positions"], 150 * 5);
    let mended = label("a1 a2").succeeded().objects().remove(0);
    assert_eq!((&mended["games"], &mended["positions"]), (&151.into(), &2.into()));
    assert!(trained_on(&folder, "data").as_u64().unwrap() <= 150 * 5 + 2);
}

#[test]
fn a_truncated_shard_is_made_again() {
    let folder = Folder::new();
    let line = format!("selfplay ttt --games 100 --opening-plies 2 --player {PLAYER} --out data");
    let selfplay = || folder.object(&line)["positions"].take();
    let made = selfplay();
    let shard = fs::read_dir(folder.path("data")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&shard).unwrap();
    assert_eq!(selfplay(), 0);
    fs::write(&shard, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(selfplay(), made);
    assert_eq!(fs::read(&shard).unwrap(), whole);
}

#[test]
fn two_runs_cannot_train_one_file() {
    let folder = Folder::with("w.unfinished/lock", "");
    let other_run = fs::File::create(folder.path("w.unfinished/lock")).unwrap();
    other_run.lock().unwrap();
    let train = format!("train ttt {AT_ONCE} --out w");
    folder.run(&train).refused("another run is training");
    drop(other_run);
    folder.run(&train).succeeded();
}
