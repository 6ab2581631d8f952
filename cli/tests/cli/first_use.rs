//! What `engine` learns by itself. The cap is short, so these do not ask how well it then plays.

use std::fs;

use crate::{Folder, Run, finish};

const NOT_YET: &str = "has not learned hex:6 yet";
const KEPT: &str = "This is kept in";
const ANALYSE: &str = "analyse hex:6 --nodes 50";

fn run(folder: &Folder, cap: &str, line: &str, input: &str) -> Run {
    let mut command = folder.command(line);
    finish(command.env("ANYPLY_CACHE", "cache").env("ANYPLY_LEARN", cap).write_stdin(input))
}

fn learning(folder: &Folder, line: &str) -> Run {
    run(folder, "1", line, "").succeeded()
}

fn cached(folder: &Folder) -> usize {
    fs::read_dir(folder.path("cache")).map_or(0, Iterator::count)
}

#[test]
fn a_single_search_says_that_it_has_not_learned_until_learn_has_run() {
    let folder = Folder::new();
    for line in [ANALYSE, "gtp hex:6"] {
        assert_eq!(learning(&folder, line).err.matches(NOT_YET).count(), 1, "{line}");
    }
    assert_eq!(cached(&folder), 0);
    let nodes = || learning(&folder, "bench hex:6 --depth 1 --json").objects()[0]["nodes"].clone();
    let before = nodes();
    let learned = learning(&folder, "learn hex:6 --json").objects();
    assert!(folder.path(learned[0]["file"].as_str().unwrap()).is_file());
    assert_eq!(learning(&folder, "learn hex:6 --json").objects(), learned);
    assert_eq!((&learning(&folder, ANALYSE).err[..], nodes()), ("", before));
}

#[test]
fn a_match_learns_first_and_its_folder_keeps_to_that_player() {
    let folder = Folder::new();
    let line = "match hex:6 engine:nodes=20,hash=1 random --games 2 --out m --json";
    let played = learning(&folder, line);
    assert_eq!((played.err.matches(KEPT).count(), played.objects().len()), (1, 1), "{played:?}");
    learning(&folder, line);
    let known = &learning(&folder, "learn hex:6 --json").objects()[0];
    let has_weights = known["summary"].as_str().unwrap().contains("the weights.");
    let without = run(&folder, "0", line, "");
    assert_eq!(without.err.contains("what engine has learned has changed"), has_weights);
}

#[test]
fn play_learns_before_the_first_move_of_the_engine() {
    let folder = Folder::new();
    let played = run(&folder, "1", "play hex:6 --level 1", "a1\nquit\n").succeeded();
    assert!(played.err.contains(KEPT) && cached(&folder) == 1, "{played:?}");
}

#[test]
fn other_players_and_trained_games_learn_nothing() {
    let folder = Folder::new();
    for line in [
        "match hex:3 engine:depth=1,hash=1 engine:eval=none,nodes=9,hash=1 --games 2",
        "analyse hex:6 --depth 1",
        "learn chess",
        "learn pig",
    ] {
        assert!(!learning(&folder, line).err.contains("learn"), "{line}");
    }
    assert_eq!(run(&folder, "0", ANALYSE, "").succeeded().err, "");
    assert!(run(&folder, "0", "learn hex:6", "").succeeded().out.contains("off"));
    assert_eq!(cached(&folder), 0);
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error_but_a_bad_cap_is() {
    let folder = Folder::with("cache", "a file");
    assert!(learning(&folder, "learn hex:6").out.contains("cannot be written"));
    for cap in ["soon", "-1", "1e30"] {
        run(&folder, cap, "learn hex:6", "").refused("ANYPLY_LEARN");
    }
}

#[test]
fn a_general_game_learns_an_equilibrium_or_weights_and_keeps_them() {
    let folder = Folder::new();
    for (game, found) in [("kuhn:3", "an equilibrium"), ("liars-dice:3,3", "positions")] {
        let learned = run(&folder, "3", &format!("learn {game} --json"), "").succeeded().objects();
        assert!(learned[0]["summary"].as_str().unwrap().contains(found), "{learned:?}");
        assert_eq!(learning(&folder, &format!("learn {game} --json")).objects(), learned);
    }
    let analyse = "analyse liars-dice:3,3 --moves 1,2,3,4,5,6,1,2,3 --nodes 500";
    assert_eq!(learning(&folder, analyse).err, "");
    assert!(learning(&folder, "learn hearts").out.contains("already trained"));
    assert_eq!(cached(&folder), 2);
}

#[test]
fn a_general_game_is_trained_into_a_file_that_only_it_takes() {
    let folder = Folder::new();
    learning(&folder, "train pig:20,3 --selfplay --minutes 0.005 --out w");
    learning(&folder, "train pig:20,3 --selfplay --minutes 0.005 --from w --out w");
    let analysis =
        learning(&folder, "analyse pig:20,3 --moves roll,4 --player engine:eval=w --nodes 50");
    assert!(analysis.out.contains("best-first max^n") && analysis.err.is_empty(), "{analysis:?}");
    for (line, cause) in [
        ("analyse pig:20,4 --player engine:eval=w", "is for"),
        ("train pig:20,4 --selfplay --minutes 0 --out w", "--force"),
        ("train pig:20,3 --selfplay --model linear --out v", "only by --selfplay"),
    ] {
        run(&folder, "1", line, "").refused(cause);
    }
}
