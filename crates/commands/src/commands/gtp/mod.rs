//! The engine's side of the Go Text Protocol, version 2.

mod board;
mod clock;
mod server;

use anyply_arena::PlayerSpec;
use anyply_game_core::text::Lines;
use anyply_session::{Error, Registry, State};
use clap::builder::BoolishValueParser;

use crate::console::Console;
use server::Server;

/// Speaks the Go Text Protocol (GTP) on standard input and output, for GUIs and referees
#[derive(clap::Args)]
#[command(after_help = "Example:
  {program} gtp {game} --player engine:time=500")]
pub(crate) struct Args {
    game: String,
    /// The player that answers genmove: KIND[:key=value,...]
    #[arg(long, default_value = "engine")]
    player: PlayerSpec,
    /// Whether the column after H is called J [default: on, but off on a board of hexagons]
    #[arg(long, value_name = "on|off", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "on", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    skip_i: Option<bool>,
    /// Make the same random choices as in another run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(
    args: &Args,
    state: &State,
    registry: &Registry,
    console: &Console,
) -> Result<(), Error> {
    state.two_sided()?;
    if state.info().has_dice {
        return Err(Error::Input("GTP cannot take a game with dice".to_owned()));
    }
    let interrupt = console.interrupt();
    let mut server = Server::new(args, state, registry, console)?;
    for line in Lines::new(console.input()) {
        if interrupt.is_raised() {
            break;
        }
        let line = line?.1;
        let line = line.split('#').next().unwrap_or_default();
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        if words.is_empty() && id.is_empty() {
            continue;
        }
        let (mark, text) = match server.answer(words) {
            Ok(text) => ('=', text),
            Err(cause) => ('?', cause),
        };
        // A blank line ends a response.
        let (first, rest) = text.split_once('\n').unwrap_or((&text, ""));
        let rest = rest.lines().filter(|line| !line.trim().is_empty());
        let rest: String = rest.flat_map(|line| [line, "\n"]).collect();
        console.text(format_args!("{mark}{id} {first}\n{rest}\n"))?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}
