//! The games and commands of the `anyply` program, for other programs that want the same.

mod analyst;
mod book;
mod input;
mod review;
mod suite;

use anyply_app::{Console, Registry};

/// Every bundled game, and the chess tools.
///
/// ```
/// assert_eq!(anyply::registry().session("chess")?.legal_moves().len(), 20);
/// # Ok::<(), anyply_app::prelude::InputError>(())
/// ```
pub fn registry() -> Registry {
    Registry::from(anyply_bundled::registry(Console::warn_once))
        .command::<suite::Suite>("suite")
        .command::<review::Review>("review")
        .command::<book::BookCommand>("book")
}
