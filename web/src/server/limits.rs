//! The limits on connections, concurrent requests and their timeouts.

use std::time::Duration;

use crate::api::MAX_FILE_BYTES;

/// The most bytes in a request that neither loads nor saves.
pub const MAX_BODY_BYTES: usize = 256 << 10;
/// A tree in JSON is larger than the file that it was loaded from.
pub const MAX_SAVE_BYTES: usize = 3 * MAX_FILE_BYTES;
pub const MAX_CONNECTIONS: usize = 512;
pub const MAX_HEADER_BYTES: usize = 32 << 10;
/// The timeout for a request's headers, and again for its body and the start of its response.
pub const REQUEST_TIME: Duration = Duration::from_secs(15);
pub const MAX_REQUESTS: usize = 256;
/// How long a search waits for a slot, and how many may wait, before the answer is "busy".
pub const WAIT_TIME: Duration = Duration::from_secs(2);
pub const MAX_WAITING: usize = 64;
