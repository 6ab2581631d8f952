//! A mean with its 95% interval, which holds for rare events and repeated games too.

use std::collections::HashMap;

use anyply_session::payoff_text;
use serde::Serialize;
use serde_json::{Map, Value};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// A value, and a key that it shares with any repeats of the same games.
pub type Sample = (Option<u64>, f64);

impl Estimate {
    /// As Agresti and Coull do, the interval adds a few values at each end of their usual `range`.
    /// Repeats leave only Kish's effective sample size. The intervals of so many `comparisons` hold
    /// all together, by a bound on Bonferroni's correction.
    pub fn of(samples: &[Sample], range: [f64; 2], comparisons: usize) -> Estimate {
        let (count, values) = (samples.len().max(1) as f64, samples.iter().map(|it| it.1));
        let least = values.clone().fold(range[0], f64::min);
        let most = values.clone().fold(range[1], f64::max);
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / count;

        let mut repeats = HashMap::<u64, f64>::new();
        samples
            .iter()
            .filter_map(|it| it.0)
            .for_each(|key| *repeats.entry(key).or_default() += 1.0);
        let repeated_pairs: f64 = repeats.values().map(|times| times * (times - 1.0)).sum();
        let size = count * count / (count + repeated_pairs);

        let z_squared = Z * Z + 2.0 * (comparisons.max(1) as f64).ln();
        let (added, total) = (z_squared / 2.0, size + z_squared);
        let centre = (size * mean + added * (least + most)) / total;
        let squares = size * (variance + (mean - centre).powi(2))
            + added * ((least - centre).powi(2) + (most - centre).powi(2));
        let margin = (z_squared * squares).sqrt() / total;
        Estimate { mean, low: (centre - margin).max(least), high: (centre + margin).min(most) }
    }

    /// `convert` must keep the order.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Estimate {
        Estimate { mean: convert(self.mean), low: convert(self.low), high: convert(self.high) }
    }
}

/// How a figure is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Share,
    Number,
}

impl Unit {
    /// With as many decimals as the interval's width calls for.
    pub fn interval(self, Estimate { mean, low, high }: Estimate) -> String {
        let (scale, sign) = if self == Unit::Share { (100.0, "%") } else { (1.0, "") };
        let width = scale * (high - low);
        let digits = if width > 0.0 { (1.0 - width.log10()).clamp(0.0, 4.0).ceil() } else { 0.0 };
        let (power, digits) = (10f64.powf(digits), digits as usize);
        // Adding zero turns -0 into 0.
        let [mean, low, high] =
            [mean, low, high].map(|it| (scale * it * power).round() / power + 0.0);
        format!("{mean:.digits$}{sign} ({low:.digits$}{sign} to {high:.digits$}{sign})")
    }

    pub fn value(self, value: f64) -> String {
        match self {
            Unit::Share if value < 0.01 => format!("{}%", payoff_text(100.0 * value)),
            Unit::Share => format!("{}%", (1e3 * value).round() / 10.0),
            Unit::Number => payoff_text(value),
        }
    }
}

/// Writes each estimate `x` as `x`, `x_low` and `x_high`, like the other commands.
pub fn flatten_intervals(value: Value) -> Value {
    let Value::Object(fields) = value else {
        return match value {
            Value::Array(items) => items.into_iter().map(flatten_intervals).collect(),
            other => other,
        };
    };
    let mut flat = Map::new();
    for (key, mut value) in fields {
        if value.get("mean").is_some() {
            for (suffix, part) in [("", "mean"), ("_low", "low"), ("_high", "high")] {
                flat.insert(format!("{key}{suffix}"), value[part].take());
            }
        } else {
            flat.insert(key, flatten_intervals(value));
        }
    }
    flat.into()
}

#[cfg(test)]
mod tests {
    use anyply_game_core::Rng;

    use super::*;

    #[test]
    fn intervals_cover_common_and_rare_events() {
        let mut rng = Rng::new(0);
        for (share, count) in [(0.5, 10), (0.3, 200), (0.01, 100), (0.97, 40)] {
            let covers = |_: &usize| {
                let samples = (0..count).map(|_| (None, f64::from(rng.fraction() < share)));
                let Estimate { low, high, .. } =
                    Estimate::of(&Vec::from_iter(samples), [0.0, 1.0], 1);
                (low..=high).contains(&share)
            };
            let covered = (0..1_000).filter(covers).count();
            assert!(covered >= 935, "{share}: {covered}");
        }
    }

    #[test]
    fn a_repeated_game_counts_once() {
        let text = |samples: &[Sample]| Unit::Share.interval(Estimate::of(samples, [0.0, 1.0], 1));
        assert_eq!(text(&[(Some(7), 1.0); 400]), text(&[(Some(7), 1.0)]));
        assert_eq!(text(&[(None, 1.0); 400]), "100.0% (98.9% to 100.0%)");
    }
}
