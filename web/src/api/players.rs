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
use super::open_games::OpenGames;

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
    /// The names of the seats, with the default options.
    seats: Vec<&'static str>,
    /// Whether the page opens with it, and not with the first.
    opens_first: bool,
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
    open_games: OpenGames,
    extras: Vec<PlayerSpec>,
    /// By the game's name: for a game of two sides, and for a general game. Options may decide
    /// which of those it is.
    choices: BTreeMap<String, [OnceLock<Vec<PlayerChoice>>; 2]>,
}

impl Site {
    /// Each game lists those of the default players, its [guests](anyply_session::Entry::guest) and
    /// `extras` that can play it.
    pub fn new(registry: Registry, extras: &[PlayerSpec]) -> Result<Self, InputError> {
        learning_cap()?;
        let site = Site { extras: extras.to_vec(), ..Site::on_demand(registry) };
        let games = site.registry.games().map(|info| site.open(&info.name));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        for extra in extras {
            let is_listed = |game| site.of(game).iter().any(|choice| choice.spec == *extra);
            if !games.iter().any(is_listed) {
                // A general game refuses most kinds outright, which says less.
                let game = games.iter().rfind(|game| game.general().is_none()).or(games.last());
                let none = || Err(InputError::new("there are no games"));
                let made = game.map_or_else(none, |game| game.player(extra));
                made.map_err(|error| error.at("--player fits none of the games"))?;
            }
        }
        games.iter().for_each(|game| _ = site.of(game));
        Ok(site)
    }

    /// A site that finds a game's players only when it needs them, and so starts at once.
    pub fn on_demand(registry: Registry) -> Self {
        let choices = registry.games().map(|it| (it.name.clone(), Default::default())).collect();
        let (learning, open_games, extras) = Default::default();
        Site { registry, learning, open_games, extras, choices }
    }

    /// The games, each with its players.
    pub fn games(&self) -> Games {
        let games = self.registry.games().map(|info| {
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
                seats: info.seat_names.clone(),
                opens_first: info.opens_first,
                fields: fields.collect(),
                players: self.in_menu(info),
            }
        });
        Games { games: games.collect() }
    }

    /// The game is opened only to try further players, since a static site may not have its code yet.
    fn in_menu(&self, info: &GameInfo) -> Vec<PlayerChoice> {
        if self.extras.is_empty() && !info.guests.iter().any(can_run) {
            return default_players(info);
        }
        self.open(&info.name).map_or(Vec::new(), |state| self.of(&state).to_vec())
    }

    /// A new game of `NAME` or `NAME:OPTIONS`.
    pub(super) fn open(&self, game: &str) -> Result<State, InputError> {
        self.open_games.open(&self.registry, game)
    }

    pub(super) fn player_ids(&self, game: &State) -> Vec<String> {
        self.of(game).iter().map(|choice| choice.id.clone()).collect()
    }

    /// The player called `id`.
    pub(super) fn player(&self, game: &State, id: &str) -> Result<&PlayerSpec, InputError> {
        let choices = self.of(game);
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
    pub(super) fn recognise(&self, game: &State, description: &str) -> Option<&str> {
        let choices = self.of(game);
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

    fn of(&self, game: &State) -> &[PlayerChoice] {
        let (name, is_general) = (&game.info().name, game.general().is_some());
        let find = || {
            // The list serves all options, so it is made for the default ones where it can be.
            let usual = self.open(name).ok().filter(|it| it.general().is_some() == is_general);
            players_of(usual.as_ref().unwrap_or(game), &self.extras)
        };
        self.choices.get(name).map_or(&[], |both| both[usize::from(is_general)].get_or_init(find))
    }
}

/// The default players, the guests and the `extras` that can play the game.
fn players_of(game: &State, extras: &[PlayerSpec]) -> Vec<PlayerChoice> {
    let mut choices = default_players(game.info());
    let can_come = |guest: &&PlayerSpec| can_run(guest) && game.player(guest).is_ok();
    for choice in game.info().guests.iter().chain(extras).filter(can_come).map(named) {
        choices.retain(|other| other.id != choice.id);
        choices.push(choice);
    }
    choices
}

fn can_run(player: &PlayerSpec) -> bool {
    !(cfg!(target_os = "unknown") && ["uci", "gtp"].contains(&player.kind()))
}

fn default_players(&GameInfo { is_general, has_dice, .. }: &GameInfo) -> Vec<PlayerChoice> {
    let choice =
        |id: &str, label: &str, spec| PlayerChoice { id: id.into(), label: label.into(), spec };
    let with_hash = |kind| match is_general {
        true => PlayerSpec::new(kind),
        false => PlayerSpec::new(kind).with("hash", TABLE_MIB),
    };
    let levels = (1..Level::FULL.number()).map(move |level| {
        let spec = with_hash("engine").with("level", level);
        choice(&format!("level{level}"), &format!("Engine, level {level}"), spec)
    });
    let exact = [
        choice("solver", "Solver", with_hash("solver")),
        choice("alphabeta", "Alpha-beta, depth 4", PlayerSpec::new("alphabeta").with("depth", 4)),
    ];
    let mcts = with_hash(if is_general { "ismcts" } else { "mcts" });
    levels
        .chain([choice("engine", "Engine, full strength", with_hash("engine"))])
        .chain(exact.into_iter().filter(|_| !is_general && !has_dice))
        .chain([choice("mcts", "Monte Carlo tree search", mcts)])
        .chain([choice("random", "Random", PlayerSpec::new("random"))])
        .collect()
}

fn named(spec: &PlayerSpec) -> PlayerChoice {
    PlayerChoice { id: spec.name().to_lowercase(), label: spec.name(), spec: spec.clone() }
}
