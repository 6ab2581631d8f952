//! How much one request may ask, and how many may ask at once.

use std::ops::RangeInclusive;
use std::time::Duration;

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
pub const MAX_CONNECTIONS: usize = 512;
pub const MAX_HEADER_BYTES: usize = 32 << 10;
/// For a request's headers to arrive, and again for its body to and its answer to begin.
pub const REQUEST_TIME: Duration = Duration::from_secs(15);
pub const MAX_REQUESTS: usize = 256;
/// How long a search waits for a seat, and how many may wait, before the answer is "busy".
pub const WAIT_TIME: Duration = Duration::from_secs(2);
pub const MOST_WAITING: usize = 64;

/// `value`, if it is within `range`.
pub fn within(name: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64, Refusal> {
    let (least, most) = range.clone().into_inner();
    let refusal = || Refusal::input(format!("{name} is from {least} to {most}, not {value}"));
    range.contains(&value).then_some(value).ok_or_else(refusal)
}
