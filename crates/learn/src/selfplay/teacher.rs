//! Plays and trains at the same time. Every thread plays games, and one at a time trains on the
//! latest and hands the new weights to all.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyply_arena::run_jobs;
use anyply_game_core::Rng;
use anyply_network::patterns::Patterns;
use anyply_search::Limits;
use anyply_search::lock;

use super::Actors;
use super::actor::Effort;
use super::samples::Samples;
use super::student::Student;
use crate::data::MoveTree;
use crate::{Epoch, LearnError};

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

/// A part of a run.
pub(super) struct Lesson {
    pub time: Duration,
    /// The fractions of the whole run that are done at its start and at its end.
    pub done: (f32, f32),
    pub seed: u64,
    pub jobs: usize,
    pub opening_plies: usize,
    /// How many positions to keep as moves.
    pub kept_positions: usize,
    pub stops: Limits,
}

#[derive(Default)]
struct Losses {
    positions: u64,
    trained: (f64, usize),
    held_out: (f64, usize),
}

struct Desk {
    student: Student,
    buffer: Samples,
    /// The positions that have gone into the buffer.
    positions: u64,
    losses: Losses,
}

pub(super) struct Teacher {
    desk: Mutex<Desk>,
    latest: Mutex<Arc<Patterns>>,
}

impl Teacher {
    pub fn new(patterns: Arc<Patterns>) -> Self {
        let (student, buffer) =
            (Student::new(&patterns), Samples::new(patterns.encoder.board.cells()));
        let desk = Desk { student, buffer, positions: 0, losses: Losses::default() };
        Teacher { desk: Mutex::new(desk), latest: Mutex::new(patterns) }
    }

    /// Goes on with other weights for the same board, and keeps the replay buffer.
    pub fn take_up(&mut self, patterns: Arc<Patterns>) {
        lock(&self.desk).student = Student::new(&patterns);
        *lock(&self.latest) = patterns;
    }

    pub fn patterns(&self) -> Arc<Patterns> {
        lock(&self.latest).clone()
    }

    /// Each thread plays at least one game. `progress` is told the fraction of the run that is done.
    pub fn teach(
        &self,
        actors: &Actors,
        lesson: &Lesson,
        progress: &mut dyn FnMut(f32),
    ) -> Result<(Epoch, Vec<MoveTree>), LearnError> {
        let (started, seeds) = (Instant::now(), Mutex::new(Rng::new(lesson.seed)));
        let job = |sender: std::sync::mpsc::SyncSender<_>| {
            let rng = Rng::new(lock(&seeds).bits());
            self.work(actors, lesson, started, rng, &|message| _ = sender.send(message));
        };
        let mut games = Vec::new();
        run_jobs(lesson.jobs, &job, |messages| {
            for (done, kept) in messages {
                progress(done);
                games.extend(kept);
            }
        })?;
        let Losses { positions, trained, held_out } = std::mem::take(&mut lock(&self.desk).losses);
        let mean = |(sum, count): (f64, usize)| sum / count.max(1) as f64;
        let seconds = started.elapsed().as_secs_f64();
        Ok((
            Epoch { positions, loss: mean(trained), held_out_loss: Some(mean(held_out)), seconds },
            games,
        ))
    }

    fn work(
        &self,
        actors: &Actors,
        lesson: &Lesson,
        started: Instant,
        mut rng: Rng,
        report: &dyn Fn((f32, Vec<MoveTree>)),
    ) {
        let mut actor = actors(&self.patterns());
        let mut fresh = Samples::new(self.patterns().encoder.board.cells());
        let (mut trained_at, mut kept, mut kept_positions) = (started, Vec::new(), 0);
        loop {
            let part = started.elapsed().div_duration_f32(lesson.time.max(PERIOD)).min(1.0);
            let done = lesson.done.0 + part * (lesson.done.1 - lesson.done.0);
            // Deeper searches pay once the network is good. Only one thread trains at a time, so
            // more threads make better games, not more of them.
            let expansions = LAST_EXPANSIONS * done * (lesson.jobs as f32 / 2.0).max(1.0).powi(2);
            let effort = Effort {
                expansions: (expansions + rng.fraction() as f32) as u64,
                opening_plies: lesson.opening_plies,
                keeps_moves: kept_positions * lesson.jobs < lesson.kept_positions,
            };
            let before = fresh.len();
            kept.extend(actor.play(&self.patterns(), effort, &mut rng, &mut fresh));
            kept_positions += fresh.len() - before;
            let is_over = started.elapsed() >= lesson.time || lesson.stops.is_stopped();
            let desk = match is_over || fresh.len() >= MOST_FRESH {
                true => Some(lock(&self.desk)),
                false if trained_at.elapsed() < PERIOD => None,
                false => self.desk.try_lock().ok(),
            };
            if let Some(mut desk) = desk {
                desk.train(&mut fresh, 1.0 - done, &mut rng);
                *lock(&self.latest) = Arc::new(desk.student.patterns());
                drop(desk);
                trained_at = Instant::now();
                report((done, std::mem::take(&mut kept)));
            }
            if is_over {
                return;
            }
        }
    }
}

impl Desk {
    fn train(&mut self, fresh: &mut Samples, pace: f32, rng: &mut Rng) {
        let (count, losses) = (fresh.len(), &mut self.losses);
        losses.positions += count as u64;
        losses.held_out.0 += self.student.loss(fresh, HELD_OUT_ONE_IN);
        losses.held_out.1 += count.div_ceil(HELD_OUT_ONE_IN);
        self.positions += count as u64;
        let most = (self.positions / BUFFER_DIVISOR)
            .min((MOST_BUFFERED_BYTES / fresh.bytes_each()) as u64);
        self.buffer.take_from(fresh, FEWEST_BUFFERED.max(most as usize));
        let count = count * REPLAYS;
        losses.trained.0 += self.student.train(&self.buffer, count, pace, rng);
        losses.trained.1 += count;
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
    let mut patterns = Arc::new(super::student::untrained(encoder, &mut rng));
    let mut desk = Teacher::new(patterns.clone()).desk.into_inner().unwrap();
    let (mut actor, mut fresh) = (super::new_actor(&start, &patterns), Samples::new(9));
    let effort = Effort { expansions: 2, opening_plies: 4, keeps_moves: false };
    for round in 0..ROUNDS {
        for _ in 0..60 {
            actor.play(&patterns, effort, &mut rng, &mut fresh);
        }
        desk.train(&mut fresh, 1.0 - f32::from(round) / f32::from(ROUNDS), &mut rng);
        patterns = Arc::new(desk.student.patterns());
    }
    let mut evaluator = PatternEvaluator::new(patterns);
    for (moves, value) in [("b2 a1", 0.0), ("b2 a2", 1.0), ("a1 c3 a3", -1.0), ("a2 b2 c2", 1.0)] {
        let game = start.read_position(moves, &mut Vec::new()).unwrap();
        evaluator.reset(&game);
        let learned = evaluator.evaluate(&game).utility();
        assert!((learned - value).abs() < 0.5, "{moves}: {learned}");
    }
}
