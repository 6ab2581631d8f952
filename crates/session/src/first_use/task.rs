//! Learning on a thread of its own.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyply_arena::run_jobs;
use anyply_game_core::InputError;
use anyply_search::{Signal, lock};

use super::{Knowledge, Learner, POLL_PERIOD};
use crate::monitor::Monitor;

/// The learning of one game, which stops when this is dropped.
pub struct LearningTask {
    learner: Arc<Learner>,
    done: Arc<Mutex<f64>>,
    stop: Signal,
    /// `None` if the game was known already.
    thread: Option<JoinHandle<()>>,
}

impl LearningTask {
    /// Starts to learn, unless the game can be [recalled](Learner::recall).
    pub fn start(learner: &Arc<Learner>) -> Result<Self, InputError> {
        let (done, stop) = (Arc::<Mutex<f64>>::default(), Signal::new());
        let mut task =
            LearningTask { learner: learner.clone(), done: done.clone(), stop, thread: None };
        if learner.recall()?.is_none() {
            let (own, cap, stop) = (learner.clone(), learner.cap.clone()?, task.stop.clone());
            let fail = |learner: &Learner, error: std::io::Error| {
                learner.known.get_or_init(|| Arc::new(Knowledge::failed(error.to_string())));
            };
            // A job's thread has the stack for a search, and an interpreter knows it.
            let work = move || {
                let job = |_| own.learn(cap, &stop, &mut |so_far| *lock(&done) = so_far);
                run_jobs::<(), _>(1, &job, drop).unwrap_or_else(|error| fail(&own, error));
            };
            let spawned = thread::Builder::new().name("anyply learning".into()).spawn(work);
            task.thread = spawned.map_err(|error| fail(learner, error)).ok();
        }
        Ok(task)
    }

    /// The share of the work that is done, while it goes on.
    pub fn progress(&self) -> Option<f64> {
        self.thread.as_ref().filter(|thread| !thread.is_finished()).map(|_| *lock(&self.done))
    }

    /// Waits with progress, and then notes what is known of `game`. `None` if `monitor` stopped it.
    /// A panic of the rules goes on here.
    pub fn wait(&mut self, game: &str, monitor: &dyn Monitor) -> Option<Arc<Knowledge>> {
        let (stop, is_new) = (monitor.stop_signal(), self.thread.is_some());
        while let Some(done) = self.progress() {
            if stop.is_raised() {
                self.stop.raise();
            }
            monitor.status(Some(done), &|| format!("learning {game}"));
            thread::sleep(POLL_PERIOD);
        }
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
            resume_unwind(panic);
        }
        let knowledge = self.learner.known.get()?;
        if is_new || knowledge.is_notable() {
            monitor.note(&knowledge.summary(game));
        }
        Some(knowledge.clone())
    }
}

impl Drop for LearningTask {
    fn drop(&mut self) {
        self.stop.raise();
        // An interpreter must not be called once the work that it asked for has returned.
        if let Some(thread) = self.thread.take().filter(|_| self.learner.subject.has_slow_rules()) {
            _ = thread.join();
        }
    }
}

/// A server's learning, of one game at a time. Nothing is queued: a game that has to wait is asked
/// for again by whoever still plays it.
#[derive(Default)]
pub struct BackgroundLearning(Mutex<Option<LearningTask>>);

/// How far [`BackgroundLearning`] is with a game.
pub enum LearningStatus {
    /// Another game is being learned.
    Waiting,
    /// This share of the work is done.
    Learning(f64),
    /// It has ended.
    Done(Arc<Knowledge>),
}

impl BackgroundLearning {
    /// Starts on the game of `learner`, unless it is known or another is being learned.
    pub fn ask_for(&self, learner: &Arc<Learner>) -> Result<LearningStatus, InputError> {
        if let Some(knowledge) = learner.recall()? {
            return Ok(LearningStatus::Done(knowledge.clone()));
        }
        let mut latest = lock(&self.0);
        let is_same = |task: &LearningTask| task.learner.slot().key == learner.slot().key;
        Ok(match latest.as_ref().map(|task| (task, is_same(task), task.progress())) {
            Some((_, true, Some(done))) => LearningStatus::Learning(done),
            Some((_, false, Some(_))) => LearningStatus::Waiting,
            Some((task, true, None)) => {
                let panicked = || Arc::new(Knowledge::failed("its rules panicked".to_owned()));
                LearningStatus::Done(task.learner.known.get_or_init(panicked).clone())
            }
            _ => {
                *latest = Some(LearningTask::start(learner)?);
                LearningStatus::Learning(0.0)
            }
        })
    }
}
