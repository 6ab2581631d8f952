//! One run of a [`Trainer`]: streaming, shuffling, batches and checkpoints.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use aligned_vec::{AVec, avec};
use anyply_arena::write_atomically;
use anyply_game_core::{InputError, Rng, stable_key};
use anyply_network::Envelope;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::buffer::{Sample, SampleBuffer};
use super::gradient::accumulate;
use super::{Epoch, Progress, Shape, Trained, Trainer};
use crate::LearnError;
use crate::data::Shard;

const CHECKPOINT: Envelope = Envelope::new("checkpoint", 1);
/// Shards are read in random order until they fill this much, and then shuffled together: about a
/// million positions of chess, from a hundred shards.
const BUFFER_BYTES: usize = 64 << 20;
const HELD_OUT_BYTES: usize = 8 << 20;
const MAX_BATCH: usize = 8192;
/// Little data is cut into smaller batches, so that an epoch still has about this many steps.
const MIN_STEPS: usize = 100;
/// A thread gets at least this many positions of a batch.
const MIN_SAMPLES_PER_THREAD: usize = 512;
/// The hidden units of this many positions fit the cache beside a slice of the network.
const SAMPLES_IN_CACHE: usize = 256;
/// Pulls a network's weights towards zero, against overfitting.
const WEIGHT_DECAY: f32 = 0.05;

#[derive(Serialize, Deserialize)]
struct State {
    /// A hash of the data and the settings.
    settings_hash: u64,
    adam: Adam,
    epochs: Vec<Epoch>,
}

pub struct Run<'a> {
    trainer: &'a Trainer,
    shards: Vec<PathBuf>,
    state: State,
    /// One for each thread.
    gradients: Vec<AVec<f32>>,
    threads: ThreadPool,
}

impl<'a> Run<'a> {
    pub fn start(trainer: &'a Trainer, shards: Vec<PathBuf>) -> Result<Self, LearnError> {
        let Trainer { set, shape, seed, .. } = trainer;
        let names = shards.iter().filter_map(|shard| shard.file_name());
        let names: String = names.map(|name| format!("/{}", name.display())).collect();
        let settings_hash = stable_key(format!("{}{names}", trainer.settings_hash()));
        let adam = Adam::new(shape.initial_weights(set, &mut Rng::new(*seed)));
        let size = adam.weights.len();
        let state = match trainer.checkpoint.as_ref().filter(|path| path.exists()) {
            None => State { settings_hash, adam, epochs: Vec::new() },
            Some(path) => CHECKPOINT.read(set, path, |state: State| {
                match (state.settings_hash, state.adam.weights.len()) == (settings_hash, size) {
                    true => Ok(state),
                    false => Err(InputError::new(
                        "this checkpoint is from other data or settings; remove it to start afresh",
                    )),
                }
            })?,
        };
        let gradients = (0..trainer.jobs).map(|_| avec![0.0; size]).collect();
        let threads = ThreadPoolBuilder::new().num_threads(trainer.jobs).build();
        Ok(Run { trainer, shards, state, gradients, threads: threads.map_err(io::Error::other)? })
    }

    pub fn finish(mut self, progress: &mut dyn FnMut(Progress<'_>)) -> Result<Trained, LearnError> {
        let Trainer { set, shape, epochs, checkpoint, .. } = self.trainer;
        let (mut buffer, mut held_out) = (SampleBuffer::default(), SampleBuffer::default());
        self.fill(&mut held_out, true, &mut self.shuffled_shards(&mut Rng::new(0)).iter())?;
        while self.state.epochs.len() < *epochs as usize {
            let started = Instant::now();
            let (positions, loss) = self.epoch(&mut buffer, progress)?;
            let tested = held_out.samples.len();
            let held_out_loss = (tested > 0)
                .then(|| self.loss_and_gradient(&held_out, &held_out.samples) / tested as f64);
            self.state.epochs.push(Epoch {
                positions,
                loss,
                held_out_loss,
                seconds: started.elapsed().as_secs_f64(),
            });
            if let Some(path) = checkpoint {
                write_atomically(path, |file| file.write_all(&CHECKPOINT.seal(set, &self.state)))?;
            }
            progress(Progress { done: self.done(0.0), epochs: &self.state.epochs });
        }
        shape.shift(&mut self.state.adam.weights, self.trainer.offset);
        Ok(Trained {
            model: shape.model(set, &self.state.adam.weights)?,
            epochs: self.state.epochs,
        })
    }

    /// Returns the number of positions and their mean loss.
    fn epoch(
        &mut self,
        buffer: &mut SampleBuffer,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<(u64, f64), LearnError> {
        let mut rng = Rng::of(&[self.trainer.seed, self.state.epochs.len() as u64]);
        let shards = self.shuffled_shards(&mut rng);
        let (mut unread, mut positions, mut loss) = (shards.iter(), 0, 0.0);
        while unread.len() > 0 {
            let read_before = shards.len() - unread.len();
            self.fill(buffer, false, &mut unread)?;
            buffer.mirror(&self.trainer.set, &mut rng);
            buffer.shuffle(&mut rng);
            let shards_in_buffer = shards.len() - unread.len() - read_before;
            positions += buffer.samples.len();
            let batches = buffer.samples.chunks((positions / MIN_STEPS).clamp(1, MAX_BATCH));
            let shards_per_batch = shards_in_buffer as f64 / batches.len() as f64;
            for (number, batch) in batches.enumerate() {
                if self.trainer.stops.is_stopped() {
                    return Err(LearnError::Interrupted);
                }
                let done = self.done(
                    (read_before as f64 + number as f64 * shards_per_batch) / shards.len() as f64,
                );
                loss += self.train_batch(buffer, batch, done);
                progress(Progress { done, epochs: &self.state.epochs });
            }
        }
        if positions == 0 {
            return Err(InputError::new("the data has no position with a score or a result").into());
        }
        Ok((positions as u64, loss / positions as f64))
    }

    /// The fraction of the whole run that is done, this far into the current epoch.
    fn done(&self, part_of_epoch: f64) -> f64 {
        (self.state.epochs.len() as f64 + part_of_epoch) / f64::from(self.trainer.epochs)
    }

    fn shuffled_shards(&self, rng: &mut Rng) -> Vec<PathBuf> {
        let mut shards = self.shards.clone();
        rng.shuffle(&mut shards);
        shards
    }

    /// Empties `buffer`, and reads shards into it until it is full or they run out.
    fn fill(
        &self,
        buffer: &mut SampleBuffer,
        held_out: bool,
        shards: &mut std::slice::Iter<'_, PathBuf>,
    ) -> Result<(), InputError> {
        buffer.clear();
        while buffer.bytes() < if held_out { HELD_OUT_BYTES } else { BUFFER_BYTES }
            && let Some(path) = shards.next()
        {
            let Trainer { set, rules, result_weight, holds_out, .. } = self.trainer;
            let is_wanted = |is_held_out: bool| (is_held_out && *holds_out) == held_out;
            Shard::open(set, path)?
                .replay(set, rules.as_ref().map(|rules| &*rules.0), &is_wanted, |one| {
                    buffer.add(one, *result_weight)
                })
                .map_err(|error| error.at(path.display()))?;
        }
        Ok(())
    }

    /// Takes one optimiser step, and returns the batch's summed loss.
    fn train_batch(&mut self, buffer: &SampleBuffer, batch: &[Sample], done: f64) -> f64 {
        let Trainer { set, shape, rate, .. } = self.trainer;
        let loss = self.loss_and_gradient(buffer, batch);
        let decay = if *shape == Shape::Linear { 0.0 } else { WEIGHT_DECAY };
        self.state.adam.step(&self.gradients[0], batch.len(), rate * (1.0 - done) as f32, decay);
        shape.clip(set, &mut self.state.adam.weights);
        loss
    }

    /// Returns the summed loss of `samples`, and leaves its gradient in the first of `gradients`.
    fn loss_and_gradient(&mut self, buffer: &SampleBuffer, samples: &[Sample]) -> f64 {
        let (shape, weights) = (self.trainer.shape, &self.state.adam.weights);
        let work = |share: &[Sample], gradient: &mut [f32]| {
            gradient.fill(0.0);
            let mut cached = SampleBuffer::default();
            let losses = share.chunks(SAMPLES_IN_CACHE).map(|samples| {
                cached.gather(buffer, samples);
                accumulate(shape, weights, &cached, gradient)
            });
            losses.sum::<f64>()
        };
        let size = samples.len().div_ceil(self.gradients.len()).max(MIN_SAMPLES_PER_THREAD);
        let shares = samples.par_chunks(size).zip(&mut self.gradients);
        let losses: Vec<f64> = self
            .threads
            .install(|| shares.map(|(share, gradient)| work(share, gradient)).collect());
        if let [total, others @ ..] = &mut self.gradients[..losses.len()] {
            for other in others {
                total.iter_mut().zip(other.iter()).for_each(|(sum, slope)| *sum += *slope);
            }
        }
        losses.iter().sum()
    }
}
