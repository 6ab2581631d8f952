use std::io;

use anyply_arena::{MatchError, PlayerError};
use anyply_game_core::InputError;
use anyply_learn::LearnError;
use anyply_search::SearchError;

/// Why an operation ended early. Each kind has its own exit status.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input: status 2.
    #[error("{0}")]
    Input(String),
    /// A check failed or the work was aborted: status 1.
    #[error("{0}")]
    Failed(String),
    /// Results could not be written: status 1, or 0 and no message if the pipe was closed.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

impl Error {
    /// The exit status for this error.
    pub fn status(&self) -> u8 {
        match self {
            Error::Input(_) => 2,
            Error::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Error::Failed(_) | Error::Output(_) => 1,
        }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Error::Input(error.to_string())
    }
}

/// A file that could not be written. The error names it.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Failed(error.to_string())
    }
}

impl From<PlayerError> for Error {
    fn from(error: PlayerError) -> Self {
        match error {
            PlayerError::Search(error) => error.into(),
            PlayerError::System(cause) => {
                Error::Failed(format!("the machine failed the player: {cause}"))
            }
            _ => Error::Failed(format!("the player made no move: {error}")),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        Error::Input(error.to_string())
    }
}

impl From<LearnError> for Error {
    fn from(error: LearnError) -> Self {
        match error {
            LearnError::Input(error) | LearnError::Match(MatchError::Input(error)) => error.into(),
            LearnError::Player(error) => error.into(),
            LearnError::Interrupted => {
                Error::Failed("interrupted; the same command goes on from here".to_owned())
            }
            _ => Error::Failed(error.to_string()),
        }
    }
}
