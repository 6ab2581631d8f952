//! The GUI's side of the UCI protocol, with one running engine.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyply_game_core::text::{nearest, quote};
use anyply_game_core::{Game, InputError, Side};
use anyply_search::{Clock, Limits, Report};

use super::super::process::{POLL_PERIOD, Process, READY_TIMEOUT};
use super::dialect::UciDialect;
use super::info::InfoCollector;
use super::option::EngineOption;
use super::supervisor::{Action, Supervisor};
use crate::player::is_unlimited;
use crate::{PlayerError, Program, Record};

pub(super) struct Connection {
    process: Process,
    timeout: Option<Duration>,
    /// The engine's options, each with the value that we last gave it.
    options: Vec<(EngineOption, Option<String>)>,
}

/// The contents of a `position` and a `go` command.
pub(super) struct SearchRequest<'a, G: Game> {
    pub record: &'a Record<G>,
    pub limits: Limits,
    pub opponent_clock: Option<Clock>,
    pub lines: usize,
}

impl Connection {
    pub fn open(program: &Program, timeout: Option<Duration>) -> Result<Self, PlayerError> {
        let process = Process::start(program)?;
        let mut connection = Connection { process, timeout, options: Vec::new() };
        connection.exchange("uci", "uciok")?;
        Ok(connection)
    }

    pub fn option(&self, name: &str) -> Option<&EngineOption> {
        self.options.iter().map(|(option, _)| option).find(|option| option.is_named(name))
    }

    /// Sets an option, unless it has that value already. An unknown option or invalid value is an
    /// error.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        let found = self.options.iter_mut().find(|(option, _)| option.is_named(name));
        let Some((option, last)) = found else { return Err(self.no_such_option(name)) };
        if let Some(value) = option.normalise(value)?.filter(|value| last.as_ref() != Some(value)) {
            self.process.send(&match &value[..] {
                "" => format!("setoption name {}", option.name),
                _ => format!("setoption name {} value {value}", option.name),
            });
            *last = Some(value);
        }
        Ok(())
    }

    fn no_such_option(&self, name: &str) -> InputError {
        let names = || self.options.iter().map(|(option, _)| &option.name[..]);
        let hint = match nearest(name, names()) {
            Some(known) => format!("the nearest is {}", quote(known)),
            None if self.options.is_empty() => "it has none".to_owned(),
            None => format!("it has {}", Vec::from_iter(names().map(quote)).join(", ")),
        };
        InputError::new(format!("the engine has no option {}; {hint}", quote(name)))
    }

    pub fn new_game(&mut self) -> Result<(), PlayerError> {
        self.process.send("ucinewgame");
        self.exchange("isready", "readyok")
    }

    /// Sends `request` and waits for `reply`, noting any options that are declared on the way.
    fn exchange(&mut self, request: &str, reply: &str) -> Result<(), PlayerError> {
        self.process.send(request);
        let (asked, timeout) = (Instant::now(), self.timeout.unwrap_or(READY_TIMEOUT));
        while asked.elapsed() < timeout {
            let Some(line) = self.process.receive(POLL_PERIOD)? else { continue };
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                [word, ..] if *word == reply => return Ok(()),
                ["option", "name", rest @ ..] if request == "uci" => {
                    self.options.push((EngineOption::read(rest), None));
                }
                _ => {}
            }
        }
        Err(self.process.no_answer(request, timeout))
    }

    pub fn search<G: Game, D: UciDialect<G>>(
        &mut self,
        dialect: &D,
        request: &SearchRequest<G>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, PlayerError> {
        let game = request.record.position();
        let go = request.go();
        self.process.send(&request.position(dialect)?);
        self.process.send(&go);
        let started = Instant::now();
        let timed = |mut report: Report<G::Move>| {
            report.elapsed = started.elapsed();
            report
        };
        let mut info = InfoCollector::new(game, D::read_move, request.lines);
        let mut supervisor = Supervisor::new(&request.limits, self.timeout);
        let cause = loop {
            let elapsed = started.elapsed();
            match supervisor.check(info.progress, elapsed) {
                Action::Wait => {}
                Action::Stop => self.process.send("stop"),
                Action::Hung => {
                    break format!("hung: no move {:.1} s after `{go}`", elapsed.as_secs_f64());
                }
                Action::Idle(time) => {
                    break format!(
                        "reported no progress for {:.1} s after `{go}`; if it is only slow, raise \
                         its key `timeout`",
                        time.as_secs_f64()
                    );
                }
            }
            let Some(line) = self.process.receive(POLL_PERIOD)? else { continue };
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                ["info", words @ ..] => {
                    info.read(words).into_iter().for_each(|report| progress(&timed(report)));
                }
                ["bestmove", rest @ ..] => {
                    let name = rest.first().unwrap_or(&"");
                    let best = D::read_move(game, name)
                        .ok_or_else(|| PlayerError::IllegalMove(quote(name)))?;
                    return Ok(timed(info.report(best)));
                }
                _ => {}
            }
        };
        Err(PlayerError::Unresponsive(cause))
    }
}

impl<G: Game> SearchRequest<'_, G> {
    /// The position with the moves that led to it, so that the engine knows of repetitions.
    fn position<D: UciDialect<G>>(&self, dialect: &D) -> Result<String, PlayerError> {
        let omitted = D::omitted_moves(self.record, &self.limits);
        let (omitted, sent) = self.record.moves().split_at(omitted);
        let mut game = self.record.start().clone();
        for &mv in omitted {
            game.apply(mv);
        }
        let mut command = format!("position {}", dialect.write_position(&game)?);
        for (index, &mv) in sent.iter().enumerate() {
            command.extend([if index == 0 { " moves " } else { " " }, &D::write_move(&game, mv)]);
            game.apply(mv);
        }
        Ok(command)
    }

    fn go(&self) -> String {
        let Limits { depth, nodes, time, clock, .. } = self.limits;
        // Many engines read a time of 0 as no limit.
        let millis = |time: Duration| (time.as_millis() as u64).max(1);
        let mut parameters =
            vec![("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", time.map(millis))];
        if let Some(own) = clock {
            let other = self.opponent_clock.unwrap_or(own);
            let is_white = self.record.position().turn() == Side::First;
            let (white, black) = if is_white { (own, other) } else { (other, own) };
            parameters.extend([
                ("wtime", Some(millis(white.remaining))),
                ("btime", Some(millis(black.remaining))),
                ("winc", Some(white.increment.as_millis() as u64)),
                ("binc", Some(black.increment.as_millis() as u64)),
                ("movestogo", own.moves_to_go.map(u64::from)),
            ]);
        }
        let mut command =
            String::from(if is_unlimited(&self.limits) { "go infinite" } else { "go" });
        for (name, value) in parameters.into_iter().filter_map(|(name, value)| Some((name, value?)))
        {
            let _ = write!(command, " {name} {value}");
        }
        command
    }
}
