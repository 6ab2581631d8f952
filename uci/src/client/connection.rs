//! Our side of the conversation with one running engine.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyply_arena::{PlayerError, Record};
use anyply_chess::{Chess, ChessMove, ChessTactics};
use anyply_game_core::text::quote;
use anyply_game_core::{Game, Side, Tactics};
use anyply_search::{Clock, Limits, Report};

use super::info::Findings;
use super::locate::Program;
use super::process::Process;

/// Unless the user sets a timeout, an engine gets this long to get ready...
const READY_TIME: Duration = Duration::from_secs(10);
/// ...and may search for this long, where no time is set, with no sign of getting anywhere.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// How late a move may be before the engine is told to stop, and how long it then has.
const GRACE: Duration = Duration::from_secs(1);
/// How often the stop signal is looked at.
const POLL_PERIOD: Duration = Duration::from_millis(10);

pub(super) struct Connection {
    process: Process,
    timeout: Option<Duration>,
    /// The engine's options by its own spelling, each with the value that we last gave it.
    options: Vec<(String, Option<String>)>,
}

/// What an engine is asked about a position.
pub(super) struct Question<'a> {
    pub record: &'a Record<Chess>,
    pub limits: Limits,
    pub opponent_clock: Option<Clock>,
    pub lines: usize,
}

impl Connection {
    pub fn open(program: &Program, timeout: Option<Duration>) -> Result<Self, PlayerError> {
        let process = Process::start(program);
        let process =
            process.map_err(|e| PlayerError::Failed(format!("could not be started: {e}")))?;
        let mut connection = Connection { process, timeout, options: Vec::new() };
        connection.exchange("uci", "uciok")?;
        Ok(connection)
    }

    pub fn option_names(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|(name, _)| &name[..])
    }

    /// Sets an option if it has another value. Returns whether the engine has the option.
    pub fn set(&mut self, name: &str, value: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
        let option = self.options.iter_mut().find(|(known, _)| plain(known) == plain(name));
        let Some((name, last)) = option else { return false };
        if last.replace(value.to_owned()).as_deref() != Some(value) {
            self.process.send(&match value {
                "" => format!("setoption name {name}"),
                _ => format!("setoption name {name} value {value}"),
            });
        }
        true
    }

    pub fn new_game(&mut self) -> Result<(), PlayerError> {
        self.process.send("ucinewgame");
        self.exchange("isready", "readyok")
    }

    /// Sends `request` and waits for `reply`, noting any options that are declared on the way.
    fn exchange(&mut self, request: &str, reply: &str) -> Result<(), PlayerError> {
        self.process.send(request);
        let (asked, patience) = (Instant::now(), self.timeout.unwrap_or(READY_TIME));
        while asked.elapsed() < patience {
            let Some(line) = self.process.receive(POLL_PERIOD)? else { continue };
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                [word, ..] if *word == reply => return Ok(()),
                ["option", "name", rest @ ..] if request == "uci" => {
                    let name = rest.split(|&word| word == "type").next().unwrap_or(rest);
                    self.options.push((name.join(" "), None));
                }
                _ => {}
            }
        }
        Err(PlayerError::Unresponsive(format!("did not answer `{request}` within {patience:?}")))
    }

    pub fn search(
        &mut self,
        question: &Question,
        progress: &mut dyn FnMut(&Report<ChessMove>),
    ) -> Result<Report<ChessMove>, PlayerError> {
        let game = question.record.position();
        let go = question.go();
        self.process.send(&question.position());
        self.process.send(&go);
        let started = Instant::now();
        let timed = |mut report: Report<ChessMove>| {
            report.elapsed = started.elapsed();
            report
        };
        let mut findings = Findings::new(game, question.lines);
        let (mut last_headway, mut stopped) = (started, None::<Instant>);
        while stopped.is_none_or(|stopped| stopped.elapsed() < GRACE) {
            let idle = last_headway.elapsed() > self.timeout.unwrap_or(IDLE_TIME);
            if stopped.is_none() && question.is_overdue(started.elapsed(), idle) {
                self.process.send("stop");
                stopped = Some(Instant::now());
            }
            let Some(line) = self.process.receive(POLL_PERIOD)? else { continue };
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                ["info", words @ ..] => {
                    let before = findings.headway();
                    findings.read(words).into_iter().for_each(|report| progress(&timed(report)));
                    if findings.headway() != before {
                        last_headway = Instant::now();
                    }
                }
                ["bestmove", rest @ ..] => {
                    let name = rest.first().unwrap_or(&"");
                    let best =
                        game.read_uci(name).map_err(|_| PlayerError::IllegalMove(quote(name)))?;
                    return Ok(timed(findings.report(best)));
                }
                _ => {}
            }
        }
        let waited = started.elapsed().as_secs_f64();
        Err(PlayerError::Unresponsive(format!("hung: no move {waited:.1} s after `{go}`")))
    }
}

impl Question<'_> {
    /// The number of opening moves that the engine is not told of.
    ///
    /// Replaying a game takes an engine as long as a shallow search. So off the clock, as when it
    /// labels, it hears only of the moves since the last that cannot be taken back.
    fn untold_moves(&self) -> usize {
        if self.limits.clock.is_some() || self.limits.time.is_some() {
            return 0;
        }
        let plies_until_draw = |game: &Chess| ChessTactics.plies_until_draw(game);
        match plies_until_draw(self.record.position()) {
            0 => 0,
            left => {
                let reversible = plies_until_draw(&Chess::default()) - left;
                self.record.moves().len().saturating_sub(reversible as usize)
            }
        }
    }

    /// The position with the moves that led to it, so that the engine knows of repetitions.
    fn position(&self) -> String {
        let (untold, told) = self.record.moves().split_at(self.untold_moves());
        let mut game = self.record.start().clone();
        for &mv in untold {
            game.apply(mv);
        }
        let mut command = match game.fen() {
            fen if fen == Chess::default().fen() && !game.is_chess960() => {
                "position startpos".into()
            }
            fen => format!("position fen {fen}"),
        };
        for (index, &mv) in told.iter().enumerate() {
            command.extend([if index == 0 { " moves " } else { " " }, &game.uci(mv)]);
            game.apply(mv);
        }
        command
    }

    fn go(&self) -> String {
        let Limits { depth, nodes, time, clock, .. } = self.limits;
        // Many engines read a time of 0 as no limit.
        let millis = |time: Duration| (time.as_millis() as u64).max(1);
        let mut figures =
            vec![("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", time.map(millis))];
        if let Some(own) = clock {
            let other = self.opponent_clock.unwrap_or(own);
            let is_white = self.record.position().turn() == Side::First;
            let (white, black) = if is_white { (own, other) } else { (other, own) };
            figures.extend([
                ("wtime", Some(millis(white.remaining))),
                ("btime", Some(millis(black.remaining))),
                ("winc", Some(white.increment.as_millis() as u64)),
                ("binc", Some(black.increment.as_millis() as u64)),
                ("movestogo", own.moves_to_go.map(u64::from)),
            ]);
        }
        let mut command = String::from(if self.is_endless() { "go infinite" } else { "go" });
        for (name, figure) in figures.into_iter().filter_map(|(name, figure)| Some((name, figure?)))
        {
            let _ = write!(command, " {name} {figure}");
        }
        command
    }

    fn is_endless(&self) -> bool {
        matches!(self.limits, Limits { depth: None, nodes: None, time: None, clock: None, .. })
    }

    /// Whether the engine should be told to stop, `elapsed` after it began.
    fn is_overdue(&self, elapsed: Duration, is_idle: bool) -> bool {
        let on_clock = self.limits.clock.map(|clock| clock.remaining);
        let allowed = on_clock.into_iter().chain(self.limits.time).min();
        self.limits.is_stopped()
            || match allowed {
                Some(allowed) => elapsed > allowed.saturating_add(GRACE),
                None => is_idle && !self.is_endless(),
            }
    }
}
