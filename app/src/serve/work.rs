//! Where a request's work runs, and how it is stopped.

use std::sync::Arc;

use anyply_search::Signal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::limits::{MOST_WAITING, WAIT_TIME};
use super::refusal::Refusal;

/// Room for so many searches at once.
pub struct Seats {
    pub searches: usize,
    seats: Arc<Semaphore>,
    queue: Semaphore,
}

impl Seats {
    pub fn new(searches: usize) -> Self {
        let seats = Arc::new(Semaphore::new(searches));
        Seats { searches, seats, queue: Semaphore::new(MOST_WAITING) }
    }

    pub async fn take(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let _place = self.queue.try_acquire().map_err(|_| Refusal::busy())?;
        let seat = tokio::time::timeout(WAIT_TIME, self.seats.clone().acquire_owned()).await;
        seat.ok().and_then(Result::ok).ok_or_else(Refusal::busy)
    }
}

/// Lives as long as the client waits. When it leaves, this is dropped, and its search stops.
#[derive(Default)]
pub struct Attendance(pub Signal);

impl Drop for Attendance {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Runs a game's code away from the thread that serves every connection.
pub async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::panicked())?
}
