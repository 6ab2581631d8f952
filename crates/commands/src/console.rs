//! Everything that commands print goes through here.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyply_game_core::InputError;
use anyply_search::{Signal, lock};
use anyply_session::{Error, Monitor};
use serde::Serialize;

use crate::host::Host;
use crate::input::Input;
use crate::interrupt;
use crate::progress::Progress;

/// When stderr is not a terminal, a long job prints a status line this often.
const LOG_PERIOD: Duration = Duration::from_secs(10);
/// On a terminal, the status line is rebuilt at most this often.
const REDRAW_PERIOD: Duration = Duration::from_millis(50);

/// The terminal: results go to stdout, and progress and warnings to stderr.
pub struct Console {
    wants_json: bool,
    shown: Mutex<Progress>,
    last_status: Mutex<Instant>,
    /// Takes the terminal's place.
    host: Option<Arc<dyn Host>>,
}

impl Console {
    pub(crate) fn new(wants_json: bool) -> Self {
        let last_status = Mutex::new(Instant::now());
        Console { wants_json, shown: Mutex::default(), last_status, host: None }
    }

    pub(crate) fn is_hosted(&self) -> bool {
        self.host.is_some()
    }

    pub(crate) fn with_host(host: Arc<dyn Host>) -> Self {
        Console { host: Some(host), ..Console::new(false) }
    }

    /// Whether someone types the input, rather than a file or a pipe.
    pub(crate) fn is_interactive(&self) -> bool {
        self.host.is_some() || io::stdin().is_terminal()
    }

    /// Whether `--json` was given.
    pub fn wants_json(&self) -> bool {
        self.wants_json
    }

    /// Whether results may use colour and more than ASCII: not when piped, or with `NO_COLOR`.
    pub(crate) fn has_colour(&self) -> bool {
        AutoStream::choice(&io::stdout()) != ColorChoice::Never
    }

    /// Prints a line of results. A JSON value prints as one line.
    pub fn line(&self, line: impl Display) -> Result<(), Error> {
        self.text(format_args!("{line}\n"))
    }

    /// Prints `result` as one line of JSON if that was asked for, and otherwise as `text`.
    pub fn result(
        &self,
        result: &impl Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<(), Error> {
        let json = || serde_json::to_string(result).map_err(|error| Error::Output(error.into()));
        self.line(if self.wants_json { json()? } else { text() })
    }

    /// Prints results with no newline added, and flushes them.
    pub fn text(&self, text: impl Display) -> Result<(), Error> {
        if let Some(host) = &self.host {
            let text = text.to_string();
            host.output(&if self.has_colour() { text } else { strip_str(&text).to_string() });
            return Ok(());
        }
        self.erase_progress();
        let mut out = anstream::stdout().lock();
        out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()).map_err(Error::Output)
    }

    /// Wipes the screen, and what has scrolled off it.
    pub(crate) fn clear_screen(&self) -> Result<(), Error> {
        const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
        /// For a host that is no terminal, such as a notebook.
        const BLANK_LINES: usize = 100;
        self.erase_progress();
        // This is no colour, so it goes past the streams that would strip it under `NO_COLOR`.
        let clear =
            |out: &mut dyn Write| out.write_all(CLEAR.as_bytes()).and_then(|()| out.flush());
        match &self.host {
            Some(host) if io::stdout().is_terminal() => host.output(CLEAR),
            Some(host) => host.output(&"\n".repeat(BLANK_LINES)),
            None if self.wants_json => clear(&mut io::stderr()).map_err(Error::Output)?,
            None => clear(&mut io::stdout()).map_err(Error::Output)?,
        }
        Ok(())
    }

    /// Prints a line to stderr that is not a result, such as a progress report.
    pub fn note(&self, note: impl Display) {
        if let Some(host) = &self.host {
            return host.note(&note.to_string());
        }
        self.erase_progress();
        // There is nowhere left to report that stderr is closed.
        let _ = writeln!(anstream::stderr(), "{note}");
    }

    /// Reports something that was repaired or left out.
    pub fn warn(&self, warning: impl Display) {
        self.labelled(AnsiColor::Yellow, "warning", &warning);
    }

    /// Takes warnings from code that has no console. Each is shown once, however many players raise
    /// it.
    pub fn warning_sink() -> Arc<dyn Fn(&str) + Send + Sync> {
        static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        Arc::new(|warning| {
            if lock(&SHOWN).insert(warning.to_owned()) {
                Console::new(false).warn(warning);
            }
        })
    }

    /// Reports something that could not be done.
    pub fn error(&self, error: impl Display) {
        self.labelled(AnsiColor::Red, "error", &error);
    }

    /// Shows a line on a terminal until anything else is printed.
    pub fn progress(&self, line: impl Display) {
        self.draw(None, line.to_string());
    }

    /// Like [`progress`](Console::progress), with a bar that is `done` full, from 0 to 1.
    pub(crate) fn progress_bar(&self, done: f64, line: impl Display) {
        self.draw(Some(done), line.to_string());
    }

    fn draw(&self, done: Option<f64>, line: String) {
        if let Some(host) = &self.host {
            return host.status(done, &|| line.clone());
        }
        lock(&self.shown).draw(done, line);
    }

    /// A signal that Ctrl-C, SIGTERM and SIGHUP raise from now on, instead of killing the program.
    /// A second Ctrl-C still kills it.
    pub fn interrupt(&self) -> Signal {
        static INTERRUPT: OnceLock<Signal> = OnceLock::new();
        let own = || INTERRUPT.get_or_init(interrupt::install).clone();
        self.host.as_ref().map_or_else(own, |host| host.stop_signal())
    }

    /// Standard input. Waiting for it ends with an error at Ctrl-C.
    pub fn input(&self) -> impl io::Read + Send + use<> {
        self.keyboard()
    }

    pub(crate) fn keyboard(&self) -> Input {
        Input::new(self.host.clone(), self.interrupt())
    }

    fn labelled(&self, colour: AnsiColor, label: &str, message: &dyn Display) {
        if let Some(host) = &self.host {
            return host.warn(&message.to_string());
        }
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.note(format_args!("{style}{label}:{style:#} {message}"));
    }

    fn erase_progress(&self) {
        *lock(&self.shown) = Progress::default();
    }
}

impl Monitor for Console {
    /// Reports a long job's progress: as a line or a bar on a terminal, and otherwise periodically.
    fn status(&self, done: Option<f64>, line: &dyn Fn() -> String) {
        let is_terminal = self.host.is_some() || Progress::is_visible();
        let mut last = lock(&self.last_status);
        if last.elapsed() >= if is_terminal { REDRAW_PERIOD } else { LOG_PERIOD } {
            *last = Instant::now();
            match done {
                _ if is_terminal => self.draw(done, line()),
                Some(done) => self.note(format_args!("{} ({:.0}% done)", line(), 100.0 * done)),
                None => self.note(line()),
            }
        }
    }

    fn note(&self, note: &str) {
        Console::note(self, note);
    }

    fn warn(&self, warning: &str) {
        Console::warn(self, warning);
    }

    fn skip(&self, error: &InputError) {
        self.error(error);
    }

    fn stop_signal(&self) -> Signal {
        self.interrupt()
    }
}
