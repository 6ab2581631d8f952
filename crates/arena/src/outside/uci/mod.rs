//! A UCI client: an outside engine as a player.

mod connection;
mod dialect;
mod info;
mod option;
mod supervisor;

use std::time::Duration;

use anyply_game_core::{Game, InputError};
use anyply_search::{Limits, Report, SearchError};

use connection::{Connection, SearchRequest};
pub use dialect::{UciDialect, UciVariant};
use option::EngineOption;

use crate::{Keys, Player, PlayerError, Program, Record, Request};

const VARIANT: &str = "UCI_Variant";
const FALLBACK_TIME: Duration = Duration::from_secs(1);

/// An outside engine, run as a child process and driven over UCI.
pub struct UciClient<D> {
    dialect: D,
    program: Program,
    options: Vec<(String, String)>,
    limits: Limits,
    timeout: Option<Duration>,
    /// The running engine, or why it failed to start. `None` until it is started again.
    connection: Option<Result<Connection, PlayerError>>,
}

impl<D> UciClient<D> {
    /// Starts `command`, with `option` and those that the keys give. It reads the keys
    /// `option.NAME`, `depth`, `nodes`, `time`, `threads`, `hash` and `timeout`, and refuses any
    /// other that has not been read.
    pub fn start<G: Game>(
        command: &str,
        dialect: D,
        option: Option<(&str, &str)>,
        keys: &mut Keys,
    ) -> Result<Self, InputError>
    where
        D: UciDialect<G>,
    {
        let standard = [
            keys.threads()?.map(|threads| ("Threads", threads.to_string())),
            keys.hash()?.map(|mib| ("Hash", mib.to_string())),
            option.map(|(name, value)| (name, value.to_owned())),
        ];
        let standard = standard.into_iter().flatten().map(|(name, value)| (name.into(), value));
        let own = keys.options().into_iter().map(|(name, value)| (name.into(), value.into()));
        let (limits, timeout) = (keys.limits()?, keys.duration("timeout")?);
        keys.refuse_others()?;
        let (program, options) = (D::locate(command)?, standard.chain(own).collect());
        let mut player = UciClient { dialect, program, options, limits, timeout, connection: None };
        let mut connection = Connection::open(&player.program, timeout);
        if let Ok(connection) = &mut connection {
            player.choose_variant(connection)?;
            player.configure(connection)?;
        }
        player.connection = Some(connection.and_then(with_new_game));
        Ok(player)
    }

    /// An engine that has variants is told which to play, unless the keys do that.
    fn choose_variant<G: Game>(&mut self, connection: &Connection) -> Result<(), InputError>
    where
        D: UciDialect<G>,
    {
        let Some((variant, option)) = self.dialect.variant().zip(connection.option(VARIANT)) else {
            return Ok(());
        };
        if !self.options.iter().any(|(name, _)| option.is_named(name)) {
            option.normalise(variant).map_err(|_| {
                InputError::new(format!(
                    "the engine has no variant {variant}; give its name for the game as \
                     option.{VARIANT}"
                ))
            })?;
            self.options.push((VARIANT.to_owned(), variant.to_owned()));
        }
        Ok(())
    }

    fn configure(&self, connection: &mut Connection) -> Result<(), InputError> {
        // An engine ignores `UCI_Elo` without this option, which the user's keys may turn off
        // again.
        let is_given =
            |option: &EngineOption| self.options.iter().any(|(name, _)| option.is_named(name));
        if connection.option("UCI_Elo").is_some_and(is_given)
            && connection.option("UCI_LimitStrength").is_some()
        {
            connection.set("UCI_LimitStrength", "true")?;
        }
        self.options.iter().try_for_each(|(name, value)| connection.set(name, value))
    }

    fn restart(&self) -> Result<Connection, PlayerError> {
        let mut connection = Connection::open(&self.program, self.timeout)?;
        self.configure(&mut connection).map_err(|error| PlayerError::Failed(error.to_string()))?;
        with_new_game(connection)
    }
}

fn with_new_game(mut connection: Connection) -> Result<Connection, PlayerError> {
    connection.new_game().map(|()| connection)
}

impl<G: Game, D: UciDialect<G>> Player<G> for UciClient<D> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let moves = record.position().legal_moves().len();
        if moves == 0 {
            return Err(SearchError::GameOver.into());
        }
        // After any error the connection is dropped: its next line could be a stale answer.
        let mut connection = self.connection.take().unwrap_or_else(|| self.restart())?;
        if let Some((name, is_on)) = D::switch(record.start())
            && connection.set(name, &is_on.to_string()).is_err()
            && is_on
        {
            return Err(PlayerError::Unsupported(format!(
                "lacks the option {name}, which this game needs"
            )));
        }
        let max_lines = connection.option("MultiPV").and_then(EngineOption::maximum).unwrap_or(1);
        let wanted = request.alternatives.min(moves - 1) + 1;
        let wanted = max_lines.clamp(1, wanted as i64) as usize;
        let is_set = wanted > 1 && connection.set("MultiPV", &wanted.to_string()).is_ok();
        let lines = if is_set { wanted } else { 1 };
        let limits = request.limits_for(&self.limits, &Limits::new().time(FALLBACK_TIME));
        let search =
            SearchRequest { record, limits, opponent_clock: request.opponent_clock, lines };
        let report = connection.search(&self.dialect, &search, progress)?;
        if lines > 1 {
            // If its minimum is above 1, the engine keeps sending extra lines, which are ignored.
            let _ = connection.set("MultiPV", "1");
        }
        self.connection = Some(Ok(connection));
        Ok(report)
    }

    /// Restarts the engine now if necessary, while no clock is running.
    fn new_game(&mut self, _seed: u64) {
        self.connection = Some(match self.connection.take() {
            Some(connection) => connection.and_then(with_new_game),
            None => self.restart(),
        });
    }
}
