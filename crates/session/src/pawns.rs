//! Scores as game records hold them.

use anyply_game_core::{Score, ScoreKind};

const PAWN: f64 = 100.0;
/// Other programs read only pawns and mates, so a tablebase win is given as this many pawns.
const KNOWN_WIN_PAWNS: f64 = 100.0;

/// A score as chess players write it: in pawns, or as `#3` for a mate in three moves.
pub fn in_pawns(score: Score) -> String {
    match score.kind() {
        ScoreKind::WinIn(plies) => format!("#{}", plies.div_ceil(2)),
        ScoreKind::LossIn(plies) => format!("#-{}", plies.div_ceil(2)),
        ScoreKind::Value(value) => format!("{:+.2}", f64::from(value) / PAWN),
        _ => format!("{:+.2}", score.utility() * KNOWN_WIN_PAWNS),
    }
}
