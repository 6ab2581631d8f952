//! Starting helper threads, compiled once for all games and searches.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::STACK_BYTES;

pub(crate) type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `main` on this thread and each helper on one of its own, until all are done. If the system
/// has no thread to give, the others carry on without it.
pub(crate) fn run_with_helpers(helpers: Vec<Helper<'_>>, main: &mut dyn FnMut()) {
    if helpers.is_empty() {
        return main();
    }
    thread::scope(|scope| {
        let spawn =
            |helper| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, helper);
        let threads: Vec<_> = helpers.into_iter().flat_map(spawn).collect();
        main();
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Runs each worker on a thread, the first on this one, and returns the result of the first.
pub(crate) fn run_workers<W: Send, R>(workers: &mut [W], run: impl Fn(&mut W) -> R + Sync) -> R {
    let (own, others) = workers.split_first_mut().expect("there is a thread");
    let (run, mut result) = (&run, None);
    let helpers = others.iter_mut().map(|worker| Box::new(move || _ = run(worker)) as Helper);
    run_with_helpers(helpers.collect(), &mut || result = Some(run(own)));
    result.expect("the first worker has run")
}

/// A thread that has panicked is reported where it is joined, so its lock is taken as it is.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
