//! Trains evaluators. A [`Generator`] writes training data, from self-play or from recorded games. A
//! [`Trainer`] fits a [`Model`](anyply_network::Model) to it. [`selfplay`] learns from the rules alone.

mod curve;
mod data;
mod generations;
pub mod selfplay;
mod train;

use std::io;

use anyply_arena::{MatchError, PlayerError};
use anyply_game_core::InputError;

pub use curve::{is_learning_curve, learning_curve};
pub use data::{
    Generator, MoveTree, MoveTreeWriter, RecordedGame, Replay, Totals, check_data_folder,
    is_whole_shard, write_move_trees,
};
pub use generations::best_generation;
pub use train::{Epoch, Progress, Shape, Trained, Trainer};

/// Why learning could not start or go on. Finished shards and checkpoints are kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// A setting or a file is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A player failed.
    #[error("the player made no move: {0}")]
    Player(#[from] PlayerError),
    /// A test match failed.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The stop signal was raised. The same call resumes from there.
    #[error("interrupted")]
    Interrupted,
}
