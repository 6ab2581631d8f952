//! A search for a move, with a report at each depth.

use std::time::Duration;

use anyply_game_core::{InputError, Rng};
use anyply_io::fresh_seed;
use anyply_search::{Clock, SearchError, Signal};
use anyply_session::json::score_json;
use anyply_session::values::{MoveTime, Within};
use anyply_session::{AnalyseOptions, Analysis, State, analyse};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::{CLOCK_MILLISECONDS, LINES, SEARCH_DEPTHS, SEARCH_MILLISECONDS, within};
use super::players::Site;
use super::positions::PositionRef;

/// What a move loses to its requests, and to making the player.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);

/// The body of a request for a [`Search`].
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ThinkRequest {
    #[serde(flatten)]
    game: PositionRef,
    player: Option<String>,
    /// In milliseconds.
    time: Option<u64>,
    lines: Option<u64>,
    /// Whether the player may open from its book, as it does against a human.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    book: bool,
    /// The mover's time left and its increment, in milliseconds.
    clock: Option<[u64; 2]>,
    depth: Option<u64>,
    /// Decides a roll, and whatever the player leaves to chance.
    seed: Option<u64>,
}

/// What a [`Search`] has found. A roll has only `best` and `done`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SearchReport {
    best: String,
    lines: Vec<SearchLine>,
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
#[cfg_attr(test, derive(ts_rs::TS))]
struct SearchLine {
    #[cfg_attr(test, ts(type = "Score"))]
    score: Value,
    /// The score as an expected result, from -1 to 1.
    utility: f64,
    pv: Vec<String>,
}

/// A validated [`ThinkRequest`], ready to run.
pub struct Search {
    state: State,
    options: AnalyseOptions,
    stop: Signal,
}

impl Search {
    /// Checks `request`. The search will end early if `stop` is raised.
    pub fn new(site: &Site, request: ThinkRequest, stop: &Signal) -> Result<Self, InputError> {
        let ThinkRequest { game, player, time, lines, book, clock, depth, seed } = request;
        let limits = limits(time, clock, depth)?;
        let lines = Some(Within(within("lines", lines.unwrap_or(1), LINES)?));
        let state = game.replay(&site.registry)?;
        let player = site.player(state.name(), player.as_deref().unwrap_or("engine"))?.clone();
        if state.outcome().is_some() {
            return Err(InputError::new(SearchError::GameOver.to_string()));
        }
        let (player, seed) = (Some(player), Some(seed.unwrap_or_else(fresh_seed)));
        let options = AnalyseOptions { player, lines, book, seed, ..limits };
        if !state.turn().is_chance()
            && let Some(learner) = options.learner(&state)
        {
            site.learning.ask_for(learner)?;
        }
        Ok(Search { state, options, stop: stop.clone() })
    }

    /// Whether this is a chance node, which needs only a roll and no search.
    pub fn is_roll(&self) -> bool {
        self.state.turn().is_chance()
    }

    /// Passes each intermediate report to `progress`, and returns the final one.
    pub fn run(
        mut self,
        progress: &mut dyn FnMut(SearchReport),
    ) -> Result<SearchReport, InputError> {
        if self.is_roll() {
            self.state.play_random(&mut Rng::new(self.options.seed.unwrap_or_default()));
            let best = self.state.history().last().map_or(String::new(), |roll| roll.name.clone());
            return Ok(SearchReport { best, done: true, ..SearchReport::default() });
        }
        let Search { state, options, stop } = self;
        let found = analyse(&state, &options, &stop, &mut |so_far| progress(report(so_far, false)));
        Ok(report(&found.map_err(|error| InputError::new(error.to_string()))?, true))
    }
}

fn limits(
    time: Option<u64>,
    clock: Option<[u64; 2]>,
    depth: Option<u64>,
) -> Result<AnalyseOptions, InputError> {
    let has_other = clock.is_some() || depth.is_some();
    let time = time.unwrap_or(if has_other { *SEARCH_MILLISECONDS.end() } else { 1000 });
    let time = Duration::from_millis(within("time", time, SEARCH_MILLISECONDS)?);
    let mut limits = AnalyseOptions { time: Some(MoveTime(time)), ..AnalyseOptions::default() };
    if let Some(depth) = depth {
        limits.depth = Some(Within(within("depth", depth, SEARCH_DEPTHS)?));
    }
    if let Some(clock) = clock {
        let [left, increment] =
            clock.map(|part| within("clock", part, CLOCK_MILLISECONDS).map(Duration::from_millis));
        limits.clock = Some(Clock::new(left?, increment?).overhead(MOVE_OVERHEAD));
    }
    Ok(limits)
}

fn report(analysis: &Analysis, done: bool) -> SearchReport {
    // A move from a book or at random has no score.
    let lines = analysis.lines.iter().filter(|_| analysis.is_searched()).map(|line| SearchLine {
        score: score_json(line.score),
        utility: line.score.utility(),
        pv: line.pv.clone(),
    });
    SearchReport {
        best: analysis.best.clone(),
        lines: lines.collect(),
        proven: Some(analysis.proven),
        depth: Some(analysis.depth),
        nodes: Some(analysis.nodes),
        seconds: Some(analysis.elapsed.as_secs_f64()),
        done,
    }
}
