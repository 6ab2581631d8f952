//! A search for a move, with a report at each depth.

use std::time::Duration;

use anyply_arena::{PlayerError, PlayerSpec, Request};
use anyply_game_core::{InputError, Rng};
use anyply_io::fresh_seed;
use anyply_search::{Clock, Limits, SearchError, Signal};
use anyply_session::json::score_json;
use anyply_session::{Analysis, Session, Turn};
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
    session: Box<dyn Session>,
    player: PlayerSpec,
    request: Request,
    book: bool,
    seed: u64,
}

impl Search {
    /// Checks `request`. The search will end early if `stop` is raised.
    pub fn new(site: &Site, request: ThinkRequest, stop: &Signal) -> Result<Self, InputError> {
        let ThinkRequest { game, player, time, lines, book, clock, depth, seed } = request;
        let limits = limits(time, clock, depth)?.stop_on(stop);
        let lines = within("lines", lines.unwrap_or(1), LINES)? as usize;
        let session = game.replay(&site.registry)?;
        let player = site.player(session.name(), player.as_deref().unwrap_or("engine"))?.clone();
        if session.outcome().is_some() {
            return Err(InputError::new(SearchError::GameOver.to_string()));
        }
        let request = Request::new().limits(limits).lines(lines);
        Ok(Search { session, player, request, book, seed: seed.unwrap_or_else(fresh_seed) })
    }

    /// Whether this is a chance node, which needs only a roll and no search.
    pub fn is_roll(&self) -> bool {
        matches!(self.session.turn(), Turn::Chance(_))
    }

    /// Passes each intermediate report to `progress`, and returns the final one.
    pub fn run(
        mut self,
        progress: &mut dyn FnMut(SearchReport),
    ) -> Result<SearchReport, InputError> {
        if self.is_roll() {
            self.session.play_random(&mut Rng::new(self.seed));
            let best =
                self.session.history().last().map_or(String::new(), |roll| roll.name.clone());
            return Ok(SearchReport { best, done: true, ..SearchReport::default() });
        }
        let Search { session, player, request, book, seed } = self;
        let mut player = if book { session.opponent(&player)? } else { session.player(&player)? };
        player.new_game(seed);
        match player.think(&*session, &request, &mut |so_far| progress(report(so_far, false))) {
            Ok(found) => Ok(report(&found, true)),
            Err(PlayerError::Search(error)) => Err(InputError::new(error.to_string())),
            Err(error) => Err(InputError::new(format!("the player made no move: {error}"))),
        }
    }
}

fn limits(
    time: Option<u64>,
    clock: Option<[u64; 2]>,
    depth: Option<u64>,
) -> Result<Limits, InputError> {
    let has_other = clock.is_some() || depth.is_some();
    let time = time.unwrap_or(if has_other { *SEARCH_MILLISECONDS.end() } else { 1000 });
    let time = Duration::from_millis(within("time", time, SEARCH_MILLISECONDS)?);
    let mut limits = Limits::new().time(time);
    if let Some(depth) = depth {
        limits = limits.depth(within("depth", depth, SEARCH_DEPTHS)? as u32);
    }
    if let Some(clock) = clock {
        let [left, increment] =
            clock.map(|part| within("clock", part, CLOCK_MILLISECONDS).map(Duration::from_millis));
        limits = limits.clock(Clock::new(left?, increment?).overhead(MOVE_OVERHEAD));
    }
    Ok(limits)
}

fn report(analysis: &Analysis, done: bool) -> SearchReport {
    // A move from a book or at random has no score.
    let lines = analysis.lines.iter().filter(|_| analysis.is_searched()).map(|line| SearchLine {
        score: score_json(line.score),
        utility: line.score.utility(),
        pv: line.moves.clone(),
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
