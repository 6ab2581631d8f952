//! The `anyply-discord` program: a bot that plays every bundled game.

mod backoff;
mod bot;
mod commands;
mod games;
mod gateway;
mod log;
mod reply;
mod rest;
mod signals;
mod store;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyply_search::STACK_BYTES;
use anyply_session::Error;
use clap::{Parser, value_parser};
use hyper::Uri;

use bot::Bot;
use games::GameService;
use log::log;
use rest::Rest;
use store::GameStore;

const TOKEN_VARIABLE: &str = "DISCORD_TOKEN";

/// A Discord bot that plays chess and anyply's other games. It takes its token from DISCORD_TOKEN
#[derive(Parser)]
#[command(version, after_help = "Example:\n  DISCORD_TOKEN=... anyply-discord --games games")]
struct Args {
    /// The folder in which games are stored
    #[arg(long, value_name = "DIR", default_value = "anyply-games")]
    games: PathBuf,
    /// The time limit in milliseconds for a move or a hint
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=10_000))]
    time: u64,
    /// The maximum number of concurrent searches [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    searches: Option<u16>,
    /// The URL of the REST API, for a proxy or a mock
    #[arg(long, value_name = "URL", default_value = "https://discord.com", value_parser = url(["https", "http"]))]
    api: String,
    /// The URL of the gateway, for a proxy or a mock
    #[arg(long, value_name = "URL", default_value = "wss://gateway.discord.gg", value_parser = url(["wss", "ws"]))]
    gateway: String,
}

fn url(schemes: [&'static str; 2]) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |text| {
        let uri = text.parse::<Uri>().map_err(|error| error.to_string())?;
        match uri.scheme_str().is_some_and(|scheme| schemes.contains(&scheme)) {
            true => Ok(text.trim_end_matches('/').to_owned()),
            false => Err(format!("it must start with {}:// or {}://", schemes[0], schemes[1])),
        }
    }
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log(format_args!("error: {error}"));
            ExitCode::from(error.status())
        }
    }
}

fn run(args: &Args) -> Result<(), Error> {
    let token = token()?;
    anyply_session::learning_cap()?;
    let store = GameStore::open(&args.games)?;
    let games = GameService::new(
        anyply_bundled::registry(|| Arc::new(|warning| log(format_args!("warning: {warning}")))),
        store,
        Duration::from_millis(args.time),
    );
    let searches = args.searches.map_or_else(anyply_search::available_cores, usize::from);
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build();
    runtime.map_err(|error| Error::Failed(format!("cannot start: {error}")))?.block_on(async {
        let bot = Bot::new(games, Rest::new(&args.api, &token), searches);
        gateway::listen(Arc::new(bot), token, args.gateway.clone()).await
    })
}

/// Reads the token from the environment. No message ever quotes it.
fn token() -> Result<String, Error> {
    let token = std::env::var(TOKEN_VARIABLE).unwrap_or_default();
    let token = anyply_session::prelude::text::trim(&token);
    let token = token.strip_prefix("Bot ").unwrap_or(token);
    match token.bytes().all(|byte| byte.is_ascii_graphic()) {
        _ if token.is_empty() => {
            Err(Error::Input(format!("set {TOKEN_VARIABLE} to the bot's token")))
        }
        false => Err(Error::Input(format!("{TOKEN_VARIABLE} has characters that no token has"))),
        true => Ok(token.to_owned()),
    }
}
