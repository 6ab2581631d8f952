//! Each request of [`api`] as an HTTP route.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body as Stream, Bytes};
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::error::HttpError;
use super::limits::{MAX_BODY_BYTES, MAX_SAVE_BYTES};
use super::page;
use super::work::{CancelOnDrop, SearchSlots, blocking};
use crate::api::{self, MAX_FILE_BYTES, Search, Site};

/// A client that reads too slowly misses reports beyond this many, but never the last.
const REPORTS_QUEUED: usize = 32;

struct Backend {
    site: Site,
    slots: SearchSlots,
}

type Shared = State<Arc<Backend>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer<T> = Result<Json<T>, HttpError>;

pub fn router(site: Site, slots: SearchSlots) -> Router {
    Router::new()
        .route("/api/games", get(async |shared: Shared| Json(shared.site.games())))
        .route("/api/position", post(position))
        .route("/api/load", post(load).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/api/save", post(save).layer(DefaultBodyLimit::max(MAX_SAVE_BYTES)))
        .route("/api/learn", post(learn))
        .route("/api/think", post(think))
        .route("/api/explore", post(explore))
        .fallback(get(page::find))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Arc::new(Backend { site, slots }))
}

async fn position(
    State(shared): Shared,
    body: Body<api::PositionRequest>,
) -> Answer<api::Position> {
    let Json(request) = body?;
    blocking(move || api::position(&shared.site, request)).await.map(Json)
}

async fn learn(State(shared): Shared, body: Body<api::LearnRequest>) -> Answer<api::LearnStatus> {
    let Json(request) = body?;
    blocking(move || api::learn(&shared.site, request)).await.map(Json)
}

async fn save(State(shared): Shared, body: Body<api::SaveRequest>) -> Answer<api::Saved> {
    let Json(request) = body.map_err(|error| HttpError::from(error).with_limit(MAX_SAVE_BYTES))?;
    blocking(move || api::save(&shared.site, request)).await.map(Json)
}

#[derive(Deserialize)]
struct LoadQuery {
    game: String,
}

async fn load(
    State(shared): Shared,
    query: Result<Query<LoadQuery>, QueryRejection>,
    saved: Result<Bytes, BytesRejection>,
) -> Answer<api::Loaded> {
    let saved = saved.map_err(|error| HttpError::from(error).with_limit(MAX_FILE_BYTES))?;
    let query = query?;
    blocking(move || api::load(&shared.site, &query.game, &saved)).await.map(Json)
}

async fn explore(State(shared): Shared, body: Body<api::ExploreRequest>) -> Answer<api::Explored> {
    let Json(request) = body?;
    let (slot, cancel) = (shared.slots.take().await?, CancelOnDrop::default());
    let stop = cancel.0.clone();
    let work = move || {
        let _slot = slot;
        api::explore(&shared.site, request, &stop)
    };
    blocking(work).await.map(Json)
}

/// Streams a JSON object a line, of which the last has `done` or `error`.
async fn think(
    State(shared): Shared,
    body: Body<api::ThinkRequest>,
) -> Result<impl IntoResponse, HttpError> {
    let (Json(request), cancel) = (body?, CancelOnDrop::default());
    let (reader, stop) = (shared.clone(), cancel.0.clone());
    let search = blocking(move || Search::new(&reader.site, request, &stop)).await?;
    let slot = if search.is_roll() { None } else { Some(shared.slots.take().await?) };

    let (sender, mut receiver) = mpsc::channel(REPORTS_QUEUED);
    let last = sender.clone().try_reserve_owned().map_err(|_| HttpError::busy())?;
    let work = move || {
        let _slot = slot;
        search.run(&mut |report| drop(sender.try_send(json!(report)))).map(|last| json!(last))
    };
    tokio::spawn(async { last.send(blocking(work).await.unwrap_or_else(|error| error.json())) });
    let reports = futures_util::stream::poll_fn(move |context| {
        let _ = &cancel;
        let line = |report: Value| Ok::<_, Infallible>(format!("{report}\n"));
        receiver.poll_recv(context).map(|report| report.map(line))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Stream::from_stream(reports)))
}
