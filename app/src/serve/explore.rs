//! The explorer's route: the work of each method side by side, and the tree of one.

use std::sync::Arc;

use anyply_game_core::text::quote;
use anyply_search::Limits;
use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{EXPLORER_DEPTHS, EXPLORER_NODES, EXPLORER_TIME, within};
use super::positions::{Body, Game};
use super::refusal::Refusal;
use super::work::{Attendance, aside};
use super::{Exploration, Method, Server};

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    game: Game,
    depth: u64,
    /// Whose tree to send; the second method's by default.
    method: Option<String>,
}

pub async fn compare(
    State(server): State<Arc<Server>>,
    body: Body<Question>,
) -> Result<Json<Value>, Refusal> {
    let Json(Question { game, depth, method }) = body?;
    let depth = within("depth", depth, EXPLORER_DEPTHS)? as u32;
    let (seat, attendance) = (server.seats.take().await?, Attendance::default());
    let limits = Limits::new().nodes(EXPLORER_NODES).time(EXPLORER_TIME).stop_on(&attendance.0);
    aside(move || {
        let _seat = seat;
        let session = game.replay(&server.registry)?;
        let methods = Method::all(session.has_dice());
        let wanted = method.as_deref().unwrap_or(methods[1].id);
        if !methods.iter().any(|method| method.id == wanted) {
            let ids: Vec<&str> = methods.iter().map(|method| method.id).collect();
            let cause = format!("there is no method {}; choose from {}", quote(wanted), ids.join(", "));
            return Err(Refusal::input(cause));
        }
        let (chosen, mut rows, mut tree) = (server.registry.choose(session.name())?, Vec::new(), None);
        for method in methods {
            let Exploration { nodes, found, root } =
                chosen.explore(&*session, method, depth, &limits, method.id == wanted)?;
            let (best, score) = found.map(|(best, score)| (best, score.to_string())).unzip();
            rows.push(json!({
                "id": method.id, "label": method.label, "nodes": nodes, "best": best, "value": score,
            }));
            tree = tree.or(root);
        }
        Ok(Json(json!({ "methods": rows, "method": wanted, "tree": tree })))
    })
    .await
}
