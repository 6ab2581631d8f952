//! `solve`.

use serde_json::{Value, json};

use crate::{Folder, anyply, object, typing};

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
    let end = anyply(&["show", "mnk", "--moves", &line.join(" ")]).succeeded();
    assert!(end.out.contains("X wins"));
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
    let folder = Folder::new();
    folder.run("solve ttt --moves `a1 b1` --weak --proof my.proof").succeeded();
    assert_eq!(folder.object("verify ttt my.proof")["result"], "win");
    folder.run("verify hex my.proof").refused("the proof is for 'tictactoe'");
    let proof = folder.text("my.proof");
    let verify = |text: String| Folder::with("my.proof", text).run("verify ttt my.proof");
    verify(format!("\u{feff}{}", proof.replace('\n', "\r\n\r\n"))).succeeded();
    for (changed, cause) in [
        (proof.replace("result win", "result loss"), "line 6"),
        (proof.replace("a1 b1", "a1 b2"), "line 6"),
        (proof[..proof.len() - 4].to_owned(), "ends too soon"),
        (proof[..proof.find("win").unwrap() + 3].to_owned(), "line 5: the proof ends too soon"),
        (format!("{proof}a1"), "follows the end"),
    ] {
        let run = verify(changed);
        assert!(run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
    Folder::with("notes", "my notes").run("solve ttt --proof notes").refused("is no proof");
}

#[test]
fn a_proof_holds_only_for_its_own_options() {
    let folder = Folder::new();
    folder.run("solve hex:3,0 --proof my.proof").succeeded();
    for game in ["hex:3,0", "hex"] {
        assert_eq!(folder.object(format!("verify {game} my.proof"))["result"], "win");
    }
    for game in ["hex:3,1", "hex:11,0"] {
        folder.run(format!("verify {game} my.proof")).refused("the proof is for");
    }
}

#[test]
fn a_game_that_is_drawn_by_rule_is_solved_as_a_draw() {
    let folder = Folder::new();
    let (mate_in_one, twice) = ("k7/8/1K6/8/8/8/8/7R w - -", "Rh2 Kb8 Rh1 Ka8 ".repeat(2));
    for (game, start, win) in [
        ("checkers", "B:WK18:BK15:H80".to_owned(), "15x22"),
        ("chess", format!("`{mate_in_one} 100 90`"), "Rh8#"),
        ("chess", format!("`{mate_in_one}` --moves `{twice}`"), "Rh8#"),
    ] {
        let (start, verify) = (format!("{game} --position {start}"), format!("verify {game} p"));
        for options in ["", "--weak", "--threads 2", "--force --proof p"] {
            let solution = folder.object(format!("solve {start} {options}"));
            assert_eq!(json!([solution["result"], solution["best"]]), json!(["draw", null]));
        }
        folder.run(format!("solve {start} --mate 1")).refused("the game is over");
        assert_eq!(folder.object(&verify)["result"], "draw");
        folder.write("p", folder.text("p").replace("result draw", &format!("result win\n{win}")));
        let run = folder.run(verify);
        assert!(run.status != 0 && run.err.contains("without the claimed result"), "{run:?}");
        let player = folder.object(format!("analyse {start} --player solver"));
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
    let folder = Folder::new();
    let prove = |game| folder.run(format!("solve {game} --hash=1 --proof my.proof"));
    prove("hex:2,0").succeeded();
    prove("hex:size=2,swap=off").succeeded();
    prove("hex:2,1").refused("holds a proof for 'hex:2,0'");
}
