//! A solution as text and as JSON.

use std::cmp::Ordering;
use std::time::Duration;

use anyply_game_core::{Score, ScoreKind};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::json::{self, result_name, score_json};
use anyply_session::{Solved, State};
use serde::Serialize;
use serde_json::Value;

/// What is proven of a position, for the side to move.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    position: String,
    /// `win`, `draw` or `loss`, once all that was asked for is proven.
    pub(super) result: Option<&'static str>,
    plies: Option<u32>,
    margin: Option<i32>,
    best: Option<String>,
    pv: Vec<String>,
    lower: Option<Value>,
    upper: Option<Value>,
    pub(super) nodes: u64,
    #[serde(rename = "seconds", serialize_with = "json::seconds")]
    pub(super) elapsed: Duration,
    /// Where the position is in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<usize>,
    #[serde(skip)]
    solved: Solved,
    #[serde(skip)]
    counts_mates: bool,
}

impl Answer {
    pub(super) fn new(state: &State, solved: Solved, is_weak: bool) -> Self {
        let (plies, margin) = match solved.score.map(Score::kind) {
            Some(ScoreKind::WinIn(plies) | ScoreKind::LossIn(plies)) => (Some(plies), None),
            Some(ScoreKind::Margin(lead)) => (None, Some(lead)),
            _ => (None, solved.is_zero_margin.then_some(0)),
        };
        Answer {
            position: state.position(),
            result: solved.result.filter(|_| is_weak || solved.score.is_some()).map(result_name),
            plies,
            margin,
            best: solved.best.clone(),
            pv: solved.line.clone(),
            lower: reportable_bound(solved.lower).map(score_json),
            upper: reportable_bound(solved.upper).map(score_json),
            nodes: solved.nodes,
            elapsed: solved.elapsed,
            line: None,
            counts_mates: state.info().counts_mates,
            solved,
        }
    }

    /// How the value compares with a draw, once all that was asked for is proven.
    pub fn ordering(&self) -> Option<Ordering> {
        self.result.and(self.solved.result)
    }

    /// The value, or as much as is known of it.
    fn value(&self) -> String {
        let name = |score: Score| match score {
            Score::DRAW => "draw".to_owned(),
            _ if self.counts_mates => score.in_moves(),
            _ => score.to_string(),
        };
        if let Some(score) = self.solved.score {
            return name(score);
        }
        if let Some(result) = self.result {
            return result.to_owned();
        }
        let mut parts = vec!["unknown".to_owned()];
        for (words, bound) in [("at worst", self.solved.lower), ("at best", self.solved.upper)] {
            parts.extend(reportable_bound(bound).map(|bound| format!("{words} {}", name(bound))));
        }
        parts.join(", ")
    }

    pub(super) fn progress_line(&self) -> String {
        let (time, nodes) = (layout::time(self.solved.elapsed), layout::count(self.solved.nodes));
        let Solved { settled_moves: (settled, all), proof_numbers, table_permille, .. } =
            self.solved;
        let numbers =
            proof_numbers.map(|(proof, disproof)| format!("; proof {proof}, disproof {disproof}"));
        format!(
            "{time}, {nodes} nodes: {}; {settled} of {all} moves settled{}; table {}% full",
            self.value().replace("unknown, ", ""),
            numbers.unwrap_or_default(),
            table_permille / 10,
        )
    }

    pub(super) fn to_text(&self, side: &str) -> String {
        let unit = if self.plies.is_some() && !self.counts_mates { " plies" } else { "" };
        let best = match (&self.solved.best, self.result) {
            (Some(best), Some(_)) if self.solved.line.len() > 1 => {
                format!("Best: {best}\nLine: {}", self.solved.line.join(" "))
            }
            (Some(best), Some(_)) => format!("Best: {best}"),
            (Some(best), None) => format!("Most promising: {best}"),
            (None, _) => "The game is over".to_owned(),
        };
        let work = layout::work(self.solved.nodes, self.solved.elapsed);
        format!("For {side}, to move: {}{unit}\n{best}\n{work}", self.value())
            .replace(" 1 plies", " 1 ply")
    }

    pub(super) fn to_row(&self) -> String {
        let (value, best) = (self.value(), self.best.as_deref().unwrap_or("-"));
        let (nodes, time) = (layout::count(self.nodes), layout::time(self.elapsed));
        let cells =
            [&value, &format!("best {best}"), &format!("{nodes} nodes"), &time, &self.position];
        layout::row([Left(10), Left(10), Right(18), Right(7), Left(0)], cells)
    }
}

/// The bound, if it is worth reporting: a draw, a margin or a distance.
fn reportable_bound(bound: Score) -> Option<Score> {
    match bound.kind() {
        _ if bound == Score::INFINITE || bound == -Score::INFINITE => None,
        ScoreKind::Value(0) | ScoreKind::Margin(_) | ScoreKind::WinIn(_) | ScoreKind::LossIn(_) => {
            Some(bound)
        }
        _ => None,
    }
}
