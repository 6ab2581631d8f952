//! `anyply-uci`, spoken to as a GUI would.

mod genfens;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyply_chess::BENCH_POSITIONS;
use anyply_testkit::test_data;

const PROGRAM: &str = env!("CARGO_BIN_EXE_anyply-uci");

struct Gui(Child, Lines<BufReader<ChildStdout>>);

impl Gui {
    fn new() -> Gui {
        let mut child =
            Command::new(PROGRAM).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Gui(child, lines)
    }

    /// Sends `commands`, which end in a `go`, and returns everything up to its `bestmove`.
    fn ask(&mut self, commands: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut answer = String::new();
        while !answer.contains("bestmove") {
            answer += &(self.1.next().expect("the engine is alive").unwrap() + "\n");
        }
        answer
    }

    fn expect(&mut self, commands: &str, parts: &[&str]) {
        let answer = self.ask(commands);
        assert!(parts.iter().all(|part| answer.contains(part)), "{commands:.200}\n{answer}");
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        self.0.wait().unwrap();
    }
}

#[test]
fn every_limit_ends_a_search() {
    let mut gui = Gui::new();
    gui.expect("go depth 3", &["info depth 3 seldepth"]);
    gui.expect("go nodes 777", &["nodes 777 "]);
    gui.expect("go movetime 5", &[" pv "]);
    gui.expect("go wtime 50 btime 50 winc 1 binc 1 movestogo 3", &[" pv "]);
    gui.expect("go ponder wtime 50 btime 50\nponderhit", &[" pv "]);
    gui.expect("go searchmoves h2h3 infinite\nstop", &["bestmove h2h3"]);
    gui.expect("position fen 7k/8/8/5K2/8/8/8/R7 w - - 0 1\ngo mate 2", &["score mate 2"]);
}

#[test]
fn bad_input_is_reported_and_never_searched() {
    let mut gui = Gui::new();
    let too_long = format!("position startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(60_000));
    for (command, cause) in [
        ("position startpos moves e2e4 e7e4", "move 2"),
        ("position startpos e2e4", "expected"),
        ("postion startpos moves e2e4", "unknown command"),
        (&too_long, "longer than"),
    ] {
        gui.expect(&format!("position startpos\n{command}\ngo depth 1"), &[cause, "bestmove 0000"]);
    }
    gui.expect(
        "position startpos\nsetoption name Threds value 2\ngo depth 1",
        &["nearest is Threads", " pv "],
    );
    gui.expect(
        "setoption name Hash value -1\ngo depth x nodes 9",
        &["Hash must be", "depth needs a number", " pv "],
    );
}

#[test]
fn options_take_effect() {
    let mut gui = Gui::new();
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves e1g1";
    gui.expect(castle, &["bestmove e1g1"]);
    gui.expect(
        &format!("setoption name uci_chess960 value true\n{}", castle.replace("e1g1", "e1h1")),
        &["bestmove e1h1"],
    );
    gui.expect(
        "setoption name Evaluator value material\nposition startpos\ngo depth 2",
        &["score cp 0 "],
    );
    gui.expect(
        "setoption name MultiPV value 2\nsetoption name UCI_ShowWDL value true\ngo depth 2",
        &["multipv 2", " wdl "],
    );
    gui.expect("setoption name Level value 1\ngo", &["depth 1 "]);
}

#[test]
fn a_book_is_used_on_request_and_missing_files_are_warnings() {
    let mut gui = Gui::new();
    let answer = gui.ask(
        "setoption name OwnBook value true\nsetoption name BestBookMove value true\ngo depth 30",
    );
    assert!(answer.contains(" score ") && !answer.contains("depth 2"), "{answer}");
    let missing =
        "setoption name BookFile value no such.bin\nsetoption name SyzygyPath value no such folder";
    gui.expect(&format!("{missing}\ngo depth 2"), &["no such.bin", "no such folder", "depth 2"]);
}

#[test]
fn weights_from_a_file_replace_the_evaluator() {
    let best_line = |option: &str| {
        let answer = Gui::new().ask(&format!("setoption name {option}\ngo depth 6"));
        let last = answer.lines().rfind(|line| line.contains(" score ")).unwrap();
        last[..last.find(" nps ").unwrap()].split(" time ").next().unwrap().to_owned()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, anyply_chess::pst().to_bytes()).unwrap();
    let from_file = best_line(&format!("EvalFile value {}", file.path().display()));
    assert_eq!(from_file, best_line("Evaluator value pst"));
    assert_ne!(from_file, best_line("Evaluator value nnue"));
    Gui::new().expect("setoption name EvalFile value no such\ngo depth 2", &["no such", "depth 2"]);
}

#[test]
fn tablebases_answer_at_the_root_and_in_the_search() {
    let Some(tables) = test_data("data/chess/syzygy") else { return };
    let mut gui = Gui::new();
    let root = "position fen 8/8/8/4k3/8/8/8/KBN5 w - - 0 1\ngo depth 2";
    gui.expect(
        &format!("setoption name SyzygyPath value {}\n{root}", tables.display()),
        &["cp 20000", "tbhits 1 "],
    );
    gui.expect("position fen 8/8/8/4k3/8/8/1p6/KBN5 w - - 0 1\ngo depth 4", &["cp 1999"]);
}

#[test]
fn bench_repeats_in_the_form_that_openbench_reads() {
    let nodes = || {
        let output = Command::new(PROGRAM).args(["bench", "5"]).output().unwrap();
        match String::from_utf8(output.stdout).unwrap().split_whitespace().collect::<Vec<_>>()[..] {
            [nodes, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok() => {
                nodes.parse::<usize>().unwrap()
            }
            ref other => panic!("{other:?}"),
        }
    };
    assert!(nodes() == nodes() && nodes() > 100 * BENCH_POSITIONS.len());
}

#[test]
fn a_rating_limits_the_search_only_when_it_is_switched_on() {
    let mut gui = Gui::new();
    gui.expect("setoption name UCI_Elo value 850\ngo depth 6", &["info depth 6 "]);
    assert!(
        !gui.ask("setoption name UCI_LimitStrength value true\ngo depth 6")
            .contains("info depth 6 ")
    );
    gui.expect("setoption name UCI_Elo value 9\ngo depth 1", &["UCI_Elo must be from"]);
}

#[cfg(unix)]
#[test]
fn plain_make_builds_an_engine_that_lists_its_numbers() {
    let Some(_) = anyply_testkit::test_data("") else { return };
    let mut make = Command::new("make");
    let plan = make.args(["-n", "-C", "..", "EXE=engine"]).env_remove("TUNE").output().unwrap();
    assert!(String::from_utf8(plan.stdout).unwrap().contains("ANYPLY_TUNE=\"1\""));
}

#[test]
fn the_numbers_for_openbench_are_options_that_change_the_search() {
    let run = |tunes: &str, arguments: &[&str]| {
        let mut engine = Command::new(PROGRAM);
        engine
            .env("ANYPLY_TUNE", tunes)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut engine = engine.spawn().unwrap();
        let _ = writeln!(engine.stdin.take().unwrap(), "uci");
        String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap()
    };
    assert!(run("0", &["spsa"]).contains("\nfutility_margin, int, "));
    assert!(run("1", &[]).contains("option name futility_margin type spin"));
    assert!(!run("0", &[]).contains("futility_margin"));
    let nodes = |options: &[&str]| {
        run("0", &[options, &["bench 4"]].concat()).split(' ').next().unwrap().to_owned()
    };
    assert_ne!(nodes(&[]), nodes(&["setoption name futility_margin value 900"]));
}
