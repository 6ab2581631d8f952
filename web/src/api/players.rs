//! The players that the page may choose from. A request gives only an id from this list, and so can
//! name neither a program nor a file.

use std::collections::BTreeMap;

use anyply_arena::{Level, PlayerSpec};
use anyply_game_core::InputError;
use anyply_game_core::text::quote;
use anyply_session::Registry;
use serde_json::{Value, json};

use super::limits::TABLE_MIB;

struct Offer {
    id: String,
    label: String,
    spec: PlayerSpec,
}

/// The games of a page, and the players that it offers in each.
pub struct Site {
    pub(super) registry: Registry,
    /// By the game's name.
    offers: BTreeMap<String, Vec<Offer>>,
}

impl Site {
    /// Each game gets those of the usual players, its own guests and `extras` that can play it.
    pub fn new(registry: Registry, extras: &[PlayerSpec]) -> Result<Self, InputError> {
        let mut by_game = BTreeMap::new();
        let mut faults = vec![Some(InputError::new("there are no games")); extras.len()];
        for info in registry.games() {
            let session = registry.session(&info.name)?;
            let mut offers: Vec<Offer> = usual().chain(info.guests.iter().map(named)).collect();
            offers.retain(|offer| session.player(&offer.spec).is_ok());
            for (extra, fault) in extras.iter().zip(&mut faults) {
                match session.player(extra) {
                    Ok(_) => {
                        *fault = None;
                        let offer = named(extra);
                        offers.retain(|other| other.id != offer.id);
                        offers.push(offer);
                    }
                    Err(error) => *fault = fault.as_ref().map(|_| error),
                }
            }
            by_game.insert(info.name.clone(), offers);
        }
        match faults.into_iter().flatten().next() {
            Some(error) => Err(error.at("--player fits none of the games")),
            None => Ok(Site { registry, offers: by_game }),
        }
    }

    /// The games, each with its players.
    pub fn games(&self) -> Value {
        let games = self.registry.games().map(|info| {
            let offers = self.of(&info.name).iter();
            let players: Value = offers.map(|o| json!({ "id": o.id, "label": o.label })).collect();
            json!({ "game": info.name, "about": info.about, "options": info.options, "players": players })
        });
        json!({ "games": games.collect::<Value>() })
    }

    /// `game` is a session's name, which may have options.
    pub(super) fn player(&self, game: &str, id: &str) -> Result<&PlayerSpec, InputError> {
        let offers = self.of(game.split(':').next().unwrap_or(game));
        offers.iter().find(|offer| offer.id == id).map(|offer| &offer.spec).ok_or_else(|| {
            let ids: Vec<&str> = offers.iter().map(|offer| &offer.id[..]).collect();
            InputError::new(format!(
                "there is no player {}; choose from {}",
                quote(id),
                ids.join(", ")
            ))
        })
    }

    /// The id of the player that a saved game describes, if it is on offer.
    pub(super) fn recognise(&self, game: &str, description: &str) -> Option<&str> {
        let offers = self.of(game.split(':').next().unwrap_or(game));
        let spec = description.parse::<PlayerSpec>().ok();
        let level = spec.as_ref().filter(|spec| spec.kind() == "engine").map(|spec| {
            spec.get("level").map_or("engine".to_owned(), |level| format!("level{level}"))
        });
        let is_meant =
            |offer: &&Offer| offer.label == description || Some(&offer.id) == level.as_ref();
        offers.iter().find(is_meant).map(|offer| &offer.id[..])
    }

    fn of(&self, game: &str) -> &[Offer] {
        self.offers.get(game).map_or(&[], Vec::as_slice)
    }
}

fn usual() -> impl Iterator<Item = Offer> {
    let offer = |id: &str, label: &str, spec| Offer { id: id.into(), label: label.into(), spec };
    let tabled = |kind| PlayerSpec::new(kind).with("hash", TABLE_MIB);
    let levels = (1..Level::FULL.number()).map(move |level| {
        let spec = tabled("engine").with("level", level);
        offer(&format!("level{level}"), &format!("Engine, level {level}"), spec)
    });
    levels.chain([
        offer("engine", "Engine, full strength", tabled("engine")),
        offer("solver", "Solver", tabled("solver")),
        offer("mcts", "Monte Carlo tree search", tabled("mcts")),
        offer("alphabeta", "Alpha-beta, depth 4", PlayerSpec::new("alphabeta").with("depth", 4)),
        offer("random", "Random", PlayerSpec::new("random")),
    ])
}

fn named(spec: &PlayerSpec) -> Offer {
    Offer { id: spec.name().to_lowercase(), label: spec.name(), spec: spec.clone() }
}
