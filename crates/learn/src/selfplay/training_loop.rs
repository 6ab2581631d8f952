//! Plays and trains at the same time, in rounds. In a round the actors play with the weights of the
//! round before, while one thread trains on that round's games. Each does a set amount of work, so
//! the weights do not depend on the threads or their speed.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyply_arena::run_jobs;
use anyply_game_core::Rng;
use anyply_network::patterns::Patterns;
use anyply_search::{Signal, lock};

use super::actor::{Actor, Actors, GameSettings};
use super::learner::{Learner, Pace};
use super::samples::Samples;
use super::side_sharing::SideSharing;
use crate::LearnError;
use crate::data::MoveTree;
use crate::train::Epoch;

/// There are this many actors for each thread, so that the threads end a round together.
const ACTORS_PER_THREAD: usize = 3;
/// A round's games are this part of the work so far, within these multiples of the work of handing
/// the weights over.
const ROUND_DIVISOR: u64 = 40;
const HANDOVERS_PER_ROUND: (u64, u64) = (3, 16);
/// Even a small network's round has the games of this much work.
const LEAST_ROUND: u64 = 2_000_000;
/// The replay buffer holds the last of this many parts of all positions, within these bounds.
const BUFFER_DIVISOR: u64 = 5;
const FEWEST_BUFFERED: usize = 20_000;
const MOST_BUFFERED_BYTES: usize = 200 << 20;
/// One new position in this many is scored before it is trained on, which gives the held-out loss.
const HELD_OUT_ONE_IN: usize = 16;
/// A position is learned from at most this many times, on average.
const MOST_REPLAYS: usize = 3;
/// A network's age is the part of its run that is done, or of this much work if that is more.
const WORK_OF_AGE: f32 = 9e9;
/// The rows' learning rate rises until this age, so that the factors learn first what holds everywhere.
const RAMP_AGE: f32 = 0.3;
const FIRST_ROW_SHARE: f32 = 0.01;
/// With the data of a longer run, it rises further.
const LAST_ROW_SHARE: f32 = 2.0;

/// How to play one round.
pub(super) struct Round<'a> {
    /// The point on the schedule of learning rates, which goes from 0 to 1.
    pub done: f32,
    /// The mean number of expansions for a move.
    pub expansions: f32,
    pub threads: usize,
    pub opening_plies: usize,
    /// If the games are to be kept, the weight of their results in their scores.
    pub kept: Option<f32>,
    /// Cuts short the games and the training in hand.
    pub deadline: Instant,
    pub stop: &'a Signal,
}

/// An actor, with what it has played since the last round began.
struct Seat {
    actor: Box<dyn Actor>,
    rng: Rng,
    /// The work that it is to have done by the end of the round, and the work that it has.
    due: u64,
    work: u64,
    nodes: u64,
    samples: Samples,
    kept: Vec<MoveTree>,
}

#[derive(Default)]
struct Losses {
    positions: u64,
    trained: (f64, usize),
    held_out: (f64, usize),
}

/// The learner, with the positions that it learns from.
struct Replay {
    learner: Learner,
    sharing: SideSharing,
    buffer: Samples,
    /// Those of the last round.
    fresh: Samples,
    /// The positions that have gone into the buffer.
    positions: u64,
    losses: Losses,
    rng: Rng,
    work: u64,
}

pub(super) struct TrainingLoop {
    seats: Vec<Seat>,
    replay: Replay,
    patterns: Arc<Patterns>,
    /// The work of the last round's games.
    last_games: u64,
}

impl TrainingLoop {
    /// A loop whose work suits so many `threads`.
    pub fn new(
        patterns: Arc<Patterns>,
        actors: &Actors,
        threads: usize,
        seed: u64,
    ) -> Result<Self, LearnError> {
        let (mut rng, samples) = (Rng::new(seed), || Samples::new(patterns.encoder.board.slots()));
        let mut seats = Vec::new();
        for _ in 0..ACTORS_PER_THREAD * threads {
            let (actor, rng) = (actors(&patterns)?, Rng::new(rng.bits()));
            seats.push(Seat {
                actor,
                rng,
                due: 0,
                work: 0,
                nodes: 0,
                samples: samples(),
                kept: Vec::new(),
            });
        }
        let (learner, losses) = (Learner::new(&patterns), Losses::default());
        let sharing = SideSharing::new(seats[0].actor.side_swaps(&patterns.encoder.board));
        let replay = Replay {
            learner,
            sharing,
            buffer: samples(),
            fresh: samples(),
            positions: 0,
            losses,
            rng,
            work: 0,
        };
        Ok(TrainingLoop { seats, replay, patterns, last_games: 0 })
    }

    /// Goes on with other weights for the same board, and keeps the replay buffer.
    pub fn replace_patterns(&mut self, patterns: Arc<Patterns>) {
        (self.replay.learner, self.patterns) = (Learner::new(&patterns), patterns);
    }

    pub fn patterns(&self) -> Arc<Patterns> {
        self.patterns.clone()
    }

    /// The work so far. A unit takes about a nanosecond, if the rules are quick.
    pub fn work(&self) -> u64 {
        self.replay.work + self.seats.iter().map(|seat| seat.work).sum::<u64>()
    }

    /// The work of the games, for each position that they evaluated.
    pub fn node_work(&self) -> u64 {
        let sum = |of: fn(&Seat) -> u64| self.seats.iter().map(of).sum::<u64>();
        sum(|seat| seat.work) / sum(|seat| seat.nodes).max(1)
    }

    /// The positions that it has trained on.
    pub fn positions(&self) -> u64 {
        self.replay.positions
    }

    /// The losses since the last call.
    pub fn end_epoch(&mut self, seconds: f64) -> Epoch {
        let Losses { positions, trained, held_out } = std::mem::take(&mut self.replay.losses);
        let mean = |(sum, count): (f64, usize)| sum / count.max(1) as f64;
        let held_out_loss = (held_out.1 > 0).then(|| mean(held_out));
        Epoch { positions, loss: mean(trained), held_out_loss, seconds }
    }

    /// Returns the games that are to be kept.
    pub fn run_round(&mut self, round: &Round) -> Result<Vec<MoveTree>, LearnError> {
        let handover = self.replay.learner.handover_work();
        let (least, most) = (HANDOVERS_PER_ROUND.0 * handover, HANDOVERS_PER_ROUND.1 * handover);
        let games = (self.work() / ROUND_DIVISOR).clamp(LEAST_ROUND + least, LEAST_ROUND + most);
        let age = round.done.max(self.work() as f32 / WORK_OF_AGE);
        let (seats, patterns) = (self.seats.len() as u64, &self.patterns);
        // Training may take as long as the games take the other threads.
        let other_threads = (seats / ACTORS_PER_THREAD as u64 - 1).max(1);
        let allowance = std::mem::replace(&mut self.last_games, games) / other_threads;
        // With slow rules one game may be more than a round, and then only one is played.
        let idlest = self.seats.iter().map(|seat| seat.work.saturating_sub(seat.due)).min();
        let share = games / seats + idlest.unwrap_or(0);
        let (trainee, trained) = (Mutex::new(Some(&mut self.replay)), Mutex::new(None));
        let queue = Mutex::new(self.seats.iter_mut());
        let job = |_: std::sync::mpsc::SyncSender<()>| {
            let replay = lock(&trainee).take();
            if let Some(replay) = replay {
                *lock(&trained) = replay.train(round, age, allowance);
            }
            while let Some(seat) = { lock(&queue).next() } {
                seat.play(patterns, round, share);
            }
        };
        run_jobs(round.threads, &job, drop)?;
        if let Some(trained) = lock(&trained).take() {
            self.patterns = Arc::new(trained);
        }
        let mut kept = Vec::new();
        for seat in &mut self.seats {
            self.replay.fresh.take_from(&mut seat.samples, usize::MAX);
            kept.append(&mut seat.kept);
        }
        Ok(kept)
    }
}

impl Seat {
    fn play(&mut self, patterns: &Arc<Patterns>, round: &Round, share: u64) {
        self.due += share;
        while self.work < self.due {
            let settings = GameSettings {
                expansions: (round.expansions + self.rng.fraction() as f32) as u64,
                done: round.done,
                opening_plies: round.opening_plies,
                kept: round.kept,
                deadline: round.deadline,
                stop: round.stop,
            };
            self.kept.extend(self.actor.play(patterns, settings, &mut self.rng, &mut self.samples));
            (self.work, self.nodes) = self.actor.work(patterns);
            if Instant::now() >= round.deadline || round.stop.is_raised() {
                return;
            }
        }
    }
}

impl Replay {
    /// Returns the new weights, if there were new positions.
    fn train(&mut self, round: &Round, age: f32, allowance: u64) -> Option<Patterns> {
        let (count, losses) = (Some(self.fresh.len()).filter(|&it| it > 0)?, &mut self.losses);
        losses.positions += count as u64;
        losses.held_out.0 += self.learner.loss(&self.fresh, HELD_OUT_ONE_IN);
        losses.held_out.1 += count.div_ceil(HELD_OUT_ONE_IN);
        self.positions += count as u64;
        let most = (self.positions / BUFFER_DIVISOR)
            .min((MOST_BUFFERED_BYTES / self.fresh.bytes_each()) as u64);
        self.buffer.take_from(&mut self.fresh, FEWEST_BUFFERED.max(most as usize));
        let step_work = self.learner.step_work();
        let steps = ((allowance / step_work) as usize).clamp(count, MOST_REPLAYS * count);
        self.sharing.try_swaps(&mut self.learner, &self.buffer, age, &mut self.rng);
        let pace = Pace {
            decay: 1.0 - round.done,
            rows: (FIRST_ROW_SHARE + age / RAMP_AGE).min(age.clamp(1.0, LAST_ROW_SHARE)),
            side_swap: self.sharing.swap(round.done),
        };
        let (loss, trained) =
            self.learner.train(&self.buffer, steps, pace, round.deadline, &mut self.rng);
        losses.trained = (losses.trained.0 + loss, losses.trained.1 + trained);
        self.work += steps as u64 * step_work + self.learner.handover_work();
        Some(self.learner.patterns())
    }
}
