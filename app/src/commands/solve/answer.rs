//! A solution in words and in JSON.

use std::time::Duration;

use anyply_game_core::{Outcome, Score, ScoreKind};
use anyply_search::Solution;
use serde_json::{Value, json};

use crate::{Console, Error, Playable, format};

/// A [`Solution`] with its move named.
pub(super) struct Answer {
    pub score: Option<Score>,
    lower: Score,
    upper: Score,
    best: Option<String>,
    pub nodes: u64,
    pub elapsed: Duration,
    counts_margins: bool,
}

impl Answer {
    pub fn of<G: Playable>(game: &G, solution: &Solution<G::Move>) -> Self {
        let &Solution { score, lower, upper, best, nodes, elapsed, .. } = solution;
        let best = best.map(|mv| game.write_move(mv));
        let counts_margins = score == Some(Score::DRAW) && ends_in_margin(game);
        Answer { score, lower, upper, best, nodes, elapsed, counts_margins }
    }

    /// The value, or as much as is known of it.
    fn value(&self) -> String {
        let name =
            |score: Score| if score == Score::DRAW { "draw".to_owned() } else { score.to_string() };
        if let Some(score) = self.score {
            return name(score);
        }
        let bounds = [("at worst", tidy(self.lower)), ("at best", tidy(self.upper))];
        let known = bounds
            .into_iter()
            .filter_map(|(words, bound)| Some(format!("{words} {}", name(bound?))));
        std::iter::once("unknown".to_owned()).chain(known).collect::<Vec<_>>().join(", ")
    }

    pub fn tell_progress(&self, place: &str, console: &Console) {
        let (time, nodes) = (format::time(self.elapsed), format::count(self.nodes));
        let line =
            format!("{place}{time}, {nodes} nodes: {}", self.value().replace("unknown, ", ""));
        if console.is_watched() { console.progress(line) } else { console.note(line) }
    }

    pub fn in_full(&self, side: &str) -> String {
        let is_distance =
            |score: Score| matches!(score.kind(), ScoreKind::WinIn(_) | ScoreKind::LossIn(_));
        let unit = if self.score.is_some_and(is_distance) { " plies" } else { "" };
        let best = match (&self.best, self.score) {
            (Some(best), Some(_)) => format!("Best: {best}"),
            (Some(best), None) => format!("Most promising: {best}"),
            (None, _) => "The game is over".to_owned(),
        };
        let work = format::work(self.nodes, self.elapsed);
        format!("For {side}, to move: {}{unit}\n{best}\n{work}", self.value())
            .replace(" 1 plies", " 1 ply")
    }

    pub fn print_row(&self, position: &str, line: usize, console: &Console) -> Result<(), Error> {
        if console.wants_json() {
            let mut object = self.to_json(position);
            object["line"] = line.into();
            return console.line(object);
        }
        let (value, best) = (self.value(), self.best.as_deref().unwrap_or("-"));
        let (nodes, time) = (format::count(self.nodes), format::time(self.elapsed));
        console
            .line(format_args!("{value:11} best {best:5} {nodes:>13} nodes {time:>8}  {position}"))
    }

    pub fn to_json(&self, position: &str) -> Value {
        let result = self.score.map(|score| match score {
            _ if score.is_win() => "win",
            _ if score.is_loss() => "loss",
            _ => "draw",
        });
        let (plies, margin) = match self.score.map(Score::kind) {
            Some(ScoreKind::WinIn(plies) | ScoreKind::LossIn(plies)) => (Some(plies), None),
            Some(ScoreKind::Margin(lead)) => (None, Some(lead)),
            _ => (None, self.counts_margins.then_some(0)),
        };
        json!({
            "position": position,
            "result": result,
            "plies": plies,
            "margin": margin,
            "best": self.best,
            "lower": tidy(self.lower).map(format::score_json),
            "upper": tidy(self.upper).map(format::score_json),
            "nodes": self.nodes,
            "seconds": self.elapsed.as_secs_f64(),
        })
    }
}

/// A bound that says something: a draw, a margin or a distance.
fn tidy(bound: Score) -> Option<Score> {
    match bound.kind() {
        _ if bound == Score::INFINITE || bound == -Score::INFINITE => None,
        ScoreKind::Value(0) | ScoreKind::Margin(_) | ScoreKind::WinIn(_) | ScoreKind::LossIn(_) => {
            Some(bound)
        }
        _ => None,
    }
}

/// Whether a draw in this game is a margin of 0. A game has one kind of ending, so any will tell.
fn ends_in_margin<G: Playable>(game: &G) -> bool {
    let mut game = game.clone();
    for _ in 0..Score::MAX_PLIES {
        match (game.outcome(), game.legal_moves().first()) {
            (None, Some(&mv)) => drop(game.apply(mv)),
            (outcome, _) => return matches!(outcome, Some(Outcome::Margin(_))),
        }
    }
    false
}
