//! Names, help, completions and the ends of the output.

use std::process::{Command, Stdio};

use crate::{anyply, games, object};

#[test]
fn every_game_is_listed_with_its_options_and_evaluators() {
    let listed = anyply(&["games"]).succeeded().out;
    let names =
        "tictactoe mnk connect4 othello kalah pig hex gomoku checkers dots quoridor chess chess960";
    for name in names.split(' ') {
        assert!(games().contains(&name.to_owned()) && listed.contains(name));
    }
    assert!(listed.contains("COLUMNS,ROWS,K") && listed.contains("material"));
}

#[test]
fn game_names_and_options_are_forgiving() {
    for (typed, meant) in [
        ("Tic-Tac-Toe", "tictactoe"),
        (" “Connect Four” ", "connect4"),
        ("connect_4:5x4", "connect4:5,4"),
        ("CONNECT4: 5, 4", "connect4:5,4"),
        ("kalah(4,3)", "kalah:4,3"),
        ("reversi:6", "othello:6"),
        ("pig:", "pig"),
        ("hex:7,1", "hex:7"),
        ("Hex 7,0", "hex:7,0"),
        ("English draughts", "checkers"),
        ("Dots and Boxes 3x2", "dots:3,2"),
        ("connect 4 5x4", "connect4:5,4"),
        ("othello:6x6", "othello:6"),
        ("mnk:4-4-3", "mnk:4,4,3"),
        ("chess 960", "chess960"),
        ("hex:size=7,swap=off", "hex:7,0"),
        ("hex:Swap = off, SIZE = 7", "hex:7,0"),
        ("hex:7,swap=on", "hex:7"),
        ("hex:swap=no", "hex:11,0"),
        ("hex:7,off", "hex:7,0"),
        ("connect4:rows=4", "connect4:7,4"),
        ("mnk(k=3)", "mnk:6,5,3"),
    ] {
        assert_eq!(object(&["show", typed])["game"], meant, "{typed}");
    }
}

#[test]
fn a_bad_game_is_refused_by_its_cause() {
    for (game, cause) in [
        ("chses", "the nearest is chess"),
        ("go", "choose from tictactoe"),
        ("chess:8", "takes no options"),
        ("connect4:7", "expected connect4:COLUMNS,ROWS"),
        ("connect4:7,-6", "ROWS is a whole number"),
        ("connect4:20,20", "connect4:20,20: "),
        ("kalah:6,99999999999999999999", "SEEDS is a whole number"),
        ("hex:20", "1 to 19 cells"),
        ("hex:7,2", "SWAP is on or off"),
        ("mnk:3,3,4", "does not fit"),
        ("chess960:960", "960"),
        ("hex:sise=7", "the nearest is size"),
        ("hex:7,size=5", "SIZE is given twice"),
        ("hex:swap=2", "SWAP is on or off"),
        ("hex:size=on", "SIZE is a whole number"),
        ("chess:size=8", "takes no options"),
    ] {
        assert_eq!(anyply(&["show", game]).refused(cause).out, "");
    }
}

#[test]
fn a_bad_flag_is_refused_by_name() {
    anyply(&["show", "chess", "--postion", "x"]).refused("--position");
    anyply(&["perft", "chess", "1000"]).refused("1000");
    anyply(&["analyse", "chess", "--time", "soon"]).refused("soon");
    anyply(&["analyse", "chess", "--player", "alphabta"]).refused("alphabeta");
    anyply(&[]).refused("Usage");
}

#[test]
fn every_command_has_an_example() {
    let help = anyply(&["--help"]).succeeded().out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"play") && names.contains(&"completions"));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = anyply(&[name, "--help"]).succeeded().out;
        let (_, example) = help.split_once("Example").unwrap_or_else(|| panic!("none for {name}"));
        assert!(
            example.contains(&format!("anyply {name}")) && !example.contains("{game}"),
            "{help}"
        );
    }
}

#[test]
fn completions_know_commands_flags_and_games() {
    for shell in ["bash", "zsh"] {
        let script = anyply(&["completions", shell]).succeeded().out;
        assert!(["analyse", "--divide", "othello"].iter().all(|word| script.contains(word)));
    }
}

#[test]
fn a_closed_pipe_ends_even_an_endless_search_in_silence() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_anyply"));
    command.args(["analyse", "chess", "--infinite"]).stdout(writer).stderr(Stdio::piped());
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output =
        Command::new(env!("CARGO_BIN_EXE_anyply")).arg("games").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_work() {
    use std::io::Read;

    for (arguments, status, last_words) in [
        (&["analyse", "chess", "--infinite"][..], 0, "Best: "),
        (&["play", "chess", "--moves", "e4 e5"], 0, "Played: e4 e5"),
        (&["play", "chess", "--first", "engine:depth=100", "--moves", "d4 d5"], 1, "Played: d4 d5"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_anyply"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut out, mut text) = (child.stdout.take().unwrap(), String::new());
        // The first output comes after the handler is in place.
        out.read_exact(&mut [0]).unwrap();
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        out.read_to_string(&mut text).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{arguments:?}");
        assert!(text.contains(last_words), "{text}");
    }
}
