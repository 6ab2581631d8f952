use std::sync::mpsc;
use std::thread;

use anyply_search::STACK_BYTES;

use super::Totals;
use crate::LearnError;

/// Runs `work` on `jobs` threads, and sums on this one what they send.
pub(super) fn run_jobs(
    jobs: usize,
    work: &(dyn Fn(mpsc::Sender<Totals>) -> Result<(), LearnError> + Sync),
    progress: &mut dyn FnMut(Totals),
) -> Result<Totals, LearnError> {
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        // If the system has fewer threads to give, those do all the work.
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
