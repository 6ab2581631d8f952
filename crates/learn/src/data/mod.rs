//! Generates, stores and reads training data.

mod generator;
mod move_tree;
mod plan;
mod recorded;
mod shard;
mod training_game;

pub use generator::{Generator, Totals};
pub use move_tree::{MoveTree, MoveTreeWriter, Replay};
pub use recorded::RecordedGame;
pub(crate) use shard::{Shard, list_shards};
pub use shard::{check_data_folder, is_whole_shard, write_move_trees};
pub(crate) use training_game::Example;
#[cfg(test)]
pub(crate) use training_game::list_inputs;
