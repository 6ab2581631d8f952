//! `play`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Folder, Run, anyply, games, small_games, typing};

const QUICK: &str = "engine:depth=2";

/// The last object of a game with `--json`.
fn end(folder: &Folder, line: &str, input: &str) -> Value {
    folder.typing(format!("play --json {line}"), input).succeeded().objects().pop().unwrap()
}

fn two_people(game: &str, input: &str) -> Run {
    typing(&["play", game, "--first", "human", "--second", "human"], input).succeeded()
}

#[test]
fn the_engine_plays_itself_to_the_end_of_every_game() {
    for game in small_games() {
        let line = format!("{game} --white {QUICK} --black {QUICK} --seed 1");
        let ended = end(&Folder::new(), &line, "");
        let moves: Vec<_> = ended["moves"].as_array().unwrap().iter().map(|m| m.as_str()).collect();
        assert!(ended["outcome"].is_string() && moves.len() >= 5, "{ended}");
        assert_eq!(ended, end(&Folder::new(), &line, ""), "the same seed gives the same game");
    }
}

#[test]
fn play_goes_on_after_a_mistake() {
    let run = two_people("tictactoe", "a1\na1\nz9\nundoo\n\nB1\r\na2\nb2\na3\n");
    for cause in ["'a1' is already taken", "'z9' is not a legal move", "did you mean undo?"] {
        assert!(run.err.contains(cause), "{run:#?}");
    }
    assert!(run.out.is_ascii() && run.out.contains("X wins"));
    assert!(run.out.contains("3 [x] .  .\n2  x  o  ."));
}

#[test]
fn undo_goes_back_to_the_persons_last_choice() {
    let moves = |game, input| {
        end(&Folder::new(), &format!("{game} --second {QUICK} --seed 1"), input)["moves"].take()
    };
    assert_eq!(moves("chess", "e4\nd3\nundo\n"), moves("chess", "e4\n"));
    assert_eq!(moves("chess", "e4\nundo\nundo\n"), json!([]));
    assert_eq!(moves("pig", "roll\nundo\n"), json!([]));
    assert_eq!(moves("pig", "r\nundo\nroll\n"), moves("pig", "roll\n"), "the roll stays the same");
    assert_eq!(moves("kalah", "3\nundo\n"), json!([]));
}

#[test]
fn reset_returns_to_where_the_game_began() {
    let ended = end(&Folder::new(), "connect4 --second human --moves 44", "1\n2\nreset\n7\n");
    assert_eq!(ended["position"], "447");
}

#[test]
fn a_finished_game_can_be_taken_back() {
    let after = |input| end(&Folder::new(), "tictactoe --second human", input);
    assert_eq!(after("a1\nresign\n")["outcome"], "first");
    assert_eq!(after("a1\nresign\nundo\nb2\n")["moves"], json!(["a1", "b2"]));
    assert_eq!(after("a1\nb1\na2\nb2\na3\nundo\n")["outcome"], Value::Null);
    assert_eq!(after("a1\nquit\nb2\n")["moves"], json!(["a1"]));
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
        let line = format!("{game} --first {player} --second {player}");
        let with = |seed| end(&Folder::new(), &format!("{line} --seed {seed}"), "");
        assert_ne!(with("1")[key], with("2")[key]);
    }
}

#[test]
fn every_game_is_saved_and_resumed() {
    for game in games() {
        let folder = Folder::new();
        let first = crate::object(&["show", &game])["moves"][0].as_str().unwrap().to_owned();
        let players = format!("--first {QUICK} --second human:name=Ann --seed 2");
        let left = end(&folder, &format!("{game} --moves `{first}` --save mine {players}"), "");
        let (saved, resume) = (folder.text("mine"), format!("{game} --resume mine --save mine"));
        let Run { out, err, .. } = folder.run(format!("play {resume}")).succeeded();
        assert!(out.contains(&format!("({QUICK}) against")) && out.contains("(Ann)"));
        assert_eq!((err, folder.text("mine")), (String::new(), saved));
        assert_eq!(end(&folder, &resume, "resign\n")["position"], left["position"]);
        assert_eq!(end(&folder, &format!("{game} --resume mine"), "")["outcome"], "first");
    }
}

#[test]
fn the_first_version_of_the_saved_format_stays_readable() {
    let resume = |game: &str, text: &str| {
        Folder::with("old.game", text).run(format!("play {game} --resume old.game --json"))
    };
    let saved = "anyply game 1\ngame: pig:20\nfirst: human\nsecond: human\nseed: 3\n\
                 position: 2 1 0 first\nmoves: roll 5\n  roll 3 hold\n";
    let ended = resume("pig:20", saved).succeeded().objects().pop().unwrap();
    assert_eq!((&ended["position"], &ended["seed"]), (&json!("10 1 0 second"), &json!(3)));
    resume("pig", saved).refused("'pig:20' is the game that was saved");
    resume("pig:20", &saved.replace("game 1", "game 4")).refused("version '4'");
    resume("pig:20", &saved.replace("roll 3", "roll 7")).refused("move 4");
    resume("pig:20", &saved.replace("seed", "sead")).refused("line 5");
    resume("pig:20", &saved[..saved.find("moves").unwrap()]).refused("no line 'moves:'");
    resume("pig:20", "").refused("holds no game");
}

#[test]
fn chess_is_saved_as_pgn_and_other_files_are_not_lost() {
    let folder = Folder::new();
    let people = |input: &str| folder.typing("play chess --second human", input).succeeded();
    people("f3\nsave mine.pgn\ne5\ng4\nQh4\n");
    let saved = folder.text("mine.pgn");
    assert!(saved.starts_with("[Event ") && saved.contains("1. f3 e5 2. g4 Qh4# 0-1"), "{saved}");

    let theirs = "[White \"Ann\"]\n[Black \"uci:cmd=missing-engine\"]\n\n1. e4 {mine} e5 *\n";
    folder.write("g.pgn", theirs);
    folder.run("play chess --save g.pgn").refused("--resume goes on with");
    folder.run("play chess --resume g.pgn --save g.pgn").refused("--force");
    assert!(people("save g.pgn\n").err.contains("exists already"));
    let resumed = folder.run("play chess --resume g.pgn").succeeded();
    assert!(resumed.out.contains("Black (engine)") && resumed.err.contains("to run it"));
    assert_eq!(folder.text("g.pgn"), theirs);
    folder.run("play chess --save g.pgn --force").succeeded();
    assert_ne!(folder.text("g.pgn"), theirs);
}

#[test]
fn bad_players_are_refused_before_the_game() {
    anyply(&["play", "chess", "--second", "humna"]).refused("the nearest is human");
    anyply(&["play", "chess", "--first", "human:depth=3"]).refused("only key");
    anyply(&["play", "chess", "--second", "random", "--level", "3"]).refused("--level");
}

#[test]
fn a_comment_in_a_saved_game_hides_no_move_and_is_not_saved_over() {
    let head = "anyply game 1\ngame: tictactoe\nsecond: human\n";
    for moves in ["moves: a1 b2 # good\n c3", "# mine\nmoves: a1 b2 c3"] {
        let folder = Folder::with("noted.game", [head, moves].concat());
        assert_eq!(end(&folder, "ttt --resume noted.game", "")["moves"], json!(["a1", "b2", "c3"]));
        folder.run("play ttt --resume noted.game --save noted.game").refused("comments");
    }
}

#[test]
fn a_clock_is_shown_gains_its_increment_and_loses_the_game() {
    let play = ["play", "ttt", "--second", "engine:depth=1", "--tc"];
    let out = typing(&[&play[..], &["1000+1000"]].concat(), "b2\n").succeeded().out;
    assert!(out.contains("X to move [X 16:") && out.contains("X to move [X 33:"), "{out}");
    let mut idle = crate::program();
    idle.args(play).arg("10ms").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut idle = idle.spawn().unwrap();
    let mut lines = BufReader::new(idle.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "O wins: X is out of time"));
    drop(idle.stdin.take());
    lines.for_each(drop);
    assert!(idle.wait().unwrap().success());
}

#[test]
fn a_bare_king_does_not_win_on_time() {
    let (folder, fen) = (Folder::new(), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    let mut idle = crate::program();
    idle.args(["play", "chess", "--black", "human", "--fen", fen, "--tc", "10ms", "--save"]);
    let idle = idle.arg(folder.path("g")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut idle = idle.spawn().unwrap();
    let mut lines = BufReader::new(idle.stdout.take().unwrap()).lines().map(Result::unwrap);
    let verdict = lines.find(|line| line.ends_with("is out of time"));
    assert_eq!(verdict.as_deref(), Some("Draw: White is out of time"));
    drop(idle.stdin.take());
    lines.for_each(drop);
    assert!(idle.wait().unwrap().success());
    let resumed = folder.objects("play chess --black human --resume g");
    let end = resumed.last().unwrap();
    assert!(end["outcome"] == "draw" && end["out_of_time"] == true, "{end}");

    // Earlier releases gave the bare king the win, and a saved result stands.
    let won = std::fs::read_to_string(folder.path("g")).unwrap().replace("1/2-1/2", "0-1");
    folder.write("g", won);
    let run = folder.run("play chess --black human --resume g");
    assert!(run.out.contains("Black wins: White is out of time"), "{}", run.out);
}

#[test]
fn a_game_with_secrets_is_saved_when_it_is_left() {
    let folder = Folder::new();
    let left = |typed: &str| {
        let run = folder.typing("play leduc --second human --seed 1 --json", typed);
        run.succeeded().objects().pop().unwrap()["file"].as_str().map(str::to_owned)
    };
    assert_eq!(left("\nquit\n"), None, "nothing has been played");
    let file = left("\nbet\nquit\n").unwrap();
    folder.write("g", std::fs::read(&file).unwrap());
    std::fs::remove_file(file).unwrap();
    let resumed = folder.typing("play leduc --resume g --json", "\nfold\n").succeeded().objects();
    let end = resumed.last().unwrap();
    assert!(end["moves"][2] == "bet" && end["payoffs"][0] == 1.0, "{end}");
}

#[test]
fn a_saved_game_keeps_its_clocks() {
    for (game, [a, b, c]) in [("ttt", ["a1", "b2", "c3"]), ("chess", ["e4", "e5", "Nf3"])] {
        let (folder, play) = (Folder::new(), format!("play {game} --second human --json --save g"));
        folder.typing(format!("{play} --tc 1000+1000"), format!("{a}\n{b}\n")).succeeded();
        let run = folder.typing(format!("{play} --resume g"), format!("{c}\nundo\nundo\n{b}\n"));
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
    let folder = Folder::new();
    end(&folder, "checkers --second human --position B:WK32:BK1,K2:H78 --save g", "1-6\n32-27\n");
    assert_eq!(folder.objects("play checkers --second human --resume g")[0]["outcome"], "draw");
}

#[test]
fn a_timed_game_goes_on_without_its_clocks_if_asked() {
    let game = "[TimeControl \"180+0\"]\n\n1. e4 {[%clk 0:00:01]} e5 {[%clk 0:00:00]} *";
    let line = "play chess --resume g.pgn --first human --second human --tc inf --json";
    let events = Folder::with("g.pgn", game).typing(line, "Nf3\nNc6\n").succeeded().objects();
    let moves = events.iter().filter(|event| event["event"] == "move");
    assert_eq!(moves.map(|event| event["clocks"].is_null()).collect::<Vec<_>>(), [true, true]);
}

#[test]
fn a_game_in_another_format_is_not_saved_over() {
    for (game, text) in [
        ("checkers", "1. 9-14 {mine} 22-17 (22-18) *\n"),
        ("hex:7", "(;FF[4]GM[11]SZ[7];B[c2]C[mine];W[d4])"),
        ("gomoku", "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,8,14\n-1\n"),
        ("chess", "4k3/8/4K3/8/8/8/8/R7 w - - bm Ra8#; id \"mine\";\n"),
        ("chess", "e4 e5\n"),
    ] {
        let folder = Folder::with("g", text);
        let line = format!("play {game} --first human --second human --resume g --save g");
        folder.run(&line).refused("--force");
        assert_eq!(folder.text("g"), text);
        folder.run(format!("{line} --force")).succeeded();
    }
}
