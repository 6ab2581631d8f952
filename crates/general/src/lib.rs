//! Searches for any [`GeneralGame`](anyply_game_core::GeneralGame).
//!
//! Each is a [`GeneralSearch`]: give it what one seat has seen, and get a [`Decision`]. None is ever
//! given the true position. It imagines games that fit, which a [`Sampler`] draws.

pub mod cfr;
mod check;
mod decision;
mod engine;
mod ismcts;
mod learned;
mod profile;
mod sampler;
mod textbook;
mod words;
mod work;

pub use cfr::Strategy;
pub use check::GeneralCheck;
pub use decision::{Candidate, Decision, GeneralSearch};
pub use engine::{
    EQUILIBRIUM, GeneralEngine, Learned, Shared, UNSEARCHED, expected_payoffs, trial,
};
pub use ismcts::Ismcts;
pub use learned::{GeneralWeights, Trained, Training};
pub use profile::GeneralProfile;
pub use sampler::{Sampler, World};
pub use textbook::{MaxN, Paranoid};
