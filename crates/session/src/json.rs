//! Scores, turns and outcomes as every front end writes them in JSON.

use std::cmp::Ordering;

use anyply_game_core::{Outcome, Score, ScoreKind, Side};
use serde_json::{Value, json};

use crate::{Analysis, NamedLine, TableResult, Turn};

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

/// `first`, `second` or `chance`.
pub fn turn_json(turn: Turn) -> Value {
    json!(match turn {
        Turn::Side(Side::First) => "first",
        Turn::Side(Side::Second) => "second",
        Turn::Chance(_) => "chance",
    })
}

/// `first`, `second` or `draw`.
pub fn outcome_json(outcome: Outcome) -> Value {
    outcome.winner().map_or(json!("draw"), |side| turn_json(Turn::Side(side)))
}

/// `win`, `draw` or `loss`, for a score that compares so with a draw.
pub fn result_name(result: Ordering) -> &'static str {
    match result {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// What `analyse` prints.
pub fn analysis_json(analysis: &Analysis, table: &[TableResult]) -> Value {
    let line = |line: &NamedLine| json!({ "score": score_json(line.score), "pv": line.moves });
    let result = |it: &TableResult| json!({ "move": it.name, "result": it.result(), "distance": it.distance });
    json!({
        "best": analysis.best,
        "score": score_json(analysis.score),
        "pv": analysis.lines.first().map(|line| &line.moves),
        "proven": analysis.proven,
        "algorithm": analysis.algorithm,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_secs_f64(),
        "lines": analysis.lines.iter().map(line).collect::<Value>(),
        "table": table.iter().map(result).collect::<Value>(),
    })
}
