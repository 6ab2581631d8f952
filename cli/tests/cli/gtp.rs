//! Both ends of GTP: the command `gtp`, and the player `gtp`.

use anyply_game_core::Rng;
use anyply_testkit::test_data;
use serde_json::Value;

use crate::{anyply, object, typing};

/// Sends each command, and checks that its response starts as given.
#[track_caller]
fn converse(arguments: &[&str], dialogue: &[(&str, &str)]) {
    let commands: String = dialogue.iter().flat_map(|(command, _)| [command, "\r\n"]).collect();
    let out = typing(&[&["gtp"], arguments].concat(), commands).succeeded().out;
    let responses: Vec<&str> = out.split_terminator("\n\n").collect();
    assert_eq!(responses.len(), dialogue.len(), "{out}");
    for (response, (command, expected)) in responses.iter().zip(dialogue) {
        assert!(response.starts_with(expected), "{command:?} got {response:?}");
    }
}

fn ours(arguments: &str) -> String {
    format!("gtp:cmd='{} gtp {arguments}'", env!("CARGO_BIN_EXE_anyply"))
}

/// Plays a match, and checks that every game was played to its end.
#[track_caller]
fn full_games(arguments: &[&str]) -> Value {
    let pair = object(&[&["match"], arguments].concat())["pairs"][0].clone();
    let endings = pair["endings"].as_object().unwrap();
    assert!(endings.keys().all(|ending| ["win", "draw"].contains(&&ending[..])), "{pair}");
    pair
}

#[test]
fn the_protocol_is_followed() {
    let dialogue = [
        ("\n# a comment\n7 protocol_version", "=7 2"),
        ("known_command\tgenmove # of course", "= true"),
        ("8 dance", "?8 unknown command"),
        ("play b", "? syntax error"),
        ("boardsize 19", "? unacceptable size"),
        ("komi 6.5", "="),
        ("undo", "? cannot undo"),
        ("genmove w", "? it is black's turn"),
        ("play BLACK A1", "="),
        ("play w a1", "? illegal move"),
        ("play w b1", "="),
        ("play b a2", "="),
        ("play w b2", "="),
        ("final_score", "? cannot score"),
        ("reg_genmove b", "= a3"),
        ("genmove b", "= a3"),
        ("final_score", "= B+"),
        ("genmove w", "= pass"),
        ("undo", "="),
        ("undo", "="),
        ("time_left b 60", "="),
        ("known_command gogui-rules_board", "= false"),
        ("showboard", "= \n3 "),
        ("quit", "="),
    ];
    converse(&["tictactoe", "--player", "engine:depth=4,hash=1"], &dialogue);
}

#[test]
fn boardsize_changes_the_options_of_the_game() {
    let dialogue = [
        ("boardsize 10 9", "="),
        ("play b i1", "? illegal move: there is no column I"),
        ("play b k1", "="),
    ];
    converse(&["mnk", "--player", "random"], &dialogue);
    let dialogue = [("boardsize 99", "? unacceptable"), ("boardsize 4", "="), ("play b b1", "=")];
    converse(&["othello", "--player", "random"], &dialogue);
}

#[test]
fn a_forced_pass_may_be_left_out_and_an_extra_turn_is_sat_out() {
    let opening = ["b d3", "w c3", "b b3", "w b2", "b f5", "w a3", "b a1", "w c1"];
    let opening = opening.map(|play| format!("play {play}"));
    let mut dialogue: Vec<_> = opening.iter().map(|play| (&play[..], "=")).collect();
    dialogue.extend([("reg_genmove b", "= pass"), ("play w e3", "="), ("undo", "=")]);
    dialogue.extend([("play b pass", "="), ("play w e3", "=")]);
    converse(&["othello", "--player", "random"], &dialogue);
    let dialogue = [("play b 3", "="), ("genmove w", "= pass"), ("play b 1", "=")];
    converse(&["kalah", "--player", "random"], &dialogue);
}

#[test]
fn every_random_command_gets_one_response() {
    let commands = "play play play play genmove genmove reg_genmove undo boardsize clear_board \
        komi time_settings time_left final_score showboard 5 é";
    let arguments = "b w b w b w a1 b2 c1 d3 Z99 pass swap 0 1 3 4 -1 4294967295 1e99 é";
    let [commands, arguments] = [commands, arguments].map(|words| Vec::from_iter(words.split(' ')));
    let mut rng = Rng::new(1);
    let mut line = |index: usize| {
        let words = [&commands, &arguments, &arguments, &arguments];
        words.map(|words| words[rng.below(words.len())])[..=index % 4].join(" ")
    };
    let lines: Vec<String> = (0..3000).map(&mut line).collect();
    let dialogue: Vec<_> = lines.iter().map(|line| (&line[..], "")).collect();
    for game in ["othello:4", "kalah:3,1", "mnk", "hex:4"] {
        converse(&[game, "--player", "alphabeta:depth=1", "--seed", "1"], &dialogue);
    }
}

#[test]
fn the_player_and_the_command_understand_each_other() {
    for game in ["othello:4", "kalah:3,3", "connect4:5,4"] {
        let player = ours(&format!("{game} --player alphabeta:depth=5 --seed 1"));
        let pair = full_games(&[game, &player, "random", "--games", "10"]);
        assert!(pair["score"].as_f64() > Some(0.5), "{pair}");
    }
    for (flag, key) in [("", ""), ("--skip-i", ",skip_i=on"), ("--skip-i=off", ",skip_i=off")] {
        let player = ours(&format!("mnk {flag} --player random")) + key;
        full_games(&["mnk:10,10,4", &player, "random", "--games", "2", "--tc", "600"]);
    }
}

#[test]
fn what_gtp_cannot_say_is_refused() {
    let refused = |game, player: &str, cause| {
        anyply(&["match", game, player, "random"]).refused(cause);
    };
    refused("othello", "gtp", "cmd=PROGRAM");
    refused("othello", &ours("tictactoe"), "`boardsize 8` with the error");
    refused("othello", &(ours("othello") + ",time=50"), "whole seconds");
    refused("othello", &(ours("othello") + ",depth=3"), "depth");
    refused("othello", &(ours("othello") + ",option.level=3"), "unknown command");
    anyply(&["gtp", "pig"]).refused("dice");
}

#[test]
fn what_a_program_cannot_be_told_is_never_a_result() {
    let stopped = |arguments: &[&str], cause| {
        assert_eq!(anyply(&[&["match"], arguments, &["random"]].concat()).refused(cause).out, "");
    };
    let position = "--position=..../xxx./.xo./.... o";
    stopped(&["othello:4", position, &ours("othello")], "cannot be sent this position");
    // It has the same board, but no column J.
    let keeps_i = ours("mnk --skip-i=off --player random");
    stopped(&["mnk:9,9,4", "--moves=i1", &keeps_i], "`play black j1` with the error");
    let row = "--moves=e1 a1 f1 b2 g1 c1 h1 d1";
    let winner = ours("gomoku --skip-i=off --player engine:depth=1");
    stopped(&["gomoku", row, &winner], "add skip_i=off");
}

#[test]
fn a_start_is_sent_as_moves_or_as_stones() {
    for (game, start) in [
        ("tictactoe", "--moves=b2"),
        ("tictactoe", "--position=o../.x./x.."),
        ("kalah:3,3", "--moves=1 2"),
        ("othello:4", "--moves=b1 a1"),
        ("hex:3", "--moves=c1 swap"),
        ("hex:3", "--position=oo./.../x.. x"),
    ] {
        let player = ours(&format!("{game} --player solver:hash=1"));
        let play = |player: &str| full_games(&[game, player, "solver:hash=1", start, "--games=2"]);
        assert_eq!(play(&player)["wins_by_side"], play("solver:hash=1")["wins_by_side"], "{start}");
    }
}

#[test]
fn there_is_no_column_i_by_default() {
    let plays = ["b e8", "w a1", "b f8", "w a3", "b g8", "w a5", "b h8", "w P15"];
    let plays = plays.map(|play| format!("play {play}"));
    let mut dialogue: Vec<_> = plays.iter().map(|play| (&play[..], "=")).collect();
    dialogue.extend([("play b I8", "? illegal"), ("play b J8", "="), ("final_score", "= B+")]);
    converse(&["gomoku", "--player", "random"], &dialogue);
    let shown = typing(&["gtp", "gomoku"], "showboard").succeeded().out;
    assert!(shown.contains(" h  j ") && shown.trim_end().ends_with('p'), "{shown}");
}

#[test]
fn stones_may_come_out_of_turn() {
    let dialogue = [
        ("play w a2", "="),
        ("play w b2", "="),
        ("play w b2", "? illegal move"),
        ("play b c1", "="),
        ("genmove w", "= c2"),
        ("final_score", "= W+"),
    ];
    converse(&["hex:3", "--player", "solver:hash=1"], &dialogue);
    // This game has no position for the first two stones, but it has for all four.
    let dialogue = [
        ("play w a1", "="),
        ("play w b1", "="),
        ("showboard", "= \n3  .  .  .\n2  .  .  .\n1  o  o  ."),
        ("genmove b", "? the game cannot have these stones"),
        ("play b a3", "="),
        ("play b b3", "="),
        ("genmove b", "= c3"),
    ];
    converse(&["tictactoe", "--player", "solver:hash=1"], &dialogue);
}

/// Like MoHex, it has no `swap-pieces` and no `time_settings`, and its `time_left` is shorter.
#[cfg(unix)]
#[test]
fn a_hex_program_is_told_of_a_swap_and_a_clock_in_its_own_way() {
    const PROGRAM: &str = r#"log=$1; shift
while read -r line; do
    echo "$line" >>"$log"
    case $line in *swap*|time_settings*|time_left*' '*' '*' '*) line=unknown ;; esac
    echo "$line"
done | "$@""#;
    let folder = tempfile::tempdir().unwrap();
    let [script, log] = ["hex.sh", "log"].map(|name| folder.path().join(name));
    std::fs::write(&script, PROGRAM).unwrap();
    let program = |player| {
        let (script, log, anyply) = (script.display(), log.display(), env!("CARGO_BIN_EXE_anyply"));
        format!("gtp:cmd='sh {script} {log} {anyply} gtp hex --player {player}'")
    };
    let flags = ["--moves=c1 swap", "--games=2", "--jobs=1", "--tc=600"];
    full_games(&[&["hex:5", &program("random"), "random"][..], &flags].concat());
    let told = std::fs::read_to_string(&log).unwrap();
    assert!(told.contains("clear_board\nplay white a3\n") && !told.contains("swap"), "{told}");
    assert!(told.contains("time_left black 600\ngenmove black"), "{told}");
    let hurried = anyply(&["match", "hex:9", &program("mcts:time=50"), "random", "--tc=0.001"]);
    hurried.refused("does not take GTP's commands for a clock");
}

#[test]
fn an_outside_othello_program_plays_whole_games() {
    let Some(_) = test_data("") else { return };
    let rhino = "gtp:cmd='gtp-rhino -b 0 -m 1 -e 1 -w 1'";
    let pair = full_games(&["othello", rhino, "random", "--games", "20"]);
    assert!(pair["score"].as_f64() > Some(0.7), "{pair}");
}

#[test]
fn hex_is_swapped_as_hex_programs_write_it() {
    let dialogue = [
        ("boardsize 9 9", "="),
        ("play b i2", "="),
        ("play w swap-pieces", "="),
        ("play b b9", "? illegal move"),
        ("play b i2", "="),
    ];
    converse(&["hex:7x7", "--player", "random"], &dialogue);
}
