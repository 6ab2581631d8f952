//! Adversarial search for any [`Game`](anyply_game_core::Game).
//!
//! Every algorithm is a [`Search`]: give it a position and [`Limits`], and get a [`Report`].

#[cfg(feature = "criterion")]
mod benchmark;
mod best_first;
mod budget;
mod cpu;
mod cursor;
mod deepening;
mod engine;
mod expectation;
mod growth;
mod limits;
mod mcts;
mod memory;
mod observer;
mod prospect;
mod report;
mod solver;
mod table;
mod textbook;

#[cfg(feature = "criterion")]
pub use benchmark::benchmark;
pub use best_first::BestFirst;
pub use engine::{Engine, Params};
pub use expectation::{Expectimax, Expectiminimax};
pub use limits::{Clock, Limits, MAX_DEPTH, MAX_THREADS, Signal, available_cores};
pub use mcts::Mcts;
pub use memory::MAX_TABLE_MIB;
pub use observer::{Finding, Observer, Source};
pub use report::{Line, Report, Search, SearchError};
pub use solver::{Solution, Solver};
pub use textbook::{Algorithm, Ordering, Textbook};

/// Everything needed to write a game and search it.
pub mod prelude {
    pub use anyply_game_core::*;

    pub use crate::{Engine, Limits, Mcts, Report, Search, Solver, available_cores};
}
