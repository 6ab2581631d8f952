//! The controller's side of GTP, with one running engine.

use std::time::{Duration, Instant};

use anyply_game_core::text::quote;
use anyply_search::Limits;

use super::super::process::{POLL_PERIOD, Process};
use crate::{PlayerError, Program};

pub(super) struct Connection {
    process: Process,
    /// How long a command other than `genmove` may take.
    timeout: Duration,
}

/// The first line of a success or of a failure.
pub(super) type Response = Result<String, String>;

impl Connection {
    pub fn open(program: &Program, timeout: Duration) -> Result<Self, PlayerError> {
        Ok(Connection { process: Process::start(program)?, timeout })
    }

    /// Sends a command that the engine may refuse.
    pub fn ask(&mut self, command: &str) -> Result<Response, PlayerError> {
        self.ask_within(command, self.timeout, &Limits::new())
    }

    /// Sends a command without which the engine cannot know the game.
    pub fn require(&mut self, command: &str) -> Result<(), PlayerError> {
        self.ask(command)?
            .map(drop)
            .map_err(|cause| PlayerError::Unsupported(refusal(command, &cause)))
    }

    /// GTP cannot interrupt a search, so after a timeout or a stop signal the connection is of no
    /// more use.
    pub fn ask_within(
        &mut self,
        command: &str,
        timeout: Duration,
        stops: &Limits,
    ) -> Result<Response, PlayerError> {
        self.process.send(command);
        let (asked, mut response) = (Instant::now(), None);
        while asked.elapsed() < timeout {
            if stops.is_stopped() {
                return Err(PlayerError::Unresponsive("was stopped before it moved".to_owned()));
            }
            let Some(line) = self.process.receive(POLL_PERIOD)? else { continue };
            match response {
                Some(response) if line.trim().is_empty() => return Ok(response),
                Some(_) => {}
                None => response = read_response(&line),
            }
        }
        Err(self.process.no_answer(command, timeout))
    }
}

/// `None` for a line that starts no response, such as a banner.
fn read_response(line: &str) -> Option<Response> {
    let text = line.get(1..)?.trim().to_owned();
    match line.as_bytes()[0] {
        b'=' => Some(Ok(text)),
        b'?' => Some(Err(text)),
        _ => None,
    }
}

pub(super) fn refusal(command: &str, cause: &str) -> String {
    format!("answered `{command}` with the error {}", quote(cause))
}
