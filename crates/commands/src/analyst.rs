//! The player that searches positions for `suite` and `review`.

use anyply_arena::{Player, PlayerSpec, Record, Request};
use anyply_game_core::{Game, InputError};
use anyply_search::{Limits, Report, Signal};
use anyply_session::Error;
use anyply_session::values::{from_text, parsed};
use serde::Deserialize;

/// The flags that choose the player.
#[derive(clap::Args, Deserialize)]
#[command(about = None, long_about = None)]
#[serde(deny_unknown_fields)]
pub struct AnalystOptions {
    /// The player that searches: KIND[:key=value,...]
    #[arg(long, default_value = "engine")]
    #[serde(deserialize_with = "from_text")]
    player: PlayerSpec,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS")]
    #[serde(default, deserialize_with = "parsed")]
    time: Option<String>,
    /// Search this many plies
    #[arg(long, value_name = "N")]
    #[serde(default, deserialize_with = "parsed")]
    depth: Option<String>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    #[serde(default, deserialize_with = "parsed")]
    nodes: Option<String>,
}

/// A player that searches one position after another.
pub struct Analyst<G: Game> {
    /// What it is called.
    pub name: String,
    pub(crate) spec: PlayerSpec,
    player: Box<dyn Player<G>>,
    request: Request,
}

impl AnalystOptions {
    /// Creates the player. An engine that was given no limit gets `default_ms` for each position.
    pub fn build<G: Game>(
        &self,
        default_ms: u32,
        stop: &Signal,
        make: impl FnOnce(&PlayerSpec) -> Result<Box<dyn Player<G>>, InputError>,
    ) -> Result<Analyst<G>, Error> {
        if self.player.kind() == "human" {
            return Err(Error::Input("human is a player only in play".to_owned()));
        }
        let limits = [("time", &self.time), ("depth", &self.depth), ("nodes", &self.nodes)];
        let given = limits.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let mut spec = given.fold(self.player.clone(), |spec, (key, value)| spec.with(key, value));
        let is_unlimited = limits.iter().all(|(key, _)| spec.get(key).is_none());
        if is_unlimited && ["engine", "uci"].contains(&spec.kind()) {
            spec = spec.with("time", default_ms);
        }
        let player = make(&spec)?;
        let request = Request::new().limits(Limits::new().stop_on(stop));
        Ok(Analyst { name: spec.name(), spec, player, request })
    }
}

impl<G: Game> Analyst<G> {
    /// A text that identifies the player and its settings.
    pub fn identity(&self) -> String {
        match self.player.default_command().filter(|_| self.spec.get("cmd").is_none()) {
            Some(command) => self.spec.clone().with("cmd", command).identity_with_program(),
            None => self.spec.identity_with_program(),
        }
    }

    /// An error once Ctrl-C has been pressed, or the program has been told to end.
    pub fn check_interruption(&self) -> Result<(), Error> {
        match self.request.limits.is_stopped() {
            true => Err(Error::Failed("interrupted".to_owned())),
            false => Ok(()),
        }
    }

    /// Clears the player's state, so that earlier searches cannot affect the next.
    pub fn clear(&mut self) {
        self.player.new_game(0);
    }

    /// Searches the record's last position. A search that Ctrl-C cut short is an error.
    pub fn search(&mut self, record: &Record<G>) -> Result<Report<G::Move>, Error> {
        let report = self.player.choose(record, &self.request, &mut |_| {});
        self.check_interruption()?;
        Ok(report?)
    }
}
