//! Scores, turns and outcomes as every front end writes them in JSON.

use std::cmp::Ordering;
use std::time::Duration;

use anyply_game_core::{Outcome, Score, ScoreKind};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Seat, Turn};

/// A score as an object. Unless it is a distance to a win or loss, it has a `value` to sort by.
pub fn score_json(score: Score) -> Value {
    match score.kind() {
        ScoreKind::WinIn(plies) => json!({ "win_in": plies }),
        ScoreKind::LossIn(plies) => json!({ "loss_in": plies }),
        ScoreKind::Margin(lead) => json!({ "value": score.raw(), "margin": lead }),
        ScoreKind::KnownWin(_) => json!({ "value": score.raw(), "known": "win" }),
        ScoreKind::KnownLoss(_) => json!({ "value": score.raw(), "known": "loss" }),
        _ => json!({ "value": score.raw() }),
    }
}

/// `first` or `second`.
pub fn seat_json(seat: Seat) -> Value {
    json!(["first", "second"][seat.0])
}

/// `first`, `second` or `chance`.
pub fn turn_json(turn: Turn) -> Value {
    if turn.is_chance() { json!("chance") } else { seat_json(turn.seat()) }
}

/// `first`, `second` or `draw`.
pub fn outcome_json(outcome: Outcome) -> Value {
    outcome.winner().map_or(json!("draw"), |side| seat_json(side.into()))
}

/// `win`, `draw` or `loss`, for a score that compares so with a draw.
pub fn result_name(result: Ordering) -> &'static str {
    match result {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// Serialises a score as [`score_json`] does.
pub fn score<S: Serializer>(score: &Score, out: S) -> Result<S::Ok, S::Error> {
    score_json(*score).serialize(out)
}

/// Serialises a score as `win`, `draw` or `loss`.
pub fn result<S: Serializer>(score: &Score, out: S) -> Result<S::Ok, S::Error> {
    result_name(score.cmp(&Score::DRAW)).serialize(out)
}

/// Serialises a time as seconds.
pub fn seconds<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    time.as_secs_f64().serialize(out)
}
