//! The threads on which matches and training data are played.
//!
//! They run users' players, so they are not a `rayon` pool. A player that itself uses `rayon` would
//! have only that pool's threads: with one job it got one core of two, and hung on `rayon::spawn`.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{io, panic, thread};

use anyply_search::STACK_BYTES;

type Around = fn(&mut (dyn FnMut() + Send));

static AROUND: OnceLock<Around> = OnceLock::new();

/// From now on, each job's thread hands its work to `around`. An interpreter can so set it up.
pub fn around_jobs(around: Around) {
    AROUND.get_or_init(|| around);
}

/// Runs `work` on `jobs` threads, while `receive` takes what they send on this one. If the system
/// gives fewer threads, those do all the work. Sending fails once `receive` has returned.
pub fn run_jobs<T: Send, R>(
    jobs: usize,
    work: &(dyn Fn(SyncSender<T>) + Sync),
    receive: impl FnOnce(Receiver<T>) -> R,
) -> io::Result<R> {
    thread::scope(|scope| {
        let (sender, receiver) = sync_channel(jobs);
        let mut started = vec![sender; jobs.max(1)].into_iter().map(|sender| {
            let (around, mut sender) = (AROUND.get_or_init(|| |work| work()), Some(sender));
            let job = move || around(&mut || sender.take().into_iter().for_each(work));
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job)
        });
        let first = started.next().transpose().map_err(|error| {
            io::Error::new(error.kind(), format!("cannot start a thread: {error}"))
        })?;
        let threads: Vec<_> = first.into_iter().chain(started.map_while(Result::ok)).collect();
        let received = receive(receiver);
        for thread in threads {
            thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        Ok(received)
    })
}
