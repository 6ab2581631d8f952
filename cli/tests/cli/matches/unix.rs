//! Signals, the system's limits, and outside programs that change.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use anyply_testkit::test_data;

use super::text;
use crate::{Folder, anyply, finish, typing};

const ANYPLY: &str = env!("CARGO_BIN_EXE_anyply");
const FIRST_GAME: &str = "1. f3 e5 2. g4 Qh4# 0-1\n\n[Event \"Second\"]\n";
const REST: &str = "\n1. e4 e5 2. Qh5 *\n";
/// An engine that loses at once.
const ENGINE: &str = "#!/bin/sh
while read -r word rest; do case $word in
uci) echo uciok ;; isready) echo readyok ;; go) echo bestmove 0000 ;; quit) exit ;;
esac; done
";

/// A review that has finished its first game, and waits for the rest of its input.
fn waiting_review(mut program: Command, arguments: &[&str]) -> Child {
    program.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    // A file's encoding is told from its start, which is read in one piece.
    let input = format!("{}{FIRST_GAME}", " \n".repeat(50_000));
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn hangups_are_ignored() -> bool {
    Command::new("sh").args(["-c", "kill -s HUP $$"]).status().unwrap().success()
}

#[test]
fn a_review_keeps_its_games_and_resumes_after_any_signal() {
    let signals =
        ["INT", "TERM", "KILL"].into_iter().chain((!hangups_are_ignored()).then_some("HUP"));
    for signal in signals {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("out.pgn");
        let arguments = ["review", "-", "--depth=3", "--out", text(&out), "--json"];
        let mut child = waiting_review(Command::new(ANYPLY), &arguments);
        typing(&arguments, FIRST_GAME).refused("still running");
        let _still_open = child.stdin.take();
        send(signal, &child);
        let status = child.wait().unwrap().code();
        if signal != "KILL" {
            assert_eq!(status, Some(1), "{signal}");
            assert!(fs::read_to_string(&out).unwrap().contains("Qh4#"), "{signal}");
        }
        let review = || {
            let run = typing(&arguments, [FIRST_GAME, REST].concat()).succeeded();
            (run.err.contains("Resumed: 1 of"), run.out, fs::read_to_string(&out).unwrap())
        };
        let (resumed, fresh) = (review(), review());
        assert_eq!((resumed.0, fresh.0), (true, false), "{signal}");
        assert_eq!((resumed.1, resumed.2), (fresh.1, fresh.2));
    }
}

#[test]
fn a_hangup_does_not_end_a_job_under_nohup() {
    let mut nohup = Command::new("nohup");
    nohup.arg(ANYPLY);
    let mut child = waiting_review(nohup, &["review", "-", "--depth=3", "--json"]);
    send("HUP", &child);
    child.stdin.take().unwrap().write_all(REST.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b"}\n"), "{output:?}");
}

#[test]
fn a_match_does_not_resume_with_a_changed_engine() {
    for (player, changed) in [
        ("uci", "the program"),
        ("uci:epsilon=0.01", "the program"),
        ("uci:cmd=linked", "the program"),
        ("uci:cmd=./mock --fast --log notes", "the program"),
        ("uci:cmd=sh mock", "the file mock"),
    ] {
        let folder = Folder::new();
        let within = |name| folder.path(name);
        let path = format!("{}:{}", text(&within("bin")), std::env::var("PATH").unwrap());
        fs::create_dir(within("bin")).unwrap();
        for link in ["bin/linked", "bin/stockfish"] {
            std::os::unix::fs::symlink(within("mock"), within(link)).unwrap();
        }
        let play = |games: &str| {
            folder.write("notes", games);
            let line = format!("match chess `{player}` random --games {games} --out m");
            finish(folder.command(line).env("PATH", &path))
        };
        // Another test's child could inherit a file that is open for writing, and keep it from running.
        let install = |script: String| {
            fs::write(within("source"), script).unwrap();
            fs::set_permissions(within("source"), PermissionsExt::from_mode(0o755)).unwrap();
            let copy = Command::new("cp").args([within("source"), within("mock")]).status();
            assert!(copy.unwrap().success());
        };
        install(ENGINE.to_owned());
        play("1").succeeded();
        assert!(play("2").succeeded().out.contains("1 from earlier"));
        install(format!("{ENGINE}# stronger\n"));
        play("3").refused(&format!("{changed} of {player} has changed"));
    }
}

#[test]
fn a_rebuilt_program_shows_the_old_games_and_adds_none_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &str| {
        let line = format!("./anyply match tictactoe random random --out m {flags}");
        finish(assert_cmd::Command::new("sh").args(["-c", &line]).current_dir(&folder))
    };
    let run = |line: &str| Command::new("sh").args(["-c", line]).current_dir(&folder).status();
    assert!(run(&format!("cp '{ANYPLY}' anyply")).unwrap().success());
    play("--games 4").succeeded();
    assert_eq!(play("--games 4").succeeded().err, "");
    assert!(run("printf x >> anyply").unwrap().success());
    let warning = play("--games 4").succeeded().err;
    assert!(warning.contains("4 of the 4 games in m are not this build's"));
    assert!(play("--games 6").refused("add --force").out.contains("Games: 0 "));
    assert!(play("--games 6 --force").succeeded().out.contains("Games: 2 "));
    assert!(play("--games 6").succeeded().err.contains("4 of the 6 games"));
}

#[test]
fn a_position_that_uci_cannot_express_stops_the_match() {
    let engine = ENGINE.replace("in\n", "in position) echo \"$rest\" >>told ;;\n");
    let folder = Folder::with("mock", engine);
    let play = |game, keys, start| {
        folder.run(format!("match {game} `uci:cmd=sh mock{keys}` random --games=1 `{start}`"))
    };
    play("chess960", "", "--seed=1").refused("lacks the option UCI_Chess960");
    play("tictactoe", "", "--position=.../.x./...").refused("add fen=on");
    play("tictactoe", ",fen=on", "--position=.../.x./..o").succeeded();
    play("tictactoe", "", "--moves=b2 a1").succeeded();
    assert_eq!(folder.text("told"), "fen .../.x./..o\nstartpos moves b2 a1\n");
}

#[test]
fn a_match_does_not_go_on_with_other_tables() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let folder = Folder::new();
    let add = |name: &str| {
        for file in ["rtbw", "rtbz"].map(|extension| format!("{name}.{extension}")) {
            folder.write(&format!("tables/{file}"), std::fs::read(tables.join(&file)).unwrap());
        }
    };
    let play = |games: u8| {
        folder
            .run(format!("match chess engine:depth=1,syzygy=tables random --out m --games {games}"))
    };
    add("KQvK");
    play(2).succeeded();
    play(4).succeeded();
    add("KRvK");
    play(6).refused("the folder tables of");
}

#[test]
fn tables_on_eight_jobs_need_few_open_files() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let player = format!("engine:depth=3,hash=1,syzygy={}", tables.display());
    let position = "8/1P4k1/8/8/8/8/1K4p1/8 w - - 0 1";
    let flags = ["--position", position, "--opening-plies=2", "--games=96"];
    let arguments = [&["match", "chess", &player, &player][..], &flags].concat();
    let unlimited = anyply(&[&arguments[..], &["--json"]].concat()).succeeded().objects();
    for limit in [256, 24] {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", &format!("ulimit -n {limit} && exec \"$@\""), "sh", ANYPLY]);
        let run = finish(shell.args(&arguments).args(["--jobs=8", "--json"])).succeeded();
        assert!(!run.err.contains("warning"), "{run:?}");
        assert_eq!(run.objects()[0]["pairs"], unlimited[0]["pairs"]);
    }
}
