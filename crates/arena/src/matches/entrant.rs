use std::sync::Arc;

use anyply_game_core::{Game, InputError};

use crate::chart::printable;
use crate::{Player, PlayerSpec, Players, Roster};

type Factory<G> = Arc<dyn Fn() -> Result<Box<dyn Player<G>>, InputError> + Send + Sync>;

/// A named factory of players. A match makes one when a game needs it, and frees it when it is
/// idle.
#[derive(Clone)]
pub struct Entrant<G: Game> {
    pub(super) name: String,
    /// Text that identifies the player, so that a folder does not mix different players' games.
    pub(super) identity: String,
    pub(super) spec: Option<PlayerSpec>,
    pub(super) make: Factory<G>,
}

impl<G: Game> Entrant<G> {
    /// The players that `make` makes. A match folder knows them by `name`, by the build, and by
    /// what the match [depends on](crate::Match::depends_on).
    pub fn new<P: Player<G> + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        let name = name.into();
        Entrant {
            identity: name.clone(),
            name,
            spec: None,
            make: Arc::new(move || Ok(Box::new(make()))),
        }
    }

    /// The players that `roster` makes from `spec`.
    pub fn from_spec(roster: &Roster<G>, spec: &PlayerSpec) -> Self {
        Self::from_players(roster.players(), spec)
    }

    /// The same without a roster.
    pub fn from_players(players: Players<G>, spec: &PlayerSpec) -> Self {
        let (name, identity, own) = (spec.name(), spec.identity(), spec.clone());
        Entrant { name, identity, spec: Some(spec.clone()), make: Arc::new(move || players(&own)) }
    }
}

/// The entrants' names, each on one line, with a number after any that is taken.
pub(super) fn distinct_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut distinct = Vec::new();
    for name in names {
        let name = printable(name);
        let numbered = (2..).map(|number| format!("{name} #{number}"));
        let free = std::iter::once(name.clone()).chain(numbered).find(|n| !distinct.contains(n));
        distinct.extend(free);
    }
    distinct
}
