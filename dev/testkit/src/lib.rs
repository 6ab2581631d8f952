//! Helpers that the workspace's tests share.

mod duel;
mod random_tree;
mod soak;
mod wide;

use std::io::Write;
use std::path::PathBuf;

use anyply_game_core::{Game, Rng, Score, ScoreKind};
use proptest::test_runner::{Config, RngSeed};

pub use duel::points_against;
pub use random_tree::RandomTree;
pub use soak::soak;
pub use wide::Wide;

/// A file or folder of the second tier of tests, by its path within `ANYPLY_TEST_DATA`.
///
/// Without that variable it reports the calling test as skipped and returns `None`.
///
/// # Panics
/// If the variable is set and the file is missing.
pub fn test_data(path: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("ANYPLY_TEST_DATA") else {
        let thread = std::thread::current();
        let test = thread.name().unwrap_or("a test");
        // The test harness hides `eprintln!` from passing tests.
        let _ = writeln!(std::io::stderr(), "skipped {test}: ANYPLY_TEST_DATA is not set");
        return None;
    };
    let file = PathBuf::from(root).join(path);
    assert!(file.exists(), "ANYPLY_TEST_DATA is set, but {} is missing", file.display());
    Some(file)
}

/// Settings for a property test that tries the same `cases` in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The position after `plies` random moves, or the last unfinished one if the game ends sooner.
pub fn random_position<G: Game>(mut game: G, seed: u64, plies: usize) -> G {
    let mut rng = Rng::new(seed);
    for _ in 0..plies {
        let Some(mv) = rng.pick_move(&game, &game.legal_moves()) else { break };
        let undo = game.apply(mv);
        if game.outcome().is_some() {
            game.undo(mv, undo);
            break;
        }
    }
    game
}

/// The exact `score` of a Connect Four position with so many `stones`, as Pascal Pons's test sets
/// give it: a win is 22 minus the winner's stones at the end.
pub fn pons_score(score: Score, stones: usize) -> i32 {
    let points = |plies: u32| 22 - (stones as i32 + plies as i32 + 1) / 2;
    match score.kind() {
        ScoreKind::WinIn(plies) => points(plies),
        ScoreKind::LossIn(plies) => -points(plies),
        _ => 0,
    }
}
