//! Text and file helpers that know no game. The other packages re-export what their users need;
//! the rest is for anyply's own use, and may change.

mod error;
#[cfg(feature = "files")]
pub mod files;
pub mod game_texts;
pub mod hosted;
pub mod layout;
pub mod lines;
mod movetext;
pub mod pasted;
pub mod quantities;
pub mod words;

use std::hash::{BuildHasher, RandomState};

pub use error::InputError;

/// A seed that differs from call to call, and from run to run.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0)
}

/// Whether this program runs under `nohup`, which a handler for SIGHUP would undo.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call asks for a signal's action without setting it")]
pub fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
