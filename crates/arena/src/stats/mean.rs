//! A mean payoff and its interval.

use std::fmt;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

/// A mean, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean; 0 before any game.
    pub mean: f64,
    /// The low end; minus infinity before the second deal.
    pub low: f64,
    /// The high end; infinity before the second deal.
    pub high: f64,
}

/// A running mean of groups of games. The games of a group are correlated, so the group is the sample.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupedMean {
    groups: u64,
    /// The first value. The sums are taken from it, so that large payoffs lose no precision.
    origin: f64,
    games: f64,
    sum: f64,
    /// The sums of games² × value to the powers 0, 1 and 2.
    squares: [f64; 3],
}

impl GroupedMean {
    /// Adds a group of so many `games`, whose mean is `value`.
    pub fn add(&mut self, value: f64, games: f64) {
        if self.groups == 0 {
            self.origin = value;
        }
        let value = value - self.origin;
        (self.groups, self.games) = (self.groups + 1, self.games + games);
        self.sum += games * value;
        for (power, sum) in (0..).zip(&mut self.squares) {
            *sum += games * games * value.powi(power);
        }
    }

    /// Student's interval. Where all groups agree it would be a point, so it then allows for a
    /// result anywhere in `range` that is too rare to have come up.
    pub fn estimate(&self, (least, most): (f64, f64)) -> Estimate {
        let offset = self.sum / self.games.max(f64::MIN_POSITIVE);
        let (mean, groups, [plain, linear, square]) =
            (self.origin + offset, self.groups as f64, self.squares);
        if self.groups < 2 {
            return Estimate { mean, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let residuals = (square - 2.0 * offset * linear + offset * offset * plain).max(0.0);
        let error = (residuals * groups / (groups - 1.0)).sqrt() / self.games;
        if error <= 1e-12 * (most - least) {
            let unseen = 1.0 - 0.025f64.powf(1.0 / groups);
            let towards = |end: f64| mean + unseen * (end - mean);
            return Estimate { mean, low: towards(least.min(mean)), high: towards(most.max(mean)) };
        }
        let margin = student_t(self.groups - 1) * error;
        Estimate { mean, low: mean - margin, high: mean + margin }
    }
}

/// The 97.5th percentile of Student's t: exact for 1 and 2 degrees of freedom, and then by the
/// Cornish-Fisher expansion.
fn student_t(degrees: u64) -> f64 {
    let (n, z) = (degrees as f64, |power| Z.powi(power));
    match degrees {
        1 => (0.475 * std::f64::consts::PI).tan(),
        2 => 0.95 / (2.0 * 0.975 * 0.025f64).sqrt(),
        _ => {
            Z + (z(3) + Z) / (4.0 * n)
                + (5.0 * z(5) + 16.0 * z(3) + 3.0 * Z) / (96.0 * n.powi(2))
                + (3.0 * z(7) + 19.0 * z(5) + 17.0 * z(3) - 15.0 * Z) / (384.0 * n.powi(3))
        }
    }
}

/// With as many decimals as the interval's width calls for.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Estimate { mean, low, high } = *self;
        let width = high - low;
        if !width.is_finite() {
            return f.pad(&format!("{mean:+.2}"));
        }
        let digits = if width > 0.0 { (1.5 - width.log10()).clamp(0.0, 8.0).ceil() } else { 2.0 };
        let digits = digits as usize;
        f.pad(&format!("{mean:+.digits$} ({low:+.digits$} to {high:+.digits$})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(values: &[f64]) -> Estimate {
        let mut mean = GroupedMean::default();
        values.iter().for_each(|&value| mean.add(value, 4.0));
        mean.estimate((0.0, 1.0))
    }

    #[test]
    fn percentiles_are_those_of_the_tables() {
        for (degrees, t) in [(1, 12.706), (2, 4.303), (3, 3.182), (9, 2.262), (1_000, 1.962)] {
            assert!((student_t(degrees) / t - 1.0).abs() < 0.01, "{degrees}");
        }
    }

    #[test]
    fn large_payoffs_keep_their_interval() {
        let Estimate { mean, high, .. } = estimate(&[1.0, 2.0, 3.0].map(|value| value + 1e12));
        assert!(mean == 2.0 + 1e12 && (high - mean - 4.303 / 3f64.sqrt()).abs() < 0.001);
    }

    #[test]
    fn a_clean_sweep_is_not_certain() {
        assert_eq!(estimate(&[1.0; 10]).to_string(), "+1.000 (+0.692 to +1.000)");
        assert_eq!(estimate(&[1.0]).to_string(), "+1.00");
    }
}
