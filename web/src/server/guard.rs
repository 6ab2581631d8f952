//! Checks `Host` and `Origin`, against cross-site requests and DNS rebinding. Any page can make a
//! browser send requests here, and one whose host name resolves to this address could even read the
//! responses.

use std::net::IpAddr;
use std::sync::Arc;

use anyply_game_core::text::quote;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::Semaphore;

use super::error::HttpError;
use super::limits::{MAX_REQUESTS, REQUEST_TIME};

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; \
                      form-action 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

pub struct Guard {
    address: IpAddr,
    names: Vec<String>,
    requests: Semaphore,
}

impl Guard {
    pub fn new(address: IpAddr, names: &[String]) -> Self {
        let names = names.iter().map(|name| host_of(name).unwrap_or_default());
        let names = names.chain(["localhost".to_owned()]).collect();
        Guard { address, names, requests: Semaphore::new(MAX_REQUESTS) }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), HttpError> {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        let forbid = |cause| Err(HttpError::new(StatusCode::FORBIDDEN, cause));
        let host = text(header::HOST).unwrap_or_default();
        if !host_of(host).is_some_and(|name| self.is_ours(&name)) {
            return forbid(format!("this server is not {}; see --allow-host", quote(host)));
        }
        let is_same_site = |origin: &str| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        match text(header::ORIGIN).filter(|origin| !is_same_site(origin)) {
            Some(origin) => {
                forbid(format!("a page from {} may not use this server", quote(origin)))
            }
            None => Ok(()),
        }
    }

    fn is_ours(&self, name: &str) -> bool {
        let is_own_address = name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| {
            address.is_loopback() || address == self.address || self.address.is_unspecified()
        });
        is_own_address || self.names.iter().any(|own| own == name)
    }
}

/// The name in `NAME[:PORT]`. The port is ignored, since it may differ behind a tunnel.
fn host_of(text: &str) -> Option<String> {
    let authority: Authority = text.parse().ok().filter(|_| !text.contains('@'))?;
    Some(authority.host().to_ascii_lowercase()).filter(|name| !name.is_empty())
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let answer = async {
        guard.check(request.headers())?;
        let _permit = guard.requests.try_acquire().map_err(|_| HttpError::busy())?;
        let too_slow = |_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long");
        tokio::time::timeout(REQUEST_TIME, next.run(request)).await.map_err(too_slow)
    };
    (HEADERS, answer.await).into_response()
}
