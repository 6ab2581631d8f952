//! The browser interface. The server keeps no games: each request brings the whole of one, so
//! memory is bounded, and an answer can never be about another position than the one asked.

mod assets;
mod connections;
mod explore;
mod files;
mod guard;
mod limits;
mod players;
mod positions;
mod refusal;
mod think;
mod tree;
mod work;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::PlayerSpec;
use anyply_search::{STACK_BYTES, Signal};
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::{Error, Registry};
use guard::Guard;
use limits::MAX_BODY_BYTES;
use players::Menus;
pub(crate) use tree::{Exploration, Method, explore};
use work::Seats;

/// Threads for the short work of reading a game and drawing it, beside those of the searches.
const READING_THREADS: usize = 4;
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// What the person who starts the server decides.
pub(crate) struct Settings<'a> {
    pub hosts: &'a [String],
    pub players: &'a [PlayerSpec],
    pub searches: usize,
}

pub(crate) struct Server {
    registry: Registry,
    menus: Menus,
    guard: Guard,
    seats: Seats,
}

impl Server {
    pub fn new(
        registry: &Registry,
        address: SocketAddr,
        settings: &Settings,
    ) -> Result<Self, Error> {
        Ok(Server {
            menus: Menus::new(registry, settings.players)?,
            registry: registry.games_alone(),
            guard: Guard::new(address.ip(), settings.hosts),
            seats: Seats::new(settings.searches),
        })
    }

    /// Answers requests until `stop` is raised.
    pub fn run(self, listener: TcpListener, stop: &Signal) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(self.seats.searches + READING_THREADS)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        listener.set_nonblocking(true)?;
        // Dropping the runtime closes every connection, which stops its search.
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::spawn(connections::serve(listener, self.routes()));
            while !stop.is_raised() {
                tokio::time::sleep(INTERRUPT_POLL).await;
            }
            Ok(())
        })
    }

    fn routes(self) -> Router {
        let server = Arc::new(self);
        Router::new()
            .route("/api/games", get(players::list))
            .route("/api/position", post(positions::describe))
            .route("/api/load", post(files::load))
            .route("/api/save", post(files::save))
            .route("/api/think", post(think::stream))
            .route("/api/explore", post(explore::compare))
            .fallback(get(assets::find))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(server.clone(), guard::admit))
            .with_state(server)
    }
}
