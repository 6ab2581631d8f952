//! Exponential backoff.

use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_secs(1);

/// Waits that double, up to a limit.
pub struct Backoff {
    next: Duration,
    max: Duration,
}

impl Backoff {
    pub fn up_to(max: Duration) -> Self {
        Backoff { next: FIRST_WAIT, max }
    }

    pub fn next_wait(&mut self) -> Duration {
        let wait = self.next;
        self.next = self.max.min(wait * 2);
        wait
    }
}
