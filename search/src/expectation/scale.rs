//! What the search averages, mapped to utilities from -1 to 1 so that Star1 has bounds.

use anyply_game_core::{Game, Score, ScoreKind};

use crate::expected::ExpectedValue;
use crate::toolkit::Budget;
use crate::{GameProfile, Limits};

/// Alpha and beta as utilities. A value outside them is only a bound.
pub(super) type Window = (f64, f64);

pub(super) const FULL_WINDOW: Window = (-1.0, 1.0);

/// The lead whose utility would be 1: more than any margin.
const FULL_LEAD: f64 = Score::MAX_MARGIN as f64 + 1.0;
/// The playout that tells a game's scale takes at most so many plies, and this share of the limits.
const PLAYOUT_PLIES: u64 = 1_000;
const PLAYOUT_SHARE: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// The odds of winning, as [`Score::utility`] gives them.
    Odds,
    /// The final lead, in a game of margins with dice. An evaluator gives [`Score::POINT`] a point.
    /// No margin is decisive, since the side that is behind may still gamble and win.
    Points,
}

impl Scale {
    /// The scale of `start`, by how a random playout ends. If it does not, that is `Odds`.
    pub fn of<G: Game>(start: &G, limits: &Limits) -> Scale {
        if !G::HAS_CHANCE {
            return Scale::Odds;
        }
        let mut budget = Budget::new(&limits.portion(PLAYOUT_SHARE, 0).at_most(PLAYOUT_PLIES));
        // The position that the last allowed move leads to is still looked at.
        let is_enough =
            &mut |so_far: &GameProfile| budget.is_spent(so_far.length.saturating_sub(1).into());
        if GameProfile::of_playout(start, is_enough).has_margins {
            Scale::Points
        } else {
            Scale::Odds
        }
    }

    #[inline]
    pub fn value(self, score: Score) -> ExpectedValue {
        if self == Scale::Odds {
            return ExpectedValue::of(score);
        }
        let lead = match score.kind() {
            ScoreKind::Margin(lead) => f64::from(lead),
            ScoreKind::Value(value) => f64::from(value) / f64::from(Score::POINT),
            _ => return ExpectedValue::of(score),
        };
        ExpectedValue::likely(lead / FULL_LEAD)
    }

    pub fn score(self, value: ExpectedValue) -> Score {
        match self {
            Scale::Points if !value.certain.is_decisive() => {
                Score::expected_margin(value.utility * FULL_LEAD)
            }
            _ => value.score(),
        }
    }
}
