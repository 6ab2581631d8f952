//! Equilibria of games that are small enough to hold, by counterfactual regret minimisation (CFR).
//!
//! The game is walked once, into a [`GameTree`] in sequence form. Nothing after that knows the game.

mod best_response;
mod error;
mod file;
mod for_engine;
mod off_path;
mod payoff_matrix;
mod regret;
mod size;
mod solve;
mod strategy;
mod tree;
mod treeplex;
mod walk;

pub use best_response::Quality;
pub use error::TreeError;
pub use file::StrategyFile;
pub use solve::{Checkpoint, Equilibrium, Goal};
pub use strategy::Strategy;
pub use tree::GameTree;
