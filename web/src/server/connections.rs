//! Accepts connections. axum's own loop would take any number, and wait for their headers for ever.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use super::limits::{MAX_CONNECTIONS, MAX_HEADER_BYTES, REQUEST_TIME};

/// `accept` fails when the system is out of resources, which takes time to clear.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub async fn serve(listener: TcpListener, routes: Router) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        // A search's reports are small, and each should be sent at once.
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(REQUEST_TIME)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            // A connection that breaks concerns only its client.
            let _ = connection.await;
            drop(permit);
        });
    }
}
