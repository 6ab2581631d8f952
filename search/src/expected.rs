//! The value of a position in a search that takes averages.

use std::ops::Neg;

use anyply_game_core::{Score, ScoreKind};

/// The utility between two neighbouring decisive scores. It breaks ties for the sooner or larger
/// win, and is too small to outweigh a chance of another result.
const STEP_COST: f64 = 1e-12;

/// An expected result. It remembers a certain win or loss, which a utility alone cannot tell from
/// a very likely one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExpectedValue {
    /// Between -1 and 1, and never quite either.
    pub utility: f64,
    /// The win or loss that is certain; otherwise a draw.
    pub certain: Score,
}

impl ExpectedValue {
    #[inline]
    pub fn of(score: Score) -> Self {
        if !score.is_decisive() {
            return ExpectedValue::likely(score.utility());
        }
        let steps = f64::from(Score::INFINITE.raw() - score.raw().abs());
        ExpectedValue { utility: score.utility() * (1.0 - steps * STEP_COST), certain: score }
    }

    #[inline]
    pub fn likely(utility: f64) -> Self {
        ExpectedValue { utility, certain: Score::DRAW }
    }

    pub fn score(self) -> Score {
        if self.certain.is_decisive() { self.certain } else { Score::from_utility(self.utility) }
    }
}

impl Neg for ExpectedValue {
    type Output = ExpectedValue;

    #[inline]
    fn neg(self) -> ExpectedValue {
        ExpectedValue { utility: -self.utility, certain: -self.certain }
    }
}

/// A weighted average of expected values.
#[derive(Default)]
pub(crate) struct Average {
    pub sum: f64,
    pub weight: f64,
    certain: Option<Score>,
}

impl Average {
    #[inline]
    pub fn add(&mut self, expected: ExpectedValue, weight: f64) {
        self.sum += expected.utility * weight;
        self.weight += weight;
        let (old, new) = (self.certain.unwrap_or(expected.certain), expected.certain);
        self.certain = Some(match new.kind() {
            // The worst of several margins is not the position's value.
            ScoreKind::Margin(_) if new != old => Score::DRAW,
            // If all are wins, the slowest is certain; likewise for losses.
            _ => Score::DRAW.clamp(old.min(new), old.max(new)),
        });
    }

    #[inline]
    pub fn expected(&self) -> ExpectedValue {
        ExpectedValue {
            utility: self.sum / self.weight,
            certain: self.certain.unwrap_or(Score::DRAW),
        }
    }
}
