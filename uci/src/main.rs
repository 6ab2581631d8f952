//! `anyply-uci`: the chess engine, for GUIs, tournament managers and lichess-bot.

mod server;

use std::process::ExitCode;

const USAGE: &str = "\
anyply-uci, a chess engine

Usage:
  anyply-uci                speak UCI on standard input and output
  anyply-uci bench [DEPTH]  do a fixed amount of search, and print its nodes and speed
  anyply-uci genfens N [seed S] [book None|FILE] [plies P] [margin CP]
                            print N random openings
  anyply-uci spsa           print the search's numbers, as OpenBench takes them for tuning
  anyply-uci --version

Arguments such as \"setoption name Evaluator value pst\" may come before bench or genfens.";

fn main() -> ExitCode {
    let args: Vec<String> =
        std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned()).collect();
    run(&args.iter().map(String::as_str).collect::<Vec<_>>()).map_or_else(
        |message| {
            eprintln!("error: {message}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(args: &[&str]) -> Result<(), String> {
    server::built_in_network()?;
    match args {
        [] => server::run(std::io::stdin().lock()),
        ["-h" | "--help"] => server::send(USAGE),
        ["-V" | "--version"] => server::send(concat!("anyply-uci ", env!("CARGO_PKG_VERSION"))),
        ["spsa"] => server::print_spsa_input(),
        commands => server::run_arguments(commands)?,
    }
    Ok(())
}
