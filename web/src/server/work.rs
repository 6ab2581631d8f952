//! Where a request's work runs, and how it is stopped.

use std::sync::Arc;

use anyply_game_core::InputError;
use anyply_search::Signal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::limits::{MOST_WAITING, WAIT_TIME};
use super::refusal::Refusal;

/// Room for so many searches at once.
pub struct SearchSlots {
    slots: Arc<Semaphore>,
    queue: Semaphore,
}

impl SearchSlots {
    pub fn new(searches: usize) -> Self {
        let slots = Arc::new(Semaphore::new(searches));
        SearchSlots { slots, queue: Semaphore::new(MOST_WAITING) }
    }

    pub async fn take(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let _place = self.queue.try_acquire().map_err(|_| Refusal::busy())?;
        let slot = tokio::time::timeout(WAIT_TIME, self.slots.clone().acquire_owned()).await;
        slot.ok().and_then(Result::ok).ok_or_else(Refusal::busy)
    }
}

/// Lives as long as the client waits. When it leaves, this is dropped, and its search stops.
#[derive(Default)]
pub struct CancelOnDrop(pub Signal);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Runs a game's code away from the thread that serves every connection.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, InputError> + Send + 'static,
) -> Result<T, Refusal> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::panicked())??)
}
