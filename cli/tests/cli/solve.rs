//! `solve`.

use serde_json::{Value, json};

use crate::{anyply, object, typing};

fn value(solution: &Value) -> Value {
    json!([solution["result"], solution["plies"], solution["margin"]])
}

#[test]
fn a_value_has_a_distance_or_a_margin() {
    for (arguments, expected) in [
        (&["solve", "tictactoe"][..], json!(["draw", null, null])),
        (&["solve", "mnk:4,3,3", "--threads", "2", "--hash", "1"], json!(["win", 7, null])),
        (&["solve", "othello:4"], json!(["loss", null, -10])),
        (&["solve", "kalah:6,1"], json!(["win", null, 2])),
        (&["solve", "kalah:1,1", "--position", "1 0 0 1 south"], json!(["draw", null, 0])),
        (&["solve", "tictactoe", "--position", "xxx/oo./..."], json!(["loss", 0, null])),
        (&["solve", "chess", "--moves", "f3 e5 g4"], json!(["win", 1, null])),
    ] {
        assert_eq!(value(&object(arguments)), expected, "{arguments:?}");
    }
    assert_eq!(object(&["solve", "tictactoe", "--moves", "a1"])["best"], "b2");
}

#[test]
fn a_stopped_solve_claims_nothing() {
    let run = anyply(&["solve", "connect4", "--nodes", "1000", "--json"]);
    assert_eq!((run.status, value(&run.objects()[0])), (1, json!([null, null, null])));
    anyply(&["solve", "pig"]).refused("dice");
}

#[test]
fn a_bad_line_is_named_and_the_others_are_solved() {
    let run =
        typing(&["solve", "connect4:4,4", "--file", "-", "--json"], "121212\n11111\n\n2233\n");
    let solutions = run.refused("line 2: move 5: column 1 is full").objects();
    assert_eq!(solutions.iter().map(|s| s["line"].clone()).collect::<Vec<_>>(), [1, 4]);
    assert_eq!(value(&solutions[0]), json!(["win", 1, null]));
    anyply(&["solve", "connect4", "--file", "no such file"]).refused("no such file");
    anyply(&["solve", "connect4", "--file", "-"]).refused("no positions");
}

#[test]
fn each_line_is_solved_from_an_empty_table_however_the_file_was_saved() {
    let work = |file: Vec<u8>| -> Vec<Value> {
        let run = typing(&["solve", "connect4:5,4", "--file", "-", "--json"], file).succeeded();
        run.objects().iter().map(|s| json!([s["position"], value(s), s["nodes"]])).collect()
    };
    let clean = work("3321\n3321\n".into());
    assert!(clean.len() == 2 && clean[0] == clean[1]);
    let utf16 = "\u{feff}3321\r\n3321".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(work(utf16), clean);
    assert_eq!(work("My positions\r# two alike\r\r\"3321\"\r3321 ".into()), clean);
    assert_eq!(work("3321 1\n3321\t-2\n".into()), clean);
}

#[test]
fn a_weak_solution_has_a_result_and_a_line() {
    let solution = object(&["solve", "mnk:6,5,4", "--weak"]);
    assert_eq!(value(&solution), json!(["win", null, null]));
    assert!(solution["lower"]["win_in"].as_u64() >= Some(11));
    let line: Vec<_> = solution["pv"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert!(
        anyply(&["show", "mnk", "--moves", &line.join(" ")]).succeeded().out.contains("X wins")
    );
    assert_eq!(value(&object(&["solve", "othello:4", "--weak", "--eval=basic"]))[0], "loss");
}

#[test]
fn every_key_of_a_mate_is_listed() {
    let keys = |moves: &str| {
        let found =
            object(&["solve", "chess", "--fen", "k7/8/2K5/8/8/8/8/7R w - -", "--mate", moves]);
        assert_eq!(found["complete"], true);
        found["solutions"].as_array().unwrap().len()
    };
    assert_eq!([keys("1"), keys("2")], [0, 2]);
}

#[test]
fn a_proof_is_verified_unless_it_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.proof").display().to_string();
    anyply(&["solve", "ttt", "--moves", "a1 b1", "--weak", "--proof", &path]).succeeded();
    assert_eq!(object(&["verify", "ttt", &path])["result"], "win");
    anyply(&["verify", "hex", &path]).refused("the proof is for 'tictactoe'");
    let proof = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{}", proof.replace('\n', "\r\n\r\n"))).unwrap();
    anyply(&["verify", "ttt", &path]).succeeded();
    for (changed, cause) in [
        (proof.replace("result win", "result loss"), "line 6"),
        (proof.replace("a1 b1", "a1 b2"), "line 6"),
        (proof[..proof.len() - 4].to_owned(), "ends too soon"),
        (proof[..proof.find("win").unwrap() + 3].to_owned(), "line 5: the proof ends too soon"),
        (format!("{proof}a1"), "follows the end"),
    ] {
        std::fs::write(&path, changed).unwrap();
        let run = anyply(&["verify", "ttt", &path]);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
    std::fs::write(&path, "my notes").unwrap();
    anyply(&["solve", "ttt", "--proof", &path]).refused("is no proof");
}

#[test]
fn a_proof_holds_only_for_its_own_options() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.proof").display().to_string();
    anyply(&["solve", "hex:3,0", "--proof", &path]).succeeded();
    for game in ["hex:3,0", "hex"] {
        assert_eq!(object(&["verify", game, &path])["result"], "win");
    }
    for game in ["hex:3,1", "hex:11,0"] {
        anyply(&["verify", game, &path]).refused("the proof is for");
    }
}

#[test]
fn a_game_that_is_drawn_by_rule_is_solved_as_a_draw() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.proof").display().to_string();
    let (mate_in_one, twice) = ("k7/8/1K6/8/8/8/8/7R w - -", "Rh2 Kb8 Rh1 Ka8 ".repeat(2));
    for start in [
        &["solve", "checkers", "--position", "B:WK18:BK15:H80"][..],
        &["solve", "chess", "--position", &format!("{mate_in_one} 100 90")],
        &["solve", "chess", "--position", mate_in_one, "--moves", &twice],
    ] {
        for options in [&[][..], &["--weak"], &["--threads", "2"], &["--force", "--proof", &path]] {
            let solution = object(&[start, options].concat());
            assert_eq!(json!([solution["result"], solution["best"]]), json!(["draw", null]));
        }
        anyply(&[start, &["--mate", "1"]].concat()).refused("the game is over");
        assert_eq!(object(&["verify", start[1], &path])["result"], "draw");
        let win = if start[1] == "chess" { "result win\nRh8#" } else { "result win\n15x22" };
        let claim = std::fs::read_to_string(&path).unwrap().replace("result draw", win);
        std::fs::write(&path, claim).unwrap();
        let run = anyply(&["verify", start[1], &path]);
        assert!(run.status != 0 && run.err.contains("without the claimed result"), "{run:?}");
        let player = object(&[&["analyse"], &start[1..], &["--player", "solver"]].concat());
        assert_eq!(player["score"]["win_in"], 1);
    }
}

#[test]
fn a_stored_proof_is_verified() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/draw-1.proof");
    assert_eq!(object(&["verify", "ttt", path])["result"], "draw");
}

#[test]
fn a_proof_replaces_only_a_proof_for_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.proof").display().to_string();
    let prove = |game| anyply(&["solve", game, "--hash=1", "--proof", &path]);
    prove("hex:2,0").succeeded();
    prove("hex:size=2,swap=off").succeeded();
    prove("hex:2,1").refused("holds a proof for 'hex:2,0'");
}
