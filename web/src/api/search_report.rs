//! What a search has found, as the page is told of it.

use anyply_game_core::InputError;
use anyply_search::Signal;
use anyply_session::json::score_json;
use anyply_session::{AnalyseOptions, Analysis, NamedLine, State, analyse};
use serde::Serialize;
use serde_json::Value;

/// What a [`Search`](super::Search) has found. A roll has only `best` and `done`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SearchReport {
    /// In a review, empty where no seat chooses.
    pub(super) best: String,
    lines: Vec<SearchLine>,
    /// In a review, each seat's expected result from -1 to 1, with all cards open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) values: Option<Vec<f64>>,
    /// In a review of a general game, the same as payoffs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) payoffs: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    done: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct SearchLine {
    #[cfg_attr(test, ts(type = "Score"))]
    score: Value,
    /// The score as an expected result, from -1 to 1. With secrets, by what the mover knows.
    utility: f64,
    /// In a general game, the mover's expected payoff.
    #[serde(skip_serializing_if = "Option::is_none")]
    payoff: Option<f64>,
    /// In a general game, how often the player chooses this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    probability: Option<f64>,
    pv: Vec<String>,
}

impl SearchReport {
    pub(super) fn of_roll(best: String) -> Self {
        SearchReport { best, ..SearchReport::default() }.finished()
    }

    pub(super) fn finished(self) -> Self {
        SearchReport { done: true, ..self }
    }

    /// Makes the best move the one that is played most often, in place of one drawn from the mix.
    pub(super) fn prefer_likeliest(&mut self) {
        let odds = |line: &SearchLine| line.probability.unwrap_or(0.0);
        self.lines.sort_by(|a, b| odds(b).total_cmp(&odds(a)));
        if let Some(likeliest) = self.lines.first().and_then(|line| line.pv.first()) {
            self.best = likeliest.clone();
        }
    }

    /// The mover's expected result, or 0 if the move was not searched.
    pub(super) fn utility(&self) -> f64 {
        self.lines.first().map_or(0.0, |line| line.utility)
    }
}

pub(super) fn search(
    state: &State,
    options: &AnalyseOptions,
    stop: &Signal,
    progress: &mut dyn FnMut(SearchReport),
) -> Result<SearchReport, InputError> {
    let found = analyse(state, options, stop, &mut |so_far| progress(report(state, so_far)));
    Ok(report(state, &found.map_err(|error| InputError::new(error.to_string()))?))
}

fn report(state: &State, analysis: &Analysis) -> SearchReport {
    // A move from a book or at random has no score.
    let is_scored = |line: &&NamedLine| match state.general() {
        Some(_) => line.payoff.is_some(),
        None => analysis.is_searched(),
    };
    let lines = analysis.lines.iter().filter(is_scored).map(|line| SearchLine {
        score: score_json(line.score),
        utility: match state.general().zip(line.payoff) {
            Some((game, payoff)) => game.profile().utility(payoff),
            None => line.score.utility(),
        },
        payoff: line.payoff,
        probability: line.probability,
        pv: line.pv.clone(),
    });
    SearchReport {
        best: analysis.best.clone(),
        lines: lines.collect(),
        proven: Some(analysis.proven),
        depth: Some(analysis.depth),
        nodes: Some(analysis.nodes),
        seconds: Some(analysis.elapsed.as_secs_f64()),
        ..SearchReport::default()
    }
}
