//! How many may ask at once, and how slowly.

use std::time::Duration;

pub const MAX_BODY_BYTES: usize = 256 << 10;
pub const MAX_CONNECTIONS: usize = 512;
pub const MAX_HEADER_BYTES: usize = 32 << 10;
/// For a request's headers to arrive, and again for its body to and its answer to begin.
pub const REQUEST_TIME: Duration = Duration::from_secs(15);
pub const MAX_REQUESTS: usize = 256;
/// How long a search waits for its turn, and how many may wait, before the answer is "busy".
pub const WAIT_TIME: Duration = Duration::from_secs(2);
pub const MOST_WAITING: usize = 64;
