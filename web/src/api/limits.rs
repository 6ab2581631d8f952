//! The limits on a single request.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyply_game_core::InputError;

/// The most bytes in a saved game, whether it is loaded or saved.
pub const MAX_FILE_BYTES: usize = 4 << 20;
pub const MAX_PLIES: usize = 5_000;
pub const MAX_GAME_NODES: usize = 20_000;
pub const SEARCH_DEPTHS: RangeInclusive<u64> = 1..=anyply_search::MAX_DEPTH as u64;
pub const CLOCK_MILLISECONDS: RangeInclusive<u64> = 0..=86_400_000;
pub const EXPLORER_PLAYOUTS: RangeInclusive<u64> = 1..=10_000;
pub const SEARCH_MILLISECONDS: RangeInclusive<u64> = 1..=30_000;
pub const LINES: RangeInclusive<u64> = 1..=5;
pub const TABLE_MIB: usize = 16;
pub const EXPLORER_DEPTHS: RangeInclusive<u64> = 1..=12;
/// The time limit of each of the explorer's searches.
pub const EXPLORER_TIME: Duration = Duration::from_secs(1);
pub const EXPLORER_NODES: u64 = 3_000_000;
/// The most nodes of a tree that are sent to the page.
pub const MAX_TREE_NODES: u64 = 12_000;

/// `value`, if it is within `range`.
pub fn within(name: &str, value: u64, range: RangeInclusive<u64>) -> Result<u64, InputError> {
    let (least, most) = range.clone().into_inner();
    let error = || InputError::new(format!("{name} is from {least} to {most}, not {value}"));
    range.contains(&value).then_some(value).ok_or_else(error)
}
