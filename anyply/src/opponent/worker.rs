//! Runs an opponent's searches, one after another.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use anyply_search::{Signal, lock};

use super::error::OpponentError;
#[cfg(target_os = "unknown")]
use in_place::Worker;
#[cfg(not(target_os = "unknown"))]
use threaded::Worker;

pub(super) type Answer<M> = Result<M, OpponentError>;

/// Answers a question `Q` with a move. It may give `None` only once the signal is raised.
type Mover<Q, M> = Box<dyn FnMut(Q, &Signal) -> Option<Answer<M>> + Send>;

/// The searches of one opponent, of which only the latest is answered.
pub(super) struct Searches<Q, M> {
    worker: Worker<Q, M>,
    running: Option<RunningSearch<M>>,
}

/// Each search has a channel of its own, so its move cannot be taken for that of a later one.
struct RunningSearch<M> {
    stop: Signal,
    /// The mutex only makes the opponent `Sync`, as game engines ask of their resources.
    answer: Mutex<Receiver<Answer<M>>>,
}

impl<M> Drop for RunningSearch<M> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl<Q: Send + 'static, M: Send + 'static> Searches<Q, M> {
    pub fn new(mover: Mover<Q, M>) -> Result<Self, OpponentError> {
        Ok(Searches { worker: Worker::new(mover)?, running: None })
    }

    pub fn choose(&mut self, question: Q) -> Answer<M> {
        let search = self.send(question);
        let answer = lock(&search.answer).recv();
        answer.unwrap_or_else(|_| self.worker.resume_panic())
    }

    pub fn start(&mut self, question: Q) {
        self.running = Some(self.send(question));
    }

    pub fn poll(&mut self) -> Answer<Option<M>> {
        let Some(search) = &self.running else { return Ok(None) };
        let answer = match lock(&search.answer).try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return Ok(None),
            Err(TryRecvError::Disconnected) => self.worker.resume_panic(),
        };
        self.running = None;
        answer.map(Some)
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    fn send(&mut self, question: Q) -> RunningSearch<M> {
        self.cancel();
        let (stop, (reply, answer)) = (Signal::new(), mpsc::channel());
        self.worker.send(Job { question, stop: stop.clone(), reply });
        RunningSearch { stop, answer: Mutex::new(answer) }
    }
}

/// A request for a move.
struct Job<Q, M> {
    question: Q,
    stop: Signal,
    reply: Sender<Answer<M>>,
}

impl<Q, M> Job<Q, M> {
    fn run(self, mover: &mut Mover<Q, M>) {
        if let Some(answer) = mover(self.question, &self.stop) {
            // Nobody listens for the answer to a cancelled search.
            self.reply.send(answer).ok();
        }
    }
}

#[cfg(not(target_os = "unknown"))]
mod threaded {
    use std::thread::{self, JoinHandle};

    use anyply_search::STACK_BYTES;

    use super::*;

    /// A thread that ends when this is dropped and its jobs are done.
    pub struct Worker<Q, M> {
        jobs: Sender<Job<Q, M>>,
        thread: Option<JoinHandle<()>>,
    }

    impl<Q: Send + 'static, M: Send + 'static> Worker<Q, M> {
        pub fn new(mut mover: Mover<Q, M>) -> Result<Self, OpponentError> {
            let (jobs, queue) = mpsc::channel::<Job<Q, M>>();
            let thread = thread::Builder::new()
                .name("anyply opponent".into())
                .stack_size(STACK_BYTES)
                .spawn(move || queue.into_iter().for_each(|job| job.run(&mut mover)))
                .map_err(|error| {
                    OpponentError::Failed(format!("cannot start a thread: {error}"))
                })?;
            Ok(Worker { jobs, thread: Some(thread) })
        }

        pub fn send(&mut self, job: Job<Q, M>) {
            // If the thread has panicked the job is dropped, which its sender sees.
            self.jobs.send(job).ok();
        }

        /// For a job that was dropped with no answer, which only a panic does.
        pub fn resume_panic(&mut self) -> ! {
            match self.thread.take().map(JoinHandle::join) {
                Some(Err(panic)) => std::panic::resume_unwind(panic),
                _ => panic!("an earlier search by this opponent panicked"),
            }
        }
    }
}

#[cfg(target_os = "unknown")]
mod in_place {
    use super::*;

    /// Does each job as it is sent. The mutex keeps an opponent `Sync`.
    pub struct Worker<Q, M>(Mutex<Mover<Q, M>>);

    impl<Q: Send + 'static, M: Send + 'static> Worker<Q, M> {
        pub fn new(mover: Mover<Q, M>) -> Result<Self, OpponentError> {
            Ok(Worker(Mutex::new(mover)))
        }

        pub fn send(&mut self, job: Job<Q, M>) {
            job.run(&mut lock(&self.0));
        }

        pub fn resume_panic(&mut self) -> ! {
            unreachable!("a job is answered before `send` returns")
        }
    }
}
