//! Both ends of the protocol. Their parsers are private, so they are compiled in from their files.

#![allow(dead_code, reason = "the rest of each file serves the real programs")]

#[path = "../../../uci/src/server/go.rs"]
mod go;
#[path = "../../../crates/arena/src/outside/uci/info.rs"]
mod info;
#[path = "../../../uci/src/server/options.rs"]
mod options;
#[path = "../../../uci/src/server/position.rs"]
mod position;
#[path = "../../../uci/src/server/strength.rs"]
mod strength;
#[path = "../../../uci/src/server/tuning.rs"]
mod tuning;

mod output {
    pub fn warn(message: impl std::fmt::Display) {
        std::hint::black_box(message.to_string());
    }

    pub use warn as send;
}

use std::time::Instant;

use anyply_chess::Chess;
use anyply_game_core::Game;
use options::Options;

pub fn lines(bytes: &[u8]) {
    let (mut options, mut game) = (Options::default(), Chess::default());
    for line in String::from_utf8_lossy(bytes).lines() {
        let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        match command {
            "setoption" => drop(options.set(rest)),
            "position" => game = position::read(&words, options.chess960).unwrap_or(game),
            "go" => drop(go::Go::read(&words, Some(&game), &options, Instant::now())),
            _ => {
                let mut findings = info::InfoCollector::new(
                    &game,
                    |game, name| game.read_uci(name).ok(),
                    options.lines,
                );
                findings.read(&words);
                game.legal_moves().first().map(|&best| findings.report(best));
            }
        }
    }
}
