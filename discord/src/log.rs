//! The log, which goes to stderr.

use std::fmt::Display;
use std::io::Write;

pub fn log(message: impl Display) {
    // There is nowhere left to report that stderr is closed.
    let _ = writeln!(std::io::stderr(), "{message}");
}
