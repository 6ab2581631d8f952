//! The chess package, tested through its public API.

mod exchanges;
mod perft;
mod properties;
mod rules;
