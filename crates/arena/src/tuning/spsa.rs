//! Simultaneous perturbation stochastic approximation (SPSA; Spall, 1992). All parameters are
//! perturbed at once, each up or down at random. That player meets the one with the opposite
//! perturbations, and the parameters move a little towards the winner.

use std::time::Duration;

use anyply_game_core::Rng;
use anyply_search::Tunable;
use serde::{Deserialize, Serialize};

use crate::chart::{Chart, Panel};

/// A perturbation, in each parameter's own steps.
const PERTURBATION: f64 = 1.5;
/// The first rate, times the root of the pairs that the run will have. So luck alone moves a parameter
/// by about half a perturbation, however long the run.
const RATE: f64 = 0.9;
const MAX_RATE: f64 = 0.1;
/// The last rate, as a fraction of the first.
const LAST_RATE: f64 = 0.25;
/// With this many points of history, every other one is dropped.
const MAX_POINTS: usize = 256;

/// The state of a tuning run, as its checkpoint holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    #[serde(rename = "numbers")]
    parameters: Vec<Parameter>,
    /// The pairs of games played.
    pub pairs: u64,
    /// The time that they took.
    pub elapsed: Duration,
    /// The pairs played at each point of the parameters' histories.
    history: Vec<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Parameter {
    name: String,
    start: i32,
    limits: (i32, i32),
    step: i32,
    value: f64,
    history: Vec<f64>,
}

impl Parameter {
    fn within_limits(&self, value: f64) -> f64 {
        value.max(self.limits.0.into()).min(self.limits.1.into())
    }
}

/// One pair of games to play.
pub(super) struct Trial {
    /// For each parameter, what the first player has more and the second less.
    perturbations: Vec<f64>,
    pub players: [Vec<(String, i32)>; 2],
}

impl Spsa {
    pub(super) fn new(tunables: Vec<Tunable>) -> Self {
        let parameter = |Tunable { name, value, min, max, step }| Parameter {
            name: name.to_owned(),
            start: value,
            limits: (min, max),
            step,
            value: value.into(),
            history: vec![value.into()],
        };
        let parameters = tunables.into_iter().map(parameter).collect();
        Spsa { parameters, pairs: 0, elapsed: Duration::ZERO, history: vec![0] }
    }

    /// Whether a real run could have come this far. Counts that are larger would overflow.
    pub(super) fn is_plausible(&self) -> bool {
        let counts = [self.pairs, self.elapsed.as_secs()];
        counts.iter().chain(&self.history).all(|&count| u32::try_from(count).is_ok())
    }

    /// Each parameter's name, its value at the start, and its value now.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (&str, i32, i32)> {
        self.parameters
            .iter()
            .map(|parameter| (&parameter.name[..], parameter.start, parameter.value.round() as i32))
    }

    pub(super) fn trial(&self, rng: &mut Rng) -> Trial {
        let perturbation = |parameter: &Parameter| {
            PERTURBATION * f64::from(parameter.step) * [-1.0, 1.0][rng.below(2)]
        };
        let perturbations: Vec<f64> = self.parameters.iter().map(perturbation).collect();
        let players = [1.0, -1.0].map(|sign| {
            // Rounding at random lets a small parameter move by less than 1.
            let perturbed = |(parameter, perturbation): (&Parameter, &f64)| {
                let value = parameter.within_limits(
                    (parameter.value + sign * perturbation + rng.fraction()).floor(),
                );
                (parameter.name.clone(), value as i32)
            };
            self.parameters.iter().zip(&perturbations).map(perturbed).collect()
        });
        Trial { perturbations, players }
    }

    /// Learns from the first player's `lead` in games, from -2 to 2, in a run of this `length`.
    pub(super) fn learn(&mut self, trial: &Trial, lead: f64, length: Duration) {
        self.pairs += 1;
        let done = self.elapsed.div_duration_f64(length).clamp(f64::EPSILON, 1.0);
        let rate = (RATE * (done / self.pairs as f64).sqrt()).min(MAX_RATE)
            * (1.0 - (1.0 - LAST_RATE) * done);
        for (parameter, perturbation) in self.parameters.iter_mut().zip(&trial.perturbations) {
            parameter.value = parameter.within_limits(parameter.value + rate * lead * perturbation);
        }
        self.extend_history();
    }

    fn extend_history(&mut self) {
        fn thin<T: Copy>(points: &mut Vec<T>) {
            *points = points.iter().copied().step_by(2).collect();
        }
        if self.pairs.is_multiple_of(self.history.get(1).map_or(1, |&gap| gap.max(1))) {
            self.history.push(self.pairs);
            self.parameters
                .iter_mut()
                .for_each(|parameter| parameter.history.push(parameter.value));
        }
        if self.history.len() >= MAX_POINTS {
            thin(&mut self.history);
            self.parameters.iter_mut().for_each(|parameter| thin(&mut parameter.history));
        }
    }

    /// How each parameter has moved.
    pub fn chart(&self, title: String) -> Chart {
        let panel = |parameter: &Parameter| {
            let points = self
                .history
                .iter()
                .zip(&parameter.history)
                .chain([(&self.pairs, &parameter.value)]);
            let curve = points.map(|(pairs, &value)| (2 * pairs, value)).collect();
            Panel {
                x_label: "Games".into(),
                y_label: parameter.name.clone(),
                curves: vec![curve],
                ..Panel::default()
            }
        };
        Chart { title, panels: self.parameters.iter().map(panel).collect(), ..Chart::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_find_their_best_values_through_noise_and_keep_their_limits() {
        const PAIRS: u32 = 4000;
        let parameter = |name, value, max| Tunable { name, value, min: 0, max, step: 10 };
        let mut spsa = Spsa::new(vec![
            parameter("low", 100, 500),
            parameter("high", 100, 500),
            parameter("capped", 100, 120),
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
