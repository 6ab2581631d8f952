//! Commands as the program's arguments, which is how OpenBench gives them.

use anyply_game_core::text::quote;

use super::bench::bench;
use super::genfens::genfens;
use super::options::Options;

const COMMANDS: [&str; 4] = ["bench", "genfens", "setoption", "quit"];

/// Runs each command in turn. Its words may be one argument, or several.
pub fn run_arguments(arguments: &[&str]) -> Result<(), String> {
    let starts_command =
        |argument: &str| COMMANDS.contains(&argument.split(' ').next().unwrap_or(argument));
    let mut options = Options::default();
    for command in arguments.chunk_by(|_, next| !starts_command(next)) {
        let line = command.join(" ");
        let (name, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        match name {
            "bench" => bench(&options, &words)?,
            "genfens" => genfens(&options, &words)?,
            "setoption" => options.set(rest)?,
            "quit" => break,
            _ => return Err(format!("unknown arguments: {}; see --help", quote(&line))),
        }
    }
    Ok(())
}
