//! Runs a command inside another program, such as a Python interpreter.

use std::sync::Arc;

use anyply_arena::{Player, PlayerSpec};
use anyply_search::Signal;
use anyply_session::{AnyGame, Registry, Session};
use clap::{FromArgMatches, Subcommand};

use crate::commands::GameCommand;
use crate::{Console, Error};

/// What a command uses in place of the terminal.
pub trait Host: Send + Sync {
    /// Results, with their own line ends.
    fn output(&self, text: &str);

    /// A line that is not a result, such as a progress report.
    fn note(&self, note: &str);

    /// Something was repaired or left out.
    fn warn(&self, warning: &str);

    /// How the work goes, with the fraction that is `done` if that is known.
    fn progress(&self, done: Option<f64>, line: &str);

    /// A line that the user has typed, or `None` at the end of input.
    fn read_line(&self) -> Option<String>;

    /// Ends the command, as Ctrl-C does.
    fn interrupt(&self) -> Signal;

    /// The host's own player in a match, if `spec` names one.
    fn player(&self, spec: &PlayerSpec) -> Option<Box<dyn Player<AnyGame>>>;
}

/// Runs `command` on `session`. The `arguments` are those that follow the game's name.
pub fn run(
    command: &str,
    session: &mut dyn Session,
    arguments: &[String],
    wants_json: bool,
    host: Arc<dyn Host>,
) -> Result<(), Error> {
    let words = ["", command, "GAME"].into_iter().chain(arguments.iter().map(String::as_str));
    let matches = GameCommand::augment_subcommands(clap::Command::new(""));
    let command = matches.try_get_matches_from(words);
    let command = command.and_then(|matches| GameCommand::from_arg_matches(&matches));
    let console = Console::hosted(wants_json, host);
    command.map_err(|usage| cause_of(&usage))?.run(session, &Registry::new(), &console)
}

/// The first paragraph of a message about `usage`. The rest is about the command line.
fn cause_of(usage: &clap::Error) -> Error {
    let message = usage.to_string();
    let cause = message.split("\n\n").next().unwrap_or_default();
    Error::Input(cause.trim_start_matches("error: ").trim_end().to_owned())
}
