//! Write a game's rules, and get a strong opponent, a solver, matches and a board to play on.

pub use anyply_arena as arena;
#[cfg(feature = "cli")]
pub use anyply_commands::{Command, Console, Error, Registry, clap, score_json};
pub use anyply_picture as picture;
pub use anyply_search as search;
#[cfg(feature = "bench")]
pub use anyply_search::benchmark;
#[cfg(not(feature = "cli"))]
pub use anyply_session::Registry;
pub use anyply_session::{Entry, Session};

/// Everything needed to write a game, search it and give it a command line.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use anyply_arena::Roster;
    pub use anyply_search::prelude::*;

    pub use crate::{Entry, Registry};
}
