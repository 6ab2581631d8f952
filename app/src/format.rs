//! Numbers, scores and lists as commands print them.

use std::time::Duration;

use anyply_game_core::{Outcome, Score, ScoreKind, Side};
use serde_json::{Value, json};

use crate::Turn;

const LINE_COLUMNS: usize = 80;

/// `number` with commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A time to three or four digits.
pub(crate) fn time(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..0.01 => format!("{:.2} ms", seconds * 1e3),
        seconds @ ..1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    }
}

pub(crate) fn nodes_a_second(nodes: u64, elapsed: Duration) -> u64 {
    (nodes as f64 / elapsed.max(Duration::from_micros(1)).as_secs_f64()) as u64
}

/// How much work was done, and how fast.
pub(crate) fn work(nodes: u64, elapsed: Duration) -> String {
    let speed = count(nodes_a_second(nodes, elapsed));
    format!("{} nodes in {}, {speed} a second", count(nodes), time(elapsed))
}

/// A score as an object. One that is no distance always has a `value`, which orders such scores.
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

/// `label` and then `words`, on as many lines as they need.
pub(crate) fn wrap(label: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = label.to_owned();
    let mut column = label.len();
    for word in words {
        let word = word.as_ref();
        if column + 1 + word.len() > LINE_COLUMNS {
            text += "\n ";
            column = 1;
        }
        text.extend([" ", word]);
        column += 1 + word.len();
    }
    text
}

/// A progress bar that is `done` full, from 0 to 1.
pub(crate) fn bar(done: f64) -> String {
    const COLUMNS: usize = 20;
    format!("[{:.<COLUMNS$}]", "#".repeat((done.min(1.0) * COLUMNS as f64) as usize))
}

pub(crate) fn turn_json(turn: Turn) -> Value {
    json!(match turn {
        Turn::Side(Side::First) => "first",
        Turn::Side(Side::Second) => "second",
        Turn::Chance(_) => "chance",
    })
}

pub(crate) fn outcome_json(outcome: Outcome) -> Value {
    outcome.winner().map_or(json!("draw"), |side| turn_json(Turn::Side(side)))
}
