//! Games with secrets, or with other than two seats.

use serde_json::{Value, json};

use crate::{Folder, Run, anyply, listed, object};

const QUICK: &str = "ismcts:nodes=200";
const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";

fn run(line: &str, input: &str) -> Run {
    Folder::new().typing(line, input)
}

fn events(line: &str, input: &str) -> Vec<Value> {
    run(&format!("play {line} --json"), input).succeeded().objects()
}

fn end(line: &str, input: &str) -> Value {
    events(line, input).pop().unwrap()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect()
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).collect()
}

#[test]
fn every_game_is_played_to_its_end_and_shown_again() {
    let more =
        ["pig:target=20,players=3", "kuhn:players=3", "hearts:passing=off"].map(String::from);
    for game in listed(true).into_iter().chain(more) {
        let seats = names(&object(&["show", &game])["seats"]).len();
        let line = format!("{game} --seed 1 --players {}", format!("{QUICK} ").repeat(seats));
        let ended = end(&line, "");
        assert_eq!(ended["payoffs"].as_array().unwrap().len(), seats, "{game}");
        assert_eq!(ended, end(&line, ""), "the same seed gives the same game");
        let shown = object(&["show", &game, "--position", ended["position"].as_str().unwrap()]);
        assert_eq!((&shown["payoffs"], &shown["outcome"]), (&ended["payoffs"], &json!("over")));
    }
}

#[test]
fn options_choose_between_two_sides_and_a_general_game() {
    for (asked, name, turn, seats) in [
        ("pig:players=2", "pig:100", json!("first"), 2),
        ("pig:20", "pig:20", json!("first"), 2),
        ("pig:players=8", "pig:100,8", json!(0), 8),
        ("quoridor:players=2", "quoridor", json!("first"), 2),
        ("quoridor:players=4", "quoridor:4", json!(0), 4),
    ] {
        let shown = object(&["show", asked]);
        assert_eq!((&shown["game"], &shown["turn"]), (&json!(name), &turn));
        assert_eq!(names(&shown["seats"]).len(), seats);
    }
    run("analyse pig:players=2 --player engine:eval=learned,depth=2", "").succeeded();
    run("show pig:players=9", "").refused("players");
}

#[test]
fn players_fill_the_seats_that_are_not_named() {
    let header = |players| run(&format!("play pig:20,4 {players}"), "").succeeded().out;
    assert!(header("").contains("First (human), Second (engine), Third (engine), Fourth (engine)"));
    let named = header("--second random --player human --player maxn");
    assert!(named.contains("First (human), Second (random), Third (maxn), Fourth (engine)"));
    run("play kuhn --players human human human", "").refused("more players than seats");
}

#[test]
fn a_person_is_shown_no_card_that_another_holds() {
    let folder = Folder::new();
    let line = format!("play hearts --seed 987654 --players human {QUICK} {QUICK} {QUICK}");
    folder.run(format!("{line} --save all")).succeeded();
    let saved = folder.text("all");
    let deal: Vec<&str> = saved.split_once("moves:").unwrap().1.split_whitespace().collect();
    let own: Vec<&str> = deal.iter().copied().step_by(4).collect();
    assert_eq!((deal.len(), own.len()), (52, 13), "a saved game holds everything");
    let input = format!("board\nmoves\nhint\nzz\nundo\nhelp\n{}\nboard\n", own[0]);
    for flags in ["", "--json"] {
        let Run { out, err, .. } = folder.typing(format!("{line} {flags}"), &input[..]).succeeded();
        let all = out + &err;
        for card in &deal {
            assert_eq!(words(&all).contains(card), own.contains(card), "{card} in {all}");
        }
        assert!(!all.contains("987654") && !all.contains("--position"), "{all}");
    }
    let printed = folder.run(line).succeeded().out;
    assert_eq!(printed.lines().filter(|line| line.contains(" gets ")).count(), 4, "{printed}");
}

#[test]
fn all_that_is_printed_is_the_same_whatever_the_hidden_card() {
    for flags in ["", "--json"] {
        // Each first seat bets, the one for value and the other as a bluff.
        let printed = |other: &str| {
            let line = format!("play kuhn --moves {other},Q,bet --first {QUICK} --second human");
            let Run { out, err, .. } = run(&format!("{line} {flags}"), "board\nzz\nmoves\nundo\n");
            (out, err)
        };
        assert_eq!(printed("J"), printed("K"));
    }
}

#[test]
fn an_engine_keeps_its_score_to_itself_unless_nobody_plays() {
    let line = |second| format!("leduc --moves JS,KH --seed 1 --first {QUICK} --second {second}");
    let first_choice = |second| events(&line(second), "").swap_remove(2);
    assert!(first_choice("random")["payoff"].is_f64());
    let hidden = first_choice("human");
    assert_eq!(
        json!([hidden["payoff"], hidden["score"], hidden["position"]]),
        json!([null, null, null])
    );
    let printed = |second| run(&format!("play {}", line(second)), "").succeeded().out;
    assert!(printed("random").contains("payoff") && !printed("human").contains("payoff"));
}

#[test]
fn the_end_of_a_game_shows_everything() {
    let line = "kuhn --moves J,K --second random --seed 4";
    let (left, ended) = (end(line, ""), end(line, "resign\n"));
    assert_eq!(json!([left["moves"], left["seed"]]), json!([["J", "?"], null]));
    assert_eq!(json!([ended["moves"], ended["seed"], ended["forfeit"]]), json!([["J", "K"], 4, 0]));
}

#[test]
fn people_pass_the_keyboard_over_a_cleared_screen() {
    let line = "play leduc --moves JS,KH --players human human";
    let out = run(line, "\ncheck\n\nbet\n\n").succeeded().out;
    let screens: Vec<&str> = out.split(CLEAR).collect();
    let cards = |text: &str| ["JS", "KH"].map(|card| words(text).contains(&card));
    assert_eq!(
        Vec::from_iter(screens.iter().map(|it| cards(it))),
        [[true, false], [false, true], [true, false]]
    );
    assert!(screens[2].contains("Second plays bet"), "{out}");
    // Until Enter is pressed, there is no card on the screen.
    let waiting = run(line, "\ncheck\n").succeeded().out;
    assert_eq!(cards(waiting.split_once(CLEAR).unwrap().1), [false, false], "{waiting}");
    assert_eq!(cards(&run(line, "").succeeded().out), [false, false]);
    assert!(!run("play pig:20,3 --players human human human", "roll\nhold\n").out.contains(CLEAR));
}

#[test]
fn a_seat_is_told_the_facts_that_it_learns() {
    let out = run("play goofspiel:4 --second random --seed 1", "4\n").succeeded().out;
    assert!(out.contains("Second plays ? ("), "{out}");
}

#[test]
fn only_a_game_without_secrets_has_undo() {
    for input in ["check\nundo\n", "check\nresign\nundo\n"] {
        let refused = run("play leduc --second random --seed 1 --json", input).succeeded();
        assert!(refused.err.contains("no undo") && !refused.out.contains("rewind"), "{refused:?}");
    }
    assert_eq!(end("pig:20,3 --players human random random", "roll\nundo\n")["moves"], json!([]));
}

#[test]
fn every_new_game_is_dealt_anew() {
    let line = "hearts --players human random random random";
    let dealt = |flags: &str, input| end(&format!("{line} {flags}"), input)["moves"].take();
    assert_ne!(dealt("", ""), dealt("", ""));
    let first = dealt("--seed 1", "resign\n");
    let deal = format!("--seed 1 --moves {}", names(&first).join(","));
    assert_ne!(dealt("--seed 1", "reset\nresign\n"), first);
    assert_ne!(dealt(&deal, "reset\nresign\n"), first);
    // The seed that the end of one game shows says nothing of the next.
    let folder = Folder::new();
    folder.run(format!("play {line} --seed 1 --save mine")).succeeded();
    let next =
        || folder.typing("play hearts --resume mine --json", "reset\nresign\n").objects().pop();
    assert_ne!(next().unwrap()["seed"], next().unwrap()["seed"]);
}

#[test]
fn a_game_is_saved_with_its_seats_clocks_and_resignation() {
    let folder = Folder::new();
    let players = "--players random human:name=Ann random --tc 600+5 --seed 2";
    folder.run(format!("play kuhn:3 {players} --save mine")).succeeded();
    let saved = folder.text("mine");
    assert!(saved.starts_with("anyply game 3\n") && saved.contains("[%clk 0:10:0"), "{saved}");
    let resume = "play kuhn:3 --resume mine --save mine";
    let Run { out, err, .. } = folder.run(resume).succeeded();
    assert!(out.contains("Second (Ann), Third (random)") && out.contains("Third 10:00]"), "{out}");
    assert_eq!((err, folder.text("mine")), (String::new(), saved.clone()));
    folder.typing(resume, "resign\n").succeeded();
    assert!(folder.run(resume).succeeded().out.contains("Game over: Second resigns"));
    folder.run("play kuhn --resume mine").refused("is the game that was saved");
    for (line, cause) in [
        ("seat 3: human", "has no seat 3"),
        ("forfeit: 99", "is no seat"),
        ("result: first", "is none of"),
    ] {
        folder.write("bad", saved.replace("seed: 2", line));
        folder.run("play kuhn:3 --resume bad").refused(cause);
    }
}

#[test]
fn show_gives_a_seat_only_what_it_knows() {
    let shown = |other: &str, flags: &str| {
        run(&format!("show kuhn --moves {other},Q,bet {flags}"), "").succeeded().out
    };
    for flags in ["--seat 1", "--seat second --json"] {
        assert_eq!(shown("J", flags), shown("K", flags));
    }
    assert_ne!(shown("J", ""), shown("K", ""));
    // The cards that may still be dealt would tell which has been.
    assert_eq!(object(&["show", "kuhn", "--moves", "J", "--seat", "1"])["moves"], json!([]));
    // A position is not a start that all know.
    assert_eq!(
        object(&["show", "kuhn", "--position", "J Q", "--seat", "1"])["history"][0]["move"],
        "?"
    );
    run("show kuhn --seat 2", "").refused("no seat '2'");
}

#[test]
fn analysis_rests_on_what_the_mover_has_seen() {
    for player in ["engine:nodes=2000", QUICK] {
        let lines = |other: &str| {
            let moves = format!("{other} Q bet");
            let mut found = object(&["analyse", "kuhn", "--moves", &moves, "--player", player]);
            found["lines"].take()
        };
        let found = lines("J");
        assert_eq!(found, lines("K"));
        let found = found.as_array().unwrap();
        let total: f64 = found.iter().map(|line| line["probability"].as_f64().unwrap()).sum();
        assert!(found.len() == 2 && (total - 1.0).abs() < 1e-9, "{found:?}");
        assert!(found.iter().all(|line| names(&line["pv"]).len() == 1));
    }
    let best = |seed| {
        Folder::new().object(format!("analyse kuhn --moves J,Q --player random --seed {seed}"))["best"].take()
    };
    assert!((1..9).any(|seed| best(seed) != best(0)), "the seed draws from the mix");
    run("analyse kuhn", "").refused("give the deal");
    run("analyse kuhn --moves J,Q --player maxn", "").refused("secrets");
    run("analyse kuhn --moves J,Q --depth 2", "").refused("no depth");
}

#[test]
fn perft_and_bench_count_the_same_every_time() {
    // Six deals, each with two first moves and two answers.
    assert_eq!(object(&["perft", "kuhn", "4"])["nodes"], 24);
    for game in ["euchre", "pig:20,3"] {
        let nodes = || object(&["bench", game])["nodes"].as_u64().unwrap();
        assert!(nodes() > 0 && nodes() == nodes());
    }
}

#[test]
fn what_needs_two_open_sides_says_why() {
    for (game, moves, reason) in
        [("pig:20,3", "roll,2", "has 3 seats"), ("kuhn", "J,Q", "has secrets")]
    {
        let folder = Folder::with("file", "");
        for line in [
            "compare GAME --depth 1",
            "compare ttt GAME --depth 1",
            "gtp GAME",
            "verify GAME file",
            "tune GAME --out new",
            "selfplay GAME --games 1 --out new",
            "label GAME file --out new",
            "match GAME alphabeta random ismcts",
            "play GAME --second uci:cmd=none",
            "play GAME --second gtp:cmd=none",
            "bench GAME --player solver",
            "analyse GAME --moves MOVES --player mcts",
        ] {
            folder.run(line.replace("GAME", game).replace("MOVES", moves)).refused(reason);
        }
        assert_eq!(folder.file_count(), 1);
    }
    anyply(&["show", "hearts", "--moves", "2C 2C"]).refused("move 2");
}
