//! What the reports of both kinds of match say alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyply_arena::PlayerTotals;
use anyply_io::layout;

pub(super) fn mean(total: f64, count: u64) -> f64 {
    total / count.max(1) as f64
}

/// The commonest first.
pub(super) fn endings_text(endings: &BTreeMap<String, u64>) -> String {
    let mut endings: Vec<_> = endings.iter().collect();
    endings.sort_by_key(|&(_, count)| Reverse(count));
    Vec::from_iter(endings.iter().map(|(why, count)| format!("{why} {count}"))).join(", ")
}

/// A player's time and nodes, for each move.
pub(super) fn work_text(player: &PlayerTotals) -> [String; 2] {
    let moves = player.moves.max(1);
    [layout::time(player.time.div_f64(moves as f64)), layout::count(player.nodes / moves)]
}
