//! `anyply-uci`: the chess engine, for GUIs, tournament managers and lichess-bot.

mod server;

use std::process::ExitCode;

const USAGE: &str = "\
anyply-uci, a chess engine

Usage:
  anyply-uci                speak UCI on standard input and output
  anyply-uci bench [DEPTH]  do a fixed amount of search, and print its nodes and speed
  anyply-uci --version";

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    let result = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            server::run(std::io::stdin().lock());
            Ok(())
        }
        ["bench", ref rest @ ..] => server::bench(&server::Options::default(), rest),
        ["-h" | "--help"] => {
            server::say(USAGE);
            Ok(())
        }
        ["-V" | "--version"] => {
            server::say(concat!("anyply-uci ", env!("CARGO_PKG_VERSION")));
            Ok(())
        }
        _ => Err(format!("unknown arguments: {}\n\n{USAGE}", args.join(" "))),
    };
    result.map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
