//! The `anyply` program: every generic command for every game, and the chess tools.

mod chess;
mod games;

use anyply_app::prelude::*;

fn main() -> ExitCode {
    Registry::new()
        .game(games::tictactoe())
        .game(games::mnk())
        .game(games::connect_four())
        .game(games::othello())
        .game(games::kalah())
        .game(games::pig())
        .game(chess::standard())
        .game(chess::chess960())
        .command::<chess::Suite>("suite")
        .command::<chess::Review>("review")
        .command::<chess::BookCommand>("book")
        .run()
}
