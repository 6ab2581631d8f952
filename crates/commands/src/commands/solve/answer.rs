//! A solution as text and as JSON.

use std::cmp::Ordering;

use anyply_game_core::{Score, ScoreKind};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::Solved;
use anyply_session::json::{result_name, score_json};
use serde_json::{Value, json};

use crate::{Console, Error};

pub(super) struct Answer<'a> {
    pub solved: &'a Solved,
    pub is_weak: bool,
    pub counts_mates: bool,
}

impl Answer<'_> {
    /// The result for the side to move, once all that was asked for is proven.
    pub fn result(&self) -> Option<Ordering> {
        self.solved.result.filter(|_| self.is_weak || self.solved.score.is_some())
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
        if let Some(result) = self.result() {
            return result_name(result).to_owned();
        }
        let bounds = [
            ("at worst", reportable_bound(self.solved.lower)),
            ("at best", reportable_bound(self.solved.upper)),
        ];
        let known = bounds
            .into_iter()
            .filter_map(|(words, bound)| Some(format!("{words} {}", name(bound?))));
        std::iter::once("unknown".to_owned()).chain(known).collect::<Vec<_>>().join(", ")
    }

    pub fn progress_line(&self) -> String {
        let (time, nodes) = (layout::time(self.solved.elapsed), layout::count(self.solved.nodes));
        let &Solved { settled_moves: (settled, all), proof_numbers, table_permille, .. } =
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

    pub fn to_text(&self, side: &str) -> String {
        let is_distance =
            |score: Score| matches!(score.kind(), ScoreKind::WinIn(_) | ScoreKind::LossIn(_));
        let unit = if self.solved.score.is_some_and(is_distance) && !self.counts_mates {
            " plies"
        } else {
            ""
        };
        let best = match (&self.solved.best, self.result()) {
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

    pub fn print_row(&self, position: &str, line: usize, console: &Console) -> Result<(), Error> {
        if console.wants_json() {
            let mut object = self.to_json(position);
            object["line"] = line.into();
            return console.line(object);
        }
        let (value, best) = (self.value(), self.solved.best.as_deref().unwrap_or("-"));
        let (nodes, time) = (layout::count(self.solved.nodes), layout::time(self.solved.elapsed));
        let cells = [&value, &format!("best {best}"), &format!("{nodes} nodes"), &time, position];
        console.line(layout::row([Left(10), Left(10), Right(18), Right(7), Left(0)], cells))
    }

    pub fn to_json(&self, position: &str) -> Value {
        let (plies, margin) = match self.solved.score.map(Score::kind) {
            Some(ScoreKind::WinIn(plies) | ScoreKind::LossIn(plies)) => (Some(plies), None),
            Some(ScoreKind::Margin(lead)) => (None, Some(lead)),
            _ => (None, self.solved.is_zero_margin.then_some(0)),
        };
        json!({
            "position": position,
            "result": self.result().map(result_name),
            "plies": plies,
            "margin": margin,
            "best": self.solved.best,
            "pv": self.solved.line,
            "lower": reportable_bound(self.solved.lower).map(score_json),
            "upper": reportable_bound(self.solved.upper).map(score_json),
            "nodes": self.solved.nodes,
            "seconds": self.solved.elapsed.as_secs_f64(),
        })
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
