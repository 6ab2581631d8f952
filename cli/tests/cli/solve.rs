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
