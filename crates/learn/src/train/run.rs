//! One run of a [`Trainer`]: epochs, batches, the learning rate and checkpoints.

use std::io;
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Instant;

use anyply_game_core::{InputError, Rng, stable_key};
use anyply_io::files::write_atomically;
use anyply_network::{Envelope, OUTPUT_SCALE};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::buffer::Buffer;
use super::chains::{Batch, Chain, ChainWriter, MAX_LINKS};
use super::loss::{chain_loss, target};
use super::method::Method;
use super::{Epoch, Progress, Shape, Trained, Trainer};
use crate::LearnError;
use crate::data::Shard;

const CHECKPOINT: Envelope = Envelope::new("checkpoint", 1);
/// Little data is cut into smaller batches, so that an epoch still has about this many steps.
const MIN_STEPS: usize = 100;
const HELD_OUT_BYTES: usize = 32 << 20;

/// How the positions of a shape's batches are drawn and weighed.
struct Batching<'a> {
    max_size: usize,
    /// Long chains are quicker, but each step learns less from them, which takes much data to make up.
    max_links: usize,
    /// About how much of their error the positions of a chain share.
    correlation: f32,
    mirrors: &'a [Vec<usize>],
}

impl<'a> Batching<'a> {
    fn of(Trainer { shape, set, .. }: &'a Trainer) -> Self {
        let mirrors = &set.mirrors[..];
        match shape {
            // Input buckets mirror the board themselves.
            Shape::Bucketed(_) => {
                let mirrors = if set.anchors.is_empty() { mirrors } else { &[] };
                Batching { max_size: 16_384, max_links: MAX_LINKS, correlation: 0.3, mirrors }
            }
            _ => Batching { max_size: 8192, max_links: 1, correlation: 0.0, mirrors },
        }
    }
}

#[derive(Serialize, Deserialize)]
struct State {
    /// A hash of the data and the settings.
    settings_hash: u64,
    adam: Adam,
    epochs: Vec<Epoch>,
}

pub struct Run<'a> {
    trainer: &'a Trainer,
    method: Box<dyn Method + 'a>,
    batching: Batching<'a>,
    shards: Vec<PathBuf>,
    state: State,
    threads: ThreadPool,
    /// When the first batch was ready.
    started: Option<Instant>,
    batch: Batch,
    /// For each position of the batch, the slope of the loss by the output.
    slopes: Vec<f32>,
}

impl<'a> Run<'a> {
    pub fn start(trainer: &'a Trainer, shards: Vec<PathBuf>) -> Result<Self, LearnError> {
        let names = shards.iter().filter_map(|shard| shard.file_name());
        let names: String = names.map(|name| format!("/{}", name.display())).collect();
        let settings_hash = stable_key(format!("{}{names}", trainer.settings_hash()));
        let method = trainer.method();
        let adam = Adam::new(method.initial_weights());
        let size = adam.weights.len();
        let state = match trainer.checkpoint.as_ref().filter(|path| path.exists()) {
            None => State { settings_hash, adam, epochs: Vec::new() },
            Some(path) => CHECKPOINT.read(&trainer.set, path, |state: State| {
                let fits = (state.settings_hash, state.adam.weights.len()) == (settings_hash, size);
                let cause =
                    "this checkpoint is from other data or settings; remove it to start afresh";
                fits.then_some(state).ok_or_else(|| InputError::new(cause))
            })?,
        };
        let threads = ThreadPoolBuilder::new().num_threads(trainer.jobs).build();
        let (threads, batching) = (threads.map_err(io::Error::other)?, Batching::of(trainer));
        let (started, batch, slopes) = Default::default();
        Ok(Run { trainer, method, batching, shards, state, threads, started, batch, slopes })
    }

    pub fn finish(mut self, progress: &mut dyn FnMut(Progress<'_>)) -> Result<Trained, LearnError> {
        let Trainer { set, checkpoint, steepness, offset, .. } = self.trainer;
        let (mut buffer, mut held_out) = (Buffer::default(), Buffer::default());
        self.fill(&mut held_out, true, &mut self.shuffled_shards(&mut Rng::new(0)).iter())?;
        while self.done(0.0) < 1.0 {
            let started = Instant::now();
            let (positions, loss) = self.epoch(&mut buffer, progress)?;
            let batches = held_out.order.chunks(self.batching.max_size);
            let sum: f64 = batches.map(|chains| self.forward(&held_out, chains, None)).sum();
            let tested = held_out.positions();
            let held_out_loss = (tested > 0).then(|| sum / tested as f64);
            let seconds = started.elapsed().as_secs_f64();
            self.state.epochs.push(Epoch { positions, loss, held_out_loss, seconds });
            if let Some(path) = checkpoint {
                write_atomically(path, |file| file.write_all(&CHECKPOINT.seal(set, &self.state)))?;
            }
            progress(Progress { done: self.done(0.0), epochs: &self.state.epochs });
        }
        let offset = f32::from(*offset) / OUTPUT_SCALE as f32;
        let model = self.method.model(&self.state.adam.weights, steepness.recip(), offset)?;
        Ok(Trained { model, epochs: self.state.epochs })
    }

    /// Returns the number of positions and their mean loss.
    fn epoch(
        &mut self,
        buffer: &mut Buffer,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<(u64, f64), LearnError> {
        let mut rng = Rng::of(&[self.trainer.seed, self.state.epochs.len() as u64]);
        let shards = self.shuffled_shards(&mut rng);
        let (mut unread, mut positions, mut loss) = (shards.iter(), 0, 0.0);
        'shards: while unread.len() > 0 {
            let read_before = shards.len() - unread.len();
            self.fill(buffer, false, &mut unread)?;
            rng.shuffle(&mut buffer.order);
            let size = (positions + buffer.positions()) / MIN_STEPS;
            let batches = buffer.positions().div_ceil(size.clamp(1, self.batching.max_size));
            let batches = buffer.order.chunks(buffer.order.len().div_ceil(batches.max(1)).max(1));
            let shards_per_batch =
                (shards.len() - unread.len() - read_before) as f64 / batches.len() as f64;
            for (number, chains) in batches.enumerate() {
                if self.trainer.stop.is_raised() {
                    return Err(LearnError::Interrupted);
                }
                let shards_done = read_before as f64 + number as f64 * shards_per_batch;
                let done = self.done(shards_done / shards.len() as f64);
                if done >= 1.0 && positions > 0 {
                    break 'shards;
                }
                self.started.get_or_insert_with(Instant::now);
                loss += self.forward(buffer, chains, Some(&mut rng));
                positions += self.slopes.len();
                let rate = self.trainer.rate * (1.0 - done) as f32;
                let Run { method, state, batch, slopes, threads, .. } = self;
                threads.install(|| method.descend(&mut state.adam, batch, slopes, rate));
                progress(Progress { done, epochs: &self.state.epochs });
            }
        }
        if positions == 0 {
            return Err(InputError::new("the data has no position with a score or a result").into());
        }
        Ok((positions as u64, loss / positions as f64))
    }

    /// Fills `buffer` with the positions that are `held_out`, or with the others.
    fn fill(
        &self,
        buffer: &mut Buffer,
        held_out: bool,
        unread: &mut slice::Iter<'_, PathBuf>,
    ) -> Result<(), InputError> {
        let Trainer { set, replay, result_weight, steepness, memory_mib, holds_out, .. } =
            self.trainer;
        let is_wanted = |is_held_out: bool| (is_held_out && *holds_out) == held_out;
        let (buckets, max_links) = (self.method.buckets(), self.batching.max_links);
        let read = |path: &Path| {
            let (shard, mut writer) =
                (Shard::open(set, path)?, ChainWriter::new(buckets, max_links));
            let replayed = shard.replay(set, replay.as_ref(), &is_wanted, |example| {
                if let Some(target) = target(&example, *result_weight, *steepness) {
                    writer.add(&example, target);
                }
            });
            replayed.map(|()| writer.finish()).map_err(|error| error.at(path.display()))
        };
        let room = if held_out { HELD_OUT_BYTES } else { memory_mib.saturating_mul(1 << 20) };
        self.threads.install(|| buffer.fill(unread, room.max(1), read))
    }

    /// Makes a batch of `chains`, mirrored at random if there is an `rng`. Sets its slopes, and
    /// returns its summed loss.
    fn forward(&mut self, buffer: &Buffer, chains: &[(u32, Chain)], rng: Option<&mut Rng>) -> f64 {
        let Run { method, state, batching, batch, slopes, threads, .. } = self;
        // Chains that use the same buckets find their rows in the cache.
        let mut chains = chains.to_vec();
        chains.sort_by_key(|(_, chain)| chain.viewpoints);
        let chains = chains.iter().map(|&(shard, chain)| (&buffer.shards[shard as usize], chain));
        slopes.clear();
        threads.install(|| {
            batch.gather(method.buckets(), chains, batching.mirrors, rng);
            method.forward(&state.adam.weights, batch, slopes);
            let losses = batch.chains().map(|chain| {
                chain_loss(&batch.links[chain.clone()], &mut slopes[chain], batching.correlation)
            });
            losses.map(f64::from).sum()
        })
    }

    /// The fraction of the whole run that is done, this far into the current epoch. A run that is
    /// short of time goes by the clock.
    fn done(&self, part_of_epoch: f64) -> f64 {
        let Trainer { epochs, deadline, .. } = *self.trainer;
        let by_clock = self.started.zip(deadline).map_or(0.0, |(started, deadline)| {
            started.elapsed().div_duration_f64(deadline.saturating_duration_since(started)).min(1.0)
        });
        by_clock.max((self.state.epochs.len() as f64 + part_of_epoch) / f64::from(epochs.max(1)))
    }

    fn shuffled_shards(&self, rng: &mut Rng) -> Vec<PathBuf> {
        let mut shards = self.shards.clone();
        rng.shuffle(&mut shards);
        shards
    }
}
