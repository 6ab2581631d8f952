//! Training data: making it, keeping it, and reading it back.

mod generator;
mod jobs;
mod lesson;
mod recorded;
mod shard;

pub use generator::{Generator, Totals};
pub(crate) use lesson::Example;
pub use recorded::RecordedGame;
pub(crate) use shard::{Shard, list_shards};
