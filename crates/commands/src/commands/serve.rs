use std::net::IpAddr;

use anyply_arena::PlayerSpec;
use anyply_search::Signal;
use anyply_session::values::{Within, all_parsed};
use anyply_session::{Error, Registry};
use serde::Deserialize;

use crate::console::Console;

/// Opens a board in the browser, with live analysis and a search explorer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} serve
  {program} serve --port 9000 --player engine:eval=my.weights,name=Mine")]
pub(crate) struct Args {
    /// The games to show [default: all]
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    #[command(flatten)]
    options: ServeOptions,
}

/// What [`serve`] is asked for.
#[derive(clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(deny_unknown_fields)]
pub struct ServeOptions {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can make this machine search
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Accept this host name besides localhost; may be repeated
    #[arg(long = "allow-host", value_name = "NAME")]
    #[serde(rename = "allow_host")]
    hosts: Vec<String>,
    /// Add this player to the menu of each game that it can play; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    #[serde(deserialize_with = "all_parsed")]
    players: Vec<PlayerSpec>,
    /// The maximum number of concurrent searches [default: the number of cores]
    #[arg(long, value_name = "N")]
    searches: Option<Within<1, 256>>,
}

pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    let all = registry.clone();
    let shown = if args.games.is_empty() { all } else { all.only(&args.games)? };
    serve(&shown, &args.options, &console.interrupt(), &|url| {
        let text = || format!("Open {url} in a browser. Ctrl-C stops the server.");
        console.result(&serde_json::json!({ "url": url }), text)
    })
}

/// Takes the page's address, once the server listens there.
type OnReady<'a> = &'a dyn Fn(&str) -> Result<(), Error>;

/// Serves the page for the games of `registry`, until `stop` is raised.
#[cfg(all(feature = "serve", not(target_os = "unknown")))]
pub fn serve(
    registry: &Registry,
    args: &ServeOptions,
    stop: &Signal,
    on_ready: OnReady,
) -> Result<(), Error> {
    use std::net::{SocketAddr, TcpListener};

    use anyply_web::{Server, api::Site};

    let wanted = SocketAddr::new(args.host, args.port);
    let failed = |error| Error::Failed(format!("cannot listen on {wanted}: {error}; see --port"));
    let listener = TcpListener::bind(wanted).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let searches = args.searches.map_or_else(anyply_search::available_cores, usize::from);
    let site = Site::new(registry.clone(), &args.players)?;
    on_ready(&format!("http://{address}/"))?;
    Server { site, hosts: &args.hosts, searches }.run(listener, stop).map_err(failed)
}

/// Refuses, since this build has no server.
#[cfg(not(all(feature = "serve", not(target_os = "unknown"))))]
pub fn serve(_: &Registry, _: &ServeOptions, _: &Signal, _: OnReady) -> Result<(), Error> {
    Err(Error::Input("this program was built without anyply's feature `serve`".to_owned()))
}
