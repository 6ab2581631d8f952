//! `playtest`, on games whose answers are known. With `--nodes` and `--games`, no clock matters.

use serde_json::Value;

use crate::Folder;

fn playtest(arguments: &str) -> Value {
    Folder::new().object(format!("playtest {arguments} --minutes 100"))
}

fn number(value: &Value, key: &str) -> f64 {
    value[key].as_f64().unwrap_or_else(|| panic!("no {key} in {value}"))
}

#[track_caller]
fn assert_covers(value: &Value, key: &str, truth: f64) {
    let [low, high] = ["low", "high"].map(|end| number(value, &format!("{key}_{end}")));
    assert!((low..=high).contains(&truth), "{key} is {low} to {high}, and not {truth}");
}

#[track_caller]
fn assert_concludes(found: &Value, words: &str) {
    assert!(found["conclusions"].to_string().contains(words), "{:#}", found["conclusions"]);
}

#[test]
fn tic_tac_toe_is_a_fair_draw_that_random_players_do_not_find() {
    let found = playtest("ttt --nodes 1k --games 40");
    assert_covers(&found["seats"][0], "score", 0.5);
    assert!(number(&found, "draws") > 0.95 && number(&found, "distinct_games") > 15.0);
    assert!(number(&found["levels"][0], "draws") < 0.5);
    assert_eq!(found["weak_players"][1]["wins"], 0.0);
    for words in ["it is a draw", "No seat is shown", "0 win, 9 draw and 0 lose"] {
        assert_concludes(&found, words);
    }
}

#[test]
fn the_swap_rule_turns_hex_round() {
    let found = playtest("hex:size=3,swap=0..1 --nodes 512 --games 32");
    for (variant, winner) in found["variants"].as_array().unwrap().iter().zip(0..2) {
        let seat = &variant["seats"][winner];
        assert!(seat["exact"] == 1.0 && number(seat, "score_low") > 0.5, "{seat}");
        assert_concludes(variant, "The seats are unequal");
    }
    assert_eq!(found["variants"][1]["game"], "hex:size=3,swap=1");
    assert_concludes(&found, "5 win, 0 draw and 4 lose");
}

#[test]
fn kuhn_poker_pays_what_its_equilibrium_does() {
    let found = playtest("kuhn --nodes 64 --games 200");
    assert!((number(&found["seats"][0], "exact") + 1.0 / 18.0).abs() < 1e-3);
    assert_covers(&found["seats"][0], "payoff", -1.0 / 18.0);
    assert_concludes(&found, "More thought is not shown to pay");
    let random = &found["weak_players"][1];
    assert!(number(random, "wins_low") > 0.3 && number(random, "gain") < 0.0, "{random}");
}

#[test]
fn thought_pays_and_games_differ_with_no_dice() {
    let found = playtest("hex:size=4,swap=off --nodes 256 --games 100");
    assert_concludes(&found, "Thought pays");
    assert!(number(&found, "distinct_games") > 80.0 && number(&found, "decided_low") > 0.0);
    assert!(number(&found["weak_players"][1], "gain_high") < 0.0);
}

#[test]
fn every_seat_has_a_share() {
    for (game, count) in [("pig:target=12,players=3", 3), ("euchre", 4)] {
        let found = playtest(&format!("{game} --nodes 64 --games 4"));
        let seats = found["seats"].as_array().unwrap();
        let total: f64 = seats.iter().map(|seat| number(seat, "score")).sum();
        assert!(seats.len() == count && (total - 1.0).abs() < 1e-9, "{found}");
        assert_concludes(&found, "Only 4 games");
    }
}

#[test]
fn games_that_do_not_end_are_no_draws() {
    let found = playtest("pig --nodes 64 --games 8 --max-plies 6");
    assert!(found["unfinished"] == 1.0 && found["draws"] == 0.0 && found["plies"] == 6.0);
    assert_concludes(&found, "may never end");
}

#[test]
fn a_run_that_is_broken_off_resumes_to_the_same_result() {
    let line = "playtest hex:3 --nodes 128 --games 12 --out w.html";
    let figures = |folder: &Folder, jobs| {
        let mut found = folder.object(format!("{line} --jobs {jobs}"));
        found["seconds"].take();
        found
    };
    let whole = figures(&Folder::new(), 1);

    // A second variant whose journal is foreign breaks the run off after the first.
    let folder = Folder::with("w.html.unfinished/2.jsonl", "other");
    folder.run(line.replace("hex:3", "hex:3 ttt")).refused("no playtest that this program can");
    let journal = folder.text("w.html.unfinished/1.jsonl");
    folder.write("w.html.unfinished/lock", "playtest hex:3 --seed 1");
    folder.run(line).refused("other settings");
    let cut = || Folder::with("w.html.unfinished/1.jsonl", &journal[..journal.len() - 9]);
    assert_eq!(figures(&cut(), 2), whole);
    assert_eq!(cut().object(format!("{line} --minutes 0"))["seats"][0]["exact"], 0.0);
    cut().run(line.replace("hex:3", "hex:4")).refused("other rules");
}

#[test]
fn the_page_stands_alone_and_replaces_only_its_like() {
    let (folder, flags) = (Folder::new(), "--nodes 64 --games 4");
    for _ in 0..2 {
        folder.run(format!("playtest ttt {flags}")).succeeded();
    }
    let page = folder.text("playtest-ttt.html");
    assert_eq!(folder.file_count(), 1);
    assert_eq!(page.matches("src=").count(), page.matches("src='data:").count());
    assert!(page.contains("it is a draw") && !page.contains("<script") && !page.contains("NaN"));
    for (arguments, cause) in [
        ("hex:3 --out playtest-ttt.html", "--force"),
        ("ttt --out report.pdf", ".html"),
        ("hex:7..5", "rising"),
        ("hex:2..18", "16 variants"),
        ("hex:2..10 hex:2..10", "16 variants"),
        ("hex:19..20", "hex:20"),
        ("ttt --minutes 1e9", "minutes"),
    ] {
        folder.run(format!("playtest {arguments} {flags}")).refused(cause);
    }
}
