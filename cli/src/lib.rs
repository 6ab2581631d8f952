//! The games and commands of the `anyply` program, for other programs that want the same.

#[cfg(not(target_arch = "wasm32"))]
mod book;
#[cfg(not(target_arch = "wasm32"))]
mod input;
#[cfg(not(target_arch = "wasm32"))]
mod suite;

use anyply::Console;
use anyply::prelude::*;

/// Every bundled game, and the chess tools.
///
/// ```
/// assert_eq!(anyply_cli::registry().session("chess")?.legal_moves().len(), 20);
/// # Ok::<(), anyply::prelude::InputError>(())
/// ```
pub fn registry() -> Registry {
    let registry = anyply_bundled::registry(Console::warning_sink);
    #[cfg(not(target_arch = "wasm32"))]
    let registry = registry
        .command::<suite::Suite>("suite")
        .with_extension(input::ANNOTATED_PGN)
        .command::<book::BookCommand>("book");
    registry
}
