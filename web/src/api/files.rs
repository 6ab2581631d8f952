//! Loading and saving games.

use anyply_arena::GameResult;
use anyply_game_core::{InputError, Outcome};
use anyply_session::json::outcome_json;
use anyply_session::{Details, LoadedGame, Seat, State};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::MAX_FILE_BYTES;
use super::moves::Move;
use super::players::Site;
use super::positions::{PositionRef, check_length, seat_of};
use super::trees::{LoadedTree, TreeRequest, check_size};
use super::which_game::candidates;

/// The answer to [`load`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Loaded {
    game: String,
    start: String,
    history: Vec<Move>,
    tree: LoadedTree,
    /// One for each seat.
    names: Vec<String>,
    /// The ids of those players that are in the menu.
    players: Vec<Option<String>>,
    comments: Vec<String>,
    /// In a game of two sides, the result that the file states.
    #[cfg_attr(test, ts(type = "Outcome | null"))]
    result: Option<Value>,
    /// In any game, the seat that resigned or ran out of time.
    forfeit: Option<usize>,
    /// What each seat gets, if the moves end the game.
    payoffs: Option<Vec<f64>>,
    seed: Option<String>,
    warnings: Vec<String>,
}

/// Reads a saved game: of the game that it names, or else of `shown`. It comes as bytes, so that a
/// file may be in any encoding.
pub fn load(site: &Site, shown: &str, saved: &[u8]) -> Result<Loaded, InputError> {
    if saved.len() > MAX_FILE_BYTES {
        return Err(InputError::new(format!("it is larger than {} KiB", MAX_FILE_BYTES >> 10)));
    }
    let mut refusals: Vec<(String, String)> = Vec::new();
    for game in candidates(site, shown, saved)? {
        match load_as(site, &game, saved) {
            Ok(loaded) => return Ok(loaded),
            Err(error) => refusals.push((game.name().to_owned(), error.to_string())),
        }
    }
    refusals.dedup_by(|later, earlier| later.1 == earlier.1);
    let named = refusals.iter().map(|(game, cause)| format!("as {game}, {cause}"));
    Err(InputError::new(match &refusals[..] {
        [(_, cause)] => cause.clone(),
        _ => named.collect::<Vec<_>>().join("; "),
    }))
}

fn load_as(site: &Site, game: &State, mut saved: &[u8]) -> Result<Loaded, InputError> {
    let loaded = game.load(&mut saved)?;
    let tree = loaded.whole_tree();
    let LoadedGame { mut state, details, warnings, .. } = loaded;
    check_length(state.plies())?;
    check_size(tree.nodes.len())?;
    let history = state.history().iter().map(Move::new).collect();
    let payoffs = state.payoffs().map(|payoffs| payoffs.0);
    let loser = details.result.and_then(Outcome::winner).map(|winner| Seat::from(!winner));
    let forfeit = details.forfeit.or(loser).filter(|_| payoffs.is_none()).map(|seat| seat.0);
    state.rewind(0);
    let mut names = Vec::from_iter(details.all_players().cloned());
    names.resize(state.seats().len(), String::new());
    Ok(Loaded {
        game: state.name().to_owned(),
        start: state.position(),
        history,
        tree: LoadedTree::new(tree, &state)?,
        players: names.iter().map(|name| site.recognise(&state, name).map(String::from)).collect(),
        names,
        comments: details.comments,
        result: details.result.map(outcome_json),
        forfeit,
        payoffs,
        seed: details.seed.map(|seed| seed.to_string()),
        warnings,
    })
}

/// The body of a [`save`] request.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SaveRequest {
    #[serde(flatten)]
    game: PositionRef,
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<String>>"))]
    names: Vec<String>,
    #[serde(default)]
    #[cfg_attr(test, ts(optional, as = "Option<Vec<String>>"))]
    comments: Vec<String>,
    /// Only in a game of two sides.
    #[cfg_attr(test, ts(optional, type = "Outcome"))]
    result: Option<GameResult>,
    /// In any game, the seat that resigned or ran out of time.
    forfeit: Option<usize>,
    /// As text, since JavaScript would round the number.
    seed: Option<String>,
    /// Takes the place of the moves and the comments.
    tree: Option<TreeRequest>,
}

/// The answer to [`save`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved {
    text: String,
    /// For the file's name.
    extension: String,
    warnings: Vec<String>,
}

/// Writes a saved game. What [`load`] would refuse is refused.
pub fn save(site: &Site, request: SaveRequest) -> Result<Saved, InputError> {
    let SaveRequest { game, names, comments, result, forfeit, seed, tree } = request;
    let (state, mut details) = (game.replay(site)?, Details::default());
    let seed = seed.map(|seed| seed.parse()).transpose();
    details.seed = seed.map_err(|_| InputError::new("the seed is no whole number"))?;
    for (seat, name) in names.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        details.set_player(seat_of(&state, seat)?, name);
    }
    details.comments = comments;
    let forfeit = forfeit.map(|seat| seat_of(&state, seat)).transpose()?;
    let result = result.map(|result| result.winner().map_or(Outcome::Draw, Outcome::Win));
    match (state.general(), result) {
        (None, _) => details.result = result.or(forfeit.map(|seat| Outcome::Win(!seat.side()))),
        (Some(_), None) => details.forfeit = forfeit,
        (Some(_), Some(_)) => {
            let cause = "has payoffs and no result; name the seat that gave up as the forfeit";
            return Err(InputError::new(format!("{} {cause}", state.name())));
        }
    }
    let mut warnings = Vec::new();
    let text = match tree {
        Some(tree) => state.save_tree(&details, &tree.read()?, &mut warnings)?,
        None => state.save(&details),
    };
    let loaded = load(site, state.name(), text.as_bytes());
    loaded.map_err(|error| error.at("this game is not saved, since it would not load again"))?;
    Ok(Saved { text, extension: state.file_extension().to_owned(), warnings })
}
