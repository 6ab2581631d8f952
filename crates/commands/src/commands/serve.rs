use std::net::IpAddr;

use anyply_arena::PlayerSpec;
use anyply_session::{Error, Registry};

use crate::console::Console;

/// Opens a board in the browser, with live analysis and a search explorer
#[derive(clap::Args)]
#[command(after_help = "Examples:
  {program} serve
  {program} serve --port 9000 --player engine:eval=my.weights,name=Mine")]
pub(crate) struct Args {
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can make this machine search
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Accept this host name besides localhost; may be repeated
    #[arg(long = "allow-host", value_name = "NAME")]
    hosts: Vec<String>,
    /// Add this player to the menu of each game that it can play; may be repeated
    #[arg(long = "player", value_name = "PLAYER")]
    players: Vec<PlayerSpec>,
    /// The maximum number of concurrent searches [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    searches: Option<u16>,
}

#[cfg(all(feature = "serve", not(target_os = "unknown")))]
pub(super) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<(), Error> {
    use std::net::{SocketAddr, TcpListener};

    use anyply_web::{Server, api::Site};

    let wanted = SocketAddr::new(args.host, args.port);
    let failed = |error| Error::Failed(format!("cannot listen on {wanted}: {error}; see --port"));
    let listener = TcpListener::bind(wanted).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let searches = args.searches.map_or_else(anyply_search::available_cores, usize::from);
    let site = Site::new(registry.clone(), &args.players)?;
    let (server, stop) = (Server { site, hosts: &args.hosts, searches }, console.interrupt());
    let url = format!("http://{address}/");
    let text = || format!("Open {url} in a browser. Ctrl-C stops the server.");
    console.result(&serde_json::json!({ "url": url }), text)?;
    server.run(listener, &stop).map_err(failed)
}

#[cfg(not(all(feature = "serve", not(target_os = "unknown"))))]
pub(super) fn run(_: &Args, _: &Registry, _: &Console) -> Result<(), Error> {
    Err(Error::Input("this program was built without anyply's feature `serve`".to_owned()))
}
