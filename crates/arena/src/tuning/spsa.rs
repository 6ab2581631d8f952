//! Simultaneous perturbation stochastic approximation (SPSA; Spall, 1992). All numbers are nudged at
//! once, each up or down at random. That player meets the one with the opposite nudges, and the
//! numbers move a little towards the winner.

use std::time::Duration;

use anyply_game_core::Rng;
use anyply_search::Tunable;
use serde::{Deserialize, Serialize};

use crate::{Chart, Panel};

/// A nudge, in each number's own steps.
const NUDGE: f64 = 1.5;
/// The first rate, times the root of the pairs that the run will have. So luck alone moves a number
/// by about half a nudge, however long the run.
const RATE: f64 = 0.9;
const MAX_RATE: f64 = 0.1;
/// The last rate, as a fraction of the first.
const LAST_RATE: f64 = 0.25;
/// With this many points of history, every other one is dropped.
const MAX_POINTS: usize = 256;

/// The state of a tuning run, as its checkpoint holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    numbers: Vec<Number>,
    /// The pairs of games played.
    pub pairs: u64,
    /// The time that they took.
    pub elapsed: Duration,
    /// The pairs played at each point of the numbers' histories.
    history: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Number {
    name: String,
    start: i32,
    limits: (i32, i32),
    step: i32,
    value: f64,
    history: Vec<f64>,
}

impl Number {
    fn within_limits(&self, value: f64) -> f64 {
        value.max(self.limits.0.into()).min(self.limits.1.into())
    }
}

/// One pair of games to play.
pub(super) struct Trial {
    /// For each number, what the first player has more and the second less.
    nudges: Vec<f64>,
    pub players: [Vec<(String, i32)>; 2],
}

impl Spsa {
    pub(super) fn new(tunables: Vec<Tunable>) -> Self {
        let number = |Tunable { name, value, min, max, step }| Number {
            name: name.to_owned(),
            start: value,
            limits: (min, max),
            step,
            value: value.into(),
            history: vec![value.into()],
        };
        let numbers = tunables.into_iter().map(number).collect();
        Spsa { numbers, pairs: 0, elapsed: Duration::ZERO, history: vec![0] }
    }

    /// Whether a real run could have come this far. Counts that are larger would overflow.
    pub(super) fn is_plausible(&self) -> bool {
        let counts = [self.pairs, self.elapsed.as_secs()];
        counts.iter().chain(&self.history).all(|&count| u32::try_from(count).is_ok())
    }

    /// Each number's name, its value at the start, and its value now.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (&str, i32, i32)> {
        self.numbers
            .iter()
            .map(|number| (&number.name[..], number.start, number.value.round() as i32))
    }

    pub(super) fn trial(&self, rng: &mut Rng) -> Trial {
        let nudge = |number: &Number| NUDGE * f64::from(number.step) * [-1.0, 1.0][rng.below(2)];
        let nudges: Vec<f64> = self.numbers.iter().map(nudge).collect();
        let players = [1.0, -1.0].map(|sign| {
            // Rounding at random lets a small number move by less than 1.
            let nudged = |(number, nudge): (&Number, &f64)| {
                let value =
                    number.within_limits((number.value + sign * nudge + rng.fraction()).floor());
                (number.name.clone(), value as i32)
            };
            self.numbers.iter().zip(&nudges).map(nudged).collect()
        });
        Trial { nudges, players }
    }

    /// Learns from the first player's `lead` in games, from -2 to 2, in a run of this `length`.
    pub(super) fn learn(&mut self, trial: &Trial, lead: f64, length: Duration) {
        self.pairs += 1;
        let done = self.elapsed.div_duration_f64(length).clamp(f64::EPSILON, 1.0);
        let rate = (RATE * (done / self.pairs as f64).sqrt()).min(MAX_RATE)
            * (1.0 - (1.0 - LAST_RATE) * done);
        for (number, nudge) in self.numbers.iter_mut().zip(&trial.nudges) {
            number.value = number.within_limits(number.value + rate * lead * nudge);
        }
        self.extend_history();
    }

    fn extend_history(&mut self) {
        fn thin<T: Copy>(points: &mut Vec<T>) {
            *points = points.iter().copied().step_by(2).collect();
        }
        if self.pairs.is_multiple_of(self.history.get(1).map_or(1, |&gap| gap.max(1))) {
            self.history.push(self.pairs);
            self.numbers.iter_mut().for_each(|number| number.history.push(number.value));
        }
        if self.history.len() >= MAX_POINTS {
            thin(&mut self.history);
            self.numbers.iter_mut().for_each(|number| thin(&mut number.history));
        }
    }

    /// How each number has moved.
    pub fn chart(&self, title: String) -> Chart {
        let panel = |number: &Number| {
            let points =
                self.history.iter().zip(&number.history).chain([(&self.pairs, &number.value)]);
            let curve = points.map(|(pairs, &value)| (2 * pairs, value)).collect();
            Panel {
                x_label: "Games".into(),
                y_label: number.name.clone(),
                curves: vec![curve],
                ..Panel::default()
            }
        };
        Chart { title, panels: self.numbers.iter().map(panel).collect(), ..Chart::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_find_their_best_values_through_noise_and_keep_their_limits() {
        const PAIRS: u32 = 4000;
        let number = |name, value, max| Tunable { name, value, min: 0, max, step: 10 };
        let mut spsa = Spsa::new(vec![
            number("low", 100, 500),
            number("high", 100, 500),
            number("capped", 100, 120),
        ]);
        let fitness = |player: &[(String, i32)]| {
            let misses =
                player.iter().zip([160, 50, 200]).map(|((_, value), best)| (value - best).pow(2));
            -f64::from(misses.sum::<i32>()) / 40_000.0
        };
        let mut rng = Rng::new(1);
        for pair in 1..=PAIRS {
            let trial = spsa.trial(&mut rng);
            assert!(trial.players.iter().all(|player| player[2].1 <= 120));
            let chance = 0.5 + fitness(&trial.players[0]) - fitness(&trial.players[1]);
            let lead = (0..2).map(|_| if rng.fraction() < chance { 1.0 } else { -1.0 }).sum();
            spsa.elapsed = Duration::from_secs(pair.into());
            spsa.learn(&trial, lead, Duration::from_secs(PAIRS.into()));
        }
        for ((name, _, value), best) in spsa.values().zip([160, 50, 120]) {
            assert!((value - best).abs() <= 8, "{name} is {value}");
        }
        assert!((MAX_POINTS / 2..MAX_POINTS).contains(&spsa.history.len()));
    }
}
