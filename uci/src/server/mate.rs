//! `go mate`: proof-number search goes first, since it finds the quiet keys that the engine prunes.

use anyply_chess::{Chess, ChessMove};
use anyply_game_core::Score;
use anyply_search::{Limits, Report, Solver};

const TABLE_MIB: usize = 64;
/// It leaves the engine half of the limits, and gives way to it after this many nodes in any case.
const SHARE: f64 = 0.5;
const MOST_NODES: u64 = 30_000_000;

/// A mate within so many `moves`, or else the nodes that were spent.
pub fn prove_mate(game: &Chess, moves: u32, limits: &Limits) -> Result<Report<ChessMove>, u64> {
    let (plies, limits) = (moves.saturating_mul(2).saturating_sub(1), limits.portion(SHARE, 0));
    let found = Solver::new(TABLE_MIB)
        .and_then(|mut solver| solver.find_mates(game, plies, false, &limits.at_most(MOST_NODES)));
    let mut found = found.map_err(|_| 0_u64)?;
    let (Some(line), Some(plies)) = (found.lines.pop(), found.plies) else {
        return Err(found.nodes);
    };
    let mut report = Report::new(line[0], Score::win_in(plies));
    (report.depth, report.longest_line, report.line) = (plies, plies, line);
    (report.nodes, report.elapsed) = (found.nodes, found.elapsed);
    Ok(report)
}
