//! The searches, tested through their public API.

mod agreement;
mod engine;
