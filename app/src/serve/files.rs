//! Loading and saving games.

use std::sync::Arc;

use anyply_arena::GameResult;
use anyply_game_core::Outcome;
use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Server;
use super::positions::{Body, Game, check_length, move_json};
use super::refusal::Refusal;
use super::work::aside;
use crate::Details;
use crate::format::outcome_json;

#[derive(Deserialize)]
pub struct Which {
    game: String,
}

/// The body is the saved game itself, so that a file may be in any encoding.
pub async fn load(
    State(server): State<Arc<Server>>,
    which: Result<Query<Which>, QueryRejection>,
    saved: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let (saved, which) = (saved?, which?);
    aside(move || {
        let (mut session, mut warnings) = (server.registry.session(&which.game)?, Vec::new());
        let details = session.load(&mut &saved[..], &mut warnings)?;
        check_length(session.history().len())?;
        let history: Vec<Value> = session.history().iter().map(move_json).collect();
        session.rewind(0);
        let players =
            details.players.each_ref().map(|name| server.menus.recognise(session.name(), name));
        Ok(Json(json!({
            "game": session.name(),
            "start": session.position(),
            "history": history,
            "names": details.players,
            "players": players,
            "comments": details.comments,
            "result": details.result.map(outcome_json),
            "warnings": warnings,
        })))
    })
    .await
}

#[derive(Deserialize)]
pub struct Keeping {
    #[serde(flatten)]
    game: Game,
    #[serde(default)]
    names: [String; 2],
    #[serde(default)]
    comments: Vec<String>,
    result: Option<GameResult>,
}

pub async fn save(
    State(server): State<Arc<Server>>,
    body: Body<Keeping>,
) -> Result<Json<Value>, Refusal> {
    let Json(Keeping { game, names, comments, result }) = body?;
    aside(move || {
        let session = game.replay(&server.registry)?;
        let result = result.map(|result| result.winner().map_or(Outcome::Draw, Outcome::Win));
        let text = session.save(&Details { players: names, comments, result, seed: None });
        Ok(Json(json!({ "text": text, "extension": session.file_extension() })))
    })
    .await
}
