//! Everything that commands print goes through here.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyply_search::Signal;

use crate::input::Input;
use crate::{Error, interrupt};

/// A progress line must not wrap, or it could not be erased.
const PROGRESS_COLUMNS: usize = 79;
const ERASE_LINE: &str = "\r\x1b[K";

/// The terminal: results go to stdout, and progress and warnings to stderr.
#[derive(Debug)]
pub struct Console {
    wants_json: bool,
    shows_progress: AtomicBool,
}

impl Console {
    pub(crate) fn new(wants_json: bool) -> Self {
        Console { wants_json, shows_progress: AtomicBool::new(false) }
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

    /// Prints results as they are, at once.
    pub fn text(&self, text: impl Display) -> Result<(), Error> {
        self.erase_progress();
        let mut out = anstream::stdout().lock();
        out.write_all(text.to_string().as_bytes()).and_then(|()| out.flush()).map_err(Error::Output)
    }

    /// Prints a line that is no result, such as how far the work has come.
    pub fn note(&self, note: impl Display) {
        self.erase_progress();
        // There is nowhere left to report that stderr is closed.
        let _ = writeln!(anstream::stderr(), "{note}");
    }

    /// Reports something that was repaired or left out.
    pub fn warn(&self, warning: impl Display) {
        self.labelled(AnsiColor::Yellow, "warning", &warning);
    }

    /// Reports something that could not be done.
    pub fn error(&self, error: impl Display) {
        self.labelled(AnsiColor::Red, "error", &error);
    }

    /// Whether stderr is a terminal, on which [`progress`](Console::progress) shows.
    pub(crate) fn is_watched(&self) -> bool {
        io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    /// Shows a line on a terminal until anything else is printed.
    pub fn progress(&self, line: impl Display) {
        if self.is_watched() {
            let line: String = line.to_string().chars().take(PROGRESS_COLUMNS).collect();
            self.shows_progress.store(true, Ordering::Relaxed);
            let _ = io::stderr().write_all(format!("{ERASE_LINE}{line}").as_bytes());
        }
    }

    /// The signal that Ctrl-C, SIGTERM and SIGHUP raise from now on, where they would have killed
    /// the program. A second Ctrl-C still does.
    pub fn interrupt(&self) -> Signal {
        static INTERRUPT: OnceLock<Signal> = OnceLock::new();
        INTERRUPT.get_or_init(interrupt::install).clone()
    }

    /// Standard input. Waiting for it ends with an error at Ctrl-C.
    pub fn input(&self) -> impl io::Read + Send + use<> {
        Input::new(self.interrupt())
    }

    fn labelled(&self, colour: AnsiColor, label: &str, message: &dyn Display) {
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.note(format_args!("{style}{label}:{style:#} {message}"));
    }

    fn erase_progress(&self) {
        if self.shows_progress.swap(false, Ordering::Relaxed) {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.erase_progress();
    }
}
