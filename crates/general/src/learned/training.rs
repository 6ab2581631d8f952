//! Self-play in rounds: each actor learns on its own copy of the weights, and the copies are averaged.

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use anyply_game_core::{GeneralGame, InputError, Rng};
use anyply_search::toolkit::Budget;
use anyply_search::{Limits, STACK_BYTES, Signal};

use super::GeneralWeights;
use super::actor::Actor;
use super::network::add;
use crate::GeneralProfile;

/// An actor's work in a round. Averaging costs little beside this.
const ROUND_WORK: u64 = 3_000_000;
/// Rounds are short enough for there to be this many, so that the learning rate falls smoothly.
const FEWEST_ROUNDS: u32 = 20;

/// A run of self-play. Unless its time runs out, the same settings give the same weights.
#[derive(Clone)]
pub struct Training {
    /// The work of each actor, in lookups of a fact. With `None` it takes all of its time.
    pub work: Option<u64>,
    /// The longest that it may take.
    pub time: Duration,
    /// The share of the whole that an earlier run has done.
    pub done: f64,
    /// The actors, each on a thread. One runs on the caller's.
    pub actors: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// Ends it early.
    pub stop: Signal,
}

/// How far a [`Training`] has come.
pub struct Trained {
    /// The weights so far.
    pub weights: GeneralWeights,
    /// The share of the whole that is done.
    pub done: f64,
    /// The positions that this run has learned from.
    pub positions: u64,
    /// The mean squared error of the values in the latest round, as a share of the payoffs' variance.
    pub loss: f64,
    /// Whether the time has set the pace, and not the work.
    pub is_timed: bool,
}

impl Training {
    /// Learns the game that begins at `start`, from scratch or on from `earlier` weights, and calls
    /// `progress` after each round.
    pub fn run<G: GeneralGame>(
        &self,
        (start, profile): (&G, &GeneralProfile),
        earlier: Option<GeneralWeights>,
        progress: &mut dyn FnMut(&Trained),
    ) -> Result<Trained, InputError> {
        if !profile.can_be_learned() {
            return Err(InputError::new("it has neither a picture nor `facts` to learn from"));
        }
        let budget = Budget::new(&Limits::new().time(self.time).stop_on(&self.stop));
        let weights = earlier.unwrap_or_else(|| GeneralWeights::for_learning(start, profile));
        let actor = |number: usize| {
            let rng = Rng::of(&[self.seed, number as u64, self.done.to_bits()]);
            Actor::new(start, weights.clone(), profile.has_secrets, rng)
        };
        let mut actors = Vec::from_iter((0..self.actors.max(1)).map(actor));
        let round_work =
            self.work.map_or(ROUND_WORK, |it| (it / u64::from(FEWEST_ROUNDS)).clamp(1, ROUND_WORK));
        let is_timed = self.work.is_none();
        let mut trained = Trained { weights, done: self.done, positions: 0, loss: 0.0, is_timed };
        while trained.done < 1.0 && !self.stop.is_raised() {
            let (round_end, done) =
                (budget.elapsed() + self.time / FEWEST_ROUNDS, trained.done as f32);
            let play_round = |actor: &mut Actor<G>| {
                let (mut budget, end) = (budget.clone(), actor.work() + round_work);
                while actor.work() < end
                    && budget.elapsed() < round_end
                    && !budget.is_spent(actor.work())
                {
                    actor.play_and_learn(done, &mut |work| budget.is_spent(work));
                }
                actor.work() < end
            };
            trained.is_timed |= each_on_a_thread(&mut actors, &play_round);
            average(&mut actors);
            let by_work = self.work.map_or(0.0, |work| actors[0].work() as f64 / work as f64);
            let by_time = budget.elapsed().div_duration_f64(self.time).min(1.0);
            // The clock takes over only once the work is unlikely to fit.
            trained.is_timed |= by_time > by_work + 0.2 || by_time == 1.0;
            let share = if trained.is_timed { by_work.max(by_time) } else { by_work };
            trained.done = if share < 1.0 { self.done + (1.0 - self.done) * share } else { 1.0 };
            let errors = actors.iter_mut().map(|actor| std::mem::take(&mut actor.errors));
            let (count, squares) = errors.fold((0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            trained.positions += count;
            trained.loss = if count > 0 { squares / count as f64 } else { trained.loss };
            trained.weights.clone_from(&actors[0].weights);
            progress(&trained);
        }
        Ok(trained)
    }
}

/// Whether `work` returned true for any actor.
fn each_on_a_thread<A: Send>(actors: &mut [A], work: &(dyn Fn(&mut A) -> bool + Sync)) -> bool {
    let (first, others) = actors.split_first_mut().expect("there is an actor");
    thread::scope(|scope| {
        let spawn = |actor| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(actor))
        };
        // An actor that gets no thread sits this round out.
        let threads = Vec::from_iter(others.iter_mut().flat_map(spawn));
        let own = work(first);
        let results =
            threads.into_iter().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        results.fold(own, |any, result| any | result)
    })
}

/// Gives every actor the mean of their weights. Each keeps its own order of rows, as its optimiser does.
fn average<G: GeneralGame>(actors: &mut [Actor<G>]) {
    let (first, others) = actors.split_first_mut().expect("there is an actor");
    let mean = &mut first.weights.network;
    for (count, other) in (2u16..).zip(others.iter()) {
        let other = &other.weights.network;
        for (&key, row) in other.keys.iter().zip(other.rows.iter()) {
            let Some(place) = mean.insert(key, *row) else { continue };
            let (mean, mut difference) = (&mut mean.rows[place as usize], *row);
            add(&mut difference, -1.0, mean);
            add(mean, f32::from(count).recip(), &difference);
        }
    }
    for other in others.iter_mut().map(|actor| &mut actor.weights.network) {
        for (&key, row) in mean.keys.iter().zip(mean.rows.iter()) {
            other.insert(key, *row).into_iter().for_each(|place| other.rows[place as usize] = *row);
        }
    }
}
