//! Loading and saving games.

use anyply_arena::GameResult;
use anyply_game_core::{InputError, Outcome};
use anyply_session::Details;
use anyply_session::json::outcome_json;
use serde::Deserialize;
use serde_json::{Value, json};

use super::players::Site;
use super::positions::{PositionRef, check_length, move_json};

/// Reads a saved game of `game`. It comes as bytes, so that a file may be in any encoding.
pub fn load(site: &Site, game: &str, mut saved: &[u8]) -> Result<Value, InputError> {
    let (mut session, mut warnings) = (site.registry.session(game)?, Vec::new());
    let details = session.load(&mut saved, &mut warnings)?;
    check_length(session.history().len())?;
    let history: Vec<Value> = session.history().iter().map(move_json).collect();
    session.rewind(0);
    let players = details.players.each_ref().map(|name| site.recognise(session.name(), name));
    Ok(json!({
        "game": session.name(),
        "start": session.position(),
        "history": history,
        "names": details.players,
        "players": players,
        "comments": details.comments,
        "result": details.result.map(outcome_json),
        "warnings": warnings,
    }))
}

/// The body of a [`save`] request.
#[derive(Deserialize)]
pub struct SaveRequest {
    #[serde(flatten)]
    game: PositionRef,
    #[serde(default)]
    names: [String; 2],
    #[serde(default)]
    comments: Vec<String>,
    result: Option<GameResult>,
}

/// The text of a saved game, and the extension for its file.
pub fn save(site: &Site, request: SaveRequest) -> Result<Value, InputError> {
    let SaveRequest { game, names, comments, result } = request;
    let (session, mut details) = (game.replay(&site.registry)?, Details::default());
    (details.players, details.comments) = (names, comments);
    details.result = result.map(|result| result.winner().map_or(Outcome::Draw, Outcome::Win));
    Ok(json!({ "text": session.save(&details), "extension": session.file_extension() }))
}
