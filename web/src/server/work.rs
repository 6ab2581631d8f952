//! Where a request's work runs, and how it is stopped.

use std::sync::Arc;

use anyply_game_core::InputError;
use anyply_search::Signal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::HttpError;
use super::limits::{MAX_WAITING, WAIT_TIME};

/// Limits the number of concurrent searches, with a short queue for the rest.
pub struct SearchSlots {
    slots: Arc<Semaphore>,
    queue: Semaphore,
}

impl SearchSlots {
    pub fn new(searches: usize) -> Self {
        let slots = Arc::new(Semaphore::new(searches));
        SearchSlots { slots, queue: Semaphore::new(MAX_WAITING) }
    }

    pub async fn take(&self) -> Result<OwnedSemaphorePermit, HttpError> {
        let _permit = self.queue.try_acquire().map_err(|_| HttpError::busy())?;
        let slot = tokio::time::timeout(WAIT_TIME, self.slots.clone().acquire_owned()).await;
        slot.ok().and_then(Result::ok).ok_or_else(HttpError::busy)
    }
}

/// Raises its signal when dropped, so that a search stops when its client disconnects.
#[derive(Default)]
pub struct CancelOnDrop(pub Signal);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// Runs a game's code on a blocking thread, not the one that serves every connection.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, InputError> + Send + 'static,
) -> Result<T, HttpError> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(|_| HttpError::panicked())??)
}
