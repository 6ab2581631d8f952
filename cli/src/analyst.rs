//! What `suite` and `review` share: a player that is asked about positions.

use anyply_app::prelude::*;
use anyply_app::{Console, Error};
use anyply_arena::{Player, PlayerSpec, Record, Request};
use anyply_chess::{Chess, ChessMove};

/// The flags that choose the player.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct AnalystArgs {
    /// Who searches: KIND[:key=value,...]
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
    /// The player. An engine that was given no limit gets `usual_ms` for each position.
    pub fn hire(&self, usual_ms: u32, console: &Console) -> Result<Analyst, Error> {
        if self.player.kind() == "human" {
            return Err(Error::Input("human is a player only in play".to_owned()));
        }
        let limits = [("time", &self.time), ("depth", &self.depth), ("nodes", &self.nodes)];
        let given = limits.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let mut spec = given.fold(self.player.clone(), |spec, (key, value)| spec.with(key, value));
        let is_unlimited = limits.iter().all(|(key, _)| spec.get(key).is_none());
        if is_unlimited && ["engine", "uci"].contains(&spec.kind()) {
            spec = spec.with("time", usual_ms);
        }
        let player = anyply_bundled::chess::roster(Console::warn_once).player(&spec)?;
        let request = Request::new().limits(Limits::new().stop_on(&console.interrupt()));
        Ok(Analyst { name: spec.name(), spec, player, request })
    }
}

impl Analyst {
    /// Words that differ for analysts that differ.
    pub fn identity(&self) -> String {
        self.spec.identity_with_program()
    }

    /// An error once Ctrl-C has been pressed, or the program has been told to end.
    pub fn check_interruption(&self) -> Result<(), Error> {
        match self.request.limits.is_stopped() {
            true => Err(Error::Failed("interrupted".to_owned())),
            false => Ok(()),
        }
    }

    /// Forgets what earlier searches found, so that they cannot sway the next.
    pub fn forget(&mut self) {
        self.player.new_game(0);
    }

    /// Searches the record's last position. A search that Ctrl-C cut short is an error.
    pub fn search(&mut self, record: &Record<Chess>) -> Result<Report<ChessMove>, Error> {
        let report = self.player.choose(record, &self.request, &mut |_| {});
        self.check_interruption()?;
        Ok(report?)
    }
}
