//! Adversarial search for any [`Game`](anyply_game_core::Game).
//!
//! Every algorithm is a [`Search`]: give it a position and [`Limits`], and get a [`Report`]. To
//! write one of your own, see the [`toolkit`].
//!
//! ```
//! use anyply_games::{ConnectFour, connect_four::basic};
//! use anyply_search::prelude::*;
//!
//! let game = ConnectFour::default().read_position("445566", &mut Vec::new())?;
//! let report = Engine::new(basic).search(&game, &Limits::new().depth(8))?;
//! assert_eq!(report.score, Score::win_in(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "criterion")]
mod benchmark;
mod best_first;
mod blunder;
mod continuity;
mod counts;
mod endgame;
mod engine;
mod expectation;
mod expected;
mod growth;
mod limits;
mod lookahead;
mod mcts;
mod memory;
mod observer;
mod portion;
mod profile;
mod report;
mod solver;
mod sort;
mod textbook;
mod threads;
pub mod time;
pub mod toolkit;
mod unbounded;

#[cfg(feature = "criterion")]
pub use benchmark::benchmark;
pub use best_first::BestFirst;
pub use blunder::correct_blunder;
pub use counts::{CountTotals, Counts};
pub use endgame::solve_if_near;
pub use engine::{Engine, Params, Tunable};
pub use expectation::{Expectimax, Expectiminimax};
pub use limits::{
    Clock, Limits, MAX_DEPTH, MAX_TABLE_MIB, MAX_THREADS, STACK_BYTES, Signal, available_cores,
};
pub use lookahead::Lookahead;
pub use mcts::{AdaptiveMcts, Mcts, Playouts, Puct, Selected, Techniques, Visited, VisitedMove};
pub use observer::{Conclusion, Observer, Source};
pub use profile::GameProfile;
pub use report::{Line, Report, Search, SearchError};
pub use solver::{Mates, Solution, Solver};
pub use textbook::{Algorithm, Textbook};
pub use threads::lock;
pub use toolkit::MoveOrder;
pub use unbounded::{Choice, UnboundedMinimax};

/// Everything needed to write a game and search it.
pub mod prelude {
    pub use anyply_game_core::{
        Blind, Book, Card, Cards, Cell, Deck, Evaluator, Facts, FeatureSet, Features, Game,
        GeneralGame, History, InputError, Moves, NoTactics, Notation, Outcome, Payoffs, Picture,
        Plan, Playouts, Resampler, Rng, Score, ScoreKind, Seat, SeatView, Seen, Side, Suit,
        Surface, Tablebase, Tactics, Token, Turn, View, Viewer, Zone, conformance, key_of, perft,
        text,
    };
    pub use anyply_game_core::{Effect, MoveStep, Standing};

    pub use crate::{
        Clock, Engine, Expectiminimax, Limits, Mcts, Report, Search, SearchError, Signal, Solver,
    };
}
