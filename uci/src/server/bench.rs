//! `bench`, in the form that OpenBench reads.

use std::time::Duration;

use anyply_chess::{BENCH_DEPTH, BENCH_POSITIONS, Chess};
use anyply_game_core::text;
use anyply_search::Limits;

use super::options::Options;
use super::output::send;
use super::worker::{engine_with, params_of};

/// Searches each position with an empty transposition table, on one thread. `arguments` may give a
/// depth.
pub fn bench(options: &Options, arguments: &[&str]) -> Result<(), String> {
    let depth = match arguments {
        [] => Some(BENCH_DEPTH),
        [depth] => depth.parse().ok(),
        _ => None,
    };
    let depth = depth
        .ok_or_else(|| format!("bench takes a depth, not {}", text::quote(&arguments.join(" "))))?;
    let mut engine = engine_with(options);
    engine.configure(1, None, params_of(options));
    engine.set_table(Options::default().hash_mib).map_err(|error| error.to_string())?;
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in BENCH_POSITIONS {
        let game = Chess::from_fen(fen).map_err(|error| error.to_string())?;
        engine.reset(None);
        let report =
            engine.search(&game, &Limits::new().depth(depth)).map_err(|error| error.to_string())?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    send(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()));
    Ok(())
}
