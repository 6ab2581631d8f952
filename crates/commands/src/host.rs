//! What takes the terminal's place when `play` runs inside another program, such as Python.

use anyply_session::Monitor;

/// The output and the keyboard of a game.
pub trait Host: Monitor + Send {
    /// Text to show, with its own line ends.
    fn output(&self, text: &str);
    /// A line that the user has typed, or `None` at the end of input.
    fn read_line(&self) -> Option<String>;
}
