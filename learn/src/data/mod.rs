//! Training data: making it, keeping it, and reading it back.

mod generator;
mod jobs;
mod lesson;
mod move_tree;
mod plan;
mod recorded;
mod shard;

pub use generator::{Generator, Totals};
pub(crate) use lesson::Example;
pub(crate) use move_tree::Rules;
pub use move_tree::{MoveTree, MoveTreeWriter};
pub use recorded::RecordedGame;
pub(crate) use shard::{Shard, list_shards};
pub use shard::{is_whole_shard, write_move_trees};
