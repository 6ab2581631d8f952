//! A search for a move, with a report at each depth.

use std::time::Duration;

use anyply_arena::{PlayerError, PlayerSpec, Request};
use anyply_game_core::{InputError, Rng};
use anyply_io::fresh_seed;
use anyply_search::{Limits, SearchError, Signal};
use anyply_session::json::score_json;
use anyply_session::{Analysis, Session, Turn};
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{LINES, SEARCH_MILLISECONDS, within};
use super::players::Site;
use super::positions::PositionRef;

/// The body of a request for a [`Search`].
#[derive(Deserialize)]
pub struct ThinkRequest {
    #[serde(flatten)]
    game: PositionRef,
    player: Option<String>,
    /// In milliseconds.
    time: Option<u64>,
    lines: Option<u64>,
    /// Whether the player may open from its book, as it does against a human.
    #[serde(default)]
    book: bool,
}

/// A validated [`ThinkRequest`], ready to run.
pub struct Search {
    session: Box<dyn Session>,
    player: PlayerSpec,
    request: Request,
    book: bool,
}

impl Search {
    /// Checks `request`. The search will end early if `stop` is raised.
    pub fn new(site: &Site, request: ThinkRequest, stop: &Signal) -> Result<Self, InputError> {
        let ThinkRequest { game, player, time, lines, book } = request;
        let time = within("time", time.unwrap_or(1000), SEARCH_MILLISECONDS)?;
        let lines = within("lines", lines.unwrap_or(1), LINES)? as usize;
        let session = game.replay(&site.registry)?;
        let player = site.player(session.name(), player.as_deref().unwrap_or("engine"))?.clone();
        if session.outcome().is_some() {
            return Err(InputError::new(SearchError::GameOver.to_string()));
        }
        let limits = Limits::new().time(Duration::from_millis(time)).stop_on(stop);
        Ok(Search { session, player, request: Request::new().limits(limits).lines(lines), book })
    }

    /// Whether this is a chance node, which needs only a roll and no search.
    pub fn is_roll(&self) -> bool {
        matches!(self.session.turn(), Turn::Chance(_))
    }

    /// Passes each intermediate report to `progress`, and returns the final one.
    pub fn run(mut self, progress: &mut dyn FnMut(Value)) -> Result<Value, InputError> {
        if self.is_roll() {
            self.session.play_random(&mut Rng::new(fresh_seed()));
            let roll = self.session.history().last().map(|roll| &roll.name);
            return Ok(json!({ "best": roll, "lines": [], "done": true }));
        }
        let Search { session, player, request, book } = self;
        let mut player = if book { session.opponent(&player)? } else { session.player(&player)? };
        player.new_game(fresh_seed());
        match player.think(&*session, &request, &mut |so_far| progress(report(so_far, false))) {
            Ok(found) => Ok(report(&found, true)),
            Err(PlayerError::Search(error)) => Err(InputError::new(error.to_string())),
            Err(error) => Err(InputError::new(format!("the player made no move: {error}"))),
        }
    }
}

fn report(analysis: &Analysis, done: bool) -> Value {
    // A move from a book or at random has no score.
    let lines = analysis.lines.iter().filter(|_| analysis.is_searched()).map(|line| {
        json!({ "score": score_json(line.score), "utility": line.score.utility(), "pv": line.moves })
    });
    json!({
        "best": analysis.best,
        "lines": lines.collect::<Vec<_>>(),
        "proven": analysis.proven,
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_secs_f64(),
        "done": done,
    })
}
