//! Plays and trains at the same time. Every thread plays games, and one at a time trains on the
//! latest and hands the new weights to all.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_arena::run_jobs;
use anyply_game_core::Rng;
use anyply_network::patterns::Patterns;
use anyply_search::{Signal, lock};

use super::actor::{Actors, GameSettings};
use super::learner::Learner;
use super::samples::Samples;
use crate::LearnError;
use crate::data::MoveTree;
use crate::train::Epoch;

/// A thread plays for at least this long before it trains, since handing weights over takes time.
const PERIOD: Duration = Duration::from_millis(50);
/// The expansions for each move rise to this many, on up to two threads.
const LAST_EXPANSIONS: f32 = 5.0;
/// How often a position is trained on, on average.
const REPLAYS: usize = 2;
/// The replay buffer holds the last of this many parts of all positions, within these bounds.
const BUFFER_DIVISOR: u64 = 5;
const FEWEST_BUFFERED: usize = 20_000;
const MOST_BUFFERED_BYTES: usize = 200 << 20;
/// A thread with this many new positions waits for its turn to train.
const MOST_FRESH: usize = 100_000;
/// One new position in this many is scored before it is trained on, which gives the held-out loss.
const HELD_OUT_ONE_IN: usize = 16;

/// How to run one epoch.
pub(super) struct EpochPlan {
    /// No game starts after this.
    pub end: Instant,
    /// The end of all self-play, which also cuts short the games and the training in hand.
    pub deadline: Instant,
    /// Where it starts and ends on the schedule of learning rates, which goes from 0 to 1.
    pub schedule: (f32, f32),
    pub seed: u64,
    pub jobs: usize,
    pub opening_plies: usize,
    /// How many positions to keep as moves.
    pub kept_positions: usize,
    /// The weight of a game's result in their scores.
    pub result_weight: f32,
    pub stop: Signal,
}

#[derive(Default)]
struct Losses {
    positions: u64,
    trained: (f64, usize),
    held_out: (f64, usize),
}

struct LearnerState {
    learner: Learner,
    buffer: Samples,
    /// The positions that have gone into the buffer.
    positions: u64,
    losses: Losses,
}

pub(super) struct TrainingLoop {
    state: Mutex<LearnerState>,
    latest: Mutex<Arc<Patterns>>,
}

impl TrainingLoop {
    pub fn new(patterns: Arc<Patterns>) -> Self {
        let (learner, buffer) =
            (Learner::new(&patterns), Samples::new(patterns.encoder.board.cells()));
        let state = LearnerState { learner, buffer, positions: 0, losses: Losses::default() };
        TrainingLoop { state: Mutex::new(state), latest: Mutex::new(patterns) }
    }

    /// Goes on with other weights for the same board, and keeps the replay buffer.
    pub fn replace_patterns(&mut self, patterns: Arc<Patterns>) {
        lock(&self.state).learner = Learner::new(&patterns);
        *lock(&self.latest) = patterns;
    }

    pub fn patterns(&self) -> Arc<Patterns> {
        lock(&self.latest).clone()
    }

    /// Each thread starts at least one game. `progress` is told the point on the schedule.
    pub fn run_epoch(
        &self,
        actors: &Actors,
        plan: &EpochPlan,
        progress: &mut dyn FnMut(f32),
    ) -> Result<(Epoch, Vec<MoveTree>), LearnError> {
        let (started, seeds) = (Instant::now(), Mutex::new(Rng::new(plan.seed)));
        let job = |sender: std::sync::mpsc::SyncSender<_>| {
            let rng = Rng::new(lock(&seeds).bits());
            self.work(actors, plan, started, rng, &|message| _ = sender.send(message));
        };
        let mut games = Vec::new();
        run_jobs(plan.jobs, &job, |messages| {
            for (done, kept) in messages {
                progress(done);
                games.extend(kept);
            }
        })?;
        let Losses { positions, trained, held_out } = std::mem::take(&mut lock(&self.state).losses);
        let mean = |(sum, count): (f64, usize)| sum / count.max(1) as f64;
        let seconds = started.elapsed().as_secs_f64();
        let held_out_loss = (held_out.1 > 0).then(|| mean(held_out));
        Ok((Epoch { positions, loss: mean(trained), held_out_loss, seconds }, games))
    }

    fn work(
        &self,
        actors: &Actors,
        plan: &EpochPlan,
        started: Instant,
        mut rng: Rng,
        report: &dyn Fn((f32, Vec<MoveTree>)),
    ) {
        let mut actor = actors(&self.patterns());
        let mut fresh = Samples::new(self.patterns().encoder.board.cells());
        let (mut trained_at, mut kept, mut kept_positions) = (started, Vec::new(), 0);
        loop {
            let part =
                started.elapsed().div_duration_f32((plan.end - started).max(PERIOD)).min(1.0);
            let done = plan.schedule.0 + part * (plan.schedule.1 - plan.schedule.0);
            // Deeper searches pay once the network is good. Only one thread trains at a time, so
            // more threads make better games, not more of them.
            let expansions = LAST_EXPANSIONS * done * (plan.jobs as f32 / 2.0).max(1.0).powi(2);
            let settings = GameSettings {
                expansions: (expansions + rng.fraction() as f32) as u64,
                opening_plies: plan.opening_plies,
                kept: (kept_positions * plan.jobs < plan.kept_positions)
                    .then_some(plan.result_weight),
                deadline: plan.deadline,
            };
            let before = fresh.len();
            kept.extend(actor.play(&self.patterns(), settings, &mut rng, &mut fresh));
            kept_positions += fresh.len() - before;
            let is_over = Instant::now() >= plan.end || plan.stop.is_raised();
            let state = match is_over || fresh.len() >= MOST_FRESH {
                true => Some(lock(&self.state)),
                false if trained_at.elapsed() < PERIOD => None,
                false => self.state.try_lock().ok(),
            };
            if let Some(mut state) = state {
                state.train(&mut fresh, 1.0 - done, plan.deadline, &mut rng);
                *lock(&self.latest) = Arc::new(state.learner.patterns());
                drop(state);
                trained_at = Instant::now();
                report((done, std::mem::take(&mut kept)));
            }
            if is_over {
                return;
            }
        }
    }
}

impl LearnerState {
    fn train(&mut self, fresh: &mut Samples, decay: f32, deadline: Instant, rng: &mut Rng) {
        let (count, losses) = (fresh.len(), &mut self.losses);
        losses.positions += count as u64;
        losses.held_out.0 += self.learner.loss(fresh, HELD_OUT_ONE_IN);
        losses.held_out.1 += count.div_ceil(HELD_OUT_ONE_IN);
        self.positions += count as u64;
        let most = (self.positions / BUFFER_DIVISOR)
            .min((MOST_BUFFERED_BYTES / fresh.bytes_each()) as u64);
        self.buffer.take_from(fresh, FEWEST_BUFFERED.max(most as usize));
        let (loss, trained) =
            self.learner.train(&self.buffer, count * REPLAYS, decay, deadline, rng);
        losses.trained = (losses.trained.0 + loss, losses.trained.1 + trained);
    }
}

#[test]
fn self_play_finds_the_values_of_tic_tac_toe() {
    use anyply_game_core::{Evaluator, Notation};
    use anyply_network::board::Board;
    use anyply_network::patterns::{Encoder, PatternEvaluator, WindowSize};

    const ROUNDS: u16 = 100;
    let (start, mut rng) = (anyply_tictactoe::TicTacToe::default(), Rng::new(0));
    let encoder = Encoder::new(Board::survey(&start).unwrap(), WindowSize::Small).unwrap();
    let mut patterns = Arc::new(super::learner::untrained(encoder, &mut rng));
    let mut state = TrainingLoop::new(patterns.clone()).state.into_inner().unwrap();
    let (mut actor, mut fresh) = (super::new_actor(&start, &patterns), Samples::new(9));
    let deadline = Instant::now() + Duration::from_secs(1 << 20);
    let settings = GameSettings { expansions: 2, opening_plies: 4, kept: None, deadline };
    for round in 0..ROUNDS {
        for _ in 0..60 {
            actor.play(&patterns, settings, &mut rng, &mut fresh);
        }
        state.train(&mut fresh, 1.0 - f32::from(round) / f32::from(ROUNDS), deadline, &mut rng);
        patterns = Arc::new(state.learner.patterns());
    }
    let mut evaluator = PatternEvaluator::new(patterns);
    for (moves, value) in [("b2 a1", 0.0), ("b2 a2", 1.0), ("a1 c3 a3", -1.0), ("a2 b2 c2", 1.0)] {
        let game = start.read_position(moves, &mut Vec::new()).unwrap();
        evaluator.reset(&game);
        let learned = evaluator.evaluate(&game).utility();
        assert!((learned - value).abs() < 0.5, "{moves}: {learned}");
    }
}
