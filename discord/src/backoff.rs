//! Exponential backoff.

use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_secs(1);

/// Waits that double, up to a limit.
pub struct Backoff {
    next: Duration,
    longest: Duration,
}

impl Backoff {
    pub fn up_to(longest: Duration) -> Self {
        Backoff { next: FIRST_WAIT, longest }
    }

    pub fn next_wait(&mut self) -> Duration {
        let wait = self.next;
        self.next = self.longest.min(wait * 2);
        wait
    }
}
