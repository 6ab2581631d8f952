//! The core that every front end shares: a [`Registry`] of games, and a [`Session`] for a game in
//! progress, which hides the game's type and takes and returns moves as text.
//!
//! It knows nothing of terminals or HTTP, and builds for WebAssembly.

/// Starts what only the commands use, such as checks, matches and training. Most of it needs the
/// system's clock, files or threads, and this keeps its code out of a static site.
macro_rules! assert_has_system {
    () => {
        if cfg!(target_os = "unknown") {
            unimplemented!("this cannot run in a browser");
        }
    };
}

mod any_game;
mod any_player;
mod configured;
mod described;
mod entry;
#[doc(hidden)]
pub mod explore;
mod info;
mod inputs;
#[doc(hidden)]
pub mod json;
mod learned;
mod named;
mod outside;
mod reader;
mod recorded;
mod registry;
mod saved;
mod session;
mod setup;
mod solved;
mod table_results;
mod typed;

#[doc(hidden)]
pub use any_game::AnyGame;
pub use entry::{Entry, Playable};
pub use info::GameInfo;
pub use named::{Analysis, NamedLine, NamedMove, Turn};
pub use reader::MoveReader;
pub use recorded::RecordedGames;
pub use registry::Registry;
#[doc(hidden)]
pub use saved::tree;
pub use saved::{Details, RecordFormat, SavedGame};
pub use session::{Session, Thinker};
#[doc(hidden)]
pub use setup::{BenchPlan, Learner, Setup};
#[doc(hidden)]
pub use solved::{NamedMates, Solved, Solving};
#[doc(hidden)]
pub use table_results::TableResult;

/// Everything needed to write a game, search it and register it.
pub mod prelude {
    pub use anyply_arena::Roster;
    pub use anyply_search::prelude::*;

    pub use crate::{Entry, Registry};
}
