//! `play`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Run, anyply, games, small_games, typing};

const QUICK: &str = "engine:depth=2";

/// The last object of a game with `--json`.
fn end(arguments: &[&str], input: &str) -> Value {
    let run = typing(&[&["play", "--json"], arguments].concat(), input).succeeded();
    run.objects().pop().unwrap()
}

fn two_people(game: &str, input: &str) -> Run {
    typing(&["play", game, "--first", "human", "--second", "human"], input).succeeded()
}

#[test]
fn the_engine_plays_itself_to_the_end_of_every_game() {
    for game in small_games() {
        let arguments = [&game, "--white", QUICK, "--black", QUICK, "--seed", "1"];
        let ended = end(&arguments, "");
        let moves: Vec<_> = ended["moves"].as_array().unwrap().iter().map(|m| m.as_str()).collect();
        assert!(ended["outcome"].is_string() && moves.len() >= 5, "{ended}");
        assert_eq!(ended, end(&arguments, ""), "the same seed gives the same game");
    }
}

#[test]
fn play_goes_on_after_a_mistake() {
    let run = two_people("tictactoe", "a1\na1\nz9\nundoo\n\nB1\r\na2\nb2\na3\n");
    for cause in ["'a1' is already taken", "'z9' is not a legal move", "did you mean undo?"] {
        assert!(run.err.contains(cause), "{run:#?}");
    }
    assert!(
        run.out.is_ascii()
            && run.out.contains("3 [x] .  .\n2  x  o  .")
            && run.out.contains("X wins")
    );
}

#[test]
fn undo_goes_back_to_the_persons_last_choice() {
    let moves =
        |game, input| end(&[game, "--second", QUICK, "--seed", "1"], input)["moves"].clone();
    assert_eq!(moves("chess", "e4\nd3\nundo\n"), moves("chess", "e4\n"));
    assert_eq!(moves("chess", "e4\nundo\nundo\n"), json!([]));
    assert_eq!(moves("pig", "roll\nundo\n"), json!([]));
    assert_eq!(
        moves("pig", "r\nundo\nroll\n"),
        moves("pig", "roll\n"),
        "undo does not change a roll"
    );
    assert_eq!(moves("kalah", "3\nundo\n"), json!([]));
}

#[test]
fn reset_returns_to_where_the_game_began() {
    let ended = end(&["connect4", "--second", "human", "--moves", "44"], "1\n2\nreset\n7\n");
    assert_eq!(ended["position"], "447");
}

#[test]
fn a_finished_game_can_be_taken_back() {
    let people = ["tictactoe", "--second", "human"];
    assert_eq!(end(&people, "a1\nresign\n")["outcome"], "first");
    assert_eq!(end(&people, "a1\nresign\nundo\nb2\n")["moves"], json!(["a1", "b2"]));
    assert_eq!(end(&people, "a1\nb1\na2\nb2\na3\nundo\n")["outcome"], Value::Null);
    assert_eq!(end(&people, "a1\nquit\nb2\n")["moves"], json!(["a1"]));
}

#[test]
fn a_hint_names_a_move_and_plays_none() {
    let run = two_people("tictactoe", "a1\nb1\na2\nb2\nhint\n");
    assert!(run.out.contains("Hint: a3 (win in 1") && run.out.contains("Played: a1 b1 a2 b2\n"));
}

#[test]
fn the_book_is_open_only_against_a_person() {
    let first_score = |second| {
        let arguments =
            ["play", "chess", "--json", "--seed=1", "--first", QUICK, "--second", second];
        anyply(&arguments).succeeded().objects()[0]["score"].clone()
    };
    assert!(first_score("human").is_null() && first_score("random").is_object());
}

#[test]
fn seeds_choose_the_dice_and_the_chess960_start() {
    for (game, player, key) in [("pig", "random", "moves"), ("chess960", "human", "position")] {
        let with = |seed| end(&[game, "--first", player, "--second", player, "--seed", seed], "");
        assert_ne!(with("1")[key], with("2")[key]);
    }
}

#[test]
fn every_game_is_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    for game in games() {
        let path = folder.path().join(&game);
        let file = path.to_str().unwrap();
        let first = crate::object(&["show", &game])["moves"][0].as_str().unwrap().to_owned();
        let players = ["--first", QUICK, "--second", "human:name=Ann", "--seed", "2"];
        let left = end(&[&[&game, "--moves", &first, "--save", file], &players[..]].concat(), "");
        let saved = fs::read_to_string(file).unwrap();
        let resumed = typing(&["play", &game, "--resume", file, "--save", file], "").succeeded();
        assert!(
            resumed.out.contains(&format!("({QUICK}) against")) && resumed.out.contains("(Ann)")
        );
        assert_eq!((resumed.err, fs::read_to_string(file).unwrap()), (String::new(), saved));
        assert_eq!(
            end(&[&game, "--resume", file, "--save", file], "resign\n")["position"],
            left["position"]
        );
        assert_eq!(end(&[&game, "--resume", file], "")["outcome"], "first");
    }
}

#[test]
fn the_first_version_of_the_saved_format_stays_readable() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.game");
    let resume = |game: &str, text: &str| {
        fs::write(&path, text).unwrap();
        anyply(&["play", game, "--resume", path.to_str().unwrap(), "--json"])
    };
    let saved = "anyply game 1\ngame: pig:20\nfirst: human\nsecond: human\nseed: 3\n\
                 position: 2 1 0 first\nmoves: roll 5\n  roll 3 hold\n";
    let ended = resume("pig:20", saved).succeeded().objects().pop().unwrap();
    assert_eq!((&ended["position"], &ended["seed"]), (&json!("10 1 0 second"), &json!(3)));
    resume("pig", saved).refused("'pig:20' is the game that was saved");
    resume("pig:20", &saved.replace("game 1", "game 3")).refused("version '3'");
    resume("pig:20", &saved.replace("roll 3", "roll 7")).refused("move 4");
    resume("pig:20", &saved.replace("seed", "sead")).refused("line 5");
    resume("pig:20", &saved[..saved.find("moves").unwrap()]).refused("no line 'moves:'");
    resume("pig:20", "").refused("holds no game");
}

#[test]
fn chess_is_saved_as_pgn_and_other_files_are_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.pgn");
    let file = path.to_str().unwrap();
    two_people("chess", &format!("f3\nsave {file}\ne5\ng4\nQh4\n"));
    let saved = fs::read_to_string(file).unwrap();
    assert!(saved.starts_with("[Event ") && saved.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{saved}");

    let theirs = "[White \"Ann\"]\n[Black \"uci:cmd=missing-engine\"]\n\n1. e4 {mine} e5 *\n";
    fs::write(file, theirs).unwrap();
    anyply(&["play", "chess", "--save", file]).refused("--resume goes on with");
    anyply(&["play", "chess", "--resume", file, "--save", file]).refused("--force");
    assert!(two_people("chess", &format!("save {file}\n")).err.contains("exists already"));
    let resumed = anyply(&["play", "chess", "--resume", file]).succeeded();
    assert!(resumed.out.contains("Black (engine)") && resumed.err.contains("to run it"));
    assert_eq!(fs::read_to_string(file).unwrap(), theirs);
    anyply(&["play", "chess", "--save", file, "--force"]).succeeded();
    assert_ne!(fs::read_to_string(file).unwrap(), theirs);
}

#[test]
fn bad_players_are_refused_before_the_game() {
    anyply(&["play", "chess", "--second", "humna"]).refused("the nearest is human");
    anyply(&["play", "chess", "--first", "human:depth=3"]).refused("only key");
    anyply(&["play", "chess", "--second", "random", "--level", "3"]).refused("--level");
}

#[test]
fn a_comment_in_a_saved_game_hides_no_move_and_is_not_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("noted.game");
    let file = path.to_str().unwrap();
    let head = "anyply game 1\ngame: tictactoe\nsecond: human\n";
    for moves in ["moves: a1 b2 # good\n c3", "# mine\nmoves: a1 b2 c3"] {
        fs::write(&path, [head, moves].concat()).unwrap();
        assert_eq!(end(&["ttt", "--resume", file], "")["moves"], json!(["a1", "b2", "c3"]));
        anyply(&["play", "ttt", "--resume", file, "--save", file]).refused("comments");
    }
}

#[test]
fn a_clock_is_shown_gains_its_increment_and_loses_the_game() {
    let play = ["play", "ttt", "--second", "engine:depth=1", "--tc"];
    let run = typing(&[&play[..], &["1000+1000"]].concat(), "b2\n").succeeded();
    assert!(
        run.out.contains("X to move [X 16:") && run.out.contains("X to move [X 33:"),
        "{}",
        run.out
    );
    let mut idle = std::process::Command::new(env!("CARGO_BIN_EXE_anyply"));
    idle.args(play).arg("10ms").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut idle = idle.spawn().unwrap();
    let mut lines = BufReader::new(idle.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "O wins: X is out of time"));
    drop(idle.stdin.take());
    lines.for_each(drop);
    assert!(idle.wait().unwrap().success());
}

#[test]
fn a_saved_game_keeps_its_clocks() {
    for (game, [a, b, c]) in [("ttt", ["a1", "b2", "c3"]), ("chess", ["e4", "e5", "Nf3"])] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("mine").display().to_string();
        let play = ["play", game, "--second", "human", "--json", "--save", &file];
        typing(&[&play[..], &["--tc", "1000+1000"]].concat(), format!("{a}\n{b}\n")).succeeded();
        let run =
            typing(&[&play[..], &["--resume", &file]].concat(), format!("{c}\nundo\nundo\n{b}\n"));
        assert_eq!(run.err.matches("warning").count(), 0, "{}", run.err);
        let thousands = |event: &serde_json::Value| {
            [0, 1].map(|side| (event["clocks"][side].as_f64().unwrap() / 1000.0).round())
        };
        let events = run.succeeded().objects();
        assert_eq!([thousands(&events[0]), thousands(&events[3])], [[3.0, 2.0], [2.0, 2.0]]);
    }
}

#[test]
fn a_saved_game_of_checkers_keeps_its_forty_move_counter() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine").display().to_string();
    let play = ["play", "checkers", "--second", "human", "--json"];
    let start = ["--position", "B:WK32:BK1,K2:H78", "--save", &file];
    typing(&[&play[..], &start].concat(), "1-6\n32-27\n").succeeded();
    let resumed = typing(&[&play[..], &["--resume", &file]].concat(), "");
    assert_eq!(resumed.succeeded().objects()[0]["outcome"], "draw");
}
