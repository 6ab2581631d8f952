//! A GTP client: an outside engine as a player.

mod board;
mod connection;

use std::time::{Duration, Instant};

use anyply_game_core::text::quote;
use anyply_game_core::{Game, InputError, Notation, Score};
use anyply_search::{Limits, Report, SearchError};

pub use board::GtpBoard;
use connection::{Connection, refusal};

use super::process::READY_TIMEOUT;
use crate::{Keys, Player, PlayerError, Program, Record, Request, locate_program};

/// GTP has no sign of progress, so a move with no time limit may take this long.
const MOVE_TIMEOUT: Duration = Duration::from_secs(600);
/// How late a move may be, since an engine knows its time only in whole seconds.
const GRACE: Duration = Duration::from_secs(2);

/// An outside engine, run as a child process and driven over the Go Text Protocol.
pub struct GtpClient {
    program: Program,
    board: GtpBoard,
    start_key: u64,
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
    has_clock: bool,
}

impl GtpClient {
    /// Starts `command` to play the game that begins at `start`. It reads the keys `option.NAME`,
    /// `time`, `skip_i` and `timeout`, and refuses any other that has not been read.
    pub fn start(
        command: &str,
        board: GtpBoard,
        start: &impl Game,
        keys: &mut Keys,
    ) -> Result<Self, InputError> {
        let board = GtpBoard { skips_i: keys.switch("skip_i")?.unwrap_or(false), ..board };
        let settings = keys.options().iter().map(|(name, to)| format!("{name} {to}")).collect();
        let (time, timeout) = (keys.duration("time")?, keys.duration("timeout")?);
        keys.refuse_others()?;
        if time.is_some_and(|time| time.is_zero() || time.subsec_nanos() > 0) {
            return Err(InputError::new("GTP gives time in whole seconds, such as time=1s"));
        }
        let (program, start_key) = (locate_program(command)?, start.key());
        let mut client =
            GtpClient { program, board, start_key, settings, time, timeout, engine: None };
        client.engine = Some(match client.open() {
            Ok(mut connection) => match client.configure(&mut connection) {
                Ok(Err(refused)) => return Err(InputError::new(format!("the engine {refused}"))),
                Ok(Ok(())) => RunningEngine::with_empty_board(connection),
                Err(error) => Err(error),
            },
            Err(error) => Err(error),
        });
        Ok(client)
    }

    fn open(&self) -> Result<Connection, PlayerError> {
        Connection::open(&self.program, self.timeout.unwrap_or(READY_TIMEOUT))
    }

    /// The inner error is a setting that the engine refuses, which is the user's to correct.
    fn configure(&self, engine: &mut Connection) -> Result<Result<(), PlayerError>, PlayerError> {
        let size = format!("boardsize {}", self.board.write_size());
        let time = self.time.map(time_per_move);
        for command in [&size].into_iter().chain(&time).chain(&self.settings) {
            if let Err(cause) = engine.ask(command)? {
                return Ok(Err(refusal(command, &cause)));
            }
        }
        Ok(Ok(()))
    }

    fn restart(&self) -> Result<RunningEngine, PlayerError> {
        let mut connection = self.open()?;
        self.configure(&mut connection)??;
        RunningEngine::with_empty_board(connection)
    }

    fn plays<G: Notation>(&self, record: &Record<G>) -> Vec<String> {
        let mut game = record.start().clone();
        let write_and_apply = |&mv| {
            let play = self.play(&game, mv);
            game.apply(mv);
            play
        };
        record.moves().iter().map(write_and_apply).collect()
    }

    fn play<G: Notation>(&self, game: &G, mv: G::Move) -> String {
        let name = self.board.write_move(&game.write_move(mv));
        format!("{} {name}", self.board.colour(game.turn()))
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
                return Err(PlayerError::Failed("takes no depth or node limit over GTP".into()));
            }
            _ => {}
        }
        let allowed = time.into_iter().chain(limits.clock.map(|clock| clock.remaining)).min();
        let timeout = allowed.map(|time| time.saturating_add(GRACE));
        let timeout = timeout.or(self.timeout).unwrap_or(MOVE_TIMEOUT);
        let command = format!("genmove {colour}");
        let response = engine.connection.ask_within(&command, timeout, limits)?;
        response.map_err(|cause| refusal(&command, &cause))
    }
}

/// Byo-yomi of one stone, which is how GTP says "this long for each move".
fn time_per_move(time: Duration) -> String {
    format!("time_settings 0 {} 1", time.as_secs().max(1))
}

impl RunningEngine {
    fn with_empty_board(mut connection: Connection) -> Result<Self, PlayerError> {
        connection.require("clear_board")?;
        Ok(RunningEngine { connection, plays: Vec::new(), has_clock: false })
    }

    /// Brings the engine's board to the position after `plays`.
    fn catch_up(&mut self, plays: Vec<String>) -> Result<(), PlayerError> {
        if !plays.starts_with(&self.plays) {
            self.connection.require("clear_board")?;
            self.plays.clear();
        }
        for play in &plays[self.plays.len()..] {
            let command = format!("play {play}");
            match self.connection.ask(&command)? {
                // Some engines make forced passes by themselves, and refuse to be told of them.
                Err(cause) if !play.ends_with(GtpBoard::PASS) => {
                    return Err(refusal(&command, &cause));
                }
                _ => {}
            }
        }
        self.plays = plays;
        Ok(())
    }

    /// The time commands are optional in GTP. The referee's clock runs whether or not they work.
    fn set_clock(&mut self, colour: &str, remaining: Duration) -> Result<(), PlayerError> {
        let seconds = remaining.as_secs().max(1);
        if !std::mem::replace(&mut self.has_clock, true) {
            let _ = self.connection.ask(&format!("time_settings {seconds} 0 0"))?;
        }
        self.connection.ask(&format!("time_left {colour} {seconds} 0")).map(drop)
    }
}

impl<G: Notation> Player<G> for GtpClient {
    fn choose(
        &mut self,
        record: &Record<G>,
        request: &Request,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let game = record.position();
        match game.legal_moves()[..] {
            [] => return Err(SearchError::GameOver.into()),
            [only] if game.write_move(only) == GtpBoard::PASS => {
                return Ok(Report::new(only, Score::DRAW));
            }
            _ if record.start().key() != self.start_key => {
                let cause = "cannot be sent a position over GTP; give the moves that lead to it";
                return Err(PlayerError::Failed(cause.to_owned()));
            }
            _ => {}
        }
        // After any error the engine is dropped: its next line could be a stale answer.
        let mut engine = self.engine.take().unwrap_or_else(|| self.restart())?;
        let started = Instant::now();
        engine.catch_up(self.plays(record))?;
        let name = self.generate(&mut engine, self.board.colour(game.turn()), &request.limits)?;
        if name.eq_ignore_ascii_case("resign") {
            self.engine = Some(Ok(engine));
            return Err(PlayerError::Resigned);
        }
        let best = self.board.read_move(&name).and_then(|name| game.read_move(&name).ok());
        let best = best.ok_or_else(|| PlayerError::IllegalMove(quote(&name)))?;
        engine.plays.push(self.play(game, best));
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
