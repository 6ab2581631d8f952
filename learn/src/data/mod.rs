//! Training data: making it, keeping it, and reading it back.

mod generator;
mod lesson;
mod shard;

pub use generator::{Generator, RecordedGame, Totals};
pub(crate) use lesson::Example;
pub(crate) use shard::{Shard, list_shards};
