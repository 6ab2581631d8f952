//! Serves the page and its requests over HTTP.

mod connections;
mod error;
mod guard;
mod limits;
mod page;
mod routes;
mod work;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use anyply_search::{STACK_BYTES, Signal};
use axum::middleware;

use crate::api::Site;
use guard::Guard;
use work::SearchSlots;

/// Threads for short requests, such as parsing and drawing a game, besides the search threads.
const REQUEST_THREADS: usize = 4;
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

/// The server's settings.
pub struct Server<'a> {
    /// The games and players.
    pub site: Site,
    /// The host names to accept, besides `localhost`.
    pub hosts: &'a [String],
    /// The maximum number of concurrent searches.
    pub searches: usize,
}

impl Server<'_> {
    /// Answers requests until `stop` is raised.
    pub fn run(self, listener: TcpListener, stop: &Signal) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(self.searches + REQUEST_THREADS)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        let guard = Arc::new(Guard::new(listener.local_addr()?.ip(), self.hosts));
        let routes = routes::router(self.site, SearchSlots::new(self.searches))
            .layer(middleware::from_fn_with_state(guard, guard::admit));
        listener.set_nonblocking(true)?;
        // Dropping the runtime closes every connection, which stops its search.
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::spawn(connections::serve(listener, routes));
            while !stop.is_raised() {
                tokio::time::sleep(INTERRUPT_POLL).await;
            }
            Ok(())
        })
    }
}
