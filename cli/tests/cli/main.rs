//! The `anyply` program, run as a user runs it.

mod analyse;
mod chess_tools;
mod compare;
mod compatibility;
mod equilibria;
mod first_use;
mod folder;
mod general;
mod gtp;
mod inputs;
mod learning;
mod matches;
mod one_reader;
mod play;
mod playtest;
mod positions;
mod program;
mod serve;
mod serve_tables;
mod solve;
mod tune;

use assert_cmd::Command;
use serde_json::Value;

use folder::Folder;

/// All that a run left behind.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn anyply(arguments: &[&str]) -> Run {
    typing(arguments, "")
}

fn typing(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(command(arguments).write_stdin(input))
}

/// The program with learning off, so that it is quick and leaves the user's cache alone.
fn program() -> std::process::Command {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_anyply"));
    program.env("ANYPLY_LEARN", "0");
    program
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::from_std(program());
    command.args(arguments).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (out, err) = (text(output.stdout), text(output.stderr));
    Run { status: output.status.code().unwrap(), out, err }
}

/// The one object that a successful run with `--json` prints.
fn object(arguments: &[&str]) -> Value {
    let [object] = &anyply(&[arguments, &["--json"]].concat()).succeeded().objects()[..] else {
        panic!("{arguments:?} did not print one line");
    };
    object.clone()
}

/// The name of every game of two sides.
fn games() -> Vec<String> {
    listed(false)
}

fn listed(is_general: bool) -> Vec<String> {
    let objects = anyply(&["games", "--json"]).succeeded().objects();
    objects
        .iter()
        .filter(|game| game["general"] == is_general)
        .map(|game| game["game"].as_str().unwrap().to_owned())
        .collect()
}

impl Run {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{self:#?}");
        self
    }

    /// Checks that the run ended on bad input, and named `cause`.
    #[track_caller]
    fn refused(self, cause: &str) -> Self {
        assert!(self.status == 2 && self.err.contains(cause), "no {cause:?} in {self:#?}");
        self
    }

    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Every game, with the widest on small boards, for tests that search.
fn small_games() -> Vec<String> {
    let small = |game: String| match &game[..] {
        "hex" => "hex:4".to_owned(),
        "gomoku" => "mnk:6,6,5".to_owned(),
        _ => game,
    };
    games().into_iter().map(small).collect()
}
