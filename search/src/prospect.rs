//! The value of a position in a search that takes averages.

use std::ops::Neg;

use anyply_game_core::Score;

/// What a step down the scale of decisive scores costs in utility: enough to prefer the sooner or
/// larger of two wins, and so little that the least win still beats every estimate.
const STEP_COST: f64 = 1e-8;

/// An expected result. It remembers a certain win or loss, which a utility alone cannot tell from
/// a very likely one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prospect {
    /// Between -1 and 1, and never quite either.
    pub utility: f64,
    /// The win or loss that is certain; otherwise a draw.
    pub certain: Score,
}

impl Prospect {
    #[inline]
    pub fn of(score: Score) -> Self {
        if !score.is_decisive() {
            return Prospect::likely(score.utility());
        }
        let steps = f64::from(Score::INFINITE.raw() - score.raw().abs());
        Prospect { utility: score.utility() * (1.0 - steps * STEP_COST), certain: score }
    }

    #[inline]
    pub fn likely(utility: f64) -> Self {
        Prospect { utility, certain: Score::DRAW }
    }

    pub fn score(self) -> Score {
        if self.certain.is_decisive() { self.certain } else { Score::from_utility(self.utility) }
    }
}

impl Neg for Prospect {
    type Output = Prospect;

    #[inline]
    fn neg(self) -> Prospect {
        Prospect { utility: -self.utility, certain: -self.certain }
    }
}

/// A weighted average of prospects.
#[derive(Default)]
pub(crate) struct Average {
    pub sum: f64,
    pub weight: f64,
    certain: Option<Score>,
}

impl Average {
    #[inline]
    pub fn add(&mut self, prospect: Prospect, weight: f64) {
        self.sum += prospect.utility * weight;
        self.weight += weight;
        // Only what holds in every case is certain: the slowest win, if all are wins.
        let (old, new) = (self.certain.unwrap_or(prospect.certain), prospect.certain);
        self.certain = Some(Score::DRAW.clamp(old.min(new), old.max(new)));
    }

    #[inline]
    pub fn prospect(&self) -> Prospect {
        Prospect { utility: self.sum / self.weight, certain: self.certain.unwrap_or(Score::DRAW) }
    }
}
