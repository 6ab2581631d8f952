//! The soft time limit. A move gets more of the clock if it keeps changing, if it has close rivals,
//! or if its score is falling.

use anyply_game_core::Score;

/// By the number of iterations for which the best move has not changed. They are low because the
/// last iteration ends well after the limit, and a clock that runs down early loses the ending.
const TIME_BY_STABILITY: [f64; 6] = [1.3, 1.0, 0.82, 0.72, 0.65, 0.6];
/// For a move that took none of the nodes, and for one that took them all.
const TIME_BY_NODE_FRACTION: [f64; 2] = [2.1, 0.65];
/// Added for each unit by which the score is below its recent average.
const TIME_BY_FALL: f64 = 2.5;
const TIME_BY_FALL_LIMITS: [f64; 2] = [0.85, 1.5];
/// How much of the recent average the latest score makes.
const LATEST_SCORE_WEIGHT: f64 = 0.3;

/// How settled a search's result is.
#[derive(Default)]
pub struct Confidence {
    stability: usize,
    average_score: Option<f64>,
    fall: f64,
}

impl Confidence {
    /// Takes in an iteration's result.
    pub fn update(&mut self, is_same_move: bool, score: Score) {
        self.stability = if is_same_move { self.stability + 1 } else { 0 };
        let score = f64::from(score.raw());
        let average = self.average_score.get_or_insert(score);
        self.fall = *average - score;
        *average -= LATEST_SCORE_WEIGHT * self.fall;
    }

    /// What to multiply the move's share of the clock by, if the best move took this fraction of the
    /// nodes. `unit` is the game's.
    pub fn time_scale(&self, node_fraction: f64, unit: i32) -> f64 {
        let ([with_none, with_all], [least, most]) = (TIME_BY_NODE_FRACTION, TIME_BY_FALL_LIMITS);
        TIME_BY_STABILITY[self.stability.min(TIME_BY_STABILITY.len() - 1)]
            * (with_none + (with_all - with_none) * node_fraction)
            * (1.0 + TIME_BY_FALL * self.fall / f64::from(unit.max(1))).clamp(least, most)
    }
}
