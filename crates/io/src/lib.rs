//! Text and file helpers that know no game. The other packages re-export what their users need;
//! the rest is for anyply's own use, and may change.

mod error;
#[cfg(feature = "files")]
pub mod files;
pub mod game_texts;
pub mod hosted;
pub mod layout;
pub mod lines;
pub mod pasted;
pub mod quantities;
pub mod words;

use std::hash::{BuildHasher, RandomState};

pub use error::InputError;

/// A seed that differs from call to call, and from run to run.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// Whether this program runs under `nohup`, which a handler for SIGHUP would undo. Safe Rust cannot
/// ask, but a child inherits the setting.
#[cfg(unix)]
pub fn ignores_hangup() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).status();
    !child.is_ok_and(|status| status.code().is_none())
}
