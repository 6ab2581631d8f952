//! The value of a position in a search that takes averages.

use std::ops::Neg;

use anyply_game_core::{Game, Score, ScoreKind};

/// The utility between two neighbouring decisive scores. It breaks ties for the sooner or larger
/// win, and is too small to outweigh a chance of another result.
const STEP_COST: f64 = 1e-12;
/// The margin whose utility is 1/√2, as that of its [score](Score::expected_margin) is.
const LEAD_SCALE: f64 = 4.0;

/// An expected result. It remembers a certain win or loss, which a utility alone cannot tell from
/// a very likely one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExpectedValue {
    /// Between -1 and 1, and never quite either.
    pub utility: f64,
    /// The win or loss that is certain, or the expected margin of an [ending](Self::ending) and of
    /// averages of those; otherwise a draw.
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

    /// The value of a finished game in a tree search. With dice a margin decides nothing, since a
    /// gamble may be worth more.
    #[inline]
    pub fn ending<G: Game>(score: Score) -> Self {
        match score.kind() {
            ScoreKind::Margin(lead) if G::HAS_CHANCE => ExpectedValue::of_lead(lead.into()),
            _ => ExpectedValue::of(score),
        }
    }

    fn of_lead(lead: f64) -> Self {
        let utility = lead / (lead * lead + LEAD_SCALE * LEAD_SCALE).sqrt();
        ExpectedValue { utility, certain: Score::expected_margin(lead) }
    }

    /// The inverse of `of_lead`, for a value that it made.
    #[inline]
    fn lead(self) -> Option<f64> {
        let is_lead = self.certain != Score::DRAW && !self.certain.is_decisive();
        is_lead.then(|| LEAD_SCALE * self.utility / (1.0 - self.utility * self.utility).sqrt())
    }

    #[inline]
    pub fn likely(utility: f64) -> Self {
        ExpectedValue { utility, certain: Score::DRAW }
    }

    pub fn score(self) -> Score {
        if self.certain == Score::DRAW { Score::from_utility(self.utility) } else { self.certain }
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
    /// The weighted sum of the expected margins, if any value has one.
    lead_sum: Option<f64>,
}

impl Average {
    #[inline]
    pub fn add(&mut self, expected: ExpectedValue, weight: f64) {
        self.sum += expected.utility * weight;
        self.weight += weight;
        if let Some(lead) = expected.lead() {
            *self.lead_sum.get_or_insert(0.0) += lead * weight;
        }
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
        if let Some(sum) = self.lead_sum {
            return ExpectedValue::of_lead(sum / self.weight);
        }
        ExpectedValue {
            utility: self.sum / self.weight,
            certain: self.certain.unwrap_or(Score::DRAW),
        }
    }
}
