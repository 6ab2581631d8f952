//! The players that the page may choose from. A request gives only an id from this list, and so can
//! name neither a program nor a file.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyply_arena::{Level, PlayerSpec};
use anyply_game_core::InputError;
use anyply_game_core::text::quote;
use anyply_session::{BackgroundLearning, GameInfo, Registry, State, learning_cap};
use serde::Serialize;

use super::limits::TABLE_MIB;

/// An item in the page's menu of players.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlayerChoice {
    id: String,
    label: String,
    #[serde(skip)]
    spec: PlayerSpec,
}

/// The answer to [`Site::games`].
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Games {
    games: Vec<GameChoice>,
}

/// An item in the page's menu of games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameChoice {
    game: String,
    title: String,
    about: String,
    rules: String,
    options: Vec<String>,
    /// One for each option.
    fields: Vec<OptionField>,
    players: Vec<PlayerChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OptionField {
    label: String,
    /// Whether it is 0 or 1.
    switch: bool,
    default: Option<usize>,
}

/// The games that the page serves, and the players to choose from in each.
pub struct Site {
    pub(super) registry: Registry,
    pub(super) learning: BackgroundLearning,
    /// Keyed by the game's name.
    choices: BTreeMap<String, OnceLock<Vec<PlayerChoice>>>,
}

impl Site {
    /// Each game lists those of the default players, its [guests](anyply_session::Entry::guest) and
    /// `extras` that can play it.
    pub fn new(registry: Registry, extras: &[PlayerSpec]) -> Result<Self, InputError> {
        learning_cap()?;
        let mut by_game = BTreeMap::new();
        let mut errors = vec![Some(InputError::new("there are no games")); extras.len()];
        for info in registry.two_sided_games() {
            let state = registry.two_sided_session(&info.name)?;
            let mut choices = usual_players(info, &state);
            for (extra, last_error) in extras.iter().zip(&mut errors) {
                match state.player(extra) {
                    Ok(_) => {
                        *last_error = None;
                        let choice = named(extra);
                        choices.retain(|other| other.id != choice.id);
                        choices.push(choice);
                    }
                    Err(error) => *last_error = last_error.as_ref().map(|_| error),
                }
            }
            by_game.insert(info.name.clone(), choices.into());
        }
        match errors.into_iter().flatten().next() {
            Some(error) => Err(error.at("--player fits none of the games")),
            None => Ok(Site { registry, learning: Default::default(), choices: by_game }),
        }
    }

    /// A site that finds a game's players only when it needs them, and so starts at once.
    pub fn on_demand(registry: Registry) -> Self {
        let choices =
            registry.two_sided_games().map(|info| (info.name.clone(), OnceLock::new())).collect();
        Site { registry, learning: Default::default(), choices }
    }

    /// The games, each with its players.
    pub fn games(&self) -> Games {
        let games = self.registry.two_sided_games().map(|info| {
            let fields = info.options.iter().map(|field| OptionField {
                label: field.label.clone(),
                switch: field.is_switch,
                default: field.default,
            });
            GameChoice {
                game: info.name.clone(),
                title: info.title.clone(),
                about: info.about.clone(),
                rules: info.rules.clone(),
                options: info.options.iter().map(|option| option.name.clone()).collect(),
                fields: fields.collect(),
                players: self.of(&info.name).to_vec(),
            }
        });
        Games { games: games.collect() }
    }

    /// The player called `id`. `game` is a state's name, which may have options.
    pub(super) fn player(&self, game: &str, id: &str) -> Result<&PlayerSpec, InputError> {
        let choices = self.of(game.split(':').next().unwrap_or(game));
        choices.iter().find(|choice| choice.id == id).map(|choice| &choice.spec).ok_or_else(|| {
            let ids: Vec<&str> = choices.iter().map(|choice| &choice.id[..]).collect();
            InputError::new(format!(
                "there is no player {}; choose from {}",
                quote(id),
                ids.join(", ")
            ))
        })
    }

    /// The id of the player that a saved game describes, if it is in the menu.
    pub(super) fn recognise(&self, game: &str, description: &str) -> Option<&str> {
        let choices = self.of(game.split(':').next().unwrap_or(game));
        // Of several who took turns at a side, the last goes on.
        let description = description.rsplit(" / ").next().unwrap_or(description);
        let spec = description.parse::<PlayerSpec>().ok();
        let level = spec.as_ref().filter(|spec| spec.kind() == "engine").map(|spec| {
            spec.get("level").map_or("engine".to_owned(), |level| format!("level{level}"))
        });
        let is_match = |choice: &&PlayerChoice| {
            choice.label == description || Some(&choice.id) == level.as_ref()
        };
        choices.iter().find(is_match).map(|choice| &choice.id[..])
    }

    fn of(&self, game: &str) -> &[PlayerChoice] {
        let find = || {
            let info = self.registry.two_sided_games().find(|info| info.name == game)?;
            Some(usual_players(info, &self.registry.two_sided_session(game).ok()?))
        };
        self.choices.get(game).map_or(&[], |found| found.get_or_init(|| find().unwrap_or_default()))
    }
}

/// The default players and the guests that can play the game.
fn usual_players(info: &GameInfo, state: &State) -> Vec<PlayerChoice> {
    // The cheapest of each kind stands for all: it needs no weights and little memory.
    let cheapest = ["engine:depth=1,hash=1", "solver:hash=1", "mcts:hash=1", "alphabeta", "random"];
    let mut kinds: Vec<PlayerSpec> = cheapest.iter().flat_map(|spec| spec.parse()).collect();
    kinds.retain(|spec| state.player(spec).is_ok());
    let is_offered = |choice: &PlayerChoice| kinds.iter().any(|s| s.kind() == choice.spec.kind());
    let can_come = |guest: &&PlayerSpec| {
        let is_program = ["uci", "gtp"].contains(&guest.kind());
        !(is_program && cfg!(target_os = "unknown")) && state.player(guest).is_ok()
    };
    let guests = info.guests.iter().filter(can_come).map(named);
    default_players().filter(is_offered).chain(guests).collect()
}

fn default_players() -> impl Iterator<Item = PlayerChoice> {
    let choice =
        |id: &str, label: &str, spec| PlayerChoice { id: id.into(), label: label.into(), spec };
    let with_hash = |kind| PlayerSpec::new(kind).with("hash", TABLE_MIB);
    let levels = (1..Level::FULL.number()).map(move |level| {
        let spec = with_hash("engine").with("level", level);
        choice(&format!("level{level}"), &format!("Engine, level {level}"), spec)
    });
    levels.chain([
        choice("engine", "Engine, full strength", with_hash("engine")),
        choice("solver", "Solver", with_hash("solver")),
        choice("mcts", "Monte Carlo tree search", with_hash("mcts")),
        choice("alphabeta", "Alpha-beta, depth 4", PlayerSpec::new("alphabeta").with("depth", 4)),
        choice("random", "Random", PlayerSpec::new("random")),
    ])
}

fn named(spec: &PlayerSpec) -> PlayerChoice {
    PlayerChoice { id: spec.name().to_lowercase(), label: spec.name(), spec: spec.clone() }
}
