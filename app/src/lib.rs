//! Gives any game a command line: `play`, `analyse`, `solve`, `match` and the rest.
//!
//! A game that implements [`Game`], [`Notation`] and [`View`] needs only this `main`:
//!
//! ```no_run
//! # use anyply_tictactoe::TicTacToe as MyGame;
//! use anyply_app::prelude::*;
//!
//! fn main() -> ExitCode {
//!     Registry::new().game(Entry::new("mygame", MyGame::default())).run()
//! }
//! ```
//!
//! The feature `serve` adds the browser interface, and `png` adds `show --png`.
//!
//! An [`Entry`] adds options, evaluators and more to a game, and a [`Command`] adds to the program.
//! Other interfaces reach the games of a [`Registry`] through a [`Session`], which hides their types.
//!
//! [`Game`]: anyply_game_core::Game
//! [`Notation`]: anyply_game_core::Notation
//! [`View`]: anyply_game_core::View

mod board;
mod commands;
mod console;
mod entry;
mod error;
mod format;
mod input;
mod interrupt;
mod program;
mod reader;
mod registry;
mod saved;
#[cfg(feature = "serve")]
mod serve;
mod session;

pub use anyply_arena as arena;
#[doc(hidden)]
pub use anyply_game_core::stable_key;
pub use anyply_learn as learn;
pub use anyply_network as network;
pub use anyply_picture as picture;
pub use anyply_search as search;
pub use clap;
pub use commands::learn::RecordedGames;
pub use console::Console;
pub use entry::{Entry, Playable};
pub use error::Error;
#[doc(hidden)]
pub use format::score_json;
pub use program::Command;
pub use reader::MoveReader;
pub use registry::{GameInfo, Registry};
pub use saved::{Details, RecordFormat, SavedGame};
pub use session::{Analysis, NamedLine, NamedMove, Session, Thinker, Turn};

/// Everything needed to write a game, search it and give it a command line.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use anyply_arena::Roster;
    pub use anyply_search::prelude::*;

    pub use crate::{Entry, Registry};
}

/// A seed that differs from call to call, and from run to run.
fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};

    RandomState::new().hash_one(0)
}
