//! Runs an opponent's searches, one after another.

use std::sync::mpsc::Sender;

use anyply_arena::{Player, PlayerError, Record, Request};
use anyply_game_core::Game;
use anyply_search::{Limits, SearchError, Signal};

use super::error::OpponentError;
#[cfg(target_os = "unknown")]
pub(super) use in_place::Worker;
#[cfg(not(target_os = "unknown"))]
pub(super) use threaded::Worker;

/// A request for a move.
pub(super) struct Job<G: Game> {
    pub game: G,
    /// The moves that are said to lead to `game` from the position of the job before.
    pub moves: Vec<G::Move>,
    pub stop: Signal,
    pub reply: Sender<Result<G::Move, OpponentError>>,
}

struct Mover<G: Game> {
    player: Box<dyn Player<G>>,
    /// What the player searched for the last job. It keeps its table or tree for a record that
    /// extends this one.
    searched: Option<Record<G>>,
}

impl<G: Game> Mover<G> {
    fn run(&mut self, job: Job<G>) {
        let earlier = self.searched.take();
        if job.stop.is_raised() {
            return;
        }
        let record = earlier.and_then(|record| continued(record, &job.moves, &job.game));
        let answer = self.choose(record.unwrap_or_else(|| Record::new(job.game)), &job.stop);
        // Nobody listens for the answer to a cancelled search.
        job.reply.send(answer).ok();
    }

    fn choose(&mut self, record: Record<G>, stop: &Signal) -> Result<G::Move, OpponentError> {
        // A search would play on in a game that is drawn by rule.
        if record.position().outcome().is_some() {
            return Err(OpponentError::GameOver);
        }
        if record.position().is_chance() {
            return Err(OpponentError::ChanceToMove);
        }
        let request = Request::new().limits(Limits::new().stop_on(stop));
        match self.player.choose(self.searched.insert(record), &request, &mut |_| {}) {
            Ok(report) => Ok(report.best),
            Err(PlayerError::Search(SearchError::GameOver)) => {
                Err(OpponentError::Failed("the game has no outcome, but lists no move".into()))
            }
            Err(error) => Err(OpponentError::Failed(error.to_string())),
        }
    }
}

/// `record` with `moves` played, if they are legal and lead to `game`.
fn continued<G: Game>(mut record: Record<G>, moves: &[G::Move], game: &G) -> Option<Record<G>> {
    for &mv in moves {
        if !record.position().legal_moves().contains(&mv) {
            return None;
        }
        record.play(mv);
    }
    // A key need not cover the board's size, or how a position was reached.
    let facts =
        |it: &G| (it.key(), it.rules_key(), it.idle_plies(), it.outcome(), it.legal_moves());
    (!moves.is_empty() && facts(record.position()) == facts(game)).then_some(record)
}

#[cfg(not(target_os = "unknown"))]
mod threaded {
    use std::sync::mpsc;
    use std::thread::{self, JoinHandle};

    use anyply_search::STACK_BYTES;

    use super::*;

    /// A thread that ends when this is dropped and its jobs are done.
    pub struct Worker<G: Game> {
        jobs: Sender<Job<G>>,
        thread: Option<JoinHandle<()>>,
    }

    impl<G: Game> Worker<G> {
        pub fn new(player: Box<dyn Player<G>>) -> Result<Self, OpponentError> {
            let ((jobs, queue), mut mover) = (mpsc::channel(), Mover { player, searched: None });
            let thread = thread::Builder::new()
                .name("anyply opponent".into())
                .stack_size(STACK_BYTES)
                .spawn(move || queue.into_iter().for_each(|job| mover.run(job)))
                .map_err(|error| {
                    OpponentError::Failed(format!("cannot start a thread: {error}"))
                })?;
            Ok(Worker { jobs, thread: Some(thread) })
        }

        pub fn send(&mut self, job: Job<G>) {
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
    use std::sync::Mutex;

    use anyply_search::lock;

    use super::*;

    /// Does each job as it is sent. The mutex keeps an opponent `Sync`.
    pub struct Worker<G: Game>(Mutex<Mover<G>>);

    impl<G: Game> Worker<G> {
        pub fn new(player: Box<dyn Player<G>>) -> Result<Self, OpponentError> {
            Ok(Worker(Mutex::new(Mover { player, searched: None })))
        }

        pub fn send(&mut self, job: Job<G>) {
            lock(&self.0).run(job);
        }

        pub fn resume_panic(&mut self) -> ! {
            unreachable!("a job is answered before `send` returns")
        }
    }
}
