//! The games and commands of the `anyply` program, for other programs that want the same.

mod chess;
mod games;

use anyply_app::Registry;
use anyply_chess::PieceLetters;

/// Every bundled game, and the chess tools.
///
/// ```
/// assert_eq!(anyply::registry().session("chess")?.legal_moves().len(), 20);
/// # Ok::<(), anyply_app::prelude::InputError>(())
/// ```
pub fn registry() -> Registry {
    Registry::new()
        .game(games::tictactoe())
        .game(games::mnk())
        .game(games::connect_four())
        .game(games::othello())
        .game(games::kalah())
        .game(games::pig())
        .game(chess::standard(PieceLetters::default()))
        .game(chess::chess960(PieceLetters::default()))
        .command::<chess::Suite>("suite")
        .command::<chess::Review>("review")
        .command::<chess::BookCommand>("book")
}
