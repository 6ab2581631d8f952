//! anyply's own games, for every front end. What is public here is for anyply's own packages, and
//! may change; other programs call `anyply_cli::registry`.

#[cfg(feature = "chess")]
pub mod chess;
#[cfg(feature = "games")]
mod games;
#[cfg(feature = "games")]
mod general;
#[cfg(feature = "games")]
mod rules;
mod warn;

use anyply_session::Registry;

pub use warn::{Warn, WarningSink};

/// Every bundled game.
#[cfg_attr(not(feature = "chess"), expect(unused_variables))]
pub fn registry(warn: Warn) -> Registry {
    let registry = Registry::new();
    #[cfg(feature = "games")]
    let registry = registry
        .game(games::tictactoe())
        .game(games::mnk())
        .game(games::connect_four())
        .game(games::othello())
        .game(games::kalah())
        .game(games::pig())
        .game(games::hex())
        .game(games::gomoku())
        .game(games::checkers())
        .game(games::dots())
        .game(games::quoridor());
    #[cfg(feature = "chess")]
    let registry = chess::register(registry, warn);
    #[cfg(feature = "games")]
    let registry = general::register(registry);
    registry
}
