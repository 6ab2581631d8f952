//! Side by side with other crates, on one thread: `cargo bench --bench peers [FILTER]`.
//!
//! The two take turns on each position, so that a busy machine slows both alike, and every answer
//! is checked against the other's.

mod dedicated;
mod generic;

use std::time::{Duration, Instant};

use anyply_games::{ConnectFour, Othello, connect_four, othello};
use anyply_tictactoe::{TicTacToe, open_lines};

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let comparisons: [(&str, fn()); 5] = [
        ("solver/L2_R2", || dedicated::compare("L2_R2", 500)),
        ("solver/L1_R2", || dedicated::compare("L1_R2", 100)),
        ("engine/tictactoe", || generic::compare(&TicTacToe::default(), open_lines, 0..3, 9)),
        ("engine/connect4", || {
            generic::compare(&ConnectFour::default(), connect_four::basic, 0..8, 12)
        }),
        ("engine/othello", || generic::compare(&Othello::default(), othello::basic, 8..24, 8)),
    ];
    for (name, compare) in comparisons.into_iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}");
        compare();
    }
}

/// Runs `work`, and adds the time that it took to `total`.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *total += started.elapsed();
    result
}

/// Prints the mean time per position of each, and how many times as fast we are as the fastest
/// peer.
fn print_times(ours: Duration, peers: &[(&str, Duration)], positions: usize) {
    for (name, time) in peers.iter().chain([&("anyply", ours)]) {
        println!("  {name:<44}{:>10.3} ms", time.as_secs_f64() * 1e3 / positions as f64);
    }
    let fastest = peers.iter().map(|&(_, time)| time).min().unwrap_or_default();
    println!("  {:.2} times as fast, over {positions} positions", fastest.div_duration_f64(ours));
}
