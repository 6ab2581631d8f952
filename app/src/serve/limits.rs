//! How much one request may ask, and how many may ask at once.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyply_search::Signal;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

pub const MAX_BODY_BYTES: usize = 256 << 10;
pub const MAX_PLIES: usize = 5_000;
pub const SEARCH_MILLISECONDS: RangeInclusive<u64> = 1..=30_000;
pub const LINES: RangeInclusive<u64> = 1..=5;
pub const TABLE_MIB: usize = 16;
pub const EXPLORER_DEPTHS: RangeInclusive<u64> = 1..=12;
/// For each of the explorer's searches.
pub const EXPLORER_TIME: Duration = Duration::from_secs(1);
pub const EXPLORER_NODES: u64 = 3_000_000;
/// The nodes of a tree that are sent to the page.
pub const MAX_TREE_NODES: u64 = 12_000;
/// For a request to arrive and for its answer to begin.
pub const REQUEST_TIME: Duration = Duration::from_secs(15);
pub const MAX_REQUESTS: usize = 256;
/// How long a search waits for a seat, and how many may wait, before the answer is "busy".
const WAIT_TIME: Duration = Duration::from_secs(2);
const MOST_WAITING: usize = 64;

/// `value`, if it is within `range`.
pub fn within(name: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
    let (least, most) = range.clone().into_inner();
    let refusal = || Refusal::input(format!("{name} is from {least} to {most}, not {value}"));
    range.contains(&value).then_some(value).ok_or_else(refusal)
}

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
