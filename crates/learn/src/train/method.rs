//! What gradient descent needs of a kind of model.

use anyply_game_core::InputError;
use anyply_network::{Buckets, Model};

use super::adam::Adam;
use super::chains::Batch;

/// A kind of model, with all of its weights in one flat list. Checkpoints hold that list.
pub trait Method: Send {
    fn buckets(&self) -> &Buckets;

    fn initial_weights(&self) -> Vec<f32>;

    /// Adds the output for each position of `batch` to the list `outputs`.
    fn forward(&mut self, weights: &[f32], batch: &Batch, outputs: &mut Vec<f32>);

    /// Takes a step of the optimiser, given the `slopes` of the loss by those outputs.
    fn descend(&mut self, adam: &mut Adam, batch: &Batch, slopes: &[f32], rate: f32);

    /// The model whose outputs are those of `weights`, times `scale`, plus `offset`.
    fn model(&self, weights: &[f32], scale: f32, offset: f32) -> Result<Model, InputError>;
}
