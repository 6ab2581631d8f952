//! A solution as text and as JSON.

use anyply_game_core::{Score, ScoreKind};
use anyply_io::layout;
use anyply_io::layout::Column::{Left, Right};
use anyply_session::Solved;
use anyply_session::json::score_json;
use serde_json::{Value, json};

use crate::{Console, Error};

pub(super) struct Answer<'a>(pub &'a Solved);

impl Answer<'_> {
    /// The value, or as much as is known of it.
    fn value(&self) -> String {
        let name =
            |score: Score| if score == Score::DRAW { "draw".to_owned() } else { score.to_string() };
        if let Some(score) = self.0.score {
            return name(score);
        }
        let bounds = [
            ("at worst", reportable_bound(self.0.lower)),
            ("at best", reportable_bound(self.0.upper)),
        ];
        let known = bounds
            .into_iter()
            .filter_map(|(words, bound)| Some(format!("{words} {}", name(bound?))));
        std::iter::once("unknown".to_owned()).chain(known).collect::<Vec<_>>().join(", ")
    }

    pub fn progress_line(&self) -> String {
        let (time, nodes) = (layout::time(self.0.elapsed), layout::count(self.0.nodes));
        format!("{time}, {nodes} nodes: {}", self.value().replace("unknown, ", ""))
    }

    pub fn to_text(&self, side: &str) -> String {
        let is_distance =
            |score: Score| matches!(score.kind(), ScoreKind::WinIn(_) | ScoreKind::LossIn(_));
        let unit = if self.0.score.is_some_and(is_distance) { " plies" } else { "" };
        let best = match (&self.0.best, self.0.score) {
            (Some(best), Some(_)) => format!("Best: {best}"),
            (Some(best), None) => format!("Most promising: {best}"),
            (None, _) => "The game is over".to_owned(),
        };
        let work = layout::work(self.0.nodes, self.0.elapsed);
        format!("For {side}, to move: {}{unit}\n{best}\n{work}", self.value())
            .replace(" 1 plies", " 1 ply")
    }

    pub fn print_row(&self, position: &str, line: usize, console: &Console) -> Result<(), Error> {
        if console.wants_json() {
            let mut object = self.to_json(position);
            object["line"] = line.into();
            return console.line(object);
        }
        let (value, best) = (self.value(), self.0.best.as_deref().unwrap_or("-"));
        let (nodes, time) = (layout::count(self.0.nodes), layout::time(self.0.elapsed));
        let cells = [&value, &format!("best {best}"), &format!("{nodes} nodes"), &time, position];
        console.line(layout::row([Left(10), Left(10), Right(18), Right(7), Left(0)], cells))
    }

    pub fn to_json(&self, position: &str) -> Value {
        let result = self.0.score.map(|score| match score {
            _ if score.is_win() => "win",
            _ if score.is_loss() => "loss",
            _ => "draw",
        });
        let (plies, margin) = match self.0.score.map(Score::kind) {
            Some(ScoreKind::WinIn(plies) | ScoreKind::LossIn(plies)) => (Some(plies), None),
            Some(ScoreKind::Margin(lead)) => (None, Some(lead)),
            _ => (None, self.0.is_zero_margin.then_some(0)),
        };
        json!({
            "position": position,
            "result": result,
            "plies": plies,
            "margin": margin,
            "best": self.0.best,
            "lower": reportable_bound(self.0.lower).map(score_json),
            "upper": reportable_bound(self.0.upper).map(score_json),
            "nodes": self.0.nodes,
            "seconds": self.0.elapsed.as_secs_f64(),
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
