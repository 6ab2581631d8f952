//! Discord's REST API. twilight builds the requests, but they are sent from here: its own client
//! repeats one at once after a global rate limit, without waiting for `retry_after`.

use std::time::Duration;

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Bytes;
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, RETRY_AFTER, USER_AGENT};
use hyper::{Response, StatusCode};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{Client, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
use serde_json::Value;
use twilight_http::client::InteractionClient;
use twilight_http::request::{Request, TryIntoRequest};
use twilight_model::id::{Id, marker::ApplicationMarker};

/// Discord asks for the client library's URL and version. Anything may follow them.
const AGENT: &str =
    concat!("DiscordBot (https://twilight.rs/, 0.18) anyply/", env!("CARGO_PKG_VERSION"));
const ALREADY_ACKNOWLEDGED: u32 = 40060;
const TRIES: u32 = 5;
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_RESPONSE_BYTES: usize = 1 << 20;
/// The wait after a failure that gives no `retry_after`. It doubles with each try.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// An interaction's token lasts 15 minutes, so longer waits are of no use.
const MAX_WAIT: Duration = Duration::from_secs(600);

/// Why a request failed. It names no path, since those hold tokens.
#[derive(Default)]
pub struct Failure {
    pub cause: String,
    /// How long Discord asked us to wait; zero if it did not.
    pub retry_after: Duration,
}

pub struct Rest {
    builder: twilight_http::Client,
    client: Client<HttpsConnector<HttpConnector>, Full<Bytes>>,
    base: String,
    authorisation: String,
}

impl Rest {
    pub fn new(url: &str, token: &str) -> Self {
        #[allow(deprecated, reason = "the other provider takes minutes to build")]
        let provider = rustls::crypto::ring::default_provider();
        // The gateway takes the default. This fails only if there is one already.
        let _ = provider.clone().install_default();
        let connector = HttpsConnectorBuilder::new().with_provider_and_webpki_roots(provider);
        let connector = connector.expect("ring has the usual protocols").https_or_http();
        Rest {
            builder: twilight_http::Client::builder().ratelimiter(None).build(),
            client: Client::builder(TokioExecutor::new()).build(connector.enable_http1().build()),
            base: format!("{url}/api/v{}", twilight_http::API_VERSION),
            authorisation: format!("Bot {token}"),
        }
    }

    pub fn requests(&self, application: Id<ApplicationMarker>) -> InteractionClient<'_> {
        self.builder.interaction(application)
    }

    /// Sends `request`, and again after a rate limit or a transient error.
    pub async fn send(&self, request: impl TryIntoRequest) -> Result<(), Failure> {
        let failed = |cause| Failure { cause, retry_after: Duration::ZERO };
        let request = request.try_into_request().map_err(|error| failed(error.to_string()))?;
        let mut failure = Failure::default();
        for tries in 0..TRIES {
            let mut wait = FIRST_WAIT * 2u32.pow(tries);
            match tokio::time::timeout(RESPONSE_TIMEOUT, self.exchange(&request)).await {
                Ok(Ok(response)) if response.status().is_success() => return Ok(()),
                // An earlier try got through, although its response did not.
                Ok(Ok(response))
                    if tries > 0 && json(&response)["code"] == ALREADY_ACKNOWLEDGED =>
                {
                    return Ok(());
                }
                Ok(Ok(response)) => {
                    failure = failed(format!("Discord answered {}", response.status()));
                    if response.status() == StatusCode::TOO_MANY_REQUESTS {
                        wait = retry_after(&response).unwrap_or(wait);
                        failure.retry_after = wait;
                    } else if !response.status().is_server_error() {
                        break;
                    }
                }
                Ok(Err(error)) => failure = failed(error.to_string()),
                Err(_) => failure = failed("Discord did not answer in time".to_owned()),
            }
            if wait > MAX_WAIT || tries + 1 == TRIES {
                break;
            }
            tokio::time::sleep(wait).await;
        }
        Err(failure)
    }

    async fn exchange(
        &self,
        request: &Request,
    ) -> Result<Response<Bytes>, Box<dyn std::error::Error + Send + Sync>> {
        let (kind, body) = match request.form() {
            Some(form) => (form.content_type(), form.clone().build()),
            None => ("application/json".into(), request.body().unwrap_or_default().to_vec()),
        };
        let mut head = hyper::Request::builder()
            .method(request.method().name())
            .uri(format!("{}/{}", self.base, request.path()))
            .header(USER_AGENT, AGENT)
            .header(CONTENT_TYPE, kind);
        if request.use_authorization_token() {
            head = head.header(AUTHORIZATION, &self.authorisation);
        }
        let (head, body) = self.client.request(head.body(body.into())?).await?.into_parts();
        let body = Limited::new(body, MAX_RESPONSE_BYTES).collect().await?;
        Ok(Response::from_parts(head, body.to_bytes()))
    }
}

/// The body gives the wait exactly. A limit at Discord's edge has only the header.
fn retry_after(response: &Response<Bytes>) -> Option<Duration> {
    let header = || response.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok();
    Duration::try_from_secs_f64(json(response)["retry_after"].as_f64().or_else(header)?).ok()
}

fn json(response: &Response<Bytes>) -> Value {
    serde_json::from_slice(response.body()).unwrap_or_default()
}
