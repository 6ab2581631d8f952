use std::sync::mpsc;
use std::thread;

use anyply_search::STACK_BYTES;

use crate::LearnError;

/// How much a [`Generator`](super::Generator) has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The games in finished shards, whichever run finished them.
    pub games: u64,
    /// The positions that this run has written.
    pub positions: u64,
}

/// Runs `work` on `jobs` threads, and sums on this one what they send.
pub(super) fn run_jobs(
    jobs: usize,
    work: &(dyn Fn(mpsc::Sender<Totals>) -> Result<(), LearnError> + Sync),
    progress: &mut dyn FnMut(Totals),
) -> Result<Totals, LearnError> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        // If fewer threads can be started, those do all the work.
        let start = |sender| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(sender))
                .ok()
        };
        let threads: Vec<_> = vec![sender; jobs].into_iter().map_while(start).collect();
        if threads.is_empty() {
            return Err(std::io::Error::other("cannot start a thread").into());
        }
        let mut totals = Totals::default();
        for done in receiver {
            totals = Totals {
                games: totals.games + done.games,
                positions: totals.positions + done.positions,
            };
            progress(totals);
        }
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        Ok(totals)
    })
}
