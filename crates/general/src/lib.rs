//! Searches for any [`GeneralGame`](anyply_game_core::GeneralGame).
//!
//! Each is a [`GeneralSearch`]: give it what one seat has seen, and get a [`Decision`]. None is ever
//! given the true position. It imagines games that fit.

pub mod cfr;
mod decision;
mod profile;

pub use cfr::Strategy;
pub use decision::{Candidate, Decision, GeneralSearch};
pub use profile::GeneralProfile;
