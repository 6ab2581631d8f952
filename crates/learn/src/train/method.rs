//! What a run needs of a kind of model.

use std::path::PathBuf;
use std::slice;

use anyply_game_core::{InputError, Rng};
use anyply_network::Model;

use super::adam::Adam;

/// The shards that are still to be read.
pub type Unread<'a> = slice::Iter<'a, PathBuf>;

/// How one kind of model holds positions, and learns from them. It keeps all of its weights in one
/// flat list, and does its work on the current pool of threads.
pub trait Method: Send + Sync {
    /// A bounded number of positions in memory.
    type Buffer: Default + Send + Sync;

    fn initial_weights(&self) -> Vec<f32>;

    /// Empties `buffer`, and reads shards into it until it is full or they run out. Returns the
    /// number of its positions.
    fn fill(
        &self,
        buffer: &mut Self::Buffer,
        held_out: bool,
        shards: &mut Unread<'_>,
    ) -> Result<usize, InputError>;

    /// Shuffles `buffer`, and cuts it into batches of about `size` positions, or fewer. Returns
    /// their number.
    fn cut(&self, buffer: &mut Self::Buffer, size: usize, rng: &mut Rng) -> usize;

    /// Takes one step of the optimiser, and returns the batch's summed loss.
    fn train(&mut self, adam: &mut Adam, buffer: &Self::Buffer, batch: usize, rate: f32) -> f64;

    /// The summed loss of all of `buffer`.
    fn loss(&mut self, weights: &[f32], buffer: &Self::Buffer) -> f64;

    fn model(&self, weights: &mut [f32]) -> Result<Model, InputError>;
}
