//! A UCI client: an outside engine as a player.

mod connection;
mod info;
mod monitor;
mod option;
mod process;
mod scorer;
mod system;
mod tail;

use std::time::Duration;

use anyply_arena::{Keys, Player, PlayerError, Program, Record, Request, locate_program};
use anyply_chess::{Chess, ChessMove};
use anyply_game_core::{Game, InputError};
use anyply_search::{Limits, Report, SearchError};

use connection::{Connection, SearchRequest};
use option::EngineOption;
pub use scorer::StaticScorer;

const DEFAULT_COMMAND: &str = "stockfish";
const FALLBACK_TIME: Duration = Duration::from_secs(1);

/// An outside chess engine, run as a child process and driven over UCI.
///
/// One that crashes, hangs, floods its output or names an illegal move gives a [`PlayerError`],
/// and is started again when it is next needed. It ends when this is dropped.
///
/// ```no_run
/// use anyply_arena::{Record, Request, Roster};
/// use anyply_chess::Chess;
/// # use anyply_bundled::chess::UciPlayer;
///
/// let roster = Roster::default().kind("uci", |keys| Ok(Box::new(UciPlayer::from_keys(keys)?)));
/// let mut player = roster.player(&"uci:cmd=stockfish,depth=8,option.Skill Level=5".parse()?)?;
/// let report = player.choose(&Record::new(Chess::default()), &Request::new(), &mut |_| {})?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct UciPlayer {
    program: Program,
    options: Vec<(String, String)>,
    limits: Limits,
    timeout: Option<Duration>,
    /// The running engine, or why it failed to start. `None` until it is started again.
    connection: Option<Result<Connection, PlayerError>>,
}

impl UciPlayer {
    /// Starts the engine that the keys describe: `cmd`, `option.NAME`, `depth`, `nodes`, `time`,
    /// `threads`, `hash`, `syzygy` and `timeout`.
    ///
    /// A missing program, an option that it lacks or a value that it would not take is an error
    /// here. A program that is there but does not work fails when it is asked for a move.
    pub fn from_keys(keys: &mut Keys) -> Result<Self, InputError> {
        let command = keys.text("cmd")?.unwrap_or(DEFAULT_COMMAND);
        let standard = [
            ("Threads", keys.threads()?.map(|threads| threads.to_string())),
            ("Hash", keys.hash()?.map(|mib| mib.to_string())),
            ("SyzygyPath", keys.text("syzygy")?.map(String::from)),
        ];
        let standard = standard.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        let own = keys.options().into_iter().map(|(name, value)| (name.into(), value.into()));
        let (limits, timeout) = (keys.limits()?, keys.duration("timeout")?);
        keys.refuse_others()?;
        let (program, options) = (locate_program(command)?, standard.chain(own).collect());
        let mut player = UciPlayer { program, options, limits, timeout, connection: None };
        let mut connection = Connection::open(&player.program, timeout);
        if let Ok(connection) = &mut connection {
            player.configure(connection)?;
        }
        player.connection = Some(connection.and_then(with_new_game));
        Ok(player)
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

impl Player<Chess> for UciPlayer {
    fn choose(
        &mut self,
        record: &Record<Chess>,
        request: &Request,
        progress: &mut dyn FnMut(&Report<ChessMove>),
    ) -> Result<Report<ChessMove>, PlayerError> {
        let moves = record.position().legal_moves().len();
        if moves == 0 {
            return Err(SearchError::GameOver.into());
        }
        // After any error the connection is dropped: its next line could be a stale answer.
        let mut connection = self.connection.take().unwrap_or_else(|| self.restart())?;
        let is_chess960 = record.start().is_chess960();
        if connection.set("UCI_Chess960", &is_chess960.to_string()).is_err() && is_chess960 {
            return Err(PlayerError::Failed("does not play Chess960".to_owned()));
        }
        let max_lines = connection.option("MultiPV").and_then(EngineOption::maximum).unwrap_or(1);
        let wanted = request.alternatives.min(moves - 1) + 1;
        let wanted = max_lines.clamp(1, wanted as i64) as usize;
        let is_set = wanted > 1 && connection.set("MultiPV", &wanted.to_string()).is_ok();
        let lines = if is_set { wanted } else { 1 };
        let limits = request.limits_for(&self.limits, &Limits::new().time(FALLBACK_TIME));
        let search =
            SearchRequest { record, limits, opponent_clock: request.opponent_clock, lines };
        let report = connection.search(&search, progress)?;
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
