use std::fmt;

use super::likelihood::{Pairs, bisect, elo_of, log_likelihood};

/// A score is in the 95% interval while its log-likelihood is above this: minus half the 95th
/// percentile of chi-squared with one degree of freedom.
const MIN_LOG_LIKELIHOOD: f64 = -3.841_459 / 2.0;
/// A clean sweep is rated as if it had dropped this many points, so that its Elo is a number.
const SWEEP_ALLOWANCE: f64 = 0.25;

/// One player's results.
///
/// The two games of a pair share an opening, so they are not independent: the pair is the sample.
///
/// ```
/// use anyply_arena::Tally;
///
/// let elo = Tally::of_pairs([34, 54, 63, 64, 75]).elo();
/// assert_eq!(elo.to_string(), "+56 (+28 to +83)");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The finished pairs that gave 0, ½, 1, 1½ and 2 points.
    #[doc(alias = "pentanomial")]
    pub pairs: [u64; 5],
    /// The losses, draws and wins that still lack the other game of their pair.
    unpaired: [u64; 3],
}

/// A difference in strength, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The best estimate. It is always finite: a clean sweep counts as a quarter point short.
    pub estimate: f64,
    /// The low end; minus infinity if every game was lost.
    pub low: f64,
    /// The high end; infinity if every game was won.
    pub high: f64,
}

impl Tally {
    /// The results of `pairs` that gave 0, ½, 1, 1½ and 2 points. One point counts as two draws.
    pub fn of_pairs(pairs: [u64; 5]) -> Self {
        let [none, half, one, one_and_a_half, two] = pairs;
        Tally {
            wins: one_and_a_half + 2 * two,
            draws: half + 2 * one + one_and_a_half,
            losses: 2 * none + half,
            pairs,
            unpaired: [0; 3],
        }
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => (self.wins as f64 + self.draws as f64 / 2.0) / games as f64,
        }
    }

    /// The 95% interval of the true [`score`](Tally::score).
    pub fn score_interval(&self) -> (f64, f64) {
        // A game on its own counts as half a pair of two such games.
        let mut samples = self.finished_pairs();
        for (half_points, &games) in self.unpaired.iter().enumerate() {
            samples[2 * half_points] += games as f64 / 2.0;
        }
        let score = self.score();
        let end = |edge: f64| match self.games() == 0 || score == edge {
            true => edge,
            false => bisect(score, edge, |s| log_likelihood(&samples, s) >= MIN_LOG_LIKELIHOOD),
        };
        (end(0.0), end(1.0))
    }

    /// How much stronger the player is than its opponents, in logistic Elo.
    pub fn elo(&self) -> Elo {
        let edge = SWEEP_ALLOWANCE / self.games().max(1) as f64;
        let (low, high) = self.score_interval();
        let estimate = elo_of(self.score().clamp(edge, 1.0 - edge));
        Elo { estimate, low: elo_of(low), high: elo_of(high) }
    }

    /// Counts a game that gave `half_points`. `partner` is what the other game of its pair gave,
    /// if that was counted before.
    pub(crate) fn add(&mut self, half_points: usize, partner: Option<usize>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        match partner {
            Some(partner) => {
                self.unpaired[partner] -= 1;
                self.pairs[partner + half_points] += 1;
            }
            None => self.unpaired[half_points] += 1,
        }
    }

    pub(super) fn finished_pairs(&self) -> Pairs {
        self.pairs.map(|count| count as f64)
    }
}

impl Elo {
    /// Half the interval's width. If one end is open, the distance to the other.
    pub fn error(&self) -> f64 {
        match (self.estimate - self.low, self.high - self.estimate) {
            (below, above) if (below + above).is_finite() => below.midpoint(above),
            (below, above) => below.min(above),
        }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |elo: f64| format!("{:+}", elo.round() as i64);
        f.pad(&match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => {
                format!("{} ({} to {})", whole(self.estimate), whole(self.low), whole(self.high))
            }
            (true, false) => format!("above {}", whole(self.low)),
            (false, true) => format!("below {}", whole(self.high)),
            (false, false) => "unknown".to_owned(),
        })
    }
}
