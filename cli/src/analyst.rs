//! The player that searches positions for `suite` and `review`.

use anyply::prelude::*;
use anyply::{Console, Error};
use anyply_arena::{Player, PlayerSpec, Record, Request};
use anyply_chess::{Chess, ChessMove};

/// The flags that choose the player.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct AnalystArgs {
    /// The player that searches: KIND[:key=value,...]
    #[arg(long, default_value = "engine")]
    player: PlayerSpec,
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS")]
    time: Option<String>,
    /// Search this many plies
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Search this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
}

pub struct Analyst {
    pub name: String,
    spec: PlayerSpec,
    player: Box<dyn Player<Chess>>,
    request: Request,
}

impl AnalystArgs {
    /// Creates the player. An engine that was given no limit gets `default_ms` for each position.
    pub fn build(&self, default_ms: u32, console: &Console) -> Result<Analyst, Error> {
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
        let player = anyply_bundled::chess::roster(Console::warning_sink).player(&spec)?;
        let request = Request::new().limits(Limits::new().stop_on(&console.interrupt()));
        Ok(Analyst { name: spec.name(), spec, player, request })
    }
}

impl Analyst {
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
    pub fn search(&mut self, record: &Record<Chess>) -> Result<Report<ChessMove>, Error> {
        let report = self.player.choose(record, &self.request, &mut |_| {});
        self.check_interruption()?;
        Ok(report?)
    }
}
