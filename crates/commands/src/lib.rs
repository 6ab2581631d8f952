//! Gives any game a command line: `play`, `analyse`, `solve`, `match` and the rest.
//!
//! A game that implements [`Game`], [`Notation`] and [`View`] needs only this `main`:
//!
//! ```no_run
//! # use anyply_tictactoe::TicTacToe as MyGame;
//! use anyply_commands::prelude::*;
//!
//! fn main() -> ExitCode {
//!     Registry::new().game(Entry::new("mygame", MyGame::default())).run()
//! }
//! ```
//!
//! The feature `serve` adds the browser interface, `site` builds that as static files, and `png`
//! adds `show --png`.
//!
//! An [`Entry`] adds options, evaluators and more to a game, and a [`Command`] adds to the program.
//! Other front ends reach the games of a [`Registry`] through a [`Session`], which hides their
//! types.
//!
//! [`Game`]: anyply_game_core::Game
//! [`Notation`]: anyply_game_core::Notation
//! [`View`]: anyply_game_core::View

mod board;
mod commands;
mod console;
mod diagram;
mod error;
#[doc(hidden)]
pub mod hosted;
mod images;
mod input;
mod interrupt;
mod program;
mod progress;

pub use anyply_arena as arena;
pub use anyply_learn as learn;
pub use anyply_network as network;
pub use anyply_picture as picture;
pub use anyply_search as search;
#[doc(hidden)]
pub use anyply_session::json::score_json;
pub use anyply_session::{
    Analysis, Details, Entry, GameInfo, MoveReader, NamedLine, NamedMove, Playable, RecordFormat,
    RecordedGames, SavedGame, Session, Thinker, Turn,
};
pub use clap;
pub use console::Console;
pub use error::Error;
pub use program::{Command, Registry};

/// Everything needed to write a game, search it and give it a command line.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use anyply_arena::Roster;
    pub use anyply_search::prelude::*;

    pub use crate::{Entry, Registry};
}
