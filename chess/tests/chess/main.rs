//! The chess package, tested through its public API.

mod books;
mod conformance;
mod endings;
mod engine;
mod exchanges;
mod letters;
mod network;
mod perft;
mod pgn;
mod properties;
mod rules;
mod solving;
mod text;
