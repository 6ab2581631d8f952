//! Trains networks with buckets. Each thread takes some slices of the network, so the number of
//! threads does not change the result.

mod chains;
mod layers;
mod slice;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use aligned_vec::{AVec, avec};
use anyply_game_core::{InputError, Rng};
use anyply_network::{Layers, Model, OUTPUT_SCALE};
use rayon::prelude::*;

use super::Trainer;
use super::adam::Adam;
use super::loss::{expectation, target};
use super::method::{Method, Unread};
use chains::{Batch, Chain, ChainWriter, Chains, Link};
use slice::Layout;
pub use slice::TILE;

const HELD_OUT_BYTES: usize = 32 << 20;
/// Shards are read this many at a time, side by side.
const SHARDS_AT_ONCE: usize = 8;
const MAX_BATCH: usize = 16_384;
const WEIGHT_DECAY: f32 = 0.015;
/// About how much of their error the positions of a chain share.
const CORRELATION: f32 = 0.3;

#[derive(Default)]
pub struct Buffer {
    shards: Vec<Chains>,
    /// Where each was read from.
    paths: Vec<PathBuf>,
    /// Every chain, with the number of its shard.
    order: Vec<(u32, Chain)>,
    chains_per_batch: usize,
}

impl Buffer {
    fn positions(&self) -> usize {
        self.shards.iter().map(Chains::positions).sum()
    }

    fn push(&mut self, path: &Path, shard: Chains) {
        let number = self.shards.len() as u32;
        self.order.extend(shard.chains.iter().map(|&chain| (number, chain)));
        self.paths.push(path.to_owned());
        self.shards.push(shard);
    }

    /// Empties the buffer. If it had all of `wanted`, it returns them, so as not to read them again.
    fn empty(&mut self, wanted: &[PathBuf]) -> HashMap<PathBuf, Chains> {
        self.order.clear();
        let had: HashMap<_, _> = self.paths.drain(..).zip(self.shards.drain(..)).collect();
        if wanted.iter().all(|path| had.contains_key(path)) { had } else { HashMap::new() }
    }
}

pub struct Bucketed<'a> {
    trainer: &'a Trainer,
    start: Layers,
    layout: Layout,
    batch: Batch,
    /// For each slice, its share of each position's output.
    shares: Vec<Vec<f32>>,
    /// For each position, the slope of the loss by the output.
    slopes: Vec<f32>,
    /// For each slice, its rows and biases as integers.
    rounded: Vec<AVec<i16>>,
    /// For each thread, the gradient of the slice in hand.
    gradients: Vec<AVec<f32>>,
}

impl<'a> Bucketed<'a> {
    pub fn new(trainer: &'a Trainer, width: usize) -> Result<Self, InputError> {
        let fresh = layers::random(&trainer.set, width, &mut Rng::new(trainer.seed));
        let start = match trainer.start.as_ref().map(Model::layers) {
            None => fresh,
            Some(Some(mut start)) if start.biases.len() <= width && start.buckets.outputs() > 1 => {
                layers::scale(&mut start, trainer.steepness);
                layers::widen(start, &fresh)
            }
            Some(_) => {
                let cause = format!(
                    "the weights to start from are no bucketed network of width {width} or less"
                );
                return Err(InputError::new(cause));
            }
        };
        let (layout, slices) = (layers::layout(&trainer.set, &start.buckets), width / TILE);
        Ok(Bucketed {
            trainer,
            start,
            layout,
            batch: Batch::default(),
            shares: vec![Vec::new(); slices],
            slopes: Vec::new(),
            rounded: vec![avec![0; (layout.biases + 1) * TILE]; slices],
            gradients: vec![avec![0.0; layout.end * TILE]; trainer.jobs.min(slices)],
        })
    }

    /// Makes a batch of `chains`, sets its slopes, and returns its summed loss.
    fn forward(&mut self, weights: &[f32], buffer: &Buffer, chains: &[(u32, Chain)]) -> f64 {
        // Chains that use the same buckets find their rows in the cache.
        let mut chains = chains.to_vec();
        chains.sort_by_key(|(_, chain)| chain.viewpoints);
        let chains = chains.iter().map(|&(shard, chain)| (&buffer.shards[shard as usize], chain));
        self.batch.gather(&self.start.buckets, chains);
        let slices = weights.par_chunks_exact(self.layout.end * TILE);
        let output_biases = slices.remainder();
        slices.zip(&mut self.shares).zip(&mut self.rounded).for_each(
            |((slice, shares), rounded)| {
                slice::forward(
                    self.layout,
                    slice.as_chunks().0,
                    rounded.as_chunks_mut().0,
                    &self.batch,
                    shares,
                );
            },
        );
        let (links, mut total) = (&self.batch.links, 0.0);
        self.slopes.clear();
        self.slopes.extend(links.iter().map(|link| output_biases[usize::from(link.output_bucket)]));
        for shares in &self.shares {
            self.slopes.iter_mut().zip(shares).for_each(|(output, share)| *output += share);
        }
        let (mut links, mut outputs) = (&links[..], &mut self.slopes[..]);
        for &length in &self.batch.lengths {
            let chain =
                links.split_off(..length.into()).zip(outputs.split_off_mut(..length.into()));
            total += chain.map_or(0.0, |(links, outputs)| f64::from(chain_loss(links, outputs)));
        }
        total
    }
}

/// Returns the summed loss of a chain, and replaces its `outputs` by the slopes.
///
/// Neighbouring positions share much of their error, which a plain fit would count once for each,
/// and learn by heart. So the slopes discount the chain's mean error (generalised least squares).
fn chain_loss(links: &[Link], outputs: &mut [f32]) -> f32 {
    let errors =
        links.iter().zip(&*outputs).map(|(link, &output)| expectation(output).0 - link.target);
    let shared = errors.sum::<f32>() * CORRELATION / (1.0 + (links.len() - 1) as f32 * CORRELATION);
    let mut loss = 0.0;
    for (link, output) in links.iter().zip(outputs) {
        let (expected, derivative) = expectation(*output);
        loss += (expected - link.target).powi(2);
        *output = 2.0 * (expected - link.target - shared) * derivative;
    }
    loss
}

impl Method for Bucketed<'_> {
    type Buffer = Buffer;

    fn initial_weights(&self) -> Vec<f32> {
        layers::to_slices(self.layout, &self.start)
    }

    fn fill(
        &self,
        buffer: &mut Buffer,
        held_out: bool,
        shards: &mut Unread<'_>,
    ) -> Result<usize, InputError> {
        let Trainer { result_weight, steepness, memory_mib, .. } = *self.trainer;
        let read = |path: &PathBuf| {
            let mut writer = ChainWriter::new(&self.start.buckets);
            self.trainer.replay(path, held_out, |example| {
                if let Some(target) = target(&example, result_weight, steepness) {
                    writer.add(&example, target);
                }
            })?;
            Ok(writer.finish())
        };
        let mut room = if held_out { HELD_OUT_BYTES } else { memory_mib.saturating_mul(1 << 20) };
        let mut kept = buffer.empty(shards.as_slice());
        while room > 0 && shards.len() > 0 {
            let next = Vec::from_iter(shards.take(SHARDS_AT_ONCE).map(|it| (it, kept.remove(it))));
            let next =
                next.into_par_iter().map(|(it, kept)| (it, kept.map_or_else(|| read(it), Ok)));
            for (path, shard) in next.collect::<Vec<(_, Result<_, InputError>)>>() {
                let shard = shard?;
                room = room.saturating_sub(shard.bytes());
                buffer.push(path, shard);
            }
        }
        Ok(buffer.positions())
    }

    fn cut(&self, buffer: &mut Buffer, size: usize, rng: &mut Rng) -> usize {
        rng.shuffle(&mut buffer.order);
        let batches = buffer.positions().div_ceil(size.min(MAX_BATCH));
        buffer.chains_per_batch = buffer.order.len().div_ceil(batches.max(1)).max(1);
        buffer.order.len().div_ceil(buffer.chains_per_batch)
    }

    fn train(&mut self, adam: &mut Adam, buffer: &Buffer, batch: usize, rate: f32) -> f64 {
        let chains = buffer.order.chunks(buffer.chains_per_batch).nth(batch).unwrap_or_default();
        let loss = self.forward(&adam.weights, buffer, chains);
        let Bucketed { layout, batch, slopes, gradients, rounded, .. } = self;
        let (step, weights, averages) = adam.step(slopes.len(), rate, WEIGHT_DECAY);
        let size = layout.end * TILE;
        let (weights, output_biases) = weights.split_at_mut(rounded.len() * size);
        let (averages, bias_averages) = averages.split_at_mut(weights.len());

        let mut slices =
            Vec::from_iter(weights.chunks_mut(size).zip(averages.chunks_mut(size)).zip(&*rounded));
        let per_thread = slices.len().div_ceil(gradients.len());
        slices.par_chunks_mut(per_thread).zip(gradients).for_each(|(slices, gradient)| {
            for ((slice, averages), rounded) in slices {
                let (slice, gradient) = (slice.as_chunks_mut().0, gradient.as_chunks_mut().0);
                slice::backward(*layout, slice, rounded.as_chunks().0, batch, slopes, gradient);
                slice::descend(*layout, step, slice, averages, gradient);
            }
        });
        let mut gradient = vec![0.0; output_biases.len()];
        for (link, slope) in batch.links.iter().zip(slopes.iter()) {
            gradient[usize::from(link.output_bucket)] += slope;
        }
        step.apply(output_biases, bias_averages, &gradient);
        loss
    }

    fn loss(&mut self, weights: &[f32], buffer: &Buffer) -> f64 {
        buffer.order.chunks(MAX_BATCH).map(|chains| self.forward(weights, buffer, chains)).sum()
    }

    fn model(&self, weights: &mut [f32]) -> Result<Model, InputError> {
        let Trainer { set, offset, steepness, .. } = self.trainer;
        let mut layers = layers::from_slices(self.layout, &self.start.buckets, weights);
        layers::scale(&mut layers, steepness.recip());
        let offset = f32::from(*offset) / OUTPUT_SCALE as f32;
        layers.output_biases.iter_mut().for_each(|bias| *bias += offset);
        Model::network(set, &layers)
    }
}

#[cfg(test)]
mod tests {
    use anyply_game_core::{Evaluator, Features, Game};
    use anyply_tictactoe::TicTacToe;

    use super::*;
    use crate::data::{Example, list_inputs};

    /// The positions of a random game, as one buffer with these scores.
    fn buffer_of(method: &Bucketed<'_>, mut score: impl FnMut(&TicTacToe) -> i16) -> Buffer {
        let (mut game, mut rng) = (TicTacToe::new(5, 5, 5).unwrap(), Rng::new(3));
        let mut writer = ChainWriter::new(&method.start.buckets);
        let mut add = |game: &TicTacToe| {
            let mut inputs = Vec::new();
            list_inputs(game, &mut inputs);
            let example = Example {
                inputs: &inputs,
                mover: game.turn(),
                phase: 0,
                score: Some(score(game)),
                result: None,
            };
            writer.add(&example, target(&example, 0.0, 1.0).unwrap());
        };
        for _ in 0..24 {
            // A sibling first, so that the next position has a feature removed.
            let [sibling, mv] =
                [(); 2].map(|()| rng.pick_move(&game, &game.legal_moves()).unwrap());
            game.apply(sibling);
            add(&game);
            game.undo(sibling, ());
            game.apply(mv);
            add(&game);
        }
        let shard = writer.finish();
        let order: Vec<_> = shard.chains.iter().map(|&chain| (0, chain)).collect();
        Buffer { shards: vec![shard], paths: Vec::new(), chains_per_batch: order.len(), order }
    }

    fn trainer() -> Trainer {
        let set = TicTacToe::new(5, 5, 5).unwrap().feature_set();
        Trainer::new(set.input_buckets(|feature| (feature == 12).then_some((1, true))))
    }

    fn noisy_weights(method: &Bucketed<'_>) -> Vec<f32> {
        let mut rng = Rng::new(1);
        method
            .initial_weights()
            .iter()
            .map(|weight| weight + 0.1 * (rng.fraction() as f32 - 0.5))
            .collect()
    }

    #[test]
    fn the_rounded_model_is_the_trained_one() {
        let trainer = trainer();
        let mut method = Bucketed::new(&trainer, 128).unwrap();
        let mut weights = noisy_weights(&method);
        let mut model = method.model(&mut weights).unwrap();
        let buffer = buffer_of(&method, |game| {
            model.reset(game);
            model.evaluate(game).raw() as i16
        });
        assert!(buffer.order.len() < buffer.positions() / 4);
        assert!((method.loss(&weights, &buffer) / buffer.positions() as f64).sqrt() < 0.005);
    }

    #[test]
    fn gradients_match_finite_differences() {
        let trainer = trainer();
        let mut method = Bucketed::new(&trainer, TILE).unwrap();
        let (weights, buffer) = (noisy_weights(&method), buffer_of(&method, |_| 300));
        method.forward(&weights, &buffer, &buffer.order);
        let (layout, slopes) = (method.layout, method.slopes.clone());
        let mut gradient = vec![[0.0; TILE]; layout.end];
        slice::backward(
            layout,
            weights.as_chunks().0,
            method.rounded[0].as_chunks().0,
            &method.batch,
            &slopes,
            &mut gradient,
        );
        let (step, mut large) = (Layers::INPUT_ONE.recip(), 0);
        for (at, &slope) in gradient[..layout.shared].as_flattened().iter().enumerate().step_by(7) {
            let [up, down] = [step, -step].map(|step| {
                let mut moved = weights.clone();
                moved[at] += step;
                method.forward(&moved, &buffer, &buffer.order);
                method.shares[0]
                    .iter()
                    .zip(&slopes)
                    .map(|(share, slope)| share * slope)
                    .sum::<f32>()
            });
            let measured = (up - down) / (2.0 * step);
            assert!(
                (measured - slope).abs() < 0.002 + 0.02 * slope.abs(),
                "{at}: {measured} {slope}"
            );
            large += usize::from(slope.abs() > 0.02);
        }
        assert!(large > 100, "{large}");
    }
}
