//! Self-play in rounds: each actor learns on its own copy of the weights, and the copies are averaged.

use std::time::Duration;

use anyply_game_core::{GeneralGame, Rng};
use anyply_search::toolkit::Budget;
use anyply_search::{Limits, STACK_BYTES, Signal};

use super::GeneralWeights;
use super::actor::Actor;
use super::network::add;
use crate::GeneralProfile;

/// An actor's work in a round. Averaging costs little beside this.
const ROUND_WORK: u64 = 4_000_000;
/// With slow rules a round ends by time, so that the learning rate still falls smoothly.
const FEWEST_ROUNDS: u32 = 50;

/// How long self-play goes on. Unless the time runs out, the result is the same on every machine.
#[derive(Clone)]
pub struct Training {
    /// The work of each actor, of which a core does about 200 million a second.
    pub work: u64,
    /// The longest that it may take.
    pub time: Duration,
    /// The actors, each on a thread. One runs on the caller's.
    pub actors: usize,
    /// The seed of every random choice.
    pub seed: u64,
    /// Ends it early.
    pub stop: Signal,
}

/// What came of a [`Training`].
pub struct Trained {
    /// The weights at its end.
    pub weights: GeneralWeights,
    /// The positions that they were learned from.
    pub positions: u64,
    /// Whether the time ran out before the work.
    pub was_cut_short: bool,
}

impl Training {
    /// Learns the game that begins at `start`, from scratch or on from `earlier` weights. After each
    /// round, `progress` is given the share that is done and the weights so far.
    pub fn run<G: GeneralGame>(
        &self,
        start: &G,
        earlier: Option<GeneralWeights>,
        progress: &mut dyn FnMut(f64, &GeneralWeights),
    ) -> Trained {
        let limits = Limits::new().time(self.time).stop_on(&self.stop);
        let (budget, profile) = (Budget::new(&limits), GeneralProfile::of(start));
        let weights = earlier.unwrap_or_else(|| GeneralWeights::untrained(&profile));
        let actor = |number: usize| {
            Actor::new(
                start,
                weights.clone(),
                profile.has_secrets,
                Rng::of(&[self.seed, number as u64]),
            )
        };
        let mut actors = Vec::from_iter((0..self.actors.max(1)).map(actor));
        let round_work = ROUND_WORK.min(self.work / u64::from(FEWEST_ROUNDS));
        let (mut was_cut_short, mut done) = (false, 0.0);
        while done < 1.0 && !self.stop.is_raised() {
            let began = budget.elapsed();
            let play_round = |actor: &mut Actor<G>| {
                let (mut budget, end) = (budget.clone(), actor.work() + round_work.max(1));
                while actor.work() < end && !budget.is_spent(actor.work()) {
                    actor.play_and_learn(done as f32, &mut |work| budget.is_spent(work));
                    if budget.elapsed() - began > self.time / FEWEST_ROUNDS * 4 {
                        return true;
                    }
                }
                actor.work() < end
            };
            was_cut_short |= each_on_a_thread(&mut actors, &play_round);
            average(&mut actors);
            let by_work = actors[0].work() as f64 / self.work as f64;
            let by_time = budget.elapsed().div_duration_f64(self.time);
            // The clock sets the pace only once the work is clearly not going to fit.
            was_cut_short |= by_time > 0.5 + by_work / 2.0 && by_work < 1.0;
            done = if was_cut_short { by_work.max(by_time) } else { by_work };
            progress(done.min(1.0), &actors[0].weights);
        }
        let positions = actors.iter().map(|actor| actor.positions).sum();
        Trained { weights: actors.swap_remove(0).weights, positions, was_cut_short }
    }
}

/// Whether `work` returned true for any actor.
fn each_on_a_thread<A: Send>(actors: &mut [A], work: &(dyn Fn(&mut A) -> bool + Sync)) -> bool {
    let (first, others) = actors.split_first_mut().expect("there is an actor");
    std::thread::scope(|scope| {
        let spawn = |actor| {
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(actor))
        };
        // An actor that gets no thread sits this round out.
        let threads = Vec::from_iter(others.iter_mut().flat_map(spawn));
        let results = threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        results.fold(work(first), |any, result| any | result)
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
