//! Adjusts mate and tablebase distances by a ply.

use anyply_game_core::{Score, ScoreKind};

/// A move's score, as seen once the move has been made.
pub fn one_ply_later(score: Score) -> Score {
    with_distance(score, |plies| plies.saturating_sub(1))
}

/// A position's score, as seen before the move that led to it.
pub fn one_ply_earlier(score: Score) -> Score {
    with_distance(score, |plies| plies + 1)
}

/// Changes the distance but never the kind of score: a tablebase win in 0 plies is adjacent to the
/// slowest mate.
fn with_distance(score: Score, change: fn(u32) -> u32) -> Score {
    match score.kind() {
        ScoreKind::WinIn(plies) => Score::win_in(change(plies)),
        ScoreKind::LossIn(plies) => Score::loss_in(change(plies)),
        ScoreKind::KnownWin(plies) => Score::known_win(change(plies)),
        ScoreKind::KnownLoss(plies) => -Score::known_win(change(plies)),
        _ => score,
    }
}

#[cfg(test)]
mod tests {
    use anyply_session::in_pawns;

    use super::*;

    #[test]
    fn a_tablebase_win_and_a_mate_never_become_each_other() {
        assert_eq!(in_pawns(one_ply_later(Score::known_win(0))), "+100.00");
        assert_eq!(in_pawns(one_ply_later(-Score::known_win(0))), "-100.00");
        assert_eq!(in_pawns(one_ply_earlier(Score::win_in(Score::MAX_PLIES))), "#1000");
        assert_eq!(in_pawns(one_ply_later(Score::win_in(3))), "#1");
    }
}
