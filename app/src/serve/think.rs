//! A search, streamed as it deepens: a JSON object a line, of which the last has `done` or `error`.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyply_arena::{PlayerSpec, Request};
use anyply_game_core::Rng;
use anyply_search::{Limits, SearchError};
use axum::Json;
use axum::body::Body as Stream;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::Server;
use super::limits::{LINES, SEARCH_MILLISECONDS, within};
use super::positions::{Body, Game};
use super::refusal::Refusal;
use super::work::{Attendance, aside};
use crate::{Analysis, Session, Turn, fresh_seed, score_json};

/// A client that reads too slowly misses reports beyond this many, but never the last.
const REPORTS_QUEUED: usize = 32;

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    game: Game,
    player: Option<String>,
    /// In milliseconds.
    time: Option<u64>,
    lines: Option<u64>,
    /// Whether the player may open from its book, as it does against a person.
    #[serde(default)]
    book: bool,
}

pub async fn stream(
    State(server): State<Arc<Server>>,
    body: Body<Question>,
) -> Result<impl IntoResponse, Refusal> {
    let Json(Question { game, player, time, lines, book }) = body?;
    let time = Duration::from_millis(within("time", time.unwrap_or(1000), SEARCH_MILLISECONDS)?);
    let lines = within("lines", lines.unwrap_or(1), LINES)? as usize;
    let reader = server.clone();
    let mut session = aside(move || Ok(game.replay(&reader.registry)?)).await?;
    let spec = server.menus.find(session.name(), player.as_deref().unwrap_or("engine"))?.clone();
    if session.outcome().is_some() {
        return Err(Refusal::input(SearchError::GameOver));
    }
    let is_roll = matches!(session.turn(), Turn::Chance(_));
    let seat = if is_roll { None } else { Some(server.seats.take().await?) };

    let (attendance, (sender, mut receiver)) =
        (Attendance::default(), mpsc::channel(REPORTS_QUEUED));
    let request =
        Request::new().limits(Limits::new().time(time).stop_on(&attendance.0)).lines(lines);
    let last_word = sender.clone().try_reserve_owned().map_err(|_| Refusal::busy())?;
    let work = move || {
        let _seat = seat;
        match is_roll {
            true => Ok(roll(&mut *session)),
            false => search(&*session, &spec, book, &request, &sender),
        }
    };
    tokio::spawn(async { last_word.send(aside(work).await.unwrap_or_else(|error| error.json())) });
    let reports = futures_util::stream::poll_fn(move |context| {
        let _ = &attendance;
        let line = |report: Value| Ok::<_, Infallible>(format!("{report}\n"));
        receiver.poll_recv(context).map(|report| report.map(line))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Stream::from_stream(reports)))
}

fn roll(session: &mut dyn Session) -> Value {
    session.play_random(&mut Rng::new(fresh_seed()));
    json!({ "best": session.history().last().map(|roll| &roll.name), "lines": [], "done": true })
}

fn search(
    session: &dyn Session,
    spec: &PlayerSpec,
    book: bool,
    request: &Request,
    reports: &mpsc::Sender<Value>,
) -> Result<Value, Refusal> {
    let mut player = if book { session.opponent(spec)? } else { session.player(spec)? };
    player.new_game(fresh_seed());
    let found = player.think(session, request, &mut |so_far| {
        let _ = reports.try_send(report(so_far, false));
    });
    Ok(report(&found.map_err(crate::Error::from)?, true))
}

fn report(analysis: &Analysis, done: bool) -> Value {
    // A move from a book or at random has no score.
    let lines = analysis.lines.iter().filter(|_| analysis.is_searched()).map(|line| {
        json!({ "score": score_json(line.score), "utility": line.score.utility(), "pv": line.moves })
    });
    json!({
        "best": analysis.best,
        "lines": lines.collect::<Vec<_>>(),
        "proven": analysis.proven,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_secs_f64(),
        "done": done,
    })
}
