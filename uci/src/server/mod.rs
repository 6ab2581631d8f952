//! The engine's side of UCI. This thread reads commands and never waits for a search, which runs on
//! a thread of its own.

mod arguments;
mod bench;
mod genfens;
mod go;
mod mate;
mod network;
mod openings;
mod options;
mod output;
mod position;
mod strength;
mod tuning;
mod wdl;
mod worker;

use std::io::{BufRead, Read};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyply_chess::Chess;
use anyply_game_core::{View, text};
use anyply_search::{STACK_BYTES, Signal};

pub use arguments::run_arguments;
use bench::bench;
use genfens::genfens;
use go::Go;
pub use network::built_in_network;
use options::Options;
pub use output::send;
use output::{send_bestmove, warn};
pub use tuning::print_spsa_input;
use worker::{SearchSignals, Worker};

/// Room for a game of over 100,000 moves.
const MAX_LINE_BYTES: u64 = 1 << 20;
const COMMANDS: [&str; 14] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "bench",
    "genfens",
    "d",
];

/// Handles commands until `quit` or the end of `input`.
pub fn run(mut input: impl BufRead) {
    let mut server = Server::new();
    let mut line = Vec::new();
    loop {
        line.clear();
        let Ok(1..) = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) else {
            break;
        };
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            // It may have set a position, so the old one must not be searched in its place.
            server.reject_position(format!("a line is longer than {MAX_LINE_BYTES} bytes"));
            let _ = input.skip_until(b'\n');
        } else if !server.handle(&String::from_utf8_lossy(&line)) {
            break;
        }
    }
    server.finish_search();
}

struct Server {
    options: Options,
    /// The position to search, or why the last one given cannot be.
    game: Result<Chess, String>,
    /// `None` while the search thread has it.
    worker: Option<Worker>,
    running: Option<(JoinHandle<Worker>, SearchSignals)>,
}

impl Server {
    fn new() -> Self {
        Server {
            options: Options::default(),
            game: Ok(Chess::default()),
            worker: None,
            running: None,
        }
    }

    /// Handles one line. Returns `false` after `quit`.
    fn handle(&mut self, line: &str) -> bool {
        let received = Instant::now();
        let Some((command, rest)) = split_command(line) else {
            if !text::trim(line).is_empty() {
                self.reject_line(line);
            }
            return true;
        };
        let words: Vec<&str> = rest.split_whitespace().collect();
        match command {
            "uci" => {
                send(concat!("id name anyply ", env!("CARGO_PKG_VERSION")));
                send("id author the anyply contributors");
                Options::describe().iter().for_each(send);
                send("uciok");
            }
            "isready" => {
                if self.running.as_ref().is_none_or(|(_, signals)| signals.answered.is_raised()) {
                    self.ready_worker();
                }
                send("readyok");
            }
            "setoption" => self.options.set(rest).unwrap_or_else(warn),
            "ucinewgame" => self.ready_worker().new_game(),
            "position" => match position::read(&words, self.options.chess960) {
                Ok(game) => self.game = Ok(game),
                Err(error) => self.reject_position(error.to_string()),
            },
            "go" => self.go(&words, received),
            "stop" => self.signal(|signals| &signals.stop),
            "ponderhit" => self.signal(|signals| &signals.ponder_hit),
            "bench" => {
                self.finish_search();
                bench(&self.options, &words).unwrap_or_else(warn);
            }
            "genfens" => {
                self.finish_search();
                genfens(&self.options, &words).unwrap_or_else(warn);
            }
            "d" => match &self.game {
                Ok(game) => send(format_args!("{}{}", game.picture(), game.fen())),
                Err(cause) => warn(cause),
            },
            "quit" => return false,
            _ => {}
        }
        true
    }

    fn go(&mut self, words: &[&str], received: Instant) {
        self.ready_worker();
        let Some(mut worker) = self.worker.take() else { return };
        let (game, signals) = (self.game.clone(), SearchSignals::default());
        let go = Go::read(words, game.as_ref().ok(), &self.options, received);
        let search_signals = signals.clone();
        let search = move || {
            worker.answer(game, go, &search_signals);
            worker
        };
        match thread::Builder::new().stack_size(STACK_BYTES).spawn(search) {
            Ok(thread) => self.running = Some((thread, signals)),
            Err(error) => {
                warn(format_args!("cannot start a search: {error}"));
                send_bestmove(None);
            }
        }
    }

    fn signal(&self, which: impl Fn(&SearchSignals) -> &Signal) {
        if let Some((thread, signals)) = &self.running {
            which(signals).raise();
            thread.thread().unpark();
        }
    }

    /// Stops any search, and waits for its `bestmove`.
    fn finish_search(&mut self) {
        self.signal(|signals| &signals.stop);
        if let Some((thread, _)) = self.running.take() {
            self.worker = thread.join().ok();
        }
    }

    /// The worker, idle and with the current options applied. They take effect here and not as they
    /// are set, so that setting one never disturbs a search.
    fn ready_worker(&mut self) -> &mut Worker {
        self.finish_search();
        let worker = self.worker.get_or_insert_with(Worker::new);
        worker.configure(&self.options);
        worker
    }

    fn reject_position(&mut self, cause: String) {
        warn(format_args!("bad position: {cause}"));
        self.game = Err(cause);
    }

    fn reject_line(&mut self, line: &str) {
        let cause = format!("unknown command {}", text::quote(line.trim()));
        // A misspelt `position` must not leave the old position to be searched.
        match line.split_whitespace().any(|word| word == "fen" || word == "startpos") {
            true => self.reject_position(cause),
            false => warn(cause),
        }
    }
}

/// The first word of `line` that is a command, and the rest. The protocol skips words before it.
fn split_command(mut line: &str) -> Option<(&'static str, &str)> {
    let mut is_first = true;
    while !line.is_empty() {
        let (word, rest) = line.trim_start().split_once(char::is_whitespace).unwrap_or((line, ""));
        let command =
            COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(text::trim(word)));
        // Our own `d` is too likely a word to count in the middle of a line.
        if let Some(command) = command.filter(|&command| is_first || command != "d") {
            return Some((command, rest));
        }
        (line, is_first) = (rest, false);
    }
    None
}
