//! A search for a move, with a report at each depth.

use std::time::Duration;

use anyply_game_core::{InputError, Rng};
use anyply_io::fresh_seed;
use anyply_search::time::Instant;
use anyply_search::{Clock, SearchError, Signal};
use anyply_session::values::{MoveTime, Within};
use anyply_session::{AnalyseOptions, State, Turn, Viewer};
use serde::Deserialize;

use super::limits::{CLOCK_MILLISECONDS, LINES, SEARCH_DEPTHS, SEARCH_MILLISECONDS, within};
use super::players::Site;
use super::positions::{PositionRef, ViewerRef, viewer_of};
use super::review::review;
use super::search_report::{SearchReport, search};

/// What a move loses to its requests, and to making the player.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);

/// The first of the searches that stand for the depths of one that has none.
const FIRST_ROUND: Duration = Duration::from_millis(250);

/// The body of a request for a [`Search`].
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct ThinkRequest {
    #[serde(flatten)]
    game: PositionRef,
    player: Option<String>,
    /// In milliseconds.
    time: Option<f64>,
    lines: Option<u64>,
    /// Whether the player may open from its book, as it does against a human.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    book: bool,
    /// The mover's time left and its increment, in milliseconds.
    clock: Option<[f64; 2]>,
    depth: Option<u64>,
    /// Decides a roll, and whatever the player leaves to chance.
    seed: Option<u64>,
    /// Who will be shown the answer. In a game with secrets, only the seat to move may be.
    #[cfg_attr(test, ts(optional, type = "number | \"public\""))]
    viewer: Option<ViewerRef>,
    /// Asks for `values`, at a roll and at the end too, and in a general game for every move's line.
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<bool>"))]
    review: bool,
}

/// A validated [`ThinkRequest`], ready to run.
pub struct Search {
    state: State,
    options: AnalyseOptions,
    stop: Signal,
    is_review: bool,
}

impl Search {
    /// Checks `request`. The search will end early if `stop` is raised.
    pub fn new(site: &Site, request: ThinkRequest, stop: &Signal) -> Result<Self, InputError> {
        let ThinkRequest { game, player, time, lines, book, clock, depth, seed, viewer, review } =
            request;
        // Times from a frame loop or a timer have fractions.
        let whole = |milliseconds: f64| milliseconds.ceil() as u64;
        let limits = limits(time.map(whole), clock.map(|parts| parts.map(whole)), depth)?;
        let lines = Some(Within(within("lines", lines.unwrap_or(1), LINES)?));
        let state = game.replay(site)?;
        let player = site.player(&state, player.as_deref().unwrap_or("engine"))?.clone();
        if state.is_over() && !review {
            return Err(InputError::new(SearchError::GameOver.to_string()));
        }
        let viewer = viewer_of(&state, viewer)?;
        let is_own = matches!(state.turn(), Turn::Seat(seat) if viewer.may_see(seat)) && !review;
        if viewer != Viewer::Referee && !is_own && state.has_secrets() {
            return Err(InputError::new("the answer would show what this viewer cannot see"));
        }
        let (player, seed) = (Some(player), Some(seed.unwrap_or_else(fresh_seed)));
        let options = AnalyseOptions { player, lines, book, seed, ..limits };
        if (review || !state.turn().is_chance())
            && let Some(learner) = options.learner(&state)
        {
            site.learning.ask_for(learner)?;
        }
        Ok(Search { state, options, stop: stop.clone(), is_review: review })
    }

    /// Whether this is a chance node, which needs only a roll and no search.
    pub fn is_roll(&self) -> bool {
        self.state.turn().is_chance() && !self.is_review
    }

    /// Passes each intermediate report to `progress`, and returns the final one.
    pub fn run(
        mut self,
        progress: &mut dyn FnMut(SearchReport),
    ) -> Result<SearchReport, InputError> {
        if self.is_roll() {
            self.state.play_random(&mut Rng::new(self.options.seed.unwrap_or_default()));
            let best = self.state.history().last().map_or(String::new(), |roll| roll.name.clone());
            return Ok(SearchReport::of_roll(best));
        }
        let Search { state, options, stop, is_review } = self;
        let wants_lines = options.lines.is_some_and(|lines| lines.0 > 1);
        let found = match state.general() {
            _ if is_review => review(&state, &options, &stop),
            Some(_) if wants_lines => search_in_doubling_times(&state, options, &stop, progress),
            _ => search(&state, &options, &stop, progress),
        };
        found.map(SearchReport::finished)
    }
}

/// The search of a general game reports only at its end. So that a long analysis shows something
/// soon, it is run again and again, each time for twice as long.
fn search_in_doubling_times(
    state: &State,
    mut options: AnalyseOptions,
    stop: &Signal,
    progress: &mut dyn FnMut(SearchReport),
) -> Result<SearchReport, InputError> {
    let (mut left, mut round) = (options.time.map_or(FIRST_ROUND, Duration::from), FIRST_ROUND);
    loop {
        // The last round is the longest.
        round = if left < 3 * round { left } else { round };
        options.time = Some(MoveTime(round));
        let started = Instant::now();
        let found = search(state, &options, stop, progress)?;
        if round == left || started.elapsed() < round / 2 || stop.is_raised() {
            return Ok(found);
        }
        progress(found);
        (left, round) = (left - round, 2 * round);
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
