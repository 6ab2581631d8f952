//! One run of a [`Trainer`]: epochs, the learning rate and checkpoints.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use anyply_arena::write_atomically;
use anyply_game_core::{InputError, Rng, stable_key};
use anyply_network::Envelope;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::adam::Adam;
use super::method::Method;
use super::{Epoch, Progress, Trained, Trainer};
use crate::LearnError;

const CHECKPOINT: Envelope = Envelope::new("checkpoint", 1);
/// Little data is cut into smaller batches, so that an epoch still has about this many steps.
const MIN_STEPS: usize = 100;

#[derive(Serialize, Deserialize)]
struct State {
    /// A hash of the data and the settings.
    settings_hash: u64,
    adam: Adam,
    epochs: Vec<Epoch>,
}

pub struct Run<'a, M> {
    trainer: &'a Trainer,
    method: M,
    shards: Vec<PathBuf>,
    state: State,
    threads: ThreadPool,
}

impl<'a, M: Method> Run<'a, M> {
    pub fn start(
        trainer: &'a Trainer,
        method: M,
        shards: Vec<PathBuf>,
    ) -> Result<Self, LearnError> {
        let names = shards.iter().filter_map(|shard| shard.file_name());
        let names: String = names.map(|name| format!("/{}", name.display())).collect();
        let settings_hash = stable_key(format!("{}{names}", trainer.settings_hash()));
        let adam = Adam::new(method.initial_weights());
        let size = adam.weights.len();
        let state = match trainer.checkpoint.as_ref().filter(|path| path.exists()) {
            None => State { settings_hash, adam, epochs: Vec::new() },
            Some(path) => CHECKPOINT.read(&trainer.set, path, |state: State| {
                match (state.settings_hash, state.adam.weights.len()) == (settings_hash, size) {
                    true => Ok(state),
                    false => Err(InputError::new(
                        "this checkpoint is from other data or settings; remove it to start afresh",
                    )),
                }
            })?,
        };
        let threads = ThreadPoolBuilder::new().num_threads(trainer.jobs).build();
        Ok(Run { trainer, method, shards, state, threads: threads.map_err(io::Error::other)? })
    }

    pub fn finish(mut self, progress: &mut dyn FnMut(Progress<'_>)) -> Result<Trained, LearnError> {
        let Trainer { set, epochs, checkpoint, .. } = self.trainer;
        let (mut buffer, mut held_out) = (M::Buffer::default(), M::Buffer::default());
        let shards = self.shuffled_shards(&mut Rng::new(0));
        let tested =
            self.threads.install(|| self.method.fill(&mut held_out, true, &mut shards.iter()))?;
        while self.state.epochs.len() < *epochs as usize {
            let started = Instant::now();
            let (positions, loss) = self.epoch(&mut buffer, progress)?;
            let test = || self.method.loss(&self.state.adam.weights, &held_out) / tested as f64;
            let held_out_loss = (tested > 0).then(|| self.threads.install(test));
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
        Ok(Trained {
            model: self.method.model(&mut self.state.adam.weights)?,
            epochs: self.state.epochs,
        })
    }

    /// Returns the number of positions and their mean loss.
    fn epoch(
        &mut self,
        buffer: &mut M::Buffer,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<(u64, f64), LearnError> {
        let mut rng = Rng::of(&[self.trainer.seed, self.state.epochs.len() as u64]);
        let shards = self.shuffled_shards(&mut rng);
        let (mut unread, mut positions, mut loss) = (shards.iter(), 0, 0.0);
        while unread.len() > 0 {
            let read_before = shards.len() - unread.len();
            positions += self.threads.install(|| self.method.fill(buffer, false, &mut unread))?;
            let batches = self.method.cut(buffer, (positions / MIN_STEPS).max(1), &mut rng);
            let shards_per_batch =
                (shards.len() - unread.len() - read_before) as f64 / batches as f64;
            for batch in 0..batches {
                if self.trainer.stops.is_stopped() {
                    return Err(LearnError::Interrupted);
                }
                let done = self.done(
                    (read_before as f64 + batch as f64 * shards_per_batch) / shards.len() as f64,
                );
                let rate = self.trainer.rate * (1.0 - done) as f32;
                loss += self
                    .threads
                    .install(|| self.method.train(&mut self.state.adam, buffer, batch, rate));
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
}
