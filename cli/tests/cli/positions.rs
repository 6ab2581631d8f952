//! `show` and `perft`.

use serde_json::{Value, json};

use crate::{Folder, anyply, command, finish, games, object};

#[test]
fn show_tells_the_turn_the_moves_and_the_outcome() {
    let open = object(&["show", "tictactoe", "--position", "x.o/.x./...", "--moves", ""]);
    assert_eq!(open["turn"], "second");
    assert_eq!(open["moves"], json!(["b3", "a2", "c2", "a1", "b1", "c1"]));
    assert_eq!(open["outcome"], Value::Null);
    assert_eq!(object(&["show", "pig", "--moves", "roll"])["turn"], "chance");
    let mated = object(&["show", "chess", "--moves", "f3 e5 g4 Qh4"]);
    assert_eq!((&mated["outcome"], &mated["moves"]), (&json!("second"), &json!([])));
}

#[test]
fn every_position_that_is_shown_can_be_read_back() {
    for game in games() {
        let first = object(&["show", &game])["moves"][0].clone();
        let shown = object(&["show", &game, "--moves", first.as_str().unwrap()]);
        let position = shown["position"].as_str().unwrap();
        assert_eq!(object(&["show", &game, "--position", position]), shown);
    }
}

#[test]
fn moves_may_go_on_past_a_repetition() {
    let twice = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";
    let outcome = |moves: &str| object(&["show", "chess", "--moves", moves])["outcome"].take();
    assert_eq!([outcome(twice), outcome(&format!("{twice} e4"))], [json!("draw"), Value::Null]);
}

#[test]
fn bad_moves_and_positions_are_placed() {
    anyply(&["show", "connect4", "--moves", "1111111"])
        .refused("--moves: move 7: column 1 is full");
    anyply(&["perft", "tictactoe", "1", "--position", "xx./.../..."]).refused("--position: ");
}

#[test]
fn a_board_is_plain_ascii_unless_colour_is_wanted() {
    let arguments = ["show", "chess", "--moves", "e4"];
    let plain = anyply(&arguments).succeeded().out;
    assert!(plain.is_ascii() && !plain.contains('\x1b') && plain.contains("[P]"), "{plain}");
    let coloured = finish(command(&arguments).env("CLICOLOR_FORCE", "1")).out;
    assert!(coloured.contains('\x1b') && coloured.contains('♞'));
    let declined = finish(command(&arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"));
    assert_eq!(declined.out, plain);
}

#[test]
fn a_flipped_board_keeps_its_marks_and_labels() {
    let flipped = anyply(&["show", "tictactoe", "--moves", "a1", "--flip"]).succeeded().out;
    assert!(flipped.starts_with("1  .  . [x]\n2  .  .  .\n3  .  .  .\n   c  b  a\n"), "{flipped}");
}

#[test]
fn perft_gives_the_known_counts() {
    for (game, depth, nodes) in [
        ("tictactoe", "9", 127_872),
        ("othello", "6", 8_200),
        ("kalah", "6", 23_169),
        ("checkers", "6", 36_768),
        ("hex:3", "2", 81),
        ("chess", "4", 197_281),
        ("chess", "0", 1),
    ] {
        assert_eq!(object(&["perft", game, depth])["nodes"], nodes);
    }
    let divided = anyply(&["perft", "chess", "3", "--divide"]).succeeded().out;
    assert!(divided.contains("e4: 600\n") && divided.contains("8902 nodes"), "{divided}");
}

#[test]
fn show_draws_pictures_and_leaves_files_alone_on_bad_input() {
    let folder = Folder::with("my.weights", "hours of work");
    let show = |rest: &str| folder.run(format!("show {rest} --svg b.svg --png b.png"));
    show("chess --arrow `e4 Nf3`").succeeded();
    let drawn = folder.text("b.svg");
    assert_eq!((drawn.matches("<use").count(), drawn.matches("<polygon").count()), (32, 2));
    assert!(folder.bytes("b.png").starts_with(b"\x89PNG"));
    show("connect4 --arrow 9").refused("--arrow");
    assert_eq!(folder.text("b.svg"), drawn);
    folder.run("show ttt --svg my.weights").refused("is no .svg");
    assert_eq!(folder.text("my.weights"), "hours of work");
}
