//! The searches, tested through their public API.

mod adaptive;
mod agreement;
mod dice;
mod engine;
mod expectation;
mod puct;
mod reuse;
mod stopping;
mod trees;
mod unbounded;
