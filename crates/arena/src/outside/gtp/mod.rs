//! A GTP client: an outside engine as a player.

mod board;
mod connection;
mod plays;
mod stones;

use std::time::{Duration, Instant};

use anyply_game_core::text::quote;
use anyply_game_core::{InputError, Notation, Score, View};
use anyply_search::{Limits, Report, SearchError};

pub use board::GtpBoard;
use connection::{Connection, refusal};
use plays::{play, plays};
pub use stones::Stones;

use super::process::READY_TIMEOUT;
use crate::{Keys, Player, PlayerError, Program, Record, Request, locate_program};

/// GTP has no sign of progress, so a move with no time limit may take this long.
const MOVE_TIMEOUT: Duration = Duration::from_secs(600);
/// How late a move may be, since an engine knows its time only in whole seconds.
const GRACE: Duration = Duration::from_secs(2);

/// An outside engine, run as a child process and driven over the Go Text Protocol.
pub struct GtpClient<G> {
    program: Program,
    board: GtpBoard,
    start: G,
    /// The commands that the keys `option.NAME` stand for.
    settings: Vec<String>,
    time: Option<Duration>,
    timeout: Option<Duration>,
    /// The running engine, or why it failed to start. `None` until it is started again.
    engine: Option<Result<RunningEngine, PlayerError>>,
}

/// An engine, and what it has been told since `clear_board`.
struct RunningEngine {
    connection: Connection,
    /// The arguments of a `play` command for each move on its board.
    plays: Vec<String>,
    /// Whether it has taken GTP's commands for a clock. `None` until they are sent.
    knows_clock: Option<bool>,
}

impl<G: Notation + View> GtpClient<G> {
    /// Starts `command` to play the game that begins at `start`. It reads the keys `option.NAME`,
    /// `time`, `skip_i` and `timeout`, and refuses any other that has not been read.
    pub fn start(
        command: &str,
        board: GtpBoard,
        start: G,
        keys: &mut Keys,
    ) -> Result<Self, InputError> {
        let board = GtpBoard { skips_i: keys.switch("skip_i")?.unwrap_or(board.skips_i), ..board };
        let settings = keys.options().iter().map(|(name, to)| format!("{name} {to}")).collect();
        let (time, timeout) = (keys.duration("time")?, keys.duration("timeout")?);
        keys.refuse_others()?;
        if time.is_some_and(|time| time.is_zero() || time.subsec_nanos() > 0) {
            return Err(InputError::new("GTP gives time in whole seconds, such as time=1s"));
        }
        let program = locate_program(command)?;
        let mut client = GtpClient { program, board, start, settings, time, timeout, engine: None };
        client.engine = Some(match client.open() {
            Ok(Ok(connection)) => RunningEngine::with_empty_board(connection),
            Ok(Err(refused)) => return Err(InputError::new(format!("the engine {refused}"))),
            Err(error) => Err(error),
        });
        Ok(client)
    }

    /// The inner error is a setting that the engine refuses, which is the user's to correct.
    fn open(&self) -> Result<Result<Connection, String>, PlayerError> {
        let mut engine = Connection::open(&self.program, self.timeout.unwrap_or(READY_TIMEOUT))?;
        let size = format!("boardsize {}", self.board.write_size());
        let time = self.time.map(time_per_move);
        for command in [&size].into_iter().chain(&time).chain(&self.settings) {
            if let Err(cause) = engine.ask(command)? {
                return Ok(Err(refusal(command, &cause)));
            }
        }
        Ok(Ok(engine))
    }

    fn restart(&self) -> Result<RunningEngine, PlayerError> {
        RunningEngine::with_empty_board(self.open()?.map_err(PlayerError::Failed)?)
    }

    /// The answer to `genmove`.
    fn generate(
        &self,
        engine: &mut RunningEngine,
        colour: &str,
        limits: &Limits,
    ) -> Result<String, PlayerError> {
        let time = limits.time.into_iter().chain(self.time).min();
        match (limits.clock, limits.time.and(time)) {
            (Some(clock), _) if self.time.is_none() => engine.set_clock(colour, clock.remaining)?,
            (_, Some(time)) => engine.connection.require(&time_per_move(time))?,
            _ if limits.depth.is_some() || limits.nodes.is_some() => {
                return Err(PlayerError::Unsupported(
                    "takes no depth or node limit over GTP".into(),
                ));
            }
            _ => {}
        }
        let allowed = time.into_iter().chain(limits.clock.map(|clock| clock.remaining)).min();
        let timeout = allowed.map(|time| time.saturating_add(GRACE));
        let timeout = timeout.or(self.timeout).unwrap_or(MOVE_TIMEOUT);
        let command = format!("genmove {colour}");
        let asked = Instant::now();
        let response = engine.connection.ask_within(&command, timeout, limits);
        if engine.knows_clock == Some(false) && allowed.is_some_and(|time| asked.elapsed() > time) {
            let cause = "ran out of time, but does not take GTP's commands for a clock";
            return Err(PlayerError::Unsupported(format!("{cause}; limit it by its own settings")));
        }
        response?.map_err(|cause| PlayerError::Failed(refusal(&command, &cause)))
    }

    /// The move that the engine calls `name`.
    fn read_answer(&self, game: &G, name: &str) -> Result<G::Move, PlayerError> {
        let cause = match self.board.read_move(game, name).map(|own| game.read_move(&own)) {
            Some(Ok(mv)) => return Ok(mv),
            None => "so it has a column I; add skip_i=off",
            _ if name.eq_ignore_ascii_case("swap-sides") => "and a match cannot change colours",
            _ => return Err(PlayerError::IllegalMove(quote(name))),
        };
        Err(PlayerError::Unsupported(format!("played {}, {cause}", quote(name))))
    }
}

/// Byo-yomi of one stone, which is how GTP says "this long for each move".
fn time_per_move(time: Duration) -> String {
    format!("time_settings 0 {} 1", time.as_secs().max(1))
}

impl RunningEngine {
    fn with_empty_board(mut connection: Connection) -> Result<Self, PlayerError> {
        connection.require("clear_board")?;
        Ok(RunningEngine { connection, plays: Vec::new(), knows_clock: None })
    }

    /// Brings the engine's board to the position after `plays`.
    fn catch_up(&mut self, plays: Vec<String>) -> Result<(), PlayerError> {
        if !plays.starts_with(&self.plays) {
            self.connection.require("clear_board")?;
            self.plays.clear();
        }
        for play in &plays[self.plays.len()..] {
            let command = format!("play {play}");
            match play.ends_with(GtpBoard::PASS) {
                // Some engines make forced passes by themselves, and refuse to be told of them.
                true => drop(self.connection.ask(&command)?),
                false => self.connection.require(&command)?,
            }
        }
        self.plays = plays;
        Ok(())
    }

    /// The time commands are optional in GTP, and some engines have only a shorter `time_left`.
    fn set_clock(&mut self, colour: &str, remaining: Duration) -> Result<(), PlayerError> {
        let seconds = remaining.as_secs().max(1);
        let mut accepts = |command: String| self.connection.ask(&command).map(|it| it.is_ok());
        let knew =
            self.knows_clock.map_or_else(|| accepts(format!("time_settings {seconds} 0 0")), Ok)?;
        let is_told = accepts(format!("time_left {colour} {seconds} 0"))?;
        if !is_told {
            accepts(format!("time_left {colour} {seconds}"))?;
        }
        self.knows_clock = Some(knew || is_told);
        Ok(())
    }
}

impl<G: Notation + View> Player<G> for GtpClient<G> {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let game = record.position();
        if game.legal_moves().is_empty() {
            return Err(SearchError::GameOver.into());
        } else if let Some(pass) = GtpBoard::forced_pass(game) {
            return Ok(Report::new(pass, Score::DRAW));
        }
        let cause = "cannot be sent this position over GTP; give the moves that lead to it";
        let plays = plays(&self.board, &self.start, record);
        let plays = plays.ok_or_else(|| PlayerError::Unsupported(cause.to_owned()))?;
        // After any error the engine is dropped: its next line could be a stale answer.
        let mut engine = self.engine.take().unwrap_or_else(|| self.restart())?;
        let started = Instant::now();
        engine.catch_up(plays)?;
        let name = self.generate(&mut engine, self.board.colour(game.turn()), &request.limits)?;
        if name.eq_ignore_ascii_case("resign") {
            self.engine = Some(Ok(engine));
            return Err(PlayerError::Resigned);
        }
        let best = self.read_answer(game, &name)?;
        engine.plays.push(play(&self.board, game, best));
        self.engine = Some(Ok(engine));
        let mut report = Report::new(best, Score::DRAW);
        report.elapsed = started.elapsed();
        Ok(report)
    }

    /// Restarts the engine now if necessary, while no clock is running.
    fn new_game(&mut self, _seed: u64) {
        self.engine = Some(match self.engine.take() {
            Some(engine) => engine.and_then(|old| RunningEngine::with_empty_board(old.connection)),
            None => self.restart(),
        });
    }
}
