//! `solve` for games with secrets, or other than two seats.

use serde_json::Value;

use crate::Folder;

const STORED: &str = include_str!("../stored/kuhn-1.strategy");

fn number(object: &Value, key: &str) -> f64 {
    object[key].as_f64().unwrap()
}

#[test]
fn the_engine_plays_the_equilibrium_that_was_written() {
    let folder = Folder::new();
    let found = folder.object("solve leduc --exploitability 1e-3 --strategy s --plot p.svg");
    assert!((number(&found, "value") + 0.085606).abs() < 1e-3, "{found}");
    assert!(number(&found, "exploitability") <= 1e-3 && found["information_states"] == 936);
    assert!(folder.text("p.svg").contains("Exploitability"));
    let played = folder.object("solve leduc --player engine:strategy=s --samples 1");
    assert!((number(&played, "exploitability") - number(&found, "exploitability")).abs() < 1e-5);
}

#[test]
fn a_stored_strategy_plays_as_it_did_and_only_its_own_game() {
    let folder = Folder::with("s", STORED);
    let played = folder.object("solve kuhn --player engine:strategy=s");
    assert!((number(&played, "exploitability") - 1.56e-4).abs() < 2e-6, "{played}");
    folder.run("solve kuhn:players=3 --player engine:strategy=s").refused("is for 'kuhn:2'");
}

#[test]
fn players_are_measured_by_their_mixes() {
    let measure = |player| {
        number(&Folder::new().object(format!("solve kuhn --player {player}")), "exploitability")
    };
    assert!((measure("random") - 0.458333).abs() < 1e-6);
    assert!(measure("engine") < 0.001);
    assert!((0.05..0.4).contains(&measure("ismcts --nodes 500")));
}

#[test]
fn a_missed_target_gives_the_result_so_far() {
    let run = Folder::new().run("solve leduc --exploitability 1e-9 --iterations 20 --json");
    assert!(run.status == 1 && run.err.contains("stopped before"), "{run:?}");
    assert!(run.objects()[0]["converged"] == false && run.objects()[0]["iterations"] == 20);
}

#[test]
fn only_a_strategy_of_the_same_game_is_replaced() {
    let folder = Folder::with("notes", "mine");
    folder.run("solve kuhn --strategy notes").refused("something that is no strategy");
    assert_eq!(folder.text("notes"), "mine");
    folder.run("solve kuhn --strategy notes --force").succeeded();
    folder.run("solve kuhn:players=2 --strategy notes").succeeded();
    folder.run("solve leduc --strategy notes").refused("a strategy for 'kuhn:2'");
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    for (line, cause) in [
        ("hearts", "too large to solve: it has about"),
        ("leduc --histories 9000", "--histories raises it"),
        ("kuhn --moves J", "solved only as a whole"),
        ("kuhn --weak", "kuhn has secrets"),
        ("kuhn --proof p", "kuhn has secrets"),
        ("kuhn --nodes 5", "is for measuring a --player"),
        ("kuhn --player random --plot p.svg", "is for finding an equilibrium"),
        ("kuhn --exploitability 0", "above 0"),
        ("kuhn --force", "needs --proof or --strategy"),
        ("ttt --exploitability 0.1", "two sides with nothing hidden"),
    ] {
        Folder::new().run(format!("solve {line}")).refused(cause);
    }
}
