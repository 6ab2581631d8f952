/// Text that could not be read. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error with this message, which starts in lower case and has no full stop.
    pub fn new(message: impl Into<String>) -> Self {
        InputError(message.into())
    }

    /// The same error with its location in front, such as `line 6`.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        InputError(format!("{place}: {}", self.0))
    }
}
